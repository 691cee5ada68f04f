"""The views: what must be found quickly however long the journal grows."""

import re
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from tarry.journal.entries import CHARACTER
from tarry.journal.store.chain import Head
from tarry.journal.store.owed import Owed
from tarry.rules.combat.fight import result_of
from tarry.rules.typed import fold

VERSION = 2  # raise it with any change to a view, and they are all rebuilt

_TABLES = {
    "steps": "(step INTEGER PRIMARY KEY, first_n, last_n, at, standing, undone_n)",
    "encounters": "(number INTEGER PRIMARY KEY, title, folded, system, who, first_n, step, last_n,"
    " last_at, won_step, winner, ended_step, abandoned DEFAULT 0, void DEFAULT 0, peaceful)",
    "fought": "(character, encounter, PRIMARY KEY (character, encounter)) WITHOUT ROWID",
    "names": "(number, step, name, status, PRIMARY KEY (number, step)) WITHOUT ROWID",
    "notes": "(n INTEGER PRIMARY KEY, step, amends)",
    "owed": "(stream, who, purpose, die, expression, sealed, faces,"
    " PRIMARY KEY (stream, who, purpose, die, expression, sealed)) WITHOUT ROWID",
    "words": "(word PRIMARY KEY) WITHOUT ROWID",
    "snapshots": "(stream, version, step, state, PRIMARY KEY (stream, version)) WITHOUT ROWID",
    "views": "(version, n, hash)",
}
_INDEXES = {
    "standing": "steps (step) WHERE standing",
    "undone": "steps (step) WHERE undone_n IS NOT NULL",
    "played": "encounters (last_n)",
    "unfinished": "encounters (last_n) WHERE ended_step IS NULL AND NOT void",
    "noted": "notes (step)",
}
# Each view's rows in a fixed order, for `verify` to compare.
CONTENTS = {name: f"SELECT * FROM {name} ORDER BY 1" for name in ("steps", "encounters", "notes")}
CONTENTS |= {name: f"SELECT * FROM {name} ORDER BY 1, 2" for name in ("fought", "names")}
CONTENTS |= {
    "owed": "SELECT * FROM owed ORDER BY 1, 2, 3, 4, 5, 6",
    "words": "SELECT * FROM words ORDER BY 1",
    "search": "SELECT rowid, text FROM search ORDER BY 1",
}
_SNAPSHOTS_KEPT = 3
_UNSPACED = "([\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff])"


class Listing(NamedTuple):
    number: int
    title: str
    system: str
    who: str
    first_n: int
    last_n: int
    last_at: str
    winner: str | None
    ended: bool
    abandoned: bool
    void: bool  # its start was undone
    peaceful: bool

    @property
    def result(self) -> str:
        return result_of(self.winner, self.ended, self.abandoned, self.peaceful)


class Name(NamedTuple):
    number: int
    name: str
    status: str


def searchable(text: str) -> str:
    """Folded words. Scripts that are written without spaces are indexed by the character."""
    spaced = fold(text) if text.isascii() else re.sub(_UNSPACED, r" \1 ", fold(text))
    return " ".join(re.findall(r"[^\W_]+", spaced))


