"""An event in its place: a fact, with its stream, its step and its time."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import ENCOUNTER, number_of
from tarry.rules.characters.facts import Cause, SheetChanged
from tarry.rules.combat.facts import Ordered
from tarry.rules.facts import Fact, Hidden, Revealed, Undo, Withheld
from tarry.rules.refusal import Refusal, the_command, the_option

STRIKE = "merge"  # the origin of an undo by which a merge takes back the line that lost


class Entry(NamedTuple):
    n: int
    stream: str
    version: int
    step: int
    at: str
    revision: int
    fact: Fact
    undone: bool = False
    hidden: bool = False  # from the players. It has its `Hidden` event's number, and no version
    cancels: int = 0  # for an undo, the first event of the step that it takes back
    origin: str = ""  # if a merge brought it, the receipt that its step had where it was taken
    aside: bool = False  # a merge put it on the record, and it never counts
    zone: int = 0  # minutes east of UTC, where it was played. Format 3 began to record it
    by: str = ""  # the seat that took the step, if any did
    redoes: int = 0  # the undone step that its own brings back
    withheld: bool = False  # this copy of the journal has only its stub
    unseen: bool = False  # for this reader it does not exist, and only keeps the states in step

    @property
    def type(self) -> str:
        return BY_FACT[type(self.fact)].topic

    @property
    def encounter(self) -> int | None:
        return number_of(self.stream, ENCOUNTER)

    @property
    def stands(self) -> bool:
        """Whether it is neither undone nor an undo."""
        return not self.undone and not isinstance(self.fact, Undo)

    @property
    def secret(self) -> bool:
        """Whether it is kept from the players, as a hidden step or the foes' orders are."""
        return self.hidden or (type(self.fact) is Ordered and self.fact.foes)

    @property
    def echo(self) -> bool:
        """Whether it has nothing to tell: it repeats what its step has said, or it is not seen."""
        fact = self.fact
        if self.unseen or type(fact) is Withheld:
            return True
        if type(fact) is Revealed:
            return bool(fact.digest)
        if type(fact) is SheetChanged:
            return fact.cause is Cause.FIGHT
        if type(fact) is Hidden:
            return self.hidden  # it has been opened, and what it held follows
        return type(fact) is Undo and fact.echo

    # The names by which `eventsourcing` knows a domain event.

    @property
    def originator_id(self) -> str:
        return self.stream

    @property
    def originator_version(self) -> int:
        return self.version


def steps_of(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    return (list(step) for _, step in groupby(entries, attrgetter("step")))


def streams_of(step: Iterable[Entry]) -> list[str]:
    """Those that a step is chained on, in the order in which its undo is repeated on them."""
    return list(dict.fromkeys(entry.stream for entry in step if entry.version))


class Damaged(Refusal):
    """An event is not as it should be. `check` is the one of `verify`'s that it fails."""

    def __init__(self, n: int, what: str, check: str = "damaged") -> None:
        export = f"`{the_command('export')} {the_option('all')}`"
        hint = f"Nothing was changed. {export} saves the encounters that are whole."
        code = check if check == "unknown_event" else "damaged"
        super().__init__(code, f"Event {n} {what}.", hint)
        self.n, self.check = n, check


# What a forged fact can make the rules or an aggregate raise.
NONSENSE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError)
MISFIT = "does not fit the events before it"
