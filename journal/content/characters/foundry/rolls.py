"""Bonuses to attacks and to skills."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.effects import Subject
from tarry.journal.content.characters.hero import (
    ATTACKS,
    SKILLS,
    Figure,
    Term,
    amount_of,
    total,
    training,
)
from tarry.rules import limits

_SKILL_KEYS = {
    "Athletics": "ath", "Acrobatics": "acr",
    "Persuasion": "per", "Intimidation": "itm", "Deception": "dec",
}  # fmt: skip
_CATEGORIES = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_ACTIONS = ("mwak", "rwak", "msak", "rsak")  # melee or ranged, weapon or spell


class _Attack(NamedTuple):
    item: Subject
    action: str
    ability: str
    bonus: Node
    flat: bool


def skill(actor: Actor, name: str) -> Figure:
    own, path = actor.own, f"skills.{_SKILL_KEYS[name]}"
    ability = own.word(f"{path}.ability").upper()
    ability = ability if ability in actor.abilities else SKILLS[name]
    times = actor.number(own.system.at(f"{path}.value"), name) or 0
    for change in own.changes.get(f"{path}.value", ()):
        times = actor.after(times, change)
    # The flag has another meaning under the 2024 rules.
    modern = any(_is_modern(item) for item in actor.of_kind("class"))
    athlete = own.flag("remarkableAthlete") and not modern and ability in ("STR", "DEX", "CON")
    if athlete or own.flag("jackOfAllTrades"):
        times = max(times, 0.5)
    scored = f"abilities.{ability.lower()}"
    bonuses = actor.bonuses(
        *(f"{path}.bonuses.check", f"{scored}.bonuses.check"),
        *("bonuses.abilities.check", "bonuses.abilities.skill"),
        *(f"{path}.roll.bonus", f"{scored}.check.roll.bonus"),
        *("rolls.ability.check.bonus", "rolls.ability.skill.bonus"),
    )
    trained = training(min(times, 2), actor.proficiency, round_up=athlete)
    return total([actor.abilities[ability], trained, *bonuses], name)


def _is_modern(item: Subject) -> bool:
    return item.system.at("source").has("rules") and item.word("source.rules") == "2024"


def attacks(actor: Actor) -> Iterator[Figure]:
    found = [one for item in actor.of_kind("weapon", "spell") for one in _attacks_of(item)]
    casters = actor.of_kind("class", "subclass")
    limits.at_most(len(found) + len(casters), ATTACKS, "attacks on a character")
    trained = set(actor.own.words("traits.weaponProf.value"))
    proficiency = Term("proficiency", actor.proficiency)
    casting = actor.own.word("attributes.spellcasting").upper()
    for item in casters:
        if not item.system.at("spellcasting").has("ability"):
            continue
        ability = item.word("spellcasting.ability").upper()
        if ability in actor.abilities and item.word("spellcasting.progression") != "none":
            casting = casting or ability
            bonuses = max((_bonuses(actor, action) for action in _ACTIONS[2:]), key=amount_of)
            yield total([actor.abilities[ability], proficiency, *bonuses], f"{item.name} spells")
    for one in found:
        yield _figure(actor, one, trained, casting)
    yield total([actor.abilities["STR"], proficiency, *_bonuses(actor, "mwak")], "Unarmed strike")


def _bonuses(actor: Actor, action: str) -> list[Term]:
    paths = (f"bonuses.{action}.attack", "rolls.attack.bonus", f"rolls.attack.{action}.bonus")
    return actor.bonuses(*paths)


def _weapon_type(item: Subject) -> str:
    return item.word("type.value") or item.word("weaponType")


def _attacks_of(item: Subject) -> Iterator[_Attack]:
    """Before dnd5e 4 an item had no activities, and was its own attack."""
    if item.node.at("flags.dnd5e.cachedFor").flag():
        return  # a scroll's or a wand's spell, whose bonus is not the character's
    system, spell = item.system, item.kind == "spell"
    for activity in system.at("activities").each():
        if activity.at("type").keyword() == "attack":
            attack = activity.at("attack")
            reach = attack.at("type.value").text()
            ranged = reach == "ranged" if reach else _weapon_type(item).endswith("R")
            cast = spell or attack.at("type.classification").value == "spell"
            action = ("r" if ranged else "m") + ("sak" if cast else "wak")
            ability = _enchantment(item, "ability") or attack.at("ability").text()
            ability = ability or (item.word("ability") if spell else "")
            yield _Attack(item, action, ability, attack.at("bonus"), attack.at("flat").flag())
    if not system.has("activities") and (action := item.word("actionType")) in _ACTIONS:
        bonus = system.at("attackBonus" if system.has("attackBonus") else "attack.bonus")
        yield _Attack(item, action, item.word("ability"), bonus, system.at("attack.flat").flag())


def _enchantment(item: Subject, field: str) -> str:
    changes = item.changes.get(f"activities[attack].attack.{field}") or item.changes.get(field)
    return changes[-1].value.text() if changes else ""


def _figure(actor: Actor, attack: _Attack, trained: set[str], casting: str) -> Figure:
    item, chosen = attack.item, attack.ability.upper()
    if chosen in actor.abilities or chosen == "NONE":
        names = [chosen]
    elif chosen == "SPELLCASTING" or attack.action.endswith("sak"):
        names = [casting]
    elif "fin" in item.words("properties") or _weapon_type(item) == "natural":
        names = ["STR", "DEX"]
    else:
        # A thrown melee weapon makes a ranged attack with Strength.
        kind = _weapon_type(item)
        ranged = kind.endswith("R") if kind in _CATEGORIES else attack.action == "rwak"
        names = ["DEX" if ranged else "STR"]
    usable = [actor.abilities[name] for name in names if name in actor.abilities]
    ability = max(usable, key=lambda term: term.amount, default=Term("no ability", 0))
    actor.known["mod"] = ability.amount
    own = [actor.stored(attack.bonus, "its bonus")]
    for path in ("activities[attack].attack.bonus", "attack.bonus"):
        own = actor.changed(own, item, path)
    if attack.flat:
        return total(own, item.name)
    proficiency = Term("proficiency", actor.proficiency if _proficient(item, trained) else 0)
    magic = actor.magic(item, "magicalBonus")
    return total([ability, proficiency, magic, *own, *_bonuses(actor, attack.action)], item.name)


def _proficient(item: Subject, trained: set[str]) -> bool:
    if stated := item.word("proficient"):
        return Node(stated).flag()
    kind = _weapon_type(item)
    if item.kind == "spell" or kind == "natural":
        return True
    return bool(
        trained & {_CATEGORIES.get(kind), item.word("type.baseItem") or item.word("baseItem")}
    )
