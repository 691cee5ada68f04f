"""A D&D Beyond character's classes, scores, hit points and languages."""

import re

from tarry.journal.content.characters.beyond.armour import armour_class
from tarry.journal.content.characters.beyond.modifiers import Build, Modifier, ability_of
from tarry.journal.content.characters.beyond.rolls import FULL_NAMES, attacks, skill
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import (
    SCORES,
    SKILLS,
    Career,
    Figure,
    Hero,
    Term,
    amount_of,
    level_of,
    modifiers_of,
    total,
)
from tarry.rules.characters.sheet import proficiency_at

_USUAL_MAXIMUM = 20
# What may bear on a figure, less the rules that are known and merely do not apply just now.
_RELEVANT = (
    r"^(?!(un)?armored-|dual-wield-|extra-|hit-points(-per-level)?$|(melee|ranged|weapon|spell)-)"
    r".*(armor|hit-points-max|-attacks$)"
)
_FIXED_HP = 1  # hitPointType
_CUSTOM_LANGUAGE = 3  # among customProficiencies
_LANGUAGE = "906033267"  # the type of what a characterValue is about
_NOT_PROFICIENT = 1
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
    scores = {name: _score(build, name) for name in SCORES}
    build.abilities = modifiers_of(scores)
    build.proficiency = proficiency_at(level) + amount_of(build.bonuses("proficiency-bonus"))
    if any("choose" in subject and "score" in subject for subject in build.every("bonus")):
        build.assumed.append("Left out an increase to a score that has not been chosen yet.")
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
    )
    unused = [f'Left out "{one.subject}", from {one.source}.' for one in build.unused(_RELEVANT)]
    return hero._replace(assumed=(*build.assumed, *unused))


def _career(node: Node) -> Career:
    return Career(
        node.at("definition.name").label("Adventurer"),
        node.at("level").required(),
        node.at("definition.hitDice").whole(),
        node.at("isStartingClass").flag(),
    )


def _stat(stats: Node, ability: str) -> Node:
    found = (one.at("value") for one in stats.each() if ability_of(one.at("id")) == ability)
    return next(found, Node(None, f"{ability} in {stats.path.lstrip('.')}"))


def _score(build: Build, ability: str) -> Figure:
    root, subject = build.root, f"{FULL_NAMES[ability]}-score"
    if override := _stat(root.at("overrideStats"), ability).whole():
        return Figure(override, "overridden in the file")
    base = _stat(root.at("stats"), ability).required()
    increases = build.find("bonus", subject)
    if _background_gives_scores(root) and any(one.group == "race" for one in increases):
        increases = [one for one in increases if one.group != "race"]
        build.assumed.append(
            "Left out the species' increases to scores: the background gives them."
        )
    terms = [Term("base", base), *(Term(one.source, one.value) for one in increases)]
    most = max(base, _maximum(build, ability, increases))
    terms.append(Term("over the maximum", min(0, most - amount_of(terms))))
    terms.append(Term("custom", _stat(root.at("bonusStats"), ability).whole()))
    score = total(terms)
    for one in build.find("set", subject):
        if one.value > score.value:
            score = Figure(one.value, f"set by {one.source}")
    return score


def _background_gives_scores(root: Node) -> bool:
    granted = root.at("background.definition.grantedFeats").each()
    return any(one.at("name").text().startswith("Ability Score") for one in granted)


def _maximum(build: Build, ability: str, increases: list[Modifier]) -> int:
    """Some increases raise the maximum only in words: "+2 to score maximum", "Maximum of 24"."""
    raising = build.find("bonus", "ability-score-maximum")
    raised = {one.source: one.value for one in raising if one.ability in (ability, None)}
    stated = [0]
    for one in increases:
        number = re.search(r"[0-9]{1,2}", one.restriction)
        if number and "max" in one.restriction.lower():
            if int(number[0]) >= _USUAL_MAXIMUM:
                stated.append(int(number[0]))
            else:
                raised.setdefault(one.source, int(number[0]))
    return max(_USUAL_MAXIMUM + sum(raised.values()), *stated)


def _max_hp(build: Build, careers: tuple[Career, ...]) -> Figure:
    root, level = build.root, level_of(careers)
    bonus = root.at("bonusHitPoints").whole()
    if override := root.at("overrideHitPoints").whole():
        if bonus:
            build.assumed.append(
                f"The override of maximum hp is final: left out a {bonus:+} bonus."
            )
        return Figure(override, "overridden in the file")
    terms = [
        Term("hit dice", _hit_dice(build, careers)),
        Term("CON", build.abilities["CON"].amount * level),
        *(
            Term(one.source, one.value * (one.levels or level))
            for one in build.find("bonus", "hit-points-per-level")
        ),
    ]
    # With dice or a condition, this kind of modifier is healing.
    flat = [one for one in build.find("bonus", "hit-points") if not one.node.has("dice")]
    terms += [Term(one.source, one.value) for one in flat if not one.restriction]
    terms.append(Term("the least of 1 a level", max(0, level - amount_of(terms))))
    return total([*terms, Term("custom", bonus)])


def _hit_dice(build: Build, careers: tuple[Career, ...]) -> int:
    stored = build.root.at("baseHitPoints").required()
    start = max(careers, key=lambda one: one.first).hit_die
    fixed = start - (start // 2 + 1) + sum(one.level * (one.hit_die // 2 + 1) for one in careers)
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
    for one in build.root.at("characterValues").each():
        if one.at("valueTypeId").text() == _LANGUAGE and one.at("value").value != _NOT_PROFICIENT:
            number = one.at("valueId").whole()
            if 1 <= number <= len(_LANGUAGES):
                names.append(_LANGUAGES[number - 1])
            else:
                build.assumed.append(f"Left out language {number}, which the file does not name.")
    return tuple(names)
