"""Bonuses to hit, with weapons, spells and a fist, and the features that change their ability."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.armour import is_armoured
from tarry.journal.content.characters.foundry.effects import ActorOrItem
from tarry.journal.content.characters.hero import ATTACKS, Addend, Figure, amount_of, best, total
from tarry.rules import limits

_CATEGORIES = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}
_ACTIONS = ("mwak", "rwak", "msak", "rsak")  # melee or ranged, weapon or spell


class _Attack(NamedTuple):
    item: ActorOrItem
    action: str
    ability: str
    bonus: Node
    flat: bool


def attacks(actor: Actor) -> list[Figure]:
    found = [one for item in actor.of_kind("weapon", "spell") for one in _attacks_of(item)]
    casters = list(actor.casters())
    limits.at_most(len(found) + len(casters), ATTACKS, "attacks on a character")
    trained, casting = set(actor.own.words("traits.weaponProf.value")), actor.casting
    figures = [
        _without_item(actor, f"{item.name} spells", actor.abilities[ability], *_ACTIONS[2:])
        for item, ability in casters
    ]
    figures += [_figure(actor, one, trained, casting) for one in found]
    martial_arts = actor.has_class("monk") and not is_armoured(actor)
    fist = _strongest(actor, ["STR", "DEX"] if martial_arts else ["STR"])
    figures.append(_without_item(actor, "Unarmed strike", fist, "mwak"))
    for feature, ability, suits in swaps(actor, martial_arts=martial_arts):
        swapped = [
            _figure(actor, one._replace(ability=ability), trained, casting)
            for one in found
            if one.item.kind == "weapon" and one.ability != "none" and suits(one.item)
        ]
        if swapped and (better := best(swapped)).value > best(figures).value:
            actor.assumed.append(
                f"Left out {feature}, as the file does not apply it. "
                f"With it, slay would be {better.value:+} ({better.how})."
            )
    return figures


def _strongest(actor: Actor, names: list[str]) -> Addend:
    usable = [actor.abilities[name] for name in names if name in actor.abilities]
    return max(usable, key=lambda term: term.amount, default=Addend("no ability", 0))


def _without_item(actor: Actor, name: str, ability: Addend, *actions: str) -> Figure:
    """An attack that needs no item, by the best of those kinds of action."""
    with actor.rolling(ability):
        bonuses = max((_bonuses(actor, action) for action in actions), key=amount_of)
    return total([ability, Addend("proficiency", actor.proficiency), *bonuses], name)


def _bonuses(actor: Actor, action: str) -> list[Addend]:
    paths = (f"bonuses.{action}.attack", "rolls.attack.bonus", f"rolls.attack.{action}.bonus")
    return actor.bonuses(*paths)


def _attacks_of(item: ActorOrItem) -> Iterator[_Attack]:
    """Before dnd5e 4 an item had no activities, and was its own attack."""
    if item.node.at("flags.dnd5e.cachedFor").flag():
        return  # a scroll's or a wand's spell, whose bonus is not the character's
    if item.system.at("quantity").value == 0:
        return
    system, spell = item.system, item.kind == "spell"
    for activity in system.at("activities").each():
        if activity.at("type").keyword() == "attack":
            attack = activity.at("attack")
            reach = attack.at("type.value").text()
            ranged = reach == "ranged" if reach else weapon_type(item).endswith("R")
            cast = spell or attack.at("type.classification").value == "spell"
            action = ("r" if ranged else "m") + ("sak" if cast else "wak")
            ability = _enchantment(item, "ability") or attack.at("ability").text()
            ability = ability or (item.word("ability") if spell else "")
            flat = Node(_enchantment(item, "flat") or attack.at("flat").value).flag()
            yield _Attack(item, action, ability, attack.at("bonus"), flat)
    if not system.has("activities") and (action := item.word("actionType")) in _ACTIONS:
        bonus = system.at("attackBonus" if system.has("attackBonus") else "attack.bonus")
        yield _Attack(item, action, item.word("ability"), bonus, system.at("attack.flat").flag())


def _enchantment(item: ActorOrItem, field: str) -> str:
    changes = item.changes.get(f"activities[attack].attack.{field}") or item.changes.get(field)
    return changes[-1].value.text() if changes else ""


def _figure(actor: Actor, attack: _Attack, trained: set[str], casting: str) -> Figure:
    item, chosen = attack.item, attack.ability.upper()
    if chosen in actor.abilities or chosen == "NONE":
        names = [chosen]
    elif chosen == "SPELLCASTING" or attack.action.endswith("sak"):
        names = [casting]
    elif "fin" in item.words("properties") or weapon_type(item) == "natural":
        names = ["STR", "DEX"]
    else:
        # A thrown melee weapon makes a ranged attack with Strength.
        kind = weapon_type(item)
        ranged = kind.endswith("R") if kind in _CATEGORIES else attack.action == "rwak"
        names = ["DEX" if ranged else "STR"]
    ability = _strongest(actor, names)
    for change in item.changes.get("activities[attack].attack.ability", [])[-1:]:
        actor.note_if_temporary(change)
    with actor.rolling(ability, item):
        own = [actor.stored(attack.bonus, "its bonus")]
        for path in ("activities[attack].attack.bonus", "attack.bonus"):
            own = actor.changed(own, item, path)
        if attack.flat:
            return total(own, item.name)
        magic, bonuses = actor.magic(item, "magicalBonus"), _bonuses(actor, attack.action)
    proficiency = Addend("proficiency", actor.proficiency if _proficient(item, trained) else 0)
    return total([ability, proficiency, magic, *own, *bonuses], item.name)


def _proficient(item: ActorOrItem, trained: set[str]) -> bool:
    if stated := item.word("proficient"):
        return Node(stated).flag()
    kind = weapon_type(item)
    if item.kind == "spell" or kind == "natural":
        return True
    return bool(
        trained & {_CATEGORIES.get(kind), item.word("type.baseItem") or item.word("baseItem")}
    )


class Swap(NamedTuple):
    """A feature that lets a weapon use another ability, which Foundry leaves the player to set."""

    feature: str
    ability: str
    suits: Callable[[ActorOrItem], bool]  # whether it is for that weapon


def weapon_type(item: ActorOrItem) -> str:
    return item.word("type.value") or item.word("weaponType")


def swaps(actor: Actor, *, martial_arts: bool) -> Iterator[Swap]:
    """Those that the actor has, and can use."""
    for key, feat in {item.identifier: item for item in actor.of_kind("feat")}.items():
        if key == "battle-ready":
            yield Swap(feat.name, "INT", lambda item: "mgc" in item.words("properties"))
        elif key == "hex-warrior":
            yield Swap(feat.name, "CHA", lambda item: "two" not in item.words("properties"))
        elif key == "pact-of-the-blade" and feat.is_modern:
            yield Swap(feat.name, "CHA", lambda item: weapon_type(item).endswith("M"))
        elif key == "martial-arts" and martial_arts:
            yield Swap(feat.name, "DEX", _suits_a_monk)


def _suits_a_monk(item: ActorOrItem) -> bool:
    kind = weapon_type(item)
    return kind == "simpleM" or (kind == "martialM" and "lgt" in item.words("properties"))
