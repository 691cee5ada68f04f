"""What can happen. Each fact is stored as one event, and can be told without looking elsewhere.

Field names and defaults are the file format: a field that holds its default is not stored. So
fields may be added, with a default, and never renamed, removed or given another default.
"""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from tarry.rules.creature import Creature, Side, Troop
from tarry.rules.dice import Roll
from tarry.rules.fighter import Fighter, State
from tarry.rules.house import House
from tarry.rules.moveset import MoveSet
from tarry.rules.random_table import RandomTable
from tarry.rules.sheet import Change, Rest, Sheet

DRAW = "draw"


class DC(NamedTuple):
    move: str
    dc: int | None = None
    reason: str = ""  # why it is unavailable, or how it was suggested


class Edge(NamedTuple):
    """Something that adds to a side's Combat Strength."""

    side: Side
    label: str
    points: int


class Terms(NamedTuple):
    """All that is settled before a fight starts."""

    title: str
    system: str
    troops: tuple[Troop, ...] = ()
    house: House = House()
    moves: MoveSet | None = None
    dcs: tuple[DC, ...] = ()
    surprise: tuple[Side, ...] = ()
    missiles: tuple[Side, ...] = ()
    tactics: tuple[Edge, ...] = ()
    death_table: RandomTable | None = None
    sealed: bool = False
    pursues: int | None = None  # the encounter that the quarry escaped from

    @property
    def peaceful(self) -> bool:
        """Whether it is no fight: none of its moves is an attack."""
        return self.moves is not None and not any(rule.attack for rule in self.moves.moves)


class Started(NamedTuple):
    terms: Terms
    fighters: tuple[Fighter, ...]


class Strength(NamedTuple):
    who: str
    side: Side
    role: str
    base: int
    armour: int = 0
    magic: int = 0
    wounded: bool = False

    @property
    def total(self) -> int:
        return self.base + self.armour + self.magic


class ToHit(NamedTuple):
    who: str
    side: Side
    ac: int
    needs: int


class Targets(NamedTuple):
    """What must be rolled, declared before any roll."""

    dcs: tuple[DC, ...] = ()
    strengths: tuple[Strength, ...] = ()
    edges: tuple[Edge, ...] = ()
    to_hit: tuple[ToHit, ...] = ()

    def strength(self, side: Side) -> int:
        fighters = sum(item.total for item in self.strengths if item.side is side)
        return fighters + sum(edge.points for edge in self.edges if edge.side is side)


class Order(NamedTuple):
    kind: str  # take or stranded; attack, spell, heal, move or withdraw
    who: str
    target: str = ""
    dice: int | None = None


class Move(NamedTuple):
    """A choice: handed to the rules as typed, and recorded as they understood it."""

    move: str
    who: str = ""
    power: str = ""
    attack: str = ""
    modifier: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    martial: bool = False
    knock_out: bool = False
    declared: bool = False
    choice: str = ""  # a boon or a fate
    names: tuple[str, ...] | None = None
    orders: tuple[Order, ...] = ()
    say: str = ""
    peaceful: bool = False  # a surrender, where there is no fight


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


class Healing(NamedTuple):
    who: str
    amount: int
    before: int
    after: int
    maximum: int
    why: str
    unit: str = "hp"
    by_hand: bool = False


class UseSpent(NamedTuple):
    who: str
    use: str
    left: int


class Tie(NamedTuple):
    total: int


class Outcome(NamedTuple):
    winner: str  # a side, or DRAW
    why: str = ""
    margin: int | None = None
    victory: str | None = None
    damage_dice: int | None = None
    damage_points: int | None = None
    peaceful: bool = False


class Injury(NamedTuple):
    text: str
    ability: str = ""
    loss: int = 0


class Fate(NamedTuple):
    who: str
    fate: str
    state: State
    hp: int | None = None
    injury: Injury | None = None
    words: str = ""


class Ended(NamedTuple):
    abandoned: bool = False
    words: str = ""


class Cause(StrEnum):
    EDIT = "edit"
    REST = "rest"
    FIGHT = "fight"
    RETIREMENT = "retirement"


class Created(NamedTuple):
    sheet: Sheet


class SheetChanged(NamedTuple):
    sheet: Sheet
    cause: Cause
    changes: tuple[Change, ...] = ()
    encounter: int | None = None
    fighting: bool = False  # whether the character is in that encounter from now on
    why: str = ""


class Rested(NamedTuple):
    kind: Rest
    names: tuple[str, ...]
    days: int = 0


class Note(NamedTuple):
    text: str
    amends: int | None = None  # the event number of an earlier note


class Answer(NamedTuple):
    question: str
    odds: str
    answer: str


class TableResult(NamedTuple):
    table: str
    text: str


class TableSaved(NamedTuple):
    table: RandomTable


class TableDropped(NamedTuple):
    name: str


class Monsters(NamedTuple):
    creatures: tuple[Creature, ...]


class Tracked(NamedTuple):
    name: str
    before: int
    after: int | None  # None when it is no longer tracked
    character: int | None = None
    who: str = ""
    why: str = ""


class HouseRuleSet(NamedTuple):
    name: str
    before: str
    value: str


class Seal(NamedTuple):
    seal: str


class SealLost(NamedTuple):
    seal: str


class Undo(NamedTuple):
    step: int
    echo: bool = False  # the same undo, repeated on a further stream that the step touched


Fact: TypeAlias = (
    Started | Targets | Move | Roll | Damage | Healing | UseSpent | Tie | Outcome | Fate | Ended
    | Created | SheetChanged | Rested
    | Note | Answer | TableResult | TableSaved | TableDropped | Monsters | Tracked | HouseRuleSet
    | Seal | SealLost | Undo
)  # fmt: skip
