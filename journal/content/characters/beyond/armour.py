"""Armour class: the best way to be protected, with the best shield and every other bonus."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.characters.beyond.build import Build
from tarry.journal.content.characters.beyond.by_hand import Setting
from tarry.journal.content.characters.beyond.modifiers import Modifier
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import Addend, Figure, amount_of, total

_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4  # armorTypeId


class _Way(NamedTuple):
    """One way to be protected. A base that the player sets by hand stands in for `base` alone."""

    base: list[Addend]  # the armour, or 10, and DEX
    more: list[Addend]


def armour_class(build: Build) -> Figure:
    by_hand = build.by_hand
    equipped = [item for item in build.inventory if item.at("equipped").flag()]
    suits = [item for item in equipped if _kind(item) in (_LIGHT, _MEDIUM, _HEAVY)]
    shields = [item for item in equipped if _kind(item) == _SHIELD]
    if len(suits) > 1 or len(shields) > 1:
        build.assumed.append("Several suits of armour or shields are equipped: took the best.")
    shield = max((_piece(build, item) for item in shields), key=amount_of, default=[])
    ways = [*_in_armour(build, suits), *_unarmoured(build, armour=bool(suits), shield=bool(shield))]
    if override := by_hand.value(Setting.BASE_ARMOUR).whole():
        ways = [way._replace(base=[Addend("custom base", override)]) for way in ways]
    floors = [[Addend(one.source, one.value)] for one in build.find("set", "minimum-base-armor")]
    base = max([*(way.base + way.more for way in ways), *floors], key=amount_of)
    others = build.find("bonus", "armor-class")
    terms = build.terms([one for one in others if not (one.item and _kind(one.item))])
    # The kind of these modifiers is their condition, whatever their words repeat.
    conditional = ["armored-armor-class"] if suits else []
    off_hand = [by_hand.value(Setting.OFF_HAND, item.at("id").text()).flag() for item in equipped]
    if any(off_hand) and not shield:
        conditional.append("dual-wield-armor-class")
    terms += map(build.term, build.find("bonus", *conditional))
    if not suits:
        unarmoured = build.find("bonus", "unarmored-armor-class")
        terms += [build.term(one) for one in unarmoured if not (shield and one.item)]
    custom = sum(by_hand.value(kind).whole() for kind in (Setting.AC_MAGIC_BONUS, Setting.AC_BONUS))
    if override := by_hand.value(Setting.AC_OVERRIDE).whole():
        return Figure(override, "overridden in the file")
    return total([*base, *shield, *terms, Addend("custom", custom)])


def is_armoured(build: Build) -> bool:
    """Whether any armour or shield is equipped."""
    return any(item.at("equipped").flag() and _kind(item) for item in build.inventory)


def _kind(item: Node) -> int:
    return item.at("definition.armorTypeId").whole()


def _piece(build: Build, item: Node) -> list[Addend]:
    own = [one for one in build.find("bonus", "armor-class") if one.item is item]
    name, base = item.at("definition.name").label("armour"), item.at("definition.armorClass")
    if base.maybe() is None:
        build.assumed.append(f"{name} has no AC in the file, so it adds nothing.")
    return [Addend(name, base.whole()), Addend(f"magic of {name}", amount_of(build.terms(own)))]


def _in_armour(build: Build, suits: list[Node]) -> Iterator[_Way]:
    raised = build.find("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")
    dex = build.abilities["DEX"].amount
    allowed = {_LIGHT: dex, _MEDIUM: min(dex, max([2, *(one.value for one in raised)])), _HEAVY: 0}
    sets = [[build.term(one)] for one in build.find("set", "armored-armor-class")]
    more = max(sets, key=amount_of, default=[])
    for item in suits:
        yield _Way([*_piece(build, item), Addend("DEX", allowed[_kind(item)])], more)


def _unarmoured(build: Build, *, armour: bool, shield: bool) -> Iterator[_Way]:
    dex = build.abilities["DEX"]
    if not armour:
        yield _Way([Addend("unarmoured", 10), dex], [])
    without_dex = {one.source for one in build.find("ignore", "unarmored-dex-ac-bonus")}
    not_in_armour = {one.source for one in build.find("ignore", "unarmored-while-armored")}
    caps = build.find("set", "ac-max-dex-modifier", "ac-max-dex-unarmored-modifier")
    capped = {one.source: one.value for one in caps}
    for one in build.find("set", "unarmored-armor-class"):
        natural = one.group == "race" and one.source not in not_in_armour
        if (armour and not natural) or (shield and _ends_with_a_shield(one)):
            continue
        base = [Addend(one.source, 10)]
        if one.source not in without_dex:
            base.append(Addend("DEX", min(dex.amount, capped.get(one.source, dex.amount))))
        more = [Addend(one.source, one.value + build.extras(one))]
        yield _Way(base, [*more, build.abilities[one.ability]] if one.ability else more)


def _ends_with_a_shield(defence: Modifier) -> bool:
    """A monk's does, and a dancing bard's. A barbarian's and a sorcerer's do not."""
    of_a_monk = defence.group == "class" and defence.ability == "WIS"
    return of_a_monk or defence.career == "bard"
