"""What each character is called, and whether they are in play."""

from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CHARACTER, number_of
from tarry.journal.projections.view import View
from tarry.rules.characters.facts import Created, SheetChanged


class Name(NamedTuple):
    number: int
    name: str
    status: str


class Names(View):
    TABLES = {
        "names": "(number, step, name, status, PRIMARY KEY (number, step)) WITHOUT ROWID",
        "made": "(number INTEGER PRIMARY KEY)",  # even if it was undone, since the stream stays
    }
    FOLLOWS = (Created, SheetChanged)

    def apply(self, step: list[Entry]) -> None:
        query = "SELECT name, status FROM names WHERE number = ? ORDER BY step DESC LIMIT 1"
        for entry in step:
            if isinstance(entry.fact, Created | SheetChanged) and not entry.encounter:
                number, *named = (getattr(entry.fact.sheet, key) for key in Name._fields)
                if self.run(query, number) != [tuple(named)]:
                    row = (number, entry.step, *named)
                    self.run("INSERT OR REPLACE INTO names VALUES (?, ?, ?, ?)", *row)
                    self.run("INSERT OR IGNORE INTO made VALUES (?)", number)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        for entry in step:
            number = number_of(entry.stream, CHARACTER)
            self.run("DELETE FROM names WHERE number = ? AND step = ?", number, entry.step)

    def set_aside(self, step: list[Entry]) -> None:
        for made in (entry.fact for entry in step if isinstance(entry.fact, Created)):
            self.run("INSERT OR IGNORE INTO made VALUES (?)", made.sheet.number)

    def all(self) -> list[Name]:
        query = "SELECT number, name, status, max(step) FROM names GROUP BY number"
        return [Name(*row[:3]) for row in self.run(query)]

    def next_number(self) -> int:
        return int(self.one("SELECT max(number) FROM made") or 0) + 1
