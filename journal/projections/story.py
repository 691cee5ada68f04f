"""Where each play session and each scene begins."""

from functools import cached_property
from typing import Any, NamedTuple

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT
from tarry.journal.projections.view import View
from tarry.rules.characters.facts import Created
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.facts import Fact
from tarry.rules.story.facts import SceneOpened, SessionOpened


class Session(NamedTuple):
    number: int
    title: str
    started: str
    place: int  # of its first event, in the story's order


class Heading(NamedTuple):
    """A scene's."""

    number: int
    title: str
    first_n: int
    place: int


def sets_up(fact: Fact) -> bool:
    """A session that has had only such steps takes a title, and does not give way to another."""
    return BY_FACT[type(fact)].bookkeeping or isinstance(fact, Created | HouseRuleSet)


class Sessions(View):
    # `idle` began by itself, `named_n` is any event that opened it, and `last` its latest time.
    TABLES = {
        "sessions": "(number INTEGER PRIMARY KEY, title, started, place, idle, named_n, last, bare)"
    }
    FOR_RULES = ()
    USUAL = "UPDATE sessions SET last = ?, bare = ? WHERE number = ?"

    @cached_property
    def _newest(self) -> list[Any]:
        """Its number, its latest time, and whether it has only been set up."""
        newest = "SELECT number, last, bare FROM sessions ORDER BY 1 DESC LIMIT 1"
        return list((self.run(newest) or [(0, "", False)])[0])

    def apply(self, step: list[Entry]) -> None:
        self.take(step, 0, stands=True)

    def take(self, step: list[Entry], shift: int, *, stands: bool) -> None:
        """A step that is so many places from its events' numbers."""
        at, (number, last, bare) = step[0].at, self._newest
        insert = "INSERT INTO sessions VALUES (?, '', ?, ?, ?, NULL, ?, 0)"
        if clock.after_a_break(last, at):
            number, bare = number + 1, True
            self.run(insert, number, at, step[0].n + shift, True, at)
        for entry in step:
            if stands and type(opened := entry.fact) is SessionOpened:
                if not bare:
                    number += 1
                    self.run(insert, number, at, entry.n + shift, False, at)
                name = (
                    "title = ?, named_n = ?, started = coalesce(nullif(?, ''), started), bare = 0"
                )
                self._set(number, name, opened.title, entry.n, opened.started)
            bare = bare and (entry.hidden or sets_up(entry.fact))
        self._newest[:] = number, (last := max(last, at)), bare
        self.put(number, (last, bare, number))

    def retract(self, step: list[Entry], undo: Entry) -> None:
        if any(isinstance(entry.fact, SessionOpened) for entry in step):
            last, span = self.one("SELECT max(last) FROM sessions"), (step[0].n, step[-1].n)
            named = "WHERE named_n BETWEEN ? AND ?"
            self.run(f"DELETE FROM sessions {named} AND NOT idle", *span)
            self.run(f"UPDATE sessions SET title = '', named_n = NULL, bare = 1 {named}", *span)
            kept = self.run("SELECT number FROM sessions ORDER BY 1")
            for number, (old,) in enumerate(kept, 1):
                self._set(old, "number = ?", number)
            self._set(len(kept), "last = ?", last)
            self.forget()

    def rewind(self, place: int) -> int:
        """Forget them from the last that began by itself, up to a place. Gives where it did."""
        query = "SELECT max(place) FROM sessions WHERE idle AND place <= ?"
        start = int(self.one(query, place) or 1)
        self.run("DELETE FROM sessions WHERE place >= ?", start)
        self.forget()
        return start

    def _set(self, number: int, change: str, *values: object) -> None:
        self.run(f"UPDATE sessions SET {change} WHERE number = ?", *values, number)

    def newest(self, most: int = -1, upto: int = 2**62) -> list[Session]:
        """Oldest first."""
        query = "SELECT number, title, started, place FROM sessions WHERE number <= ?"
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
