"""What each character is called, and whether they are in play."""

from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, cast

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import type_of
from tarry.journal.domain.ids import CHARACTER, number_of, stream_of
from tarry.journal.projections.view import View
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.facts import Withheld
from tarry.rules.typed import fold


class Name(NamedTuple):
    number: int
    name: str
    status: str


_OR_UPDATE = (
    "ON CONFLICT (number, step) DO UPDATE"
    " SET name = excluded.name, status = excluded.status, naming = naming OR excluded.naming"
)
_named = attrgetter(*Name._fields)


class Names(View):
    TABLES = {
        "names": "(number, step, name, status, naming, PRIMARY KEY (number, step)) WITHOUT ROWID",
        "made": "(number INTEGER PRIMARY KEY)",  # even if it was undone, since the stream stays
    }
    INDEXES = {"called": "names (step) WHERE naming"}
    FOLLOWS = (Created, SheetChanged, Withheld)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if type(fact := entry.fact) is Withheld:
                self.set_aside([entry])
            elif type(fact) in self.FOLLOWS and entry.stream.startswith(CHARACTER):
                number, name, status = named = _named(cast(Created, fact).sheet)
                if (was := self._now.get(number)) != named:
                    self._now[number] = Name(*named)
                    row = (number, entry.step, name, status, not was or was.name != name)
                    self.run(f"INSERT INTO names VALUES (?, ?, ?, ?, ?) {_OR_UPDATE}", *row)
                    self.run("INSERT OR IGNORE INTO made VALUES (?)", number)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        for entry in step:
            number = number_of(entry.stream, CHARACTER)
            self.run("DELETE FROM names WHERE number = ? AND step = ?", number, entry.step)
        self.forget()

    def set_aside(self, step: list[Entry]) -> None:
        for made in (entry.stream for entry in step if type_of(entry.fact) is Created):
            self.run("INSERT OR IGNORE INTO made VALUES (?)", number_of(made, CHARACTER))

    @cached_property
    def _now(self) -> dict[int, Name]:
        last = "SELECT number, name, status FROM names WHERE number = ? ORDER BY step DESC LIMIT 1"
        rows = (
            row for made in self.run("SELECT number FROM made") for row in self.run(last, *made)
        )
        return {row[0]: Name(*row) for row in rows}

    def all(self) -> list[Name]:
        return sorted(self._now.values())

    def by_name(self) -> dict[str, int]:
        """Each character's number.

        A name may be used again once its bearer is gone; the newest has it.
        """
        newest = {fold(one.name): one for one in self.all()}
        return {one.name: one.number for one in newest.values()}

    def namings(self) -> list[tuple[int, str, str]]:
        """Each event at which a character took a name, with their stream and that name."""
        query = "SELECT first_n, number, name FROM names JOIN steps USING (step) WHERE naming"
        return [(n, stream_of(CHARACTER, number), name) for n, number, name in self.run(query)]

    def next_number(self) -> int:
        return int(self.one("SELECT max(number) FROM made") or 0) + 1
