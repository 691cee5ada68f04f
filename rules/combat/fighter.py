"""A participant in a fight: a character with a sheet, or a creature without."""

from enum import StrEnum
from typing import NamedTuple

from tarry.rules.characters.classes import FIGHTER
from tarry.rules.characters.sheet import Sheet
from tarry.rules.creatures.creature import Creature, Side
from tarry.rules.facts import often_changed


class State(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    ESCAPED = "escaped"
    WITHDRAWN = "withdrawn"
    CAPTURED = "captured"
    IGNORED = "ignored"
    INJURED = "injured"
    UNCONSCIOUS = "unconscious"
    OVERCOME = "overcome"
    DEAD = "dead"


_STANDING = State.STANDING  # an enum's members are slow to look up, and this is asked all the time


@often_changed
class Fighter(NamedTuple):
    name: str
    side: Side
    sheet: Sheet | None = None
    creature: Creature | None = None
    group: str = ""
    hp: int | None = None
    max_hp: int | None = None
    hd: int | None = None  # skirmishes only
    state: State = State.STANDING
    fate: str = ""

    @property
    def standing(self) -> bool:
        return self.state is _STANDING

    @property
    def _figures(self) -> Sheet | Creature:
        return self.sheet or self.creature or Creature(self.name)

    @property
    def ac(self) -> int | None:
        return self._figures.ac

    @property
    def to_hit(self) -> int:
        return self._figures.to_hit

    @property
    def magic_weapon(self) -> bool:
        return self._figures.magic_weapon

    @property
    def max_hd(self) -> int | None:
        """The most HD that it has in a skirmish."""
        if self.sheet:
            return self.sheet.max_hd
        return max(1, int(self._figures.hd)) if self._figures.hd else None

    @property
    def death_save(self) -> int | None:
        if self.sheet:
            return self.sheet.death_save
        return self._figures.save or FIGHTER.save(int(self._figures.hd or 0))

    def with_sheet(self, sheet: Sheet) -> "Fighter":
        hd = None if self.hd is None else sheet.current_hd
        return self._replace(name=sheet.name, sheet=sheet, hp=sheet.hp, max_hp=sheet.max_hp, hd=hd)

    def with_hp(self, hp: int) -> "Fighter":
        return self._replace(hp=hp, sheet=self.sheet and self.sheet._replace(hp=hp))

    def with_hd(self, hd: int) -> "Fighter":
        lost = (self.max_hd or hd) - hd
        return self._replace(hd=hd, sheet=self.sheet and self.sheet._replace(hd_lost=lost))
