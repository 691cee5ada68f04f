"""One pass over a stretch of the journal, which goes on past whatever is damaged.

It needs no views, so it can still read what is whole in a damaged file.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, starmap
from typing import Any, Protocol

from tarry.journal.domain.entry import MISFIT, Damaged, Entry, steps_of
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import ENCOUNTER, HIDDEN
from tarry.journal.domain.replay import Moment, Replay, blank, cancelled
from tarry.journal.record.damage import ChainFaults
from tarry.journal.record.journal import Journal
from tarry.journal.record.reader import with_cancelled_event
from tarry.journal.store.chain import Row
from tarry.journal.store.entries import reader_for
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules.facts import Fact, Hidden, Undo
from tarry.rules.refusal import Refusal

Progress = Callable[[int, int], None]
Batch = list[list[Entry]]
_BATCH = 100  # steps


class Observer(Protocol):
    def see(self, moment: Moment) -> None:
        """Each step in turn."""


class Scan:
    def __init__(
        self,
        journal: Journal,
        first: int = 1,
        last: int | None = None,
        *,
        hidden: bool = False,
        undone: set[int] | None = None,
        verbatim: bool = False,
        places: bool = False,
    ) -> None:
        """`undone` saves looking ahead for undos. `verbatim` gives only what is in the chain, and
        in its order. With `places`, the range is of places in the story, and not of events."""
        self.journal, self.hidden, self._verbatim = journal, hidden, verbatim
        self._order, last = journal.order, journal.head.n if last is None else last
        self._range, self._places = (first, last), places
        self.first, self.last = self._order.reach(first, last) if places else (first, last)
        self.damage = ChainFaults(journal.store, journal.head)
        self._read = reader_for(self.last - self.first)
        self.undone = cancelled(self.of_kind(Undo)) if undone is None else undone

    @cached_property
    def opening(self) -> int:
        """The scan's first place in the story.

        After a merge, finding that means sorting a stretch.
        """
        first, last = self._range
        return first if self._places or first == 1 else self._order.place(min(first, last))

    def of_kind(self, kind: type[Fact], field: str = "") -> Iterator[Entry]:
        """A look ahead, to the journal's end. Damage is named when the scan gets there."""
        store, end = self.journal.store, self.journal.head.n
        for row in store.surviving(self.first - 1, end, BY_FACT[kind].topic, field):
            with suppress(Damaged):
                yield self._read(row)

    def rows(self) -> Iterator[Row]:
        """Those that are as the chain says."""
        return self.damage.rows(*self._range) if self._verbatim else self._as_told(*self._range)

    def _as_told(self, first: int, last: int) -> Iterator[Row]:
        runs = self._order.runs(first, last, places=self._places)
        return chain.from_iterable(starmap(self.damage.rows, runs))

    def read(self, rows: Iterable[Row]) -> Iterator[Entry]:
        """Each marked if it is undone. Every post and export reads here, and nowhere else."""
        undone, read, gate = self.undone, self._read, self.journal.gate
        for row in rows:
            try:
                if type((entry := read(row)).fact) is Undo:
                    entry = with_cancelled_event(entry, self.journal.store)
                if entry.step in undone:
                    entry = entry._replace(undone=True)
                if gate:
                    yield from gate(entry)
                elif row.stream == HIDDEN and not self._verbatim:
                    yield from self._behind_the_screen(entry)
                else:
                    yield entry
            except Damaged as fault:
                self.damage.note(fault, row.stream)

    def _behind_the_screen(self, entry: Entry) -> Iterator[Entry]:
        """A hidden step stays shut unless it is asked for, and its undo then goes untold."""
        store = self.journal.store
        if self.hidden:
            return with_hidden_facts([entry], store)
        undone_row = store.row(entry.cancels)
        if isinstance(entry.fact, Undo) and undone_row and undone_row.type == BY_FACT[Hidden].topic:
            entry = entry._replace(fact=entry.fact._replace(echo=True))
        return iter([entry])

    def batches(self, rows: Iterable[Row], progress: Progress | None = None) -> Iterator[Batch]:
        """Each stage runs faster for a stretch of steps than when it takes turns with the next."""
        steps, done, total = steps_of(self.read(rows)), 0, max(1, self.last - self.first + 1)
        while batch := list(islice(steps, _BATCH)):
            if progress:
                progress(min(done, total - 1), total)
                done += sum(map(len, batch))
            yield batch
        if progress:
            progress(total, total)

    def moments(
        self, rows: Iterable[Row], progress: Progress | None = None, *, only_fights: bool = False
    ) -> Iterator[list[Moment]]:
        """Replay the rows' steps, in batches, so `damage` may know of faults that are yet to come.

        With `only_fights`, other streams' states mean nothing, and their past is not read.
        """

        def matters(stream: str) -> bool:
            return not only_fights or stream.startswith(ENCOUNTER)

        replay = Replay(self.undone, lambda *at: (self._load if matters(at[0]) else blank)(*at))
        for step in steps_of(self.read(self._as_told(self.first, self._range[0] - 1))):
            replay.take(step)  # of a merged stretch, what comes before the first place
        for batch in self.batches(rows, progress):
            moments = list(map(replay.take, batch))
            for misfit in filter(None, [moment.misfit for moment in moments]):
                if matters(misfit.stream):
                    self.damage.note(Damaged(misfit.n, MISFIT, "rules"), misfit.stream)
            yield moments
            replay.forget({stream for moment in moments for stream in moment.before})

    def _load(self, stream: str, version: int | None) -> Any:
        with suppress(Refusal):  # the damage is named elsewhere
            if version is None:
                version = self.first - 1 and self.journal.store.version(stream, self.first - 1)
            return self.journal.load(stream, version).state if version else blank(stream, version)
        return blank(stream, version)

    def run(self, observers: Sequence[Observer], progress: Progress | None = None) -> None:
        for moments in self.moments(self.rows(), progress):
            for observer in observers:
                deque(map(observer.see, moments), 0)