class Views:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.owed = Owed(db)

    def _all(self, query: str, *values: object) -> list[Any]:
        return self.db.execute(query, values).fetchall()

    def _one(self, query: str, *values: object) -> Any:
        return (self._all(query, *values) or [[None]])[0][0]

    def match(self, head: Head) -> bool:
        there = {name for (name,) in self._all("SELECT name FROM main.sqlite_master")}
        return there >= {*_TABLES, "search"} and self._all("SELECT * FROM main.views") == [
            (VERSION, head.n, head.hash)
        ]

    def clear(self, schema: str) -> None:
        """In `temp` they hide the file's own, so a read need not write to bring them up to date."""
        for name in (*_TABLES, "search"):
            self.db.execute(f"DROP TABLE IF EXISTS {schema}.{name}")
        for name, columns in _TABLES.items():
            self.db.execute(f"CREATE TABLE {schema}.{name} {columns}")
        for name, columns in _INDEXES.items():
            self.db.execute(f"CREATE INDEX {schema}.{name} ON {columns}")
        self.db.execute(
            f"CREATE VIRTUAL TABLE {schema}.search USING fts5(text, tokenize=ascii, columnsize=0)"
        )
        self.db.execute("INSERT INTO views VALUES (?, 0, '')", (VERSION,))

    def reach(self, head: Head) -> None:
        self.db.execute("UPDATE views SET n = ?, hash = ?", (head.n, head.hash))

    def span(self, step: int) -> tuple[int, int]:
        """The event before a step's first, and its last."""
        found = self._all("SELECT first_n - 1, last_n FROM steps WHERE step = ?", step)
        return (found[0][0], found[0][1]) if found else (0, 0)

    def newest_standing(self) -> int | None:
        step: int | None = self._one("SELECT max(step) FROM steps WHERE standing")
        return step

    def undone(self, first: int, last: int, upto: int) -> set[int]:
        """Which steps in a range had been undone by that event."""
        where = "undone_n IS NOT NULL AND step BETWEEN ? AND ? AND undone_n <= ?"
        query = f"SELECT step FROM steps INDEXED BY undone WHERE {where}"
        return {step for (step,) in self._all(query, first, last, upto)}

    def _listings(self, where: str, *values: object) -> list[Listing]:
        columns = "number, title, system, who, first_n, last_n, last_at, winner, ended_step"
        rows = self._all(
            f"SELECT {columns}, abandoned, void, peaceful FROM encounters {where}", *values
        )
        return [Listing._make((*row[:8], *map(bool, row[8:]))) for row in rows]

    def listing(self, number: int) -> Listing | None:
        return next(iter(self._listings("WHERE number = ?", number)), None)

    def listings(self, newest: int = -1) -> list[Listing]:
        return self._listings("WHERE NOT void ORDER BY number DESC LIMIT ?", newest)[::-1]

    def open(self) -> list[Listing]:
        """The last played first."""
        return self._listings("WHERE ended_step IS NULL AND NOT void ORDER BY last_n DESC")

    def last_played(self) -> Listing | None:
        return next(iter(self._listings("WHERE NOT void ORDER BY last_n DESC LIMIT 1")), None)

    def beside(self, one: Listing) -> list[Listing]:
        """The encounters that were open at some time when that one was."""
        since = "WHERE NOT void AND ended_step IS NOT NULL AND last_n > ?"
        return [
            other
            for other in self.open() + self._listings(since, one.first_n)
            if other.number != one.number and (not one.ended or other.first_n < one.last_n)
        ]

    def played_before(self, n: int) -> int:
        """The last event of the last encounter that was over by that event."""
        where = "last_n < ? AND ended_step IS NOT NULL AND NOT void"
        return int(self._one(f"SELECT max(last_n) FROM encounters WHERE {where}", n) or 0)

    def titled(self, part: str) -> list[Listing]:
        return self._listings(
            "WHERE NOT void AND instr(folded, ?) ORDER BY number DESC", fold(part)
        )

    def last_fight_of(self, character: int) -> list[Listing]:
        join = "JOIN fought ON encounter = number WHERE character = ? AND NOT void"
        return self._listings(f"{join} ORDER BY encounter DESC LIMIT 1", character)

    def next_encounter(self) -> int:
        return int(self._one("SELECT max(number) FROM encounters") or 0) + 1

    def names(self) -> list[Name]:
        query = "SELECT number, name, status, max(step) FROM names GROUP BY number"
        return [Name(*row[:3]) for row in self._all(query)]

    def next_character(self) -> int:
        """Past any whose making was undone, which keep their streams."""
        number = int(self._one("SELECT max(number) FROM names") or 0) + 1
        while self._one("SELECT n FROM stored_events WHERE originator_id = ? LIMIT 1",
                        f"{CHARACTER}{number}"):  # fmt: skip
            number += 1
        return number

    def last_notes(self, most: int) -> list[int]:
        """Oldest first, and without those that a later one amends."""
        rows = self._all("SELECT n, amends FROM notes ORDER BY n DESC LIMIT ?", most * 4)
        amended = {amends for _, amends in rows}
        return [n for n, _ in rows if n not in amended][:most][::-1]

    def word_is_used(self, word: str) -> bool:
        return bool(self._one("SELECT 1 FROM words WHERE word = ?", word))

    def search(self, words: str, most: int) -> list[int]:
        """Events with every word, or a word that starts with it, newest first."""
        phrases = [f'"{text}"*' for text in map(searchable, words.split()) if text]
        query = "SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?"
        return [n for (n,) in self._all(query, " ".join(phrases), most)] if phrases else []

    def snapshot(self, stream: str) -> tuple[int, int, str] | None:
        query = "SELECT version, step, state FROM snapshots WHERE stream = ? ORDER BY version DESC"
        found: list[tuple[int, int, str]] = self._all(f"{query} LIMIT 1", stream)
        return found[0] if found else None

    def snapshots(self) -> Iterator[tuple[str, int, str]]:
        return iter(self._all("SELECT stream, version, state FROM snapshots"))

    def keep_snapshot(self, stream: str, version: int, step: int, state: str) -> None:
        self._all("INSERT OR REPLACE INTO snapshots VALUES (?,?,?,?)", stream, version, step, state)
        newest = "SELECT version FROM snapshots WHERE stream = ? ORDER BY version DESC LIMIT ?"
        delete = f"DELETE FROM snapshots WHERE stream = ? AND version NOT IN ({newest})"
        self._all(delete, stream, stream, _SNAPSHOTS_KEPT)
