"""Each card as each step left it."""

import json
from itertools import count
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.projections.search import searchable
from tarry.journal.projections.view import View
from tarry.journal.store.codec import encode, from_text
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CardChanged, CardSecret
from tarry.rules.typed import fold


class FiledCard(NamedTuple):
    card: Card
    stream: str
    n: int  # its last change
    hidden: bool
    words: str  # its name, as `search` has it
    twin_of: str = ""  # its own name, if another card has that and this one has been numbered
    secret: str = ""  # its hidden side


class Cards(View):
    TABLES = {
        "cards": "(stream, n, kind, name, text, tags, closed, aliases, image, hidden, words,"
        " change, current, naming, PRIMARY KEY (stream, n)) WITHOUT ROWID",
        "sides": "(stream, n, text, PRIMARY KEY (stream, n)) WITHOUT ROWID",
    }
    INDEXES = {
        "filed": "cards (n) WHERE current",
        "named": "cards (n) WHERE naming",
        "once_hidden": "cards (stream) WHERE hidden",
    }
    FOLLOWS = (CardChanged, CardSecret)

    def apply(self, step: list[Entry]) -> None:
        for entry in step:
            if isinstance(entry.fact, CardChanged):
                self._change(entry.stream, entry.n, entry.fact, entry.hidden)
            elif isinstance(entry.fact, CardSecret):
                row = (entry.stream, entry.n, entry.fact.text)
                self.run("INSERT OR REPLACE INTO sides VALUES (?, ?, ?)", *row)

    def _change(self, stream: str, n: int, change: CardChanged, hidden: bool) -> None:
        old = self.of(stream)
        card = (old.card if old else Card()).after(change)
        self.run("UPDATE cards SET current = 0 WHERE stream = ? AND n = ?", stream, old and old.n)
        row = (stream, n, *card[:3], "\n".join(card.tags), card.closed)
        kept = (
            "\n".join(card.aliases),
            card.image,
            hidden,
            searchable(card.name),
            json.dumps(encode(change)),
        )
        naming = not old or old.card.name != card.name or old.hidden != hidden
        self.run(
            "INSERT OR REPLACE INTO cards VALUES (?,?,?,?,?,?,?,?,?,?,?,?,1,?)", *row, *kept, naming
        )

    def retract(self, step: list[Entry], undo: Entry) -> None:
        """Later changes may still stand."""
        self.run("DELETE FROM sides WHERE n BETWEEN ? AND ?", step[0].n, step[-1].n)
        since = "SELECT n, change, hidden FROM cards WHERE stream = ? AND n > ? ORDER BY n"
        for stream in {entry.stream for entry in step if isinstance(entry.fact, CardChanged)}:
            later = self.run(since, stream, step[-1].n)
            self.run("DELETE FROM cards WHERE stream = ? AND n >= ?", stream, step[0].n)
            if old := self.of(stream):
                self.run("UPDATE cards SET current = 1 WHERE stream = ? AND n = ?", stream, old.n)
            for n, change, hidden in later:
                self._change(stream, n, from_text(CardChanged, change), hidden)

    def _filed(self, where: str, *values: object) -> list[FiledCard]:
        side = (
            "SELECT sides.text FROM sides JOIN secrets USING (n) WHERE sides.stream = cards.stream"
            " AND revealed_n IS NULL ORDER BY sides.n DESC LIMIT 1"
        )
        columns = (
            f"stream, n, hidden, words, ({side}), kind, name, text, tags, closed, aliases, image"
        )
        rows = self.run(f"SELECT {columns} FROM cards {where}", *values)
        return [
            FiledCard(_card(*card), stream, n, bool(hidden), words, "", secret or "")
            for stream, n, hidden, words, secret, *card in rows
        ]

    def of(self, stream: str) -> FiledCard | None:
        return next(iter(self._filed("WHERE stream = ? ORDER BY n DESC LIMIT 1", stream)), None)

    def all(self, kind: str | None = None) -> list[FiledCard]:
        """The last changed last. No two of a kind have the same name."""
        return _told_apart(self._current(kind))

    def _current(self, kind: str | None) -> list[FiledCard]:
        where = "INDEXED BY filed WHERE current AND kind = coalesce(?, kind) ORDER BY n"
        return self._filed(where, kind)

    def latest(self, kind: str, most: int) -> list[FiledCard]:
        """The last changed first. Two that a merge left with one name are not told apart."""
        where = "INDEXED BY filed WHERE current AND kind = ? ORDER BY n DESC LIMIT ?"
        return self._filed(where, kind, most)

    def listed(self, kind: str) -> list[FiledCard]:
        """The cards of a kind, by name, and the open ones first."""
        return sorted(self.all(kind), key=_open_first)

    def to_pick(self, kind: str) -> list[FiledCard]:
        cards = sorted(self._current(kind), key=_open_first)
        return [one for one in cards if not one.card.closed and not one.hidden]

    def namings(self) -> list[tuple[int, str, str]]:
        """Each event at which a card took a name, with its stream and that name."""
        query = "SELECT n, stream, name FROM cards INDEXED BY named WHERE naming"
        return self.run(query)


