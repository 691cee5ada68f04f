"""Where each step's events are, and whether it stands."""

from collections.abc import Iterable, Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import KINDS, type_of
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.projections.view import View
from tarry.rules.facts import Merged, Revealed, Undo

_NEWS = frozenset(kind.fact for kind in KINDS if not kind.bookkeeping)


class Steps(View):
    TABLES = {"steps": "(step INTEGER PRIMARY KEY, first_n, last_n, standing, undone_n, news)"}
    INDEXES = {
        "standing": "steps (step) WHERE standing",
        "undone": "steps (step) WHERE undone_n IS NOT NULL",
        "undos": "steps (undone_n) WHERE undone_n IS NOT NULL",
    }
    BATCHED = "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, NULL, ?)"

    def apply(self, step: list[Entry]) -> None:
        first = step[0]
        kind = type_of(first.fact)
        news = kind is Revealed or (kind in _NEWS and first.stream != HIDDEN)
        standing = kind is not Undo and kind is not Merged
        self.put(first.step, (first.step, first.n, step[-1].n, +standing, +news))

    def retract(self, step: list[Entry], undo: Entry) -> None:
        self.run("UPDATE steps SET standing = 0, undone_n = ? WHERE step = ?", undo.n, step[0].step)

    def set_aside(self, step: list[Entry]) -> None:
        row = (step[0].step, step[0].n, step[-1].n, step[0].n)
        self.run("INSERT OR REPLACE INTO steps VALUES (?, ?, ?, 0, ?, 0)", *row)

    def span(self, step: int) -> tuple[int, int]:
        """The event before a step's first, and its last."""
        found = self.run("SELECT first_n - 1, last_n FROM steps WHERE step = ?", step)
        return (found[0][0], found[0][1]) if found else (0, 0)

    def news_after(self, step: int, most: int, but: Iterable[int]) -> int:
        """How many later steps a post would tell of."""
        later = "SELECT 1 FROM steps WHERE step > ? AND news"
        later += " AND step NOT IN (SELECT value FROM json_each(?)) LIMIT ?"
        return int(self.one(f"SELECT count(*) FROM ({later})", step, str(list(but)), most))

    def standing(self) -> Iterator[int]:
        """The steps that stand, newest first."""
        step = 2**62
        while step := self.one("SELECT max(step) FROM steps WHERE standing AND step < ?", step):
            yield step

    def last_undone(self) -> Iterator[tuple[int, int]]:
        """Each undone step with the event of its undo, the latest undo first."""
        query = "SELECT step, undone_n FROM steps WHERE undone_n < ? ORDER BY 2 DESC LIMIT 1"
        n = 2**62
        while found := self.run(query, n):
            ((step, n),) = found
            yield step, n

    def undone(self, first: int, last: int, upto: int) -> set[int]:
        """Which steps in a range had been undone by that event."""
        where = "undone_n IS NOT NULL AND step BETWEEN ? AND ? AND undone_n <= ?"
        query = f"SELECT step FROM steps INDEXED BY undone WHERE {where}"
        return {step for (step,) in self.run(query, first, last, upto)}
