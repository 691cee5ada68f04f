"""What befalls a character."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from tarry.rules.characters.sheet import Change, Rest, Sheet
from tarry.rules.facts import fact
from tarry.rules.solo.random_table import RandomTable


@fact
class Damage(NamedTuple):
    who: str
    amount: int
    before: int
    after: int
    maximum: int
    why: str
    unit: str = "hp"  # or HD
    healed: int = 0  # in the same round of a skirmish
    by_hand: bool = False


@fact
class Healing(NamedTuple):
    who: str
    amount: int
    before: int
    after: int
    maximum: int
    why: str
    unit: str = "hp"
    by_hand: bool = False


class Cause(StrEnum):
    EDIT = "edit"
    REST = "rest"
    FIGHT = "fight"
    RETIREMENT = "retirement"
    CONDITION = "condition"
    LEVEL = "level"
    SAVE = "save"
    DEATH = "death"


@fact
class Created(NamedTuple):
    sheet: Sheet


@fact
class SheetChanged(NamedTuple):
    sheet: Sheet
    cause: Cause
    changes: tuple[Change, ...] = ()
    encounter: int | None = None
    fighting: bool = False  # whether the character is in that encounter from now on
    why: str = ""


@fact
class Rested(NamedTuple):
    kind: Rest
    names: tuple[str, ...]
    days: int = 0


@fact
class DeathFaced(NamedTuple):
    """A death save outside a fight begins."""

    who: str
    death_table: RandomTable | None = None


@fact
class SpellCast(NamedTuple):
    who: str
    spell: str
    level: int  # of the slot that it spends; 0 for a cantrip
    character: int


ByHand: TypeAlias = Damage | Healing | SheetChanged
