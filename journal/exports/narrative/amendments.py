"""Putting each correction in the place of the note that it corrects."""

from heapq import merge
from operator import attrgetter

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import cancelled
from tarry.journal.exports.narrative.parts import Prose
from tarry.journal.record.scan import Scan
from tarry.journal.store.secrets import opened
from tarry.rules.facts import Hidden, Undo
from tarry.rules.solo.facts import Note


class Amendments:
    def __init__(self, scan: Scan) -> None:
        hidden = opened(scan.of_kind(Hidden), scan.journal.store) if scan.hidden else ()
        found = [
            (entry, entry.fact.amends)
            for entry in merge(scan.of_kind(Note, "amends"), hidden, key=attrgetter("n"))
            if isinstance(entry.fact, Note) and entry.fact.amends is not None
        ]
        # A range knows only of its own undone steps, and an amendment may lie beyond it.
        undone = cancelled(scan.of_kind(Undo)) if found else set()
        self._first: dict[int, int] = {}
        self._latest: dict[int, Entry] = {}
        self._told: set[int] = set()
        for entry, amends in found:
            if entry.step not in undone and not entry.aside and not scan.damage.at(entry.n):
                self._first[entry.n] = first = self._first.get(amends, amends)
                self._latest[first] = entry

    def text(self, entry: Entry, note: Note) -> str:
        latest = self._latest.get(self._first.get(entry.n, entry.n))
        return latest.fact.text if latest and isinstance(latest.fact, Note) else note.text

    def prose(self, entry: Entry, note: Note) -> Prose | None:
        """An amendment is told where it was made only if its note was not told."""
        first = self._first.get(entry.n, entry.n)
        if (latest := self._latest.get(first)) is None:
            return Prose(note.text, [entry], note.amends is not None)
        if first in self._told:
            return None
        self._told.add(first)
        entries = [entry] if latest.n == entry.n else [entry, latest]
        return Prose(self.text(entry, note), entries, True)
