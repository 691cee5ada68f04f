"""The notes that stand."""

from tarry.journal.domain.entry import Entry
from tarry.journal.projections.view import View
from tarry.rules.solo.facts import Note


class Notes(View):
    TABLES = {"notes": "(n INTEGER PRIMARY KEY, amends)"}
    FOLLOWS = (Note,)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, Note):
                self.run("INSERT INTO notes VALUES (?, ?)", entry.n, entry.fact.amends)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        self.run("DELETE FROM notes WHERE n BETWEEN ? AND ?", step[0].n, step[-1].n)

    def last(self, most: int) -> list[int]:
        """Oldest first, and without those that a later one amends."""
        rows = self.run("SELECT n, amends FROM notes ORDER BY n DESC LIMIT ?", most * 4)
        amended = {amends for _, amends in rows}
        return [n for n, _ in rows if n not in amended][:most][::-1]
