"""Each card as each step left it."""

from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.projections.search import searchable
from tarry.journal.projections.view import View
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CardChanged
from tarry.rules.typed import fold


class Filed(NamedTuple):
    card: Card
    stream: str
    n: int  # its last change
    hidden: bool
    words: str  # its name, as `search` has it


class Cards(View):
    TABLES = {
        "cards": "(stream, n, kind, name, text, tags, closed, hidden, words, current,"
        " PRIMARY KEY (stream, n)) WITHOUT ROWID"
    }
    INDEXES = {"filed": "cards (n) WHERE current"}
    FOLLOWS = (CardChanged,)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, CardChanged):
                old = self.of(entry.stream)
                card = (old.card if old else Card()).after(entry.fact)
                self.run(
                    "UPDATE cards SET current = 0 WHERE stream = ? AND n = ?",
                    entry.stream,
                    old and old.n,
                )
                row = (
                    *card[:3],
                    "\n".join(card.tags),
                    card.closed,
                    entry.hidden,
                    searchable(card.name),
                )
                self.run(
                    "INSERT OR REPLACE INTO cards VALUES (?,?,?,?,?,?,?,?,?,1)",
                    entry.stream,
                    entry.n,
                    *row,
                )

    def retract(self, step: list[Entry], undo: Entry) -> None:
        for stream in {entry.stream for entry in step if isinstance(entry.fact, CardChanged)}:
            self.run("DELETE FROM cards WHERE stream = ? AND n >= ?", stream, step[0].n)
            if old := self.of(stream):
                self.run("UPDATE cards SET current = 1 WHERE stream = ? AND n = ?", stream, old.n)

    def _filed(self, where: str, *values: object) -> list[Filed]:
        rows = self.run(f"SELECT * FROM cards {where}", *values)
        return [
            Filed(
                Card(kind, name, text, tuple(tags.splitlines()), bool(closed)),
                stream,
                n,
                bool(hidden),
                words,
            )
            for stream, n, kind, name, text, tags, closed, hidden, words, _ in rows
        ]

    def of(self, stream: str) -> Filed | None:
        return next(iter(self._filed("WHERE stream = ? ORDER BY n DESC LIMIT 1", stream)), None)

    def all(self, kind: str | None = None) -> list[Filed]:
        """The last changed last."""
        where = "INDEXED BY filed WHERE current AND kind = coalesce(?, kind) ORDER BY n"
        return self._filed(where, kind)

    def listed(self, kind: str) -> list[Filed]:
        """By name, and the open ones first."""
        return sorted(self.all(kind), key=lambda one: (one.card.closed, fold(one.card.name)))

    def to_pick(self, kind: str) -> list[Filed]:
        return [one for one in self.listed(kind) if not one.card.closed and not one.hidden]

    def names_of(self, stream: str) -> list[str]:
        """All that it has had."""
        return [
            name for (name,) in self.run("SELECT DISTINCT name FROM cards WHERE stream = ?", stream)
        ]
