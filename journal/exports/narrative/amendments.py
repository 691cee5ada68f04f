"""Putting each correction in the place of the note or the title that it corrects."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.events import picture_in
from tarry.journal.exports.narrative.parts import Prose
from tarry.journal.record.amendments import amendments_in
from tarry.journal.record.scan import Scan
from tarry.rules.facts import Fact
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import Retitled
from tarry.rules.typed import fold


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
            return Prose(
                note.text, [entry], note.amends is not None, note.image, self._writer(entry)
            )
        if (first := self._amendments.first.get(entry.n, entry.n)) in self._told:
            return None
        self._told.add(first)
        entries = [entry] if latest.n == entry.n else [entry, latest]
        return Prose(
            self.text(entry, note), entries, True, picture_in(latest.fact), self._writer(entry)
        )

    def _writer(self, entry: Entry) -> str:
        return entry.by if entry.by and fold(entry.by) not in self._gms else ""

    @cached_property
    def _gms(self) -> set[str]:
        seats = {fold(change.seat.name): change.seat for change in self._in_force(Seated)}
        return {name for name, seat in seats.items() if seat.sees_everything}

    def title(self, kind: str, event: int, title: str) -> str:
        """The present title of a scene or a play session."""
        return self._titles.get((kind, event), title)

    @cached_property
    def _titles(self) -> dict[tuple[str, int], str]:
        return {(new.kind, new.event): new.title for new in self._in_force(Retitled, self._scan)}

    def _in_force(self, kind: type[Fact], scan: Scan | None = None) -> Iterator[Any]:
        scan = scan or Scan(self._scan.journal, undone=self._scan.undone)
        return (e.fact for e in scan.of_kind(kind) if not e.aside and e.step not in scan.undone)
