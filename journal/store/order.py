"""The order of the story, where a merge or a redo has made it differ from the order of the chain.

An event's *place* is its number in that order. Only the events between a fork and its merge, or
between a step and its redo, change places, and only among themselves.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from heapq import merge
from itertools import groupby
from operator import attrgetter, itemgetter

from tarry.journal.domain.entry import NONSENSE, Damaged
from tarry.journal.domain.events import BY_FACT, BY_THE_WAY
from tarry.journal.domain.ids import CARD, MERGES, kind_of
from tarry.journal.domain.streams import aggregate_of
from tarry.journal.store.entries import read_entry
from tarry.journal.store.rows import Store
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Merged

_CHATTER = {BY_FACT[kind].topic for kind in (*BY_THE_WAY, Roll)}
_TIMES = (
    "SELECT json_extract(state, '$.step'), n, originator_id, topic, json_extract(state, '$.at'),"
    " json_extract(state, '$.from'), json_extract(state, '$.aside'),"
    " json_extract(state, '$.fact.step'), json_extract(state, '$.redoes')"
    " FROM stored_events WHERE n > ? AND n <= ? ORDER BY n"
)


_REDONE = attrgetter("redoes")
_When = tuple[str, int]  # a step's time and first event. A redo has those of the step it redoes


class StoryOrder:
    def __init__(self, store: Store, upto: int) -> None:
        self._store, self._upto = store, upto
        self._sorted = cache(self._sort)

    def windows(self, first: int, last: int) -> list[tuple[int, int]]:
        """The reordered stretches that meet a range: the event before each, and its last."""
        found: list[tuple[int, int]] = []
        with suppress(Damaged, sqlite3.DatabaseError):  # a scan names the damage
            for n, start in merge(self._merges(), self._redos(), key=lambda one: -one[0]):
                overlaps = bool(found) and n > found[-1][0]
                if n < first and not overlaps:
                    break
                earliest, end = found.pop() if overlaps else (n, n)
                found.append((max(0, min(earliest, start)), end))
        return [(start, end) for start, end in reversed(found) if start < last]

    def _merges(self) -> Iterator[tuple[int, int]]:
        """Each merge, newest first, with the last event that it leaves in place."""
        for row in self._store.backwards(MERGES):
            if row.n <= self._upto and isinstance(merged := read_entry(row).fact, Merged):
                yield row.n, merged.fork

    def _redos(self) -> Iterator[tuple[int, int]]:
        """Each redo, newest first, with the last event that it leaves in place."""
        for step, entries in groupby(map(read_entry, self._store.redos(self._upto)), _REDONE):
            if step:
                yield (n := next(entries).n), self._store.first_of(step, n) - 1

    def reach(self, first: int, last: int) -> tuple[int, int]:
        """A range of events that has every one of those places."""
        windows = self.windows(first, last)
        return (
            (min(first, windows[0][0] + 1), max(last, windows[-1][1])) if windows else (first, last)
        )

    def place(self, n: int) -> int:
        for start, end in self.windows(n, n):
            return start + 1 + self._sorted(start, end).index(n)
        return n

    def runs(self, first: int, last: int, *, places: bool = False) -> Iterator[tuple[int, int]]:
        """A range of events, or of places, as the first and last event of each unbroken run."""
        at = first
        for start, end in self.windows(first, last):
            yield from [(at, start)] if at <= start else ()
            told = self._sorted(start, end)
            if places:
                told = told[max(0, first - start - 1) : last - start]
            chosen = enumerate(told if places else (n for n in told if first <= n <= last))
            for _, group in groupby(chosen, lambda pair: pair[1] - pair[0]):
                run = [n for _, n in group]
                yield run[0], run[-1]
            at = end + 1
        yield from [(at, last)] if at <= last else ()

    def _sort(self, start: int, end: int) -> list[int]:
        """By time, but never before what a step builds on. A damaged stretch stays as it is."""
        times: dict[int, _When] = {}
        built: dict[object, _When] = {}  # when each stream last changed, and each step was taken
        own, never = "", ("", 0)
        with suppress(sqlite3.DatabaseError, *NONSENSE):
            for step, group in groupby(self._store.db.execute(_TIMES, (start, end)), itemgetter(0)):
                rows = list(group)
                _, n, *_, at, origin, aside, undoes, redoes = rows[0]
                if not origin:
                    at = own = max(own, at)  # whatever its clock did, this copy keeps its order
                ordered = [row for row in rows if not aside and _has_an_order(row[2])]
                changed = [row[2] for row in ordered if row[3] not in _CHATTER]
                if redoes in built and all(aggregate_of(stream).COMMUTES for stream in changed):
                    when = built[step] = built[redoes]
                else:
                    earlier = [built.get(one, never) for one in (undoes, *(r[2] for r in ordered))]
                    when = max(at, *(time for time, _ in earlier)), n
                    built |= dict.fromkeys([step, *changed], when)
                times |= {row[1]: when for row in rows}
        events = range(start + 1, end + 1)
        return sorted(events, key=times.__getitem__) if len(times) == len(events) else list(events)


def _has_an_order(stream: str) -> bool:
    return kind_of(stream) == CARD or not aggregate_of(stream).COMMUTES
