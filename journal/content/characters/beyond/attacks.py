"""Every attack that a character has: weapons, spells, the actions of features, and a fist."""

from collections.abc import Iterator

from tarry.journal.content.characters.beyond.armour import is_armoured
from tarry.journal.content.characters.beyond.build import Build
from tarry.journal.content.characters.beyond.modifiers import ability_of, class_features
from tarry.journal.content.characters.beyond.to_hit import (
    Wielder,
    carried,
    reach_of,
    slug,
    strongest,
    to_hit,
)
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import (
    ATTACKS,
    MODIFIERS,
    Addend,
    Figure,
    amount_of,
    best,
    total,
)
from tarry.rules import limits

_GROUPS = ("race", "class", "background", "feat")  # an item's spell has the item's bonus
_WEAPON, _SPELL = 1, 2  # actionType
_NATURAL, _UNARMED = 2, 3  # attackSubtype


def attacks(build: Build) -> list[Figure]:
    root = build.root
    careers, weapons, actions = root.at("classes").each(), list(carried(build)), _actions(root)
    spells = [one for group in _GROUPS for one in root.at("spells").at(group).each()]
    spells = [one for one in spells if _is_attack_spell(one)]
    known = [_attack_spells_of(root, career) for career in careers]
    count = len(weapons) + sum(map(len, (careers, actions, spells, *known)))
    limits.at_most(count, ATTACKS, "attacks on a character")
    limits.at_most(sum(len(one.own) for one in weapons), MODIFIERS, "modifiers on a character")
    monk = any(one.at("definition.name").keyword() == "monk" for one in careers)
    wielder = Wielder(build, martial_arts=monk and not is_armoured(build))
    wielded = [(weapon, wielder.attack(weapon)) for weapon in weapons]
    fist = strongest(build, ["STR", "DEX"] if wielder.martial_arts else ["STR"])
    fist += [Addend("proficiency", build.proficiency), *_blow_bonuses(build, "melee", _UNARMED)]
    ready = [
        *(figure for weapon, figure in wielded if weapon.item.at("equipped").flag()),
        *(
            figure
            for pair in zip(careers, known, strict=True)
            for figure in _class_spells(build, *pair)
        ),
        *(_spell(build, one) for one in spells),
        *(_action(build, one, martial_arts=wielder.martial_arts) for one in actions),
        total(fist, "Unarmed strike"),
    ]
    build.assumed += wielder.report()
    weapon, figure = max(wielded, key=lambda pair: pair[1].value, default=(None, best(ready)))
    if weapon and figure.value > best(ready).value:
        build.assumed.append(f"Slay is with {weapon.name}, which is carried but not equipped.")
        return [figure, *ready]
    return ready


def _spell_terms(build: Build, ability: str) -> list[Addend]:
    by_reach = (
        build.bonuses(f"{reach}-attacks", f"{reach}-spell-attacks") for reach in ("melee", "ranged")
    )
    return [
        build.abilities[ability],
        Addend("proficiency", build.proficiency),
        *build.bonuses("spell-attacks"),
        *max(by_reach, key=amount_of),
    ]


def _class_spells(build: Build, career: Node, spells: list[Node]) -> Iterator[Figure]:
    name = career.at("definition.name").label()
    for caster in (career.at("definition"), career.at("subclassDefinition")):
        ability = ability_of(caster.at("spellCastingAbilityId"))
        if ability and caster.at("canCastSpells").flag():
            terms = [*_spell_terms(build, ability), *build.bonuses(f"{slug(name)}-spell-attacks")]
            yield total(terms, f"{name} spells")
            for spell in spells:
                yield to_hit(build, spell.at("definition.name").label("Spell"), spell, terms)


def _attack_spells_of(root: Node, career: Node) -> list[Node]:
    """Each may have a bonus of its own, set by hand."""
    number = career.at("id").text()
    lists = [x for x in root.at("classSpells").each() if x.at("characterClassId").text() == number]
    spells = lists[0].at("spells").each() if lists else []
    return [one for one in spells if one.at("definition.requiresAttackRoll").flag()]


def _is_attack_spell(spell: Node) -> bool:
    """One that a feat or a species gives, with an ability of its own."""
    definition = spell.at("definition")
    attacks = definition.at("requiresAttackRoll").flag()
    attacks |= definition.at("name").keyword() == "shillelagh"
    return attacks and bool(ability_of(spell.at("spellCastingAbilityId")))


def _spell(build: Build, spell: Node) -> Figure:
    terms = _spell_terms(build, ability_of(spell.at("spellCastingAbilityId")) or "")
    return to_hit(build, spell.at("definition.name").label("Spell"), spell, terms)


def _actions(root: Node) -> list[Node]:
    """Those that roll to hit, of the features that are reached and of the player's own making."""
    ahead = {
        key
        for key, (feature, career) in class_features(root).items()
        if feature.at("requiredLevel").whole() > career.at("level").whole()
    }
    actions = [
        one
        for group in _GROUPS
        for one in root.at("actions").at(group).each()
        if group != "class" or one.at("componentId").text() not in ahead
    ]
    actions += root.at("customActions").each()
    return [one for one in actions if _range(one).whole()]


def _range(action: Node) -> Node:
    return action.at("attackTypeRange" if action.has("attackTypeRange") else "rangeId")


def _action(build: Build, action: Node, *, martial_arts: bool) -> Figure:
    name, reach = action.at("name").label("Attack"), reach_of(_range(action))
    if (fixed := action.at("fixedToHit").maybe()) is not None:
        return Figure(fixed, f"{name}: fixed in the file")
    kind, subtype = action.at("actionType").whole(), action.at("attackSubtype").whole()
    stated = ability_of(action.at("abilityModifierStatId")) or ability_of(action.at("statId"))
    abilities = [stated or ("DEX" if reach == "ranged" else "STR")]
    if martial_arts and (subtype == _UNARMED or action.at("isMartialArts").flag()):
        abilities.append("DEX")
    terms = [
        *strongest(build, abilities),
        Addend("proficiency", build.proficiency if action.at("isProficient").flag() else 0),
        Addend("custom", action.at("toHitBonus").whole()),
    ]
    if kind == _WEAPON:
        terms += _blow_bonuses(build, reach, subtype)
    elif kind == _SPELL:
        terms += build.bonuses("spell-attacks", f"{reach}-attacks", f"{reach}-spell-attacks")
    return to_hit(build, name, action, terms)


def _blow_bonuses(build: Build, reach: str, subtype: int) -> list[Addend]:
    """The site counts an unarmed strike as a natural attack, and both as weapon attacks."""
    kinds = ["weapon", *{_NATURAL: ["natural"], _UNARMED: ["natural", "unarmed"]}.get(subtype, [])]
    subjects = [reach, *kinds, *(f"{reach}-{kind}" for kind in kinds)]
    return build.bonuses(*(f"{subject}-attacks" for subject in subjects))
