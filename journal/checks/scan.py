"""One pass over a stretch of the journal, which goes on past whatever is damaged.

It needs no views, so it can still read what is whole in a damaged file.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, starmap
from typing import Any, Protocol

from tarry.journal.domain.entry import MISFIT, Damaged, Entry, steps_of
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import ENCOUNTER, HIDDEN, number_of, stream_of
from tarry.journal.domain.replay import Moment, Replay, blank, cancelled
from tarry.journal.reader import placed
from tarry.journal.record import Journal
from tarry.journal.store.chain import Row, empty_head, follows
from tarry.journal.store.entries import read_entry
from tarry.journal.store.rows import PAGE
from tarry.journal.store.secrets import opened
from tarry.rules.combat.facts import Ended
from tarry.rules.facts import Fact, Hidden, Undo
from tarry.rules.refusal import Refusal

Progress = Callable[[int, int], None]
_MOST_FAULTS, _ROWS_A_REPORT = 20, 50


class Observer(Protocol):
    def see(self, moment: Moment, replay: Replay) -> None:
        """Each step in turn. `replay` has the states as it left them."""

    def fault(self, fault: Damaged) -> None: ...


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
        self.faults: dict[int, Damaged] = {}
        self.broken: dict[str, int] = {}  # encounters, and the first bad event of each
        self._observers: Sequence[Observer] = ()
        self.progress: Progress | None = None
        self.undone = cancelled(self.of_kind(Undo)) if undone is None else undone

    @cached_property
    def opening(self) -> int:
        """Its first place in the story. After a merge, finding that means sorting a stretch."""
        first, last = self._range
        return first if self._places or first == 1 else self._order.place(min(first, last))

    def of_kind(self, kind: type[Fact], field: str = "") -> Iterator[Entry]:
        """A look ahead, to the journal's end. Damage is named when the scan gets there."""
        store, end = self.journal.store, self.journal.head.n
        for row in store.surviving(self.first - 1, end, BY_FACT[kind].topic):
            if field in row.state:
                with suppress(Damaged):
                    yield read_entry(row)

    def rows(self) -> Iterator[Row]:
        """Those that are as the chain says."""
        return self._checked(*self._range) if self._verbatim else self._as_told(*self._range)

    def _as_told(self, first: int, last: int) -> Iterator[Row]:
        runs = self._order.runs(first, last, places=self._places)
        return chain.from_iterable(starmap(self._checked, runs))

    def _checked(self, first: int, last: int) -> Iterator[Row]:
        store, whole = self.journal.store, first == 1
        opening = Row(first - 1, "", 0, "", "", empty_head(self.journal.head.id).hash)
        before, newest = store.row(first - 1) or opening, 0
        versions: dict[str, int] = {}
        for row in store.surviving(first - 1, last):
            if row.n != before.n + 1:
                self._missing(before, f"the next is event {row.n}")
            if whole and (row.version == 1 or self.faults):
                newest = self._started(row, newest)
            if row.n == before.n + 1 and not follows(row, before.hash):
                self._fault(row.n, "has been altered: it does not match its hash", row.stream)
            else:
                if whole and row.version != versions.get(row.stream, 0) + 1 and not self.faults:
                    gap = f"follows a gap: an event of {row.stream} is missing"
                    self._fault(row.n, gap, row.stream)
                yield row
            before, versions[row.stream] = row, row.version
        if before.n < last:
            self._missing(before, f"the journal is cut short, and should end at event {self.last}")

    def _started(self, row: Row, newest: int) -> int:
        """Encounters start in order, so one whose start is lost shows as a gap."""
        number = number_of(row.stream, ENCOUNTER) or 0
        if self.faults:
            for lost in range(newest + 1, min(number + (row.version > 1), newest + PAGE)):
                self.broken.setdefault(stream_of(ENCOUNTER, lost), row.n)
        return max(newest, number)

    def _missing(self, before: Row, why: str) -> None:
        over = before.type == BY_FACT[Ended].topic
        self._fault(before.n + 1, f"is missing: {why}", "" if over else before.stream)

    def _fault(self, n: int, what: str, stream: str) -> None:
        self._note(Damaged(n, what, "chain"), stream)

    def _note(self, fault: Damaged, stream: str) -> None:
        if len(self.faults) < _MOST_FAULTS:
            self.faults.setdefault(fault.n, fault)
        if number_of(stream, ENCOUNTER):
            self.broken.setdefault(stream, fault.n)
        for observer in self._observers:
            observer.fault(fault)

    def read(self, rows: Iterable[Row]) -> Iterator[Entry]:
        """Each marked if it is undone. Every post and export reads here, and nowhere else."""
        undone = self.undone
        for row in rows:
            try:
                if type((entry := read_entry(row)).fact) is Undo:
                    entry = placed(entry, self.journal.store)
                if entry.step in undone:
                    entry = entry._replace(undone=True)
                if row.stream == HIDDEN and not self._verbatim:
                    yield from self._behind_the_screen(entry)
                else:
                    yield entry
            except Damaged as fault:
                self._note(fault, row.stream)

    def _behind_the_screen(self, entry: Entry) -> Iterator[Entry]:
        """A hidden step stays shut unless it is asked for, and its undo then goes untold."""
        store = self.journal.store
        if self.hidden:
            return opened([entry], store)
        cancelled = store.row(entry.cancels)
        if isinstance(entry.fact, Undo) and cancelled and cancelled.type == BY_FACT[Hidden].topic:
            entry = entry._replace(fact=entry.fact._replace(echo=True))
        return iter([entry])

    def moments(self, rows: Iterable[Row]) -> Iterator[tuple[Moment, Replay]]:
        replay = Replay(self.undone, self._load)
        for step in steps_of(self.read(self._as_told(self.first, self._range[0] - 1))):
            replay.take(step)  # of a merged stretch, what comes before the first place
        for step in steps_of(self.read(self.counted(rows))):
            moment = replay.take(step)
            yield moment, replay
            if moment.misfit:
                self._note(Damaged(moment.misfit.n, MISFIT, "rules"), moment.misfit.stream)
            replay.forget(moment.before)

    def counted(self, rows: Iterable[Row]) -> Iterator[Row]:
        if not self.progress:
            yield from rows
            return
        total = max(1, self.last - self.first + 1)
        for done, row in enumerate(rows):
            if not done % _ROWS_A_REPORT:
                self.progress(min(done, total - 1), total)
            yield row
        self.progress(total, total)

    def _load(self, stream: str, version: int | None) -> Any:
        with suppress(Refusal):  # the damage is named elsewhere
            if version is None:
                version = self.first - 1 and self.journal.store.version(stream, self.first - 1)
            return self.journal.load(stream, version).state
        return blank(stream, version)

    def run(self, observers: Sequence[Observer], progress: Progress | None = None) -> None:
        self._observers, self.progress = observers, progress
        for moment, replay in self.moments(self.rows()):
            for observer in observers:
                observer.see(moment, replay)

        self._observers = ()
