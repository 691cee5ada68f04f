"""The notes, the oracle's answers, the tables' results and the headlines that stand."""

from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT, HEADLINES
from tarry.journal.projections.secrets import as_reader
from tarry.journal.projections.view import View
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Answer, Note, TableResult

_KINDS = (Note, Answer, TableResult, *HEADLINES)


class Amendments(NamedTuple):
    """The amendments that stand."""

    first: dict[int, int]  # for each, the note that it goes back to
    latest: dict[int, int]  # for each such note, its last

    def current(self, n: int) -> int:
        """The event that has a note's text as it now stands."""
        return self.latest.get(self.first.get(n, n), n)


class Notes(View):
    # A note's `first` is the one that it amends, however many amendments lie between.
    TABLES = {"notes": "(kind, n, first, place, PRIMARY KEY (kind, n)) WITHOUT ROWID"}
    INDEXES = {"amended": "notes (first, n) WHERE first != n", "told": "notes (kind, place)"}
    FOLLOWS, FOR_RULES = _KINDS, ()
    BATCHED = "INSERT OR IGNORE INTO notes VALUES (?, ?, ?, ?)"
    reader = ""  # if so, of the hidden ones it gives only the whispers to that seat

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if type(entry.fact) in _KINDS:
                amends = getattr(entry.fact, "amends", None)
                first = self.first_of(amends) if amends else entry.n
                row = (entry.type, entry.n, first, entry.n)
                self.put(row, row)  # not by number, which the facts of a hidden event share

    def retract(self, step: list[Entry], undo: Entry) -> None:
        delete = "DELETE FROM notes WHERE kind = ? AND n BETWEEN ? AND ?"
        for topic in {entry.type for entry in step}:
            self.run(delete, topic, step[0].n, step[-1].n)

    def move(self, first: int, last: int, shift: int) -> None:
        """Those events are now so many places from their numbers."""
        for kind in _KINDS:
            update = "UPDATE notes SET place = n + ? WHERE kind = ? AND n BETWEEN ? AND ?"
            self.run(update, shift, BY_FACT[kind].topic, first, last)

    def first_of(self, n: int) -> int:
        query = "SELECT first FROM notes WHERE kind = ? AND n = ?"
        return int(self.one(query, BY_FACT[Note].topic, n) or n)

    def as_amended(self, n: int) -> int:
        """The event that has a note's text as it now stands."""
        first = self.first_of(n)
        query = "SELECT max(n) FROM notes WHERE first = ? AND first != n"
        return int(self.one(query, first) or first)

    def amendments(self) -> Amendments:
        rows = self.run(
            "SELECT n, first FROM notes INDEXED BY amended WHERE first != n ORDER BY first, n"
        )
        return Amendments(dict(rows), {first: n for n, first in rows})

    def last(self, kind: type[Fact], most: int, after: int = 0) -> list[int]:
        """The last events of a kind after a place in the story, oldest first, as amended."""
        query = "SELECT n FROM notes INDEXED BY told WHERE kind = ? AND place > ? AND first = n"
        query += " AND NOT EXISTS (SELECT 1 FROM secrets WHERE secrets.n = notes.n"
        query += " AND (revealed_n OR NOT instr(readers, ?))) ORDER BY place DESC LIMIT ?"
        reader = as_reader(self.reader) if self.reader else ""  # which is in any list of readers
        newest_first = self.run(query, BY_FACT[kind].topic, after, reader, most)
        return [self.as_amended(n) for (n,) in reversed(newest_first)]
