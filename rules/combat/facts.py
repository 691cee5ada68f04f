"""What happens in a fight."""

from typing import NamedTuple

from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.house import House
from tarry.rules.combat.moveset import MoveSet
from tarry.rules.creatures.creature import Side, Troop
from tarry.rules.facts import fact, often_changed
from tarry.rules.solo.random_table import RandomTable

DRAW = "draw"
SENT, STANDING = "sent", "standing"


@often_changed
class DC(NamedTuple):
    move: str
    dc: int | None = None
    reason: str = ""  # why it is unavailable, or how it was suggested


class Edge(NamedTuple):
    """Something that adds to a side's Combat Strength."""

    side: Side
    label: str
    points: int


@often_changed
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


@fact
class Started(NamedTuple):
    terms: Terms
    fighters: tuple[Fighter, ...]


@fact
class Prepared(NamedTuple):
    """A fight that is to begin later."""

    terms: Terms
    characters: tuple[int, ...] = ()
    whole_party: bool = False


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


@fact
class Targets(NamedTuple):
    """What must be rolled, declared before any roll."""

    dcs: tuple[DC, ...] = ()
    strengths: tuple[Strength, ...] = ()
    edges: tuple[Edge, ...] = ()
    to_hit: tuple[ToHit, ...] = ()

    def strength(self, side: Side) -> int:
        fighters = sum(item.total for item in self.strengths if item.side is side)
        return fighters + sum(edge.points for edge in self.edges if edge.side is side)

    def lead(self) -> int:
        """The party's, in Combat Strength."""
        return self.strength(Side.PARTY) - self.strength(Side.FOES)


class Order(NamedTuple):
    kind: str  # take or stranded; attack, spell, heal, move or withdraw
    who: str
    target: str = ""
    dice: int | None = None
    source: str = ""  # SENT or STANDING, if it was given before the round


@fact
class Ordered(NamedTuple):
    """One participant's orders, ahead of the round. With none, their earlier ones are dropped."""

    who: str
    orders: tuple[Order, ...] = ()
    standing: bool = False
    say: str = ""
    foes: bool = False  # they are the GM's secret, until the round. Format 2 did not record it


@fact
@often_changed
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

    @property
    def is_a_round(self) -> bool:
        """Whether it is a round of a skirmish.

        A home-made move may have that name too, but it is someone's.
        """
        return self.move == "round" and not self.who


@fact
class UseSpent(NamedTuple):
    who: str
    use: str
    left: int


@fact
class Tie(NamedTuple):
    total: int


@fact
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


@fact
class Fate(NamedTuple):
    who: str
    fate: str
    state: State
    hp: int | None = None
    injury: Injury | None = None
    words: str = ""


@fact
class Ended(NamedTuple):
    abandoned: bool = False
    words: str = ""


@fact
class HouseRuleSet(NamedTuple):
    name: str
    before: str
    value: str
