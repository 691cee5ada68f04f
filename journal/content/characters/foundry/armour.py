"""Armour class, by the calculation that the actor or an effect has chosen."""

import math

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.effects import Subject
from tarry.journal.content.characters.hero import Figure, Term, amount_of, total

_AC = "attributes.ac"
_APPLIED = ("calc", "calcs", "formula", "flat", "override", "armor", "shield", "bonus", "min")
_SUITS = ("light", "medium", "heavy", "natural")
_UNARMOURED = {
    "unarmored": (Term("unarmoured", 10), "DEX"),
    "mage": (Term("Mage Armor", 13), "DEX"),
    "draconic": (Term("Draconic Resilience", 13), "DEX"),
    "unarmoredMonk": (Term("Unarmored Defense", 10), "DEX WIS"),
    "unarmoredBarb": (Term("Unarmored Defense", 10), "DEX CON"),
    "unarmoredBard": (Term("Unarmored Defense", 10), "DEX CHA"),
}


def armour_class(actor: Actor) -> Figure:
    own = actor.own
    calc = own.word(f"{_AC}.calc")
    for change in own.changes.get(f"{_AC}.calc", [])[-1:]:
        actor.note_if_temporary(change)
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
    if own.system.at(_AC).has("calcs"):
        base = _best_allowed(actor, calc, worn, armour=bool(suit), shield=bool(shield))
    else:
        base = _calculated(actor, calc, worn)
        if suit and calc in _UNARMOURED:
            actor.assumed.append(
                f"Left out {suit.name}, as Foundry does: AC is by {base[0].source}."
            )
    held = actor.changed(_piece(actor, shield) if shield else [], own, f"{_AC}.shield")
    ac = total([*base, *held, *actor.bonuses(f"{_AC}.bonus")])
    least = total([term for term in actor.bonuses(f"{_AC}.min") if term.amount])
    return least if least.value > ac.value else ac


def _equipped(actor: Actor, kinds: tuple[str, ...]) -> Subject | None:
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


def _armour_type(item: Subject) -> str:
    return Node(item.word("type.value") or item.word("armor.type")).keyword()


def _piece(actor: Actor, item: Subject) -> list[Term]:
    return [*actor.terms(item, "armor.value", item.name), actor.magic(item, "armor.magicalBonus")]


def _worn(actor: Actor, suit: Subject | None) -> list[Term]:
    dex = actor.abilities["DEX"].amount
    if suit is None:
        armour = actor.changed([Term("unarmoured", 10)], actor.own, f"{_AC}.armor")
    else:
        armour = _piece(actor, suit)
        if _armour_type(suit) == "heavy":
            dex = 0
        elif suit.word("armor.dex"):
            dex = min(dex, amount_of(actor.terms(suit, "armor.dex", suit.name)))
    actor.known |= {f"{_AC}.armor": amount_of(armour), f"{_AC}.dex": dex, f"{_AC}.clamped.dex": dex}
    return [*armour, Term("DEX", dex)]


def _calculated(actor: Actor, calc: str, worn: list[Term]) -> list[Term]:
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


def _by_formula(actor: Actor, formula: Node) -> list[Term]:
    value = actor.number(formula, "the AC formula")
    return [Term(f'"{formula.label()}" =', math.floor(value))] if value else []


def _best_allowed(
    actor: Actor, calc: str, worn: list[Term], *, armour: bool, shield: bool
) -> list[Term]:
    """Newer actors list several calculations, and use the best that their equipment allows."""
    ways = [
        _calculated(actor, one, worn)
        for one in dict.fromkeys([*actor.own.words(f"{_AC}.calcs"), calc])
        if not (armour and one in _UNARMOURED) and not (shield and one == "unarmoredMonk")
    ]
    for one in actor.own.system.at(f"{_AC}.formulas").each():
        if one.at("armored").value in (None, armour) and one.at("shielded").value in (None, shield):
            ways.append(_by_formula(actor, one.at("formula")))
    return max(ways, key=amount_of, default=worn)
