"""What a combat system supplies, and what it is given to work with."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol

from tarry.rules.characters.facts import Damage
from tarry.rules.combat.facts import Move, Targets
from tarry.rules.combat.fight import Fight, Progress
from tarry.rules.combat.fighter import Fighter
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Ask, Dice, summed
from tarry.rules.facts import Fact


class Pick(NamedTuple):
    """A detail that a player may add to an option: an order or, with no kind, a name."""

    kind: str
    label: str
    who: tuple[str, ...]
    targets: tuple[str, ...] = ()
    dice: bool = False


class Option(NamedTuple):
    """A legal next move. Resume, hints, posts and guided play all read these."""

    name: str
    label: str
    move: Move
    stakes: str = ""
    dc: int | None = None
    disadvantage: bool = False
    chance: float | None = None
    cost: tuple[int, int] | None = None  # hp on a success, and on a failure
    fatal: bool = False  # failing leaves 0 hp
    rolls: bool = False
    variants: tuple["Option", ...] = ()
    picks: tuple[Pick, ...] = ()
    chooser: Side | None = Side.PARTY  # None where only the dice have a say
    awaited: tuple[str, ...] | None = None  # who has still to choose, if not every character

    @property
    def ways(self) -> tuple["Option", ...]:
        """Its variants, or itself if it has none."""
        return self.variants or (self,)


class Figures(NamedTuple):
    """A table of odds: each row is a label, a probability, then a value for each further column."""

    heading: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, float, tuple[str, ...]]]


class Odds(Protocol):
    """A named tuple, whose fields are the JSON of a fight's odds."""

    @property
    def win(self) -> float: ...

    def summary(self) -> str: ...

    def tables(self) -> list[Figures]: ...


class Ruling(Generic[Progress]):
    """The facts of one decision so far, and the fight as they leave it."""

    def __init__(
        self,
        fight: Fight[Progress],
        dice: Dice,
        evolve: Callable[[Fight[Progress], Fact], Fight[Progress]],
    ) -> None:
        self.fight = fight
        self.dice = dice
        self.facts: list[Fact] = []
        self._evolve = evolve

    def record(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.fight = self._evolve(self.fight, fact)

    def wound(self, who: str, amount: int, why: str) -> Fighter:
        fighter = self.fight.fighter(who)
        hp = fighter.hp or 0
        self.record(Damage(who, amount, hp, max(0, hp - amount), fighter.max_hp or hp, why))
        return self.fight.fighter(who)

    def wound_by_dice(self, who: str, d6s: int, why: str) -> Fighter:
        roll = summed(self.dice, Ask(who, why, d6s, 6))
        self.record(roll)
        return self.wound(who, sum(roll.faces), why)


class ProgressRules(Protocol[Progress]):
    """Each system's `state.py`, which is all that loading a fight needs."""

    def begin(self, fighters: tuple[Fighter, ...]) -> Progress: ...

    def evolve(self, fight: Fight[Progress], fact: Fact) -> Progress:
        """The progress after a fact. It never refuses and never rolls."""


class System(Protocol[Progress]):
    """Each system's `system.py`."""

    NAME: str  # as the screen shows it
    NEEDS_HP: bool  # whether creatures with no printed hp must have them rolled

    def equip(self, fighter: Fighter) -> Fighter:
        """Ready one participant, or refuse it for a figure that it lacks."""

    def targets(self, fight: Fight[Progress]) -> Targets:
        """The DCs, strengths or numbers to hit. Refuses terms that cannot be fought on."""

    def decide(self, ruling: Ruling[Progress], move: Move) -> None:
        """Record what follows from the move and its dice, or refuse it."""

    def settle(self, ruling: Ruling[Progress]) -> None:
        """Record any outcome or end that the state calls for, after a move or a change by hand."""

    def wounds_due(self, fight: Fight[Progress]) -> Move | None:
        """The move that counts what the party already owes, which abandoning does not escape."""

    def stage(self, fight: Fight[Progress]) -> str:
        """What the fight is waiting for, in a sentence."""

    def options(self, fight: Fight[Progress]) -> list[Option]: ...

    def default(self, fight: Fight[Progress]) -> Move: ...

    def odds(self, fight: Fight[Progress]) -> Odds: ...

    def odds_are_quick(self, fight: Fight[Progress]) -> bool: ...

    def dangers(self, fight: Fight[Progress], option: Option) -> dict[str, float]:
        """Each character's chance to fall, where the option's stakes do not say it."""
