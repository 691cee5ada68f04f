"""Putting each correction in the place of the note that it corrects."""

from contextlib import suppress

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.exports.narrative.parts import Prose
from tarry.journal.record.amendments import amendments_in
from tarry.journal.record.scan import Scan
from tarry.rules.solo.facts import Note


class Corrections:
    def __init__(self, scan: Scan) -> None:
        self._scan, self._amendments = scan, amendments_in(scan.journal)
        self._told: set[int] = set()

    def _latest(self, entry: Entry) -> Entry | None:
        """The amendment that has its text, if there is one and it can be read."""
        amendments, scan = self._amendments, self._scan
        n = amendments.latest.get(amendments.first.get(entry.n, entry.n))
        if n and not scan.damage.at(n):
            with suppress(Damaged):
                *_, latest = scan.journal.whole.entries.unmarked(n - 1, n)
                return latest
        return None

    def text(self, entry: Entry, note: Note) -> str:
        latest = self._latest(entry)
        return latest.fact.text if latest and isinstance(latest.fact, Note) else note.text

    def prose(self, entry: Entry, note: Note) -> Prose | None:
        """An amendment is told where it was made only if its note was not told."""
        if (latest := self._latest(entry)) is None:
            return Prose(note.text, [entry], note.amends is not None)
        if (first := self._amendments.first.get(entry.n, entry.n)) in self._told:
            return None
        self._told.add(first)
        entries = [entry] if latest.n == entry.n else [entry, latest]
        return Prose(self.text(entry, note), entries, True)
