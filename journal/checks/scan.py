"""One pass over a stretch of the journal, which goes on past whatever is damaged.

It needs no views, so it can still read what is whole in a damaged file.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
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
_MOST_FAULTS = 20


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
    ) -> None:
        """`undone` saves looking ahead for undos. `verbatim` gives only what is in the chain."""
        self._verbatim = verbatim
        self.journal, self.first, self.hidden = journal, first, hidden
        self.last = journal.head.n if last is None else last
        self.faults: dict[int, Damaged] = {}
        self.broken: dict[str, int] = {}  # encounters, and the first bad event of each
        self._observers: Sequence[Observer] = ()
        self.undone = cancelled(self.of_kind(Undo)) if undone is None else undone

    def of_kind(self, kind: type[Fact]) -> Iterator[Entry]:
        """A look ahead, to the journal's end. Damage is named when the scan gets there."""
        store, end = self.journal.store, self.journal.head.n
        for row in store.surviving(self.first - 1, end, BY_FACT[kind].topic):
            with suppress(Damaged):
                yield read_entry(row)

    def rows(self) -> Iterator[Row]:
        """Those that are as the chain says."""
        store, whole = self.journal.store, self.first == 1
        opening = Row(self.first - 1, "", 0, "", "", empty_head(self.journal.head.id).hash)
        before, newest = store.row(self.first - 1) or opening, 0
        versions: dict[str, int] = {}
        for row in store.surviving(self.first - 1, self.last):
            if row.n != before.n + 1:
                self._missing(before, f"the next is event {row.n}")
            if row.version == 1 or self.faults:
                newest = self._started(row, newest)
            if row.n == before.n + 1 and not follows(row, before.hash):
                self._fault(row.n, "has been altered: it does not match its hash", row.stream)
            else:
                if whole and row.version != versions.get(row.stream, 0) + 1 and not self.faults:
                    gap = f"follows a gap: an event of {row.stream} is missing"
                    self._fault(row.n, gap, row.stream)
                yield row
            before, versions[row.stream] = row, row.version
        if before.n < self.last:
            self._missing(before, f"the journal is cut short, and should end at event {self.last}")

    def _started(self, row: Row, newest: int) -> int:
        """Encounters start in order, so one whose start is lost shows as a gap."""
        number = number_of(row.stream, ENCOUNTER) or 0
        if self.faults and self.first == 1:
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
        for row in rows:
            try:
                entry = placed(read_entry(row), self.journal.store)
                if entry.step in self.undone:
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
        for step in steps_of(self.read(rows)):
            moment = replay.take(step)
            yield moment, replay
            if moment.misfit:
                self._note(Damaged(moment.misfit.n, MISFIT, "rules"), moment.misfit.stream)
            replay.forget(moment.before)

    def _load(self, stream: str, version: int) -> Any:
        with suppress(Refusal):  # the damage is named elsewhere
            return self.journal.load(stream, version).state
        return blank(stream, version)

    def run(self, observers: Sequence[Observer], progress: Progress | None = None) -> None:
        self._observers = observers
        for moment, replay in self.moments(self.rows()):
            for observer in observers:
                observer.see(moment, replay)
            if progress:
                progress(moment.entries[-1].n, self.last)
        self._observers = ()
