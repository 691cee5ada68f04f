"""Each card as each step left it."""

import json
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.projections.search import searchable
from tarry.journal.projections.view import View
from tarry.journal.store.codec import encode, from_text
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
        "cards": "(stream, n, kind, name, text, tags, closed, hidden, words, change, current,"
        " PRIMARY KEY (stream, n)) WITHOUT ROWID"
    }
    INDEXES = {"filed": "cards (n) WHERE current"}
    FOLLOWS = (CardChanged,)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, CardChanged):
                self._change(entry.stream, entry.n, entry.fact, entry.hidden)

    def _change(self, stream: str, n: int, change: CardChanged, hidden: bool) -> None:
        old = self.of(stream)
        card = (old.card if old else Card()).after(change)
        self.run("UPDATE cards SET current = 0 WHERE stream = ? AND n = ?", stream, old and old.n)
        row = (stream, n, *card[:3], "\n".join(card.tags), card.closed, hidden)
        kept = (searchable(card.name), json.dumps(encode(change)))
        self.run("INSERT OR REPLACE INTO cards VALUES (?,?,?,?,?,?,?,?,?,?,1)", *row, *kept)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        """After a merge, later changes may still stand."""
        since = "SELECT n, change, hidden FROM cards WHERE stream = ? AND n > ? ORDER BY n"
        for stream in {entry.stream for entry in step if isinstance(entry.fact, CardChanged)}:
            later = self.run(since, stream, step[-1].n)
            self.run("DELETE FROM cards WHERE stream = ? AND n >= ?", stream, step[0].n)
            if old := self.of(stream):
                self.run("UPDATE cards SET current = 1 WHERE stream = ? AND n = ?", stream, old.n)
            for n, change, hidden in later:
                self._change(stream, n, from_text(CardChanged, change), hidden)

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
            for stream, n, kind, name, text, tags, closed, hidden, words, _, _ in rows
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
