"""What each slot or pack holds, so that the same gear in two of them adds up."""

from math import ceil
from typing import NamedTuple

from tarry.rules.names import singular
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.items import Item
from tarry.rules.typed import fold


class GearChange(NamedTuple):
    """A change to the party's whole count of something."""

    item: Item
    amount: int | None  # None when there is to be one, if there are none
    relative: bool = False


def gear_key(name: str) -> str:
    """A name's key for singular and plural alike: `Torches|3` may be followed by `Torch-1`."""
    return fold(singular(name))


class Packs:
    """The journal keeps one count for each name, so only the tags that were read know of slots."""

    def __init__(self) -> None:
        self._slots: dict[str, dict[str, str]] = {}  # the name of each thing in each
        self._stowed: dict[str, dict[str, int]] = {}  # how much of each thing is in each slot
        self._totals: dict[str, int] = {}

    def knows(self, slot: str) -> bool:
        return fold(slot) in self._slots

    def follow(self, tag: GearTag) -> list[GearChange]:
        """Take the tag in, and give what it comes to for the party's counts."""
        if not (slot := fold(tag.slot)):
            return [self._loose(item) for item in tag.items]
        named, held = {gear_key(item.name) for item in tag.items}, self._slots.setdefault(slot, {})
        gone = [name for key, name in held.items() if key not in named] if tag.clears else []
        changes = [GearChange(Item(name), self._put(slot, name, 0), True) for name in gone]
        return changes + [self._in_a_slot(slot, item) for item in tag.items]

    def _in_a_slot(self, slot: str, item: Item) -> GearChange:
        stowed = self._stowed.get(gear_key(item.name), {})
        known, had = bool(stowed), stowed.get(slot, 0)
        amount = (had or 1) if item.amount is None else ceil(item.amount)
        if item.relative and amount < 0 and not had:
            return self._loose(item)
        change = self._put(slot, item.name, max(0, had + amount) if item.relative else amount)
        if item.relative or known:
            return GearChange(item, amount if item.relative else change, True)
        return GearChange(item, None if item.amount is None else amount)

    def _loose(self, item: Item) -> GearChange:
        """With no slot named, it comes from, or goes to, the first that holds such a thing."""
        if item.amount is None:
            return GearChange(item, None)
        key, amount = gear_key(item.name), ceil(item.amount)
        change = amount if item.relative else amount - self._totals.get(key, 0)
        while change and (stowed := self._stowed.get(key)):
            slot, had = next(iter(stowed.items()))
            change -= self._put(slot, item.name, max(0, had + change))
        return GearChange(item, amount, item.relative)

    def _put(self, slot: str, name: str, amount: int) -> int:
        """Have the slot hold so much. Gives how much more that is."""
        key = gear_key(name)
        stowed = self._stowed.setdefault(key, {})
        change = amount - stowed.get(slot, 0)
        self._totals[key] = self._totals.get(key, 0) + change
        stowed[slot], self._slots[slot][key] = amount, name
        if not amount:
            del stowed[slot], self._slots[slot][key]
        return change
