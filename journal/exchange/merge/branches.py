"""What one copy has done since two parted, by names that are the same in every copy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple, cast

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.ids import MERGES
from tarry.journal.exchange.merge.subjects import REDO, content_of, subjects_of
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import receipt
from tarry.journal.store.entries import read_entry
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules.facts import Fact, Undo
from tarry.rules.solo.facts import Note


class StepSummary(NamedTuple):
    """A step, without its events."""

    id: str  # its receipt where it was first taken
    number: int
    events: range
    aside: bool
    undoes: int | None
    encounter: int | None
    subjects: frozenset[str]  # what two copies cannot both change: streams, names, seals, secrets
    opens: tuple[tuple[int, str], ...]  # the streams that begin in it, each with how far in
    content: Counter[object]  # what the other copy may have brought in by a step of its own
    kinds: frozenset[type[Fact]]  # of its facts, hidden ones too


class Branch:
    def __init__(self, journal: Journal, fork: int) -> None:
        self.journal, self.fork = journal, fork
        self._notes: dict[int, str] = {}
        self.since_the_fork = list(self._read(fork, journal.head.n))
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
        self.steps[:0] = [step for span in spans for step in self._read(*span)]

    @cached_property
    def known(self) -> dict[str, StepSummary]:
        """A step that a merge brought back is on the chain twice. This has the later."""
        return {step.id: step for step in self.steps if step.id != STRIKE}

    @cached_property
    def numbered(self) -> dict[int, StepSummary]:
        return {step.number: step for step in self.steps}

    @cached_property
    def undone(self) -> set[int]:
        return {step.undoes for step in self.steps if step.undoes and not step.aside}

    @cached_property
    def standing(self) -> set[str]:
        live = (step for step in self.steps if not step.aside and step.undoes is None)
        return {step.id for step in live if step.number not in self.undone}

    def entries(self, step: StepSummary) -> list[Entry]:
        return list(map(read_entry, self.journal.store.rows(step.events[0] - 1, step.events[-1])))

    def opened(self, step: StepSummary) -> list[Entry]:
        """A step's entries, with whatever hidden facts this copy has."""
        return list(with_hidden_facts(self.entries(step), self.journal.store))

    def _read(self, after: int, upto: int) -> Iterator[StepSummary]:
        store = self.journal.store
        rows = (row for row in store.rows(after, upto) if row.stream != MERGES)
        read = ((read_entry(row), row.hash) for row in rows)
        for number, group in groupby(read, lambda pair: pair[0].step):
            entries, hashes = zip(*group, strict=True)
            first, step = entries[0], list(with_hidden_facts(entries, store))
            id = first.origin or receipt(number, hashes[-1])
            subjects = subjects_of(step, partial(self._note, id, first.n))
            if first.redoes:  # what both copies have brought back must not come back twice
                subjects |= {REDO + self._id_of(first.redoes)}
            yield StepSummary(
                id,
                number,
                range(first.n, entries[-1].n + 1),
                first.aside,
                first.fact.step if isinstance(first.fact, Undo) else None,
                first.encounter,
                subjects,
                tuple((at, entry.stream) for at, entry in enumerate(entries) if entry.version == 1),
                content_of(step, subjects),
                frozenset(type(entry.fact) for entry in step),
            )

    def _note(self, id: str, first: int, entry: Entry) -> str:
        """A note is named by the step that first wrote it, and how far into that step."""
        if amends := cast(Note, entry.fact).amends:
            self._notes[entry.n] = self._notes.get(amends) or self._note_before_the_fork(amends)
        return self._notes.setdefault(entry.n, f"{id}:{entry.n - first}")

    def _note_before_the_fork(self, n: int) -> str:
        store, end = self.journal.store, self.journal.head.n + 1
        *_, entry = self.journal.entries.unmarked(n - 1, n)
        while (amends := getattr(entry.fact, "amends", None)) and amends < entry.n:
            *_, entry = self.journal.entries.unmarked(amends - 1, amends)
        return f"{self._id_of(entry.step)}:{entry.n - store.first_of(entry.step, end)}"

    def _id_of(self, step: int) -> str:
        journal = self.journal
        last = journal.entries.row(journal.store.last_of_step(step, journal.head.n))
        return read_entry(last).origin or receipt(step, last.hash)


def both_branches(ours: Journal, theirs: Journal, fork: int) -> tuple[Branch, Branch]:
    branches = Branch(ours, fork), Branch(theirs, fork)
    earlier = branches[0].undone_from_before() | branches[1].undone_from_before()
    for branch in branches:
        branch.include(earlier)
    return branches