class PublicCards(Cards):
    """The cards as the players know them: without any card or change that is still hidden."""

    def latest(self, kind: str, most: int) -> list[FiledCard]:
        """The last changed in public, so that no hidden change shows in the choice."""
        once_hidden = "SELECT stream FROM cards INDEXED BY once_hidden WHERE hidden"
        where = f"INDEXED BY filed WHERE current AND kind = ? AND stream NOT IN ({once_hidden})"
        plain = self._filed(f"{where} ORDER BY n DESC LIMIT ?", kind, most)
        others = (self.of(stream) for (stream,) in set(self.run(once_hidden)))
        known = [one._replace(secret="") for one in plain]
        known += (one for one in others if one and one.card.kind == kind)
        return sorted(known, key=lambda one: (-one.n, one.stream))[:most]

    def of(self, stream: str) -> FiledCard | None:
        card, last = Card(), 0
        query = "SELECT n, change FROM cards WHERE stream = ? AND NOT hidden ORDER BY n"
        for last, change in self.run(query, stream):  # noqa: B007
            card = card.after(from_text(CardChanged, change))
        return FiledCard(card, stream, last, False, searchable(card.name)) if last else None

    def _current(self, kind: str | None) -> list[FiledCard]:
        query = "SELECT 1 FROM cards INDEXED BY once_hidden WHERE hidden AND stream = ? LIMIT 1"
        known = (
            self.of(one.stream) if self.one(query, one.stream) else one._replace(secret="")
            for one in super()._current(kind)
        )
        return sorted(filter(None, known), key=lambda one: one.n)

    def namings(self) -> list[tuple[int, str, str]]:
        query = "SELECT n, stream, name FROM cards INDEXED BY named WHERE naming AND NOT hidden"
        return self.run(query)


def _card(
    kind: str, name: str, text: str, tags: str, closed: int, aliases: str, image: str
) -> Card:
    tagged, called = tuple(tags.splitlines()), tuple(aliases.splitlines())
    return Card(kind, name, text, tagged, bool(closed), called, image)


def _open_first(one: FiledCard) -> tuple[bool, str]:
    return one.card.closed, fold(one.card.name)


def _told_apart(cards: list[FiledCard]) -> list[FiledCard]:
    """A merge can leave two cards of one name. The one that the players know keeps it."""
    if len({(one.card.kind, one.words) for one in cards}) == len(cards):
        return cards
    taken = {(one.card.kind, fold(one.card.name)) for one in cards}
    seen, numbered = set(), {}
    for one in sorted(cards, key=lambda one: (one.hidden, one.stream)):
        kind, name = one.card[:2]
        if (kind, fold(name)) in seen:
            free = next(f"{name} {n}" for n in count(2) if (kind, fold(f"{name} {n}")) not in taken)
            taken.add((kind, fold(free)))
            numbered[one.stream] = one._replace(card=one.card._replace(name=free), twin_of=name)
        seen.add((kind, fold(name)))
    return [numbered.get(one.stream, one) for one in cards]
