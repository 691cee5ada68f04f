"""Armour class: the best way to be protected, with the best shield and every other bonus."""

from collections.abc import Iterator

from tarry.journal.content.characters.beyond.modifiers import Build
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import Figure, Term, amount_of, total

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4  # armorTypeId
_OVERRIDE, _MAGIC_BONUS, _OTHER_BONUS, _BASE_OVERRIDE, _DUAL_WIELDED = 1, 2, 3, 4, 18  # typeId


def armour_class(build: Build) -> Figure:
    if override := build.custom(_OVERRIDE).whole():
        return Figure(override, "overridden in the file")
    equipped = [item for item in build.inventory if item.at("equipped").flag()]
    suits = [item for item in equipped if _kind(item) in (_LIGHT, _MEDIUM, _HEAVY)]
    shields = [item for item in equipped if _kind(item) == _SHIELD]
    if len(suits) > 1 or len(shields) > 1:
        build.assumed.append("Several suits of armour or shields are equipped: took the best.")
    shield = max((_piece(build, item) for item in shields), key=amount_of, default=[])
    ways = [*_in_armour(build, suits), *_unarmoured(build, armour=bool(suits), shield=bool(shield))]
    base = max(ways, key=amount_of)
    if override := build.custom(_BASE_OVERRIDE).whole():
        base = [Term("custom base", override)]
    others = build.find("bonus", "armor-class")
    terms = build.terms([one for one in others if not (one.item and _kind(one.item))])
    # The kind of these modifiers is their condition, whatever their words repeat.
    conditional = ["armored-armor-class"] if suits else []
    if any(build.custom(_DUAL_WIELDED, item.at("id").text()).flag() for item in equipped):
        conditional.append("dual-wield-armor-class")
    terms += map(build.term, build.find("bonus", *conditional))
    if not suits:
        unarmoured = build.find("bonus", "unarmored-armor-class")
        terms += [build.term(one) for one in unarmoured if not (shield and one.item)]
    custom = build.custom(_MAGIC_BONUS).whole() + build.custom(_OTHER_BONUS).whole()
    return total([*base, *shield, *terms, Term("custom", custom)])


def _kind(item: Node) -> int:
    return item.at("definition.armorTypeId").whole()


def _piece(build: Build, item: Node) -> list[Term]:
    own = [one for one in build.find("bonus", "armor-class") if one.item is item]
    name, base = item.at("definition.name").label("armour"), item.at("definition.armorClass")
    if base.maybe() is None:
        build.assumed.append(f"{name} has no AC in the file, so it adds nothing.")
    return [Term(name, base.whole()), Term(f"magic of {name}", amount_of(build.terms(own)))]


def _in_armour(build: Build, suits: list[Node]) -> Iterator[list[Term]]:
    raised = build.find("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")
    dex = build.abilities["DEX"].amount
    allowed = {_LIGHT: dex, _MEDIUM: min(dex, max([2, *(one.value for one in raised)])), _HEAVY: 0}
    for item in suits:
        yield [*_piece(build, item), Term("DEX", allowed[_kind(item)])]


def _unarmoured(build: Build, *, armour: bool, shield: bool) -> Iterator[list[Term]]:
    dex = build.abilities["DEX"]
    if not armour:
        yield [Term("unarmoured", 10), dex]
    for one in build.find("set", "minimum-base-armor"):
        yield [Term(one.source, one.value)]
    without_dex = {one.source for one in build.find("ignore", "unarmored-dex-ac-bonus")}
    capped = {one.source: one.value for one in build.find("set", "ac-max-dex-modifier")}
    for one in build.find("set", "unarmored-armor-class"):
        natural, of_a_monk = one.group == "race", one.group == "class" and one.ability == "WIS"
        if (armour and not natural) or (shield and of_a_monk):
            continue
        terms = [Term(one.source, 10 + one.value)]
        if one.source not in without_dex:
            terms.append(Term("DEX", min(dex.amount, capped.get(one.source, dex.amount))))
        yield [*terms, build.abilities[one.ability]] if one.ability else terms
