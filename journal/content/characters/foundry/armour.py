"""Armour class, by the calculation that the actor or an effect has chosen."""

import math

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.effects import ActorOrItem
from tarry.journal.content.characters.hero import Addend, Figure, amount_of, total

_AC = "attributes.ac"
_APPLIED = ("calc", "calcs", "formula", "flat", "override", "armor", "shield", "bonus", "min")
_SUITS = ("light", "medium", "heavy", "natural")
_UNARMOURED = {
    "unarmored": (Addend("unarmoured", 10), "DEX"),
    "mage": (Addend("Mage Armor", 13), "DEX"),
    "draconic": (Addend("Draconic Resilience", 13), "DEX"),
    "unarmoredMonk": (Addend("Unarmored Defense", 10), "DEX WIS"),
    "unarmoredBarb": (Addend("Unarmored Defense", 10), "DEX CON"),
    "unarmoredBard": (Addend("Unarmored Defense", 10), "DEX CHA"),
}
_CLASS_DEFENCES = {"unarmoredMonk": "monk", "unarmoredBarb": "barbarian", "unarmoredBard": "bard"}


def armour_class(actor: Actor) -> Figure:
    own = actor.own
    calc = own.word(f"{_AC}.calc")
    for path, changes in own.changes.items():
        if path.startswith(f"{_AC}.") and path.removeprefix(f"{_AC}.") not in _APPLIED:
            actor.assumed += [f"Left out a change to AC by {one.source}." for one in changes]
    if own.word(f"{_AC}.override"):
        return total(actor.terms(own, f"{_AC}.override", "set in the file to"))
    if calc == "flat":
        return total(actor.terms(own, f"{_AC}.flat", "set in the file to"))
    if not calc and own.system.at(f"{_AC}.value").text():
        return total(actor.terms(own, f"{_AC}.value", "set in the file to"))
    suit, shield = _equipped(actor, _SUITS), _equipped(actor, ("shield",))
    worn = _worn(actor, suit)
    base = _best_allowed(actor, worn, armour=bool(suit), shield=bool(shield))
    held = actor.changed(_piece(actor, shield) if shield else [], own, f"{_AC}.shield")
    actor.known |= {f"{_AC}.base": amount_of(base), f"{_AC}.shield": amount_of(held)}
    ac = total([*base, *held, *actor.bonuses(f"{_AC}.bonus")])
    least = total([term for term in actor.bonuses(f"{_AC}.min") if term.amount])
    return least if least.value > ac.value else ac


def is_armoured(actor: Actor) -> bool:
    """Whether any armour or shield is equipped."""
    return bool(_equipped(actor, ("light", "medium", "heavy", "shield")))


def _equipped(actor: Actor, kinds: tuple[str, ...]) -> ActorOrItem | None:
    found = [
        item
        for item in actor.of_kind("equipment")
        if item.system.at("equipped").flag() and _armour_type(item) in kinds
    ]
    if len(found) > 1:
        actor.assumed.append(
            f"Took {found[0].name}, the first of several equipped, as Foundry does."
        )
    return found[0] if found else None


def _armour_type(item: ActorOrItem) -> str:
    return Node(item.word("type.value") or item.word("armor.type")).keyword()


def _piece(actor: Actor, item: ActorOrItem) -> list[Addend]:
    return [*actor.terms(item, "armor.value", item.name), actor.magic(item, "armor.magicalBonus")]


def _worn(actor: Actor, suit: ActorOrItem | None) -> list[Addend]:
    dex = actor.abilities["DEX"].amount
    if suit is None:
        armour = actor.changed([Addend("unarmoured", 10)], actor.own, f"{_AC}.armor")
    else:
        armour = _piece(actor, suit)
        if _armour_type(suit) == "heavy":
            dex = 0
        elif suit.word("armor.dex"):
            dex = min(dex, amount_of(actor.terms(suit, "armor.dex", suit.name)))
    actor.known |= {f"{_AC}.armor": amount_of(armour), f"{_AC}.dex": dex, f"{_AC}.clamped.dex": dex}
    return [*armour, Addend("DEX", dex)]


def _calculated(actor: Actor, calc: str, worn: list[Addend]) -> list[Addend]:
    if calc in _UNARMOURED:
        base, abilities = _UNARMOURED[calc]
        return [base, *(actor.abilities[name] for name in abilities.split())]
    if calc == "natural":
        return actor.terms(actor.own, f"{_AC}.flat", "natural armour")
    if calc == "custom":
        return _by_formula(actor, Node(actor.own.word(f"{_AC}.formula"))) or worn
    if calc not in ("", "default", "armored"):
        actor.assumed.append(f'Tarry has no AC calculation "{Node(calc).label()}": used armour.')
    return worn


def _by_formula(actor: Actor, formula: Node) -> list[Addend]:
    value = actor.number(formula, "the AC formula")
    return [Addend(f'"{formula.label()}" =', math.floor(value))] if value else []


def _best_allowed(actor: Actor, worn: list[Addend], *, armour: bool, shield: bool) -> list[Addend]:
    """The best of the actor's calculations that their equipment allows.

    Older versions of Foundry go on with an unarmoured defence whatever is worn. The rules do not.
    """
    own = actor.own
    changes = own.changes.get(f"{_AC}.calc", [])
    calcs = [own.system.at(f"{_AC}.calc").text(), *(change.value.text() for change in changes)]
    last = _recognised(actor, calcs[-1])
    # An effect's choice replaces the one before it, but an unarmoured defence stays on offer.
    offered = [last, *own.words(f"{_AC}.calcs"), *(one for one in calcs if one in _UNARMOURED)]
    ways = {}
    for calc in dict.fromkeys([*offered, *[""] * (last in _UNARMOURED)]):
        if calc in _UNARMOURED and (armour or (shield and _ends_with_a_shield(actor, calc))):
            if calc != "unarmored":
                name, kit = _UNARMOURED[calc][0].source, "armour" if armour else "a shield"
                actor.assumed.append(f"Left out {name}, which does not work with {kit}.")
        else:
            ways[calc] = _calculated(actor, calc, worn)
    formulas = [
        _by_formula(actor, one.at("formula"))
        for one in own.system.at(f"{_AC}.formulas").each()
        if one.at("armored").value in (None, armour) and one.at("shielded").value in (None, shield)
    ]
    base = max([*ways.values(), *formulas], key=amount_of)
    for change in changes:
        if ways.get(change.value.text()) is base:
            actor.note_if_temporary(change)
    return base


def _recognised(actor: Actor, calc: str) -> str:
    """A custom formula may only spell out the unarmoured defence of one of the actor's classes."""
    terms = sorted("".join(actor.own.word(f"{_AC}.formula").split()).split("+"))
    for name, career in _CLASS_DEFENCES.items():
        its = ["10", *(f"@abilities.{one}.mod" for one in _UNARMOURED[name][1].lower().split())]
        if calc == "custom" and terms == sorted(its) and actor.has_class(career):
            return name
    return calc


def _ends_with_a_shield(actor: Actor, calc: str) -> bool:
    """A draconic sorcerer of the 2024 rules has the bard's calculation, and may hold a shield."""
    of_a_bard = actor.has_class("bard") and not actor.has_class("sorcerer")
    return calc == "unarmoredMonk" or (calc == "unarmoredBard" and of_a_bard)
