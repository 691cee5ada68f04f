"""A D&D Beyond character's classes, hit points and languages."""

from tarry.journal.content.characters.beyond.armour import armour_class
from tarry.journal.content.characters.beyond.attacks import attacks
from tarry.journal.content.characters.beyond.build import Build, unapplied
from tarry.journal.content.characters.beyond.by_hand import NOT_PROFICIENT, Setting
from tarry.journal.content.characters.beyond.scores import save, scores_of, skill
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import (
    SCORES,
    Addend,
    Career,
    Figure,
    Hero,
    amount_of,
    level_of,
    modifiers_of,
    total,
)
from tarry.rules.characters.levels import average_of
from tarry.rules.characters.sheet import proficiency_at
from tarry.rules.characters.skills import SKILLS
from tarry.rules.characters.spells import ARTIFICER, CASTERS, HALF

_FIXED_HP = 1  # hitPointType
_CUSTOM_LANGUAGE = 3  # among customProficiencies
_LANGUAGES = (  # by id, from 1
    "Common", "Dwarvish", "Elvish", "Giant", "Gnomish", "Goblin", "Halfling", "Orc", "Abyssal",
    "Celestial", "Draconic", "Deep Speech", "Infernal", "Primordial", "Sylvan", "Undercommon",
)  # fmt: skip


def read_beyond(root: Node) -> Hero:
    careers = tuple(map(_career, root.at("classes").each()))
    level = level_of(careers)
    if not root.has("modifiers"):
        raise root.at("modifiers").missing()
    build = Build(root)
    scores = scores_of(build)
    build.abilities = modifiers_of(scores)
    build.proficiency = proficiency_at(level) + amount_of(build.bonuses("proficiency-bonus"))
    if any(career.name == "Artificer" for career in careers):
        build.assumed.append("Left out any infusion that the file does not show on its item.")
    hero = Hero(
        "D&D Beyond",
        root.at("name").text(),
        careers,
        scores,
        _max_hp(build, careers),
        root.at("removedHitPoints").whole(),
        armour_class(build),
        tuple(attacks(build)),
        {name: skill(build, name) for name in SKILLS},
        _languages(build),
        (),
        {name: save(build, name) for name in SCORES},
        {
            **{
                one.at("level").whole(): one.at("used").whole()
                for one in root.at("spellSlots").each()
            },
            0: sum(one.at("used").whole() for one in root.at("pactMagic").each()),
        },
    )
    build.assumed += [
        f"{career.name} casts in a way that Tarry does not know, so it gives no slots."
        for career, node in zip(careers, root.at("classes").each(), strict=True)
        if node.at("definition.canCastSpells").flag() and not career.caster
    ]
    return hero._replace(assumed=(*build.assumed, *unapplied(build), *build.by_hand.report()))


def _career(node: Node) -> Career:
    return Career(
        node.at("definition.name").label("Adventurer"),
        node.at("level").required(),
        node.at("definition.hitDice").whole(),
        node.at("isStartingClass").flag(),
        caster=_caster(node),
    )


def _caster(node: Node) -> str:
    """Under the 2024 rules, a half caster has slots from the first level."""
    own, subclass = (
        node.at(f"{part}.name").keyword() for part in ("definition", "subclassDefinition")
    )
    kind = CASTERS.get(own) or CASTERS.get(subclass.partition(" (")[0], "")
    rows = node.at("definition.spellRules.levelSpellSlots").each()
    early = kind == HALF and rows[1:] and any(slots.whole() for slots in rows[1].each())
    return ARTIFICER if early else kind


def _max_hp(build: Build, careers: tuple[Career, ...]) -> Figure:
    root, level = build.root, level_of(careers)
    bonus = root.at("bonusHitPoints").whole()
    each_level, flat = (build.find("bonus", f"hit-points{per}") for per in ("-per-level", ""))
    if override := root.at("overrideHitPoints").whole():
        if bonus:
            build.assumed.append(
                f"The override of maximum hp is final: left out a {bonus:+} bonus."
            )
        return Figure(override, "overridden in the file")
    terms = [
        Addend("hit dice", _hit_dice(build, careers)),
        Addend("CON", build.abilities["CON"].amount * level),
        *(Addend(one.source, one.value * (one.levels or level)) for one in each_level),
    ]
    # With dice or a condition, this kind of modifier is healing.
    lasting = [one for one in flat if not (one.node.has("dice") or one.restriction)]
    terms += [Addend(one.source, one.value) for one in lasting]
    terms.append(Addend("the least of 1 a level", max(0, level - amount_of(terms))))
    return total([*terms, Addend("custom", bonus)])


def _hit_dice(build: Build, careers: tuple[Career, ...]) -> int:
    stored = build.root.at("baseHitPoints").required()
    start = max(careers, key=lambda one: one.first).hit_die
    fixed = start - average_of(start) + sum(one.level * average_of(one.hit_die) for one in careers)
    if build.root.at("preferences.hitPointType").whole() == _FIXED_HP and fixed != stored:
        build.assumed.append(
            f"Took the file's {stored} hp from hit dice, though fixed hp would give {fixed}."
        )
    return stored


def _languages(build: Build) -> tuple[str, ...]:
    names = [
        ones[0].node.at("friendlySubtypeName").label()
        or Node(subject).label().replace("-", " ").title()
        for subject, ones in build.every("language").items()
        if not subject.startswith("choose")
    ]
    for one in build.root.at("customProficiencies").each():
        if one.at("type").whole() == _CUSTOM_LANGUAGE:
            names.append(one.at("name").label())
    for one in build.by_hand.entries(Setting.LANGUAGE):
        if one.at("value").value != NOT_PROFICIENT:
            number = one.at("valueId").whole()
            if 1 <= number <= len(_LANGUAGES):
                names.append(_LANGUAGES[number - 1])
            else:
                build.assumed.append(f"Left out language {number}, which the file does not name.")
    return tuple(names)
