"""The rows that are as the chain says, and what is wrong with the rest."""

from collections.abc import Iterator
from itertools import chain

from tarry.journal.domain.entry import Damaged
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import ENCOUNTER, number_of, stream_of
from tarry.journal.store.chain import Head, Row, empty_head, link
from tarry.journal.store.rows import PAGE, Store
from tarry.rules.combat.facts import Ended

_MOST_FAULTS = 20


class ChainFaults:
    def __init__(self, store: Store, head: Head) -> None:
        self._store, self._head = store, head
        self.faults: list[Damaged] = []  # the earliest, in order
        self.broken: dict[str, int] = {}  # encounters, and the first bad event of each
        self._sound: dict[tuple[int, int], Row] = {}  # runs that have been checked, and their ends

    def note(self, fault: Damaged, stream: str) -> None:
        if not self.at(fault.n):
            self.faults[:] = sorted([*self.faults, fault], key=lambda one: one.n)[:_MOST_FAULTS]
        if number_of(stream, ENCOUNTER):
            self.broken.setdefault(stream, fault.n)

    def at(self, n: int) -> bool:
        return any(fault.n == n for fault in self.faults)

    def rows(self, first: int, last: int) -> Iterator[Row]:
        rows = self._store.surviving(first - 1, last)
        end = self._sound.get((first, last))
        return chain(rows, self._still(end)) if end else self._checked(rows, first, last)

    def _still(self, end: Row) -> Iterator[Row]:
        """In place of hashing a run again: only taking a merged copy changes a journal's past."""
        if self._store.row(end.n) != end:
            self._unchained(end.n, "was replaced while it was being read", "")
        yield from ()

    def _checked(self, rows: Iterator[Row], first: int, last: int) -> Iterator[Row]:
        opening = Row(first - 1, "", 0, "", "", empty_head(self._head.id).hash)
        before, newest = self._store.row(first - 1) or opening, 0
        whole, faults = first == 1, self.faults
        versions: dict[str, int] = {}
        for row in rows:
            n, stream, version, topic, state, stored = row
            if gap := n != before.n + 1:
                self._missing(before, f"the next is event {n}")
            if whole and (version == 1 or faults):
                newest = self._started(row, newest)
            if not gap and stored != link(before.hash, stream, version, topic, state):
                self._unchained(n, "has been altered: it does not match its hash", stream)
            else:
                if whole and version != versions.get(stream, 0) + 1 and not faults:
                    self._unchained(n, f"follows a gap: an event of {stream} is missing", stream)
                yield row
            before, versions[stream] = row, version
        if before.n < last:
            self._missing(before, f"the journal is cut short, and should end at event {last}")
        if first <= last and not faults:
            self._sound[first, last] = before

    def _started(self, row: Row, newest: int) -> int:
        """Encounters start in order, so one whose start is lost shows as a gap."""
        number = number_of(row.stream, ENCOUNTER) or 0
        if self.faults:
            for lost in range(newest + 1, min(number + (row.version > 1), newest + PAGE)):
                self.broken.setdefault(stream_of(ENCOUNTER, lost), row.n)
        return max(newest, number)

    def _missing(self, before: Row, why: str) -> None:
        over = before.type == BY_FACT[Ended].topic
        self._unchained(before.n + 1, f"is missing: {why}", "" if over else before.stream)

    def _unchained(self, n: int, what: str, stream: str) -> None:
        self.note(Damaged(n, what, "chain"), stream)
