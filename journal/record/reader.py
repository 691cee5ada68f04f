"""Reading entries by their number, step or stream: each marked if it is undone.

The holder gets hidden steps opened. For anyone else, every entry goes through their gate.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.ids import ENCOUNTER, number_of
from tarry.journal.projections.steps import Steps
from tarry.journal.store.chain import Row
from tarry.journal.store.entries import read_entry, reader_for
from tarry.journal.store.rows import Store
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules.combat.facts import Started
from tarry.rules.facts import Fact, Undo
from tarry.rules.refusal import Refusal
from tarry.rules.request import request

Gate = Callable[[Entry], Iterable[Entry]]  # from an event of the chain to what a reader gets


def with_cancelled_event(entry: Entry, store: Store) -> Entry:
    """An undo, with the event that it takes back. It needs no views."""
    if not isinstance(undo := entry.fact, Undo):
        return entry
    return entry._replace(cancels=store.first_of(undo.step, entry.n))


class Reader:
    """Reads a journal's entries. It ends at one event, whatever is written meanwhile."""

    def __init__(
        self, store: Store, last: int, steps: Callable[[], Steps], gate: Gate | None
    ) -> None:
        self._store, self._last, self._steps, self._gate = store, last, steps, gate

    def row(self, n: int) -> Row:
        if not 1 <= n <= self._last:
            message = f"There is no event {n}: the journal has {self._last:,}."
            raise Refusal("not_found", message, action=request("log"))
        if (row := self._store.row(n)) is None:
            raise Damaged(n, "is missing")
        return row

    def unmarked(self, after: int, upto: int) -> Iterator[Entry]:
        """A range of entries with no gate and no mark of an undo, for the views and for merges."""
        entries = map(reader_for(upto - after), self._store.rows(after, upto))
        return with_hidden_facts(
            (with_cancelled_event(entry, self._store) for entry in entries), self._store
        )

    def _marked(self, rows: Iterable[Row]) -> list[Entry]:
        entries = [
            with_cancelled_event(read_entry(row), self._store)
            for row in rows
            if row.n <= self._last
        ]
        if not entries:
            return []
        undone = self._steps().undone(entries[0].step, entries[-1].step, self._last)
        marked = (e._replace(undone=True) if e.step in undone else e for e in entries)
        if self._gate is None:
            return list(with_hidden_facts(marked, self._store))
        return [seen for entry in marked for seen in self._gate(entry) if not seen.unseen]

    def at(self, n: int) -> Entry:
        """The entry with that number. Of a hidden step, what it came to."""
        if not (found := self.all_at(n)):
            raise Refusal("not_found", f"There is no event {n} to see.", action=request("log"))
        return found[-1]

    def all_at(self, n: int) -> list[Entry]:
        return self._marked([self.row(n)])

    def last(self) -> Entry | None:
        """The last entry, for its step, its time and its revision. Its fact may be a secret."""
        return read_entry(self.row(self._last)) if self._last else None

    def step_at(self, n: int) -> int:
        """The step that an event belongs to; before the first event, 0."""
        return read_entry(self.row(n)).step if n else 0

    def of_step(self, step: int) -> list[Entry]:
        return self._marked(self._store.rows(*self._steps().span(step)))

    def backwards(self, stream: str) -> Iterator[Entry]:
        return (entry for row in self._store.backwards(stream) for entry in self._marked([row]))

    def standing(self, stream: str) -> Iterator[Entry]:
        """A stream's entries that stand, newest first."""
        return (entry for entry in self.backwards(stream) if entry.stands)

    def fact(self, stream: str, version: int) -> Fact:
        return read_entry(self._store.stream(stream, version - 1, 1)[0]).fact

    def title(self, stream: str) -> str:
        """An encounter's, if its start can be read."""
        with suppress(Damaged):
            for row in self._store.surviving_stream(stream, 1):
                if isinstance(start := read_entry(row).fact, Started):
                    return start.terms.title
        return ""

    def last_encounter(self) -> int | None:
        row = self._store.last_of(ENCOUNTER, self._last)
        return row and number_of(row.stream, ENCOUNTER)
