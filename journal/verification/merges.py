"""Whether each merge brought exactly the steps whose rows it holds."""

import json
from hashlib import sha256
from typing import NamedTuple

from tarry.journal.domain.entry import STRIKE, Damaged, Entry
from tarry.journal.domain.ids import kind_of
from tarry.journal.domain.references import renumbered
from tarry.journal.domain.stubs import Stubs
from tarry.journal.projections.steps import Steps
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import empty_head, receipt
from tarry.journal.store.codec import encode
from tarry.journal.store.entries import read_entry
from tarry.journal.store.held import Held, held_at, steps_in
from tarry.rules.facts import Fact, Merged, Undo
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.facts import CardChanged, Counted
from tarry.rules.typed import as_number


class _Gist(NamedTuple):
    """Digests of all that stays the same about a step from copy to copy."""

    whole: bytes | None  # unless some of it is withheld
    stubs: bytes

    def fits(self, other: "_Gist | None") -> bool:
        if other is None or self.stubs != other.stubs:
            return False
        return None in (self.whole, other.whole) or self.whole == other.whole


class MergeCheck:
    def __init__(self, journal: Journal, steps: Steps) -> None:
        self._journal, self._steps = journal, steps
        self.receipts: dict[str, _Gist | None] = {}  # of every held step, and an original's gist
        self._joined: list[tuple[Entry, _Gist]] = []  # since the last merge

    def see(self, step: list[Entry]) -> None:
        first = step[0]
        if first.origin:
            self._joined.append((first, _gist(step)))
        elif isinstance(first.fact, Merged):
            self._merged(first, first.fact)
        elif self._joined:
            self.close()

    def close(self) -> None:
        for first, _ in self._joined:
            raise Damaged(first.n, "says that it is from another copy, and no merge follows")

    def _merged(self, entry: Entry, merged: Merged) -> None:
        joined, self._joined = self._joined, []
        held = self._take(entry.n, held_at(self._journal.store, entry.n, merged))
        if not 0 <= merged.fork < (joined[0][0] if joined else entry).n:
            raise Damaged(entry.n, "is a merge of copies that had not parted", "chain")
        for origin in held - {first.origin for first, _ in joined}:
            raise Damaged(entry.n, f"is a merge that leaves out the step {origin}", "chain")
        for first, gist in joined:
            struck = first.origin == STRIKE and isinstance(first.fact, Undo)
            if not struck and not gist.fits(
                self.receipts.get(first.origin) or self._own(first.origin)
            ):
                raise Damaged(first.n, "is not the step that the other copy took", "chain")

    def _take(self, n: int, held: tuple[Held, ...]) -> set[str]:
        """Gives the receipts of the steps that were first taken in those rows."""
        originals = set()
        try:
            steps = [(rows, [read_entry(one.row) for one in rows]) for rows in steps_in(held)]
        except Damaged:
            raise Damaged(n, "holds an event that cannot be read") from None
        for rows, step in steps:
            if not self._is_known(rows[0], step[0].step - 1):
                raise Damaged(n, "holds events that follow from none that it knows", "chain")
            original = not step[0].origin and not isinstance(step[0].fact, Merged)
            code = receipt(step[0].step, rows[-1].row.hash)
            self.receipts[code] = _gist(step) if original else None
            originals |= {code} if original else set()
        return originals

    def _is_known(self, one: Held, step: int) -> bool:
        row = self._journal.store.row(one.row.n - 1) or empty_head(self._journal.head.id)
        return row.hash == one.previous or receipt(step, one.previous) in self.receipts

    def _own(self, origin: str) -> _Gist | None:
        """A step of this chain, which a merge may bring back after it was undone."""
        number = as_number(origin.partition("-")[0]) or 0
        rows = list(self._journal.store.rows(*self._steps.span(number)))
        same = rows and receipt(number, rows[-1].hash) == origin
        return _gist(list(map(read_entry, rows))) if same else None


def _gist(step: list[Entry]) -> _Gist:
    whole, stubs = not any(entry.withheld for entry in step), Stubs()
    return _Gist(
        _digest(step) if whole else None, _digest([e._replace(fact=stubs.of(e)) for e in step])
    )


def _digest(step: list[Entry]) -> bytes:
    told = [
        (e.at, e.revision, e.zone, e.by, kind_of(e.stream), e.type, encode(_bare(e.fact)))
        for e in step
    ]
    return sha256(json.dumps(told).encode()).digest()[:16]


def _bare(fact: Fact) -> Fact:
    match fact := renumbered(fact, lambda kind, number: 0):
        case Counted():
            return fact._replace(change=0) if fact.exact else fact._replace(after=None)
        case Tracked() if fact.exact:
            return fact._replace(before=0)
        case Tracked():
            return fact._replace(
                before=0, after=None if fact.after is None else fact.after - fact.before
            )
        case CardChanged():
            return fact._replace(new=False)
    return fact
