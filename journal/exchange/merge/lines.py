"""What one copy has done since two parted, by names that are the same in every copy."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.events import incidental
from tarry.journal.domain.hiding import Secret
from tarry.journal.domain.ids import CAMPAIGN, MERGES
from tarry.journal.domain.streams import aggregate_of
from tarry.journal.record import Journal
from tarry.journal.store.chain import Row, receipt
from tarry.journal.store.entries import read_entry
from tarry.rules.characters.facts import Created, Damage, Healing, Rested, SheetChanged
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Hidden, Revealed, Undo
from tarry.rules.story.facts import Check
from tarry.rules.typed import fold

SECRET = "secret:"


class Taken(NamedTuple):
    """A step, without its events."""

    id: str  # its receipt where it was first taken
    number: int
    events: range
    aside: bool
    undoes: int | None
    encounter: int | None
    subjects: frozenset[str]  # what two copies cannot both change: streams, names, seals, secrets
    opens: tuple[tuple[int, str], ...]  # the streams that begin in it, each with how far in


class Line:
    def __init__(self, journal: Journal, fork: int) -> None:
        self.journal, self.fork = journal, fork
        self.since_the_fork = list(_steps(journal.store.rows(fork, journal.head.n)))
        self.steps = self.since_the_fork.copy()

    def undone_from_before(self) -> set[int]:
        """The steps from before the fork that it has taken back."""
        last = self.journal.entries.step_at(self.fork)
        return {s.undoes for s in self.steps if s.undoes and s.undoes <= last and not s.aside}

    def include(self, numbers: Iterable[int]) -> None:
        """Steps from before the fork."""
        store, end = self.journal.store, self.fork + 1
        spans = (
            (store.first_of(n, end) - 1, store.first_of(n + 1, end) - 1) for n in sorted(numbers)
        )
        self.steps[:0] = [step for span in spans for step in _steps(store.rows(*span))]

    @cached_property
    def known(self) -> dict[str, Taken]:
        """A step that a merge brought back is on the chain twice. This has the later."""
        return {step.id: step for step in self.steps if step.id != STRIKE}

    @cached_property
    def numbered(self) -> dict[int, Taken]:
        return {step.number: step for step in self.steps}

    @cached_property
    def undone(self) -> set[int]:
        return {step.undoes for step in self.steps if step.undoes and not step.aside}

    @cached_property
    def standing(self) -> set[str]:
        live = (step for step in self.steps if not step.aside and step.undoes is None)
        return {step.id for step in live if step.number not in self.undone}

    def entries(self, step: Taken) -> list[Entry]:
        return list(map(read_entry, self.journal.store.rows(step.events[0] - 1, step.events[-1])))


def both_lines(ours: Journal, theirs: Journal, fork: int) -> tuple[Line, Line]:
    lines = Line(ours, fork), Line(theirs, fork)
    earlier = lines[0].undone_from_before() | lines[1].undone_from_before()
    for line in lines:
        line.include(earlier)
    return lines


def _steps(rows: Iterable[Row]) -> Iterator[Taken]:
    read = ((read_entry(row), row.hash) for row in rows if row.stream != MERGES)
    for number, group in groupby(read, lambda pair: pair[0].step):
        entries, hashes = zip(*group, strict=True)
        first = entries[0]
        yield Taken(
            first.origin or receipt(number, hashes[-1]),
            number,
            range(first.n, entries[-1].n + 1),
            first.aside,
            first.fact.step if isinstance(first.fact, Undo) else None,
            first.encounter,
            frozenset(subject for entry in entries for subject in _subjects(entry, first)),
            tuple((at, entry.stream) for at, entry in enumerate(entries) if entry.version == 1),
        )


def _subjects(entry: Entry, first: Entry) -> Iterator[str]:
    fact = entry.fact
    if not aggregate_of(entry.stream).COMMUTES and not incidental(fact):
        yield entry.stream
    names: list[str] = []
    match fact:
        case Created():
            names = [fact.sheet.name]
        case SheetChanged():
            names = [fact.sheet.name, *(c.before for c in fact.changes if c.field == "name")]
        case Damage() | Healing() if fact.by_hand:
            names = [fact.who]
        case Rested():
            names = list(fact.names)
        case Check() if fact.seal:
            yield f"check:{fact.who}"
        case Roll() if fact.check and entry.stream == CAMPAIGN:
            yield from () if isinstance(first.fact, Check | Revealed) else [f"check:{fact.who}"]
        case Hidden():
            yield SECRET + fact.digest
        case Revealed():
            yield SECRET + Secret(fact.salt, fact.facts).digest
    yield from (f"name:{fold(name)}" for name in names)
