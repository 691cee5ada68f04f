"""Where each play session and each scene begins."""

from functools import cached_property
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import SCENE
from tarry.journal.domain.sessions import Session, SessionCounter
from tarry.journal.projections.view import View
from tarry.rules.story.facts import SESSION, Retitled, SceneOpened


class Heading(NamedTuple):
    """A scene's."""

    number: int
    title: str
    first_n: int
    place: int


class Titles(View):
    """The new titles that scenes and play sessions have been given."""

    TABLES = {"titles": "(kind, event, n, text, PRIMARY KEY (kind, event, n)) WITHOUT ROWID"}
    FOLLOWS, FOR_RULES = (Retitled,), ()

    def apply(self, step: list[Entry]) -> None:
        for n, fact in ((e.n, e.fact) for e in step if isinstance(e.fact, Retitled)):
            self.run("INSERT INTO titles VALUES (?, ?, ?, ?)", fact.kind, fact.event, n, fact.title)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        self.run("DELETE FROM titles WHERE n BETWEEN ? AND ?", step[0].n, step[-1].n)


def _title(kind: str) -> str:
    newest = f"SELECT text FROM titles WHERE kind = '{kind}' AND event = first_n ORDER BY n DESC"
    return f"coalesce(({newest} LIMIT 1), title)"


_SCENES = f"SELECT number, {_title(SCENE)}, first_n, place FROM scenes"


class Sessions(View):
    TABLES = {
        "sessions": "(number INTEGER PRIMARY KEY, title, started, place, played_on, idle, first_n,"
        " last, bare, gap)"
    }
    FOR_RULES = ()
    BATCHED = "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    _behind = False  # whether the counter has moved since its row was written

    @cached_property
    def _counter(self) -> SessionCounter:
        for *session, last, bare, gap in self.run("SELECT * FROM sessions ORDER BY 1 DESC LIMIT 1"):
            return SessionCounter(Session(*session), last, bare, gap)
        return SessionCounter()

    def apply(self, step: list[Entry]) -> None:
        self.take(step, 0, stands=True)

    def take(self, step: list[Entry], shift: int, *, stands: bool) -> None:
        """A step that is so many places from its events' numbers."""
        counter = self._counter
        was = counter.session, counter.last, counter.bare, counter.gap
        if turns := counter.follow(step, shift, stands=stands):
            self._keep(*was)
            for session in turns.values():
                self._keep(session, counter.last, False, counter.gap)
        self._behind = True

    def _keep(self, session: Session, last: str, bare: bool, gap: str) -> None:
        if session.number:
            self.put(session.number, (*session, last, bare, gap))

    def write(self) -> None:
        if self._behind:
            self._behind, counter = False, self._counter
            self._keep(counter.session, counter.last, counter.bare, counter.gap)
        super().write()

    def rewind(self, place: int) -> int:
        """Forget them from the last that began by itself, up to a place. Gives where it did."""
        query = "SELECT number, place FROM sessions WHERE idle AND place <= ? ORDER BY 1 DESC"
        number, start = next(iter(self.run(f"{query} LIMIT 1", place)), (0, 1))
        self.run("DELETE FROM sessions WHERE number >= ?", number)
        self.forget()
        return int(start)

    def newest(self, most: int = -1, upto: int = 2**62) -> list[Session]:
        """The last so many, oldest first."""
        rest = ", ".join(Session._fields[2:])
        query = f"SELECT number, {_title(SESSION)}, {rest} FROM sessions WHERE number <= ?"
        newest_first = self.run(f"{query} ORDER BY 1 DESC LIMIT ?", upto, most)
        return list(map(Session._make, reversed(newest_first)))

    def at(self, place: int) -> Session:
        """The one that a place in the story belongs to."""
        query = "SELECT number FROM sessions WHERE place <= ? ORDER BY 1 DESC LIMIT 1"
        return self.newest(1, self.one(query, place) or 1)[0]


class Scenes(View):
    TABLES = {"scenes": "(number INTEGER PRIMARY KEY, title, first_n, place)"}
    INDEXES = {"opened": "scenes (place)", "begun": "scenes (first_n)"}
    FOLLOWS, FOR_RULES = (SceneOpened,), ()

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, SceneOpened):
                row = (entry.fact.title, entry.n, entry.n)
                self.run("INSERT INTO scenes VALUES (NULL, ?, ?, ?)", *row)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        theirs, span = "FROM scenes WHERE first_n BETWEEN ? AND ?", (step[0].n, step[-1].n)
        if place := self.one(f"SELECT min(+place) {theirs}", *span):
            self.run(f"DELETE {theirs}", *span)
            self.renumber(place)

    def move(self, first: int, last: int, shift: int) -> None:
        """Those events are now so many places from their numbers."""
        update = "UPDATE scenes SET place = first_n + ? WHERE first_n BETWEEN ? AND ?"
        self.run(update, shift, first, last)

    def renumber(self, place: int) -> None:
        """Number them in the story's order, from a place on."""
        earlier = "SELECT number FROM scenes WHERE place < ? ORDER BY place DESC LIMIT 1"
        before = self.one(earlier, place) or 0
        told = self.run("SELECT * FROM scenes WHERE place >= ? ORDER BY place", place)
        wrong = [(at, *row[1:]) for at, row in enumerate(told, before + 1) if row[0] != at]
        self.run("DELETE FROM scenes WHERE number > ?", before + len(told))
        self.db.executemany("INSERT OR REPLACE INTO scenes VALUES (?, ?, ?, ?)", wrong)

    def newest(self, most: int = -1, upto: int = 2**62) -> list[Heading]:
        """The last so many, oldest first."""
        query = f"{_SCENES} WHERE number <= ? ORDER BY 1 DESC LIMIT ?"
        return list(map(Heading._make, self.run(query, upto, most)))[::-1]

    def opened_at(self, n: int) -> Heading | None:
        return next(map(Heading._make, self.run(f"{_SCENES} WHERE first_n = ?", n)), None)

    def at(self, place: int) -> Heading | None:
        """The one that a place in the story belongs to."""
        query = f"{_SCENES} WHERE place <= ? ORDER BY place DESC LIMIT 1"
        return next(map(Heading._make, self.run(query, place)), None)
