"""Where each play session and each scene begins."""

from functools import cached_property
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.sessions import Session, SessionCounter
from tarry.journal.projections.view import View
from tarry.rules.story.facts import SceneOpened


class Heading(NamedTuple):
    """A scene's."""

    number: int
    title: str
    first_n: int
    place: int


class Sessions(View):
    TABLES = {
        "sessions": "(number INTEGER PRIMARY KEY, title, started, place, played_on, idle, last,"
        " bare)"
    }
    FOR_RULES = ()
    USUAL = "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?)"

    @cached_property
    def _counter(self) -> SessionCounter:
        for *session, last, bare in self.run("SELECT * FROM sessions ORDER BY 1 DESC LIMIT 1"):
            return SessionCounter(Session(*session), last, bare)
        return SessionCounter()

    def apply(self, step: list[Entry]) -> None:
        self.take(step, 0, stands=True)

    def take(self, step: list[Entry], shift: int, *, stands: bool) -> None:
        """A step that is so many places from its events' numbers."""
        counter = self._counter
        for session in counter.follow(step, shift, stands=stands).values():
            self.put(session.number, (*session, counter.last, False))
        self.put(counter.session.number, (*counter.session, counter.last, counter.bare))

    def rewind(self, place: int) -> int:
        """Forget them from the last that began by itself, up to a place. Gives where it did."""
        query = "SELECT max(place) FROM sessions WHERE idle AND place <= ?"
        start = int(self.one(query, place) or 1)
        self.run("DELETE FROM sessions WHERE place >= ?", start)
        self.forget()
        return start

    def newest(self, most: int = -1, upto: int = 2**62) -> list[Session]:
        """Oldest first."""
        query = f"SELECT {', '.join(Session._fields)} FROM sessions WHERE number <= ?"
        newest_first = self.run(f"{query} ORDER BY 1 DESC LIMIT ?", upto, most)
        return list(map(Session._make, reversed(newest_first)))


class Scenes(View):
    TABLES = {"scenes": "(number INTEGER PRIMARY KEY, title, first_n, place)"}
    INDEXES = {"opened": "scenes (place)"}
    FOLLOWS, FOR_RULES = (SceneOpened,), ()

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, SceneOpened):
                row = (entry.fact.title, entry.n, entry.n)
                self.run("INSERT INTO scenes VALUES (NULL, ?, ?, ?)", *row)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        self.run("DELETE FROM scenes WHERE first_n BETWEEN ? AND ?", step[0].n, step[-1].n)
        self.renumber()

    def move(self, first: int, last: int, shift: int) -> None:
        """Those events are now so many places from their numbers."""
        update = "UPDATE scenes SET place = first_n + ? WHERE first_n BETWEEN ? AND ?"
        self.run(update, shift, first, last)

    def renumber(self) -> None:
        told = self.run("SELECT * FROM scenes ORDER BY place")
        wrong = [(number, *row[1:]) for number, row in enumerate(told, 1) if row[0] != number]
        self.run("DELETE FROM scenes WHERE number > ?", len(told))
        self.db.executemany("INSERT OR REPLACE INTO scenes VALUES (?, ?, ?, ?)", wrong)

    def newest(self, most: int = -1, upto: int = 2**62) -> list[Heading]:
        """Oldest first."""
        query = "SELECT * FROM scenes WHERE number <= ? ORDER BY 1 DESC LIMIT ?"
        return list(map(Heading._make, self.run(query, upto, most)))[::-1]

    def at(self, place: int) -> Heading | None:
        """The one that a place in the story belongs to."""
        query = "SELECT * FROM scenes WHERE place <= ? ORDER BY place DESC LIMIT 1"
        return next(map(Heading._make, self.run(query, place)), None)
