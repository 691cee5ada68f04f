"""The hidden steps that stand, and which of them are revealed."""

from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.hiding import subject_of
from tarry.journal.projections.view import View
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.solo.facts import Note
from tarry.rules.typed import fold


class HiddenEvent(NamedTuple):
    n: int
    at: str
    digest: str
    subject: str | None  # None where this copy lacks the facts
    revealed_n: int | None


def as_reader(seat: str) -> str:
    """A seat's name, as the `readers` of a whisper have it."""
    return f"\n{fold(seat)}\n"


class Secrets(View):
    TABLES = {"secrets": "(n INTEGER PRIMARY KEY, at, digest, subject, revealed_n, readers)"}
    INDEXES = {"unrevealed": "secrets (subject) WHERE revealed_n IS NULL"}
    FOLLOWS = (Hidden, Revealed)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(fact := entry.fact, Hidden):
                row = (entry.n, entry.at, fact.digest)
                self.run("INSERT INTO secrets VALUES (?, ?, ?, NULL, NULL, '')", *row)
            elif isinstance(fact, Revealed):
                self.run("UPDATE secrets SET revealed_n = ? WHERE n = ?", entry.n, fact.event)
            elif entry.hidden:
                readers = "".join(map(as_reader, fact.to if isinstance(fact, Note) else ()))
                found = (subject_of(entry.stream, fact), readers, entry.n)
                self.run("UPDATE secrets SET subject = ?, readers = ? WHERE n = ?", *found)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        self.run("DELETE FROM secrets WHERE n BETWEEN ? AND ?", step[0].n, step[-1].n)
        for fact in (entry.fact for entry in step if isinstance(entry.fact, Revealed)):
            self.run("UPDATE secrets SET revealed_n = NULL WHERE n = ?", fact.event)

    def at(self, n: int) -> HiddenEvent | None:
        query = f"SELECT {', '.join(HiddenEvent._fields)} FROM secrets WHERE n = ?"
        return next(map(HiddenEvent._make, self.run(query, n)), None)

    def about(self, subject: str, *, any_such: bool = False) -> list[int]:
        """The unrevealed ones, oldest first. With `any_such`, of every subject that begins so."""
        query = "SELECT n FROM secrets WHERE revealed_n IS NULL AND subject BETWEEN ? AND ?"
        return sorted(n for (n,) in self.run(query, subject, subject + "\U0010ffff" * any_such))

    def unrevealed(self, first: int, last: int) -> int:
        """How many of those whose facts are here."""
        where = "revealed_n IS NULL AND subject IS NOT NULL AND n BETWEEN ? AND ?"
        return int(self.one(f"SELECT count(*) FROM secrets WHERE {where}", first, last))
