"""What the aggregates share. A method may refuse or roll; `evolve` never does either."""

from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from eventsourcing.domain import BaseAggregate, CanMutateAggregate
from tarry.rules.characters.checks import roll_check
from tarry.rules.dice.rolls import PLAYER, Dice, Roll
from tarry.rules.facts import Fact
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CardPicked, Check

State = TypeVar("State")
Witness = Callable[[Any, Fact], Any]  # is shown an aggregate and its new fact, and gives its state
_NEVER = datetime.min.replace(tzinfo=UTC)  # a step gives one time to all its events
_ORDER = count()


class SealedDice(Dice, Protocol):
    @property
    def opened(self) -> bool:
        """Whether a face has come from the seal, whose secret is then out."""


class SealedRolls(Protocol):
    """Where a step's dice come from."""

    def dice(
        self, stream: str, secret: Callable[[], str | None] | None = None, *, unsealed: bool = False
    ) -> SealedDice:
        """The dice for a stream. `secret` is called at the first die, if there is one."""

    def secret_of(self, seal: str, encounter: int | None) -> str | None:
        """The secret of an encounter's seal, or a check's. None if it is lost."""


class Triggered(CanMutateAggregate[str]):
    """A fact that is not yet saved. `order` keeps a step's events in order across aggregates."""

    def __init__(
        self, originator_id: str, originator_version: int, timestamp: datetime, fact: Fact
    ) -> None:
        self.originator_id, self.originator_version = originator_id, originator_version
        self.timestamp, self.fact, self.order = timestamp, fact, next(_ORDER)

    def apply(self, aggregate: Any) -> None:
        aggregate.state = aggregate.evolve(aggregate.state, self.fact, self.originator_version)


class Aggregate(BaseAggregate[str], Generic[State]):
    """What one stream's events add up to.

    Its state is an immutable value, so an undo has only to put an earlier one back.
    """

    BLANK: ClassVar[Any]
    SNAPSHOTS: ClassVar[bool] = False  # whether its stream grows for years
    REMEMBERS: ClassVar[bool] = True  # whether its events change its state at all
    COMMUTES: ClassVar[bool] = True  # whether two copies' changes to it can both stand
    state: State
    _witness: Witness | None = None

    def __init_subclass__(cls) -> None:
        """The library would make event classes for each, at every start. All use `Triggered`."""
        super(BaseAggregate, cls).__init_subclass__()

    @classmethod
    def at(cls, stream: str, state: State, version: int = 0) -> Self:
        aggregate = object.__new__(cls)
        aggregate.__base_init__(stream, version, _NEVER)
        aggregate.state = state
        return aggregate

    @classmethod
    def witnessed(cls, stream: str, state: State, witness: Witness) -> Self:
        """An aggregate for a step that is only taken again.

        Its facts go to the witness, and make no events.
        """
        aggregate = object.__new__(cls)
        aggregate._id, aggregate.state, aggregate._witness = stream, state, witness
        return aggregate

    @staticmethod
    def evolve(state: State, fact: Fact, version: int) -> State:
        raise NotImplementedError

    @staticmethod
    def rewound(earlier: State, now: State) -> State:
        """The state after an undo."""
        return earlier

    @staticmethod
    def finished(state: State) -> bool:
        """Whether it is unlikely to be wanted again."""
        return False

    def record(self, *facts: Fact) -> None:
        for one in facts:
            if self._witness:
                self.state = self._witness(self, one)
            else:
                self.trigger_event(Triggered, timestamp=_NEVER, fact=one)


class Place(Aggregate[State]):
    """Where play happens: in an encounter, or outside them all."""

    def roll(self, expression: str, who: str, purpose: str, dice: Dice) -> Roll:
        from tarry.rules.dice.expression import roll_expression

        made = roll_expression(expression, who, purpose, dice)
        self.record(made)
        return made

    def ask(self, question: str, odds: str, dice: Dice, revision: int) -> None:
        from tarry.rules.solo.oracle import consult

        self.record(*consult(question, odds, dice, revision))

    def pick(self, cards: list[Card], dice: Dice) -> Card:
        kind = cards[0].kind
        card = cards[self.roll(f"1d{len(cards)}", PLAYER, f"a random {kind}", dice).faces[0] - 1]
        self.record(CardPicked(kind, card.name))
        return card

    def check(self, check: Check, dice: Dice) -> None:
        self.record(check, roll_check(check, dice))


class Bookkeeping(Place[None]):
    """A stream about the record itself: what was hidden or revealed, and what was merged."""

    BLANK = None
    REMEMBERS = False

    @staticmethod
    def evolve(state: None, fact: Fact, version: int) -> None:
        return None
