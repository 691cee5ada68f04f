"""Bonuses to attacks and to skills."""

import re
from collections.abc import Iterator

from tarry.journal.content.characters.beyond.modifiers import Build, ability_of, in_use
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import ATTACKS, SKILLS, Figure, Term, total, training
from tarry.rules import limits

FULL_NAMES = {
    "STR": "strength", "DEX": "dexterity", "CON": "constitution",
    "INT": "intelligence", "WIS": "wisdom", "CHA": "charisma",
}  # fmt: skip
_SKILL_IDS = {
    "Athletics": 2,
    "Acrobatics": 3,
    "Deception": 16,
    "Intimidation": 17,
    "Persuasion": 19,
}
# The typeId of what a player may type over a skill, and over a weapon.
_SKILL_OVERRIDE, _SKILL_BONUSES, _SKILL_TRAINING, _SKILL_ABILITY = 23, (24, 25), 26, 27
_HIT_BONUS, _HIT_OVERRIDE, _PACT_WEAPON, _HEX_WEAPON = 12, 13, 28, 29
_TRAINING = {1: 0, 2: 0.5, 3: 1, 4: 2}
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_RANGED = 2  # attackType


def skill(build: Build, name: str) -> Figure:
    number = _SKILL_IDS[name]
    if (override := build.custom(_SKILL_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{name}: overridden in the file")
    ability = ability_of(build.custom(_SKILL_ABILITY, number)) or SKILLS[name]
    subjects = (name.lower(), "ability-checks", f"{FULL_NAMES[ability]}-ability-checks")
    round_up = bool(build.find("half-proficiency-round-up", *subjects))
    times = 0.5 if round_up or build.find("half-proficiency", *subjects) else 0
    if build.find("expertise", name.lower()):
        times = 2
    elif build.find("proficiency", name.lower()):
        times = 1
    times = _TRAINING.get(build.custom(_SKILL_TRAINING, number).whole(), times)
    terms = [
        build.abilities[ability],
        training(times, build.proficiency, round_up=round_up),
        *build.bonuses(*subjects),
        *(Term("custom", build.custom(kind, number).whole()) for kind in _SKILL_BONUSES),
    ]
    return total(terms, name)


def attacks(build: Build) -> Iterator[Figure]:
    careers = build.root.at("classes").each()
    monk = any(one.at("definition.name").text() == "Monk" for one in careers)
    weapons = [(item, weapon) for item in build.inventory for weapon in _as_weapon(item)]
    limits.at_most(len(weapons) + len(careers), ATTACKS, "attacks on a character")
    for item, weapon in weapons:
        yield _weapon(build, item, weapon, monk=monk)
    proficiency = Term("proficiency", build.proficiency)
    for career in careers:
        name = career.at("definition.name").label()
        for caster in (career.at("definition"), career.at("subclassDefinition")):
            ability = ability_of(caster.at("spellCastingAbilityId"))
            if ability and caster.at("canCastSpells").flag():
                bonuses = build.bonuses("spell-attacks", f"{_slug(name)}-spell-attacks")
                yield total([build.abilities[ability], proficiency, *bonuses], f"{name} spells")
    bonuses = build.bonuses("unarmed-attacks", "melee-attacks")
    fist = _strongest(build, ["STR", "DEX"] if monk else ["STR"])
    yield total([fist, proficiency, *bonuses], "Unarmed strike")


def _as_weapon(item: Node) -> list[Node]:
    """A staff is gear that behaves as a weapon."""
    definition = item.at("definition")
    if definition.at("filterType").text() == "Weapon" and definition.at("attackType").whole():
        return [definition]
    return definition.at("weaponBehaviors").each()[:1]


def _weapon(build: Build, item: Node, weapon: Node, *, monk: bool) -> Figure:
    definition, number = item.at("definition"), item.at("id").text()
    name = definition.at("name").label("Weapon")
    if (override := build.custom(_HIT_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{name}: overridden in the file")
    reach = "ranged" if weapon.at("attackType").whole() == _RANGED else "melee"
    own = definition.at("grantedModifiers").each() if in_use(item) else []
    properties = {one.at("name").text().lower() for one in weapon.at("properties").each()}
    properties |= {
        m.at("subType").keyword() for m in own if m.at("type").keyword() == "weapon-property"
    }
    pact = build.custom(_PACT_WEAPON, number).flag()
    abilities = ["DEX" if reach == "ranged" else "STR"]
    if "finesse" in properties or (monk and weapon.at("isMonkWeapon").flag()):
        abilities += ["STR", "DEX"]
    if build.custom(_HEX_WEAPON, number).flag():
        abilities.append("CHA")
    for ability, full in FULL_NAMES.items():
        replacing = build.find("replace-weapon-ability", f"{full}-score")
        if any(one.item is item or (pact and one.group == "class") for one in replacing):
            abilities.append(ability)
    if definition.at("magic").flag():
        with_magic = {a: f"magic-item-attack-with-{full}" for a, full in FULL_NAMES.items()}
        abilities += [a for a, subject in with_magic.items() if build.find("bonus", subject)]
    kinds = (_CATEGORIES.get(weapon.at("categoryId").whole(), ""), _slug(weapon.at("type").label()))
    its_own = any(one.item is item for one in build.find("proficiency", "self"))
    proficient = pact or its_own or build.find("proficiency", *filter(None, kinds))
    magic = [one for one in build.find("bonus", "magic") if one.item is item]
    terms = [
        _strongest(build, abilities),
        Term("proficiency", build.proficiency if proficient else 0),
        *(Term("its magic", term.amount) for term in build.terms(magic)),
        *build.bonuses("weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks"),
        Term("custom", build.custom(_HIT_BONUS, number).whole()),
    ]
    return total(terms, name)


def _strongest(build: Build, abilities: list[str]) -> Term:
    return max((build.abilities[name] for name in abilities), key=lambda term: term.amount)


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))
