"""The rows of the chain, and its head."""

import os
import sqlite3
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path

from tarry.journal.store.chain import FACT, VEIL, Head, Row, empty_head
from tarry.rules.refusal import Refusal

APPLICATION_ID = int.from_bytes(b"Tary")
FORMAT = 3
PAGE = 1_000
_NEAR = 32  # events, within which most undos find their step

_IS_A_REDO = "instr(state, ',\"redoes\":')"
_REDOS = f"CREATE INDEX IF NOT EXISTS redos ON stored_events (n) WHERE {_IS_A_REDO}"
_SCHEMA = (
    """CREATE TABLE stored_events (
        n INTEGER PRIMARY KEY, originator_id TEXT NOT NULL, originator_version INTEGER NOT NULL,
        topic TEXT NOT NULL, state TEXT NOT NULL, hash TEXT NOT NULL)""",
    "CREATE UNIQUE INDEX streams ON stored_events (originator_id, originator_version)",
    _REDOS,
    "CREATE TABLE head (id TEXT NOT NULL, n INTEGER NOT NULL, hash TEXT NOT NULL)",
    "CREATE TABLE local (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_INTO = "INTO stored_events VALUES (?, ?, ?, ?, ?, ?)"
_ROWS = (
    "SELECT n, CAST(originator_id AS TEXT), CAST(originator_version AS INTEGER), "
    "CAST(topic AS TEXT), CAST(state AS TEXT), CAST(hash AS TEXT) FROM stored_events"
)
_as_row: Callable[[object], Row] = partial(tuple.__new__, Row)  # `Row._make`, without its checks


class Store:
    def __init__(self, db: sqlite3.Connection, path: Path | None = None) -> None:
        """One with no path is scratch, and is written in one transaction that is never saved."""
        self.db, self.path = db, path
        self.writing = path is None

    def create(self) -> None:
        for statement in _SCHEMA:
            self.db.execute(statement)
        self.db.execute("INSERT INTO head VALUES (?, ?, ?)", empty_head(os.urandom(16).hex()))

    @contextmanager
    def still(self) -> Iterator[None]:
        """Keep writers out, for a short read that must see one state."""
        if self.db.in_transaction:
            yield
            return
        self.db.execute("BEGIN")
        try:
            yield
        finally:
            if self.db.in_transaction:
                self.db.execute("COMMIT")

    def head(self) -> Head:
        query = "SELECT CAST(id AS TEXT), CAST(n AS INTEGER), CAST(hash AS TEXT) FROM head"
        found = self.db.execute(query).fetchall()
        if len(found) != 1:
            raise Refusal("damaged", "The journal is damaged: the head of its chain is missing.")
        return Head(*found[0])

    def set_head(self, head: Head) -> None:
        self.db.execute("UPDATE head SET id = ?, n = ?, hash = ?", head)

    def add_new(self, row: Row) -> bool:
        """Add a row, unless its place, in the journal or in its stream, is taken."""
        return bool(self.db.execute(f"INSERT OR IGNORE {_INTO}", row).rowcount)

    def extend(self, rows: Iterable[Row]) -> None:
        """Rows that are chained already. The head follows them."""
        self.db.executemany(f"INSERT {_INTO}", rows)
        self.db.execute(_REDOS)  # which a file of an earlier format lacks
        self.db.execute(f"PRAGMA user_version = {FORMAT}")
        if last := self.last_row():
            self.set_head(Head(self.head().id, last.n, last.hash))

    def cut(self, after: int) -> None:
        """Delete a tail that another chain holds, and that is about to take this one's place."""
        self.db.execute("DELETE FROM stored_events WHERE n > ?", (after,))
        if self.has("attached"):
            self.db.execute("DELETE FROM attached WHERE n > ?", (after,))

    def withheld(self, most: int = -1) -> list[int]:
        """The events of which this copy has only stubs."""
        query = "SELECT n FROM stored_events WHERE NOT instr(state, ?) AND instr(state, ?) LIMIT ?"
        return [n for (n,) in self.db.execute(query, (FACT, VEIL, most))]

    def fill_in(self, row: Row) -> None:
        """Put a whole row in the place of its stub."""
        update = "UPDATE stored_events SET state = ? WHERE n = ? AND hash = ?"
        self.db.execute(update, (row.state, row.n, row.hash))

    def has(self, name: str) -> bool:
        """Whether it has a table or an index that is made only when it is first needed."""
        query = "SELECT 1 FROM sqlite_master WHERE name = ?"
        return bool(self.db.execute(query, (name,)).fetchone())

    def attach(self, n: int, text: str) -> None:
        """Keep something beside an event, outside the chain."""
        self.db.execute(
            "CREATE TABLE IF NOT EXISTS attached (n INTEGER PRIMARY KEY, text NOT NULL)"
        )
        self.db.execute("INSERT OR REPLACE INTO attached VALUES (?, ?)", (n, text))

    def attached(self, n: int) -> str | None:
        query = "SELECT CAST(text AS TEXT) FROM attached WHERE n = ?"
        found = self.db.execute(query, (n,)).fetchone() if self.has("attached") else None
        return found[0] if found else None

    def _select(self, where: str, *values: object) -> list[Row]:
        return list(map(_as_row, self.db.execute(f"{_ROWS} {where}", values)))

    def row(self, n: int) -> Row | None:
        return next(iter(self._select("WHERE n = ?", n)), None)

    def first_of(self, step: int, before: int) -> int:
        """A step's first event. Steps only rise, and a row that cannot be read counts as later."""
        query = "SELECT json_extract(state, '$.step') FROM stored_events WHERE n = ?"

        def reached(n: int) -> bool:
            with suppress(sqlite3.DatabaseError, TypeError):
                return bool(self.db.execute(query, (n,)).fetchone()[0] >= step)
            return True

        near = before > _NEAR and not reached(before - _NEAR)
        return bisect_left(range(before), True, before - _NEAR if near else 1, key=reached)

    def last_of_step(self, step: int, upto: int) -> int:
        """A step's last event, of those up to that one."""
        return self.first_of(step + 1, upto + 1) - 1

    def of_step(self, step: int, near: int, upto: int) -> list[Row]:
        """A step's rows. `near` is an event of that step, or any later one."""
        opening, first = f'{{"step":{step},', self.first_of(step, near + 1)
        rows: list[Row] = []
        while (
            (row := self.row(first + len(rows))) and row.n <= upto and row.state.startswith(opening)
        ):
            rows.append(row)
        return rows

    def last_row(self) -> Row | None:
        return next(iter(self._select("ORDER BY n DESC LIMIT 1")), None)

    def rows(self, after: int, upto: int, topic: str = "", holding: str = "") -> Iterator[Row]:
        """A range of rows, a page at a time, so that a long read never locks a writer out."""
        only = [topic, holding] if topic else []
        kind = " AND topic = ? AND instr(state, ?)" if topic else ""
        where = f"WHERE n > ? AND n <= ?{kind} ORDER BY n LIMIT {PAGE}"
        while after < upto and (page := self._select(where, after, upto, *only)):
            yield from page
            after = page[-1].n if len(page) == PAGE else upto

    def surviving(self, after: int, upto: int, *only: str) -> Iterator[Row]:
        """The same, taking the rows around any spoiled page of the file."""
        pages, size = (self.db.execute(f"PRAGMA page_{x}").fetchone()[0] for x in ("count", "size"))
        most = pages * size  # a forged head may claim any number of rows
        starts = range(after, min(upto, after + most), PAGE)
        return chain.from_iterable(self._page(at, min(at + PAGE, upto), *only) for at in starts)

    @contextmanager
    def strict_text(self) -> Iterator[None]:
        """Read far more quickly, with a `DatabaseError` for any text that is not UTF-8."""
        lenient, self.db.text_factory = self.db.text_factory, str
        try:
            yield
        finally:
            self.db.text_factory = lenient

    def _page(self, after: int, upto: int, *only: str) -> list[Row]:
        with self.strict_text(), suppress(sqlite3.DatabaseError):
            return list(self.rows(after, upto, *only))
        page: list[Row] = []
        for n in range(after, upto):
            with suppress(sqlite3.DatabaseError):
                page += self.rows(n, n + 1, *only)
        return page

    def stream(self, stream: str, after_version: int = 0, limit: int = -1) -> list[Row]:
        where = "WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version"
        return self._select(f"{where} LIMIT ?", stream, after_version, limit)

    def surviving_stream(self, stream: str, limit: int = -1) -> list[Row]:
        with suppress(sqlite3.DatabaseError):
            return self.stream(stream, limit=limit)
        return []

    def backwards(self, stream: str) -> Iterator[Row]:
        where = "WHERE originator_id = ? AND originator_version < ?"
        before = self.version(stream) + 1
        while page := self._select(
            f"{where} ORDER BY originator_version DESC LIMIT 20", stream, before
        ):
            yield from page
            before = page[-1].version

    def redos(self, upto: int) -> Iterator[Row]:
        """The events of steps that bring undone ones back, newest first."""
        indexed = self.has("redos")
        where = f"INDEXED BY redos WHERE {_IS_A_REDO} AND n <= ? ORDER BY n DESC LIMIT 20"
        while indexed and (page := self._select(where, upto)):
            yield from page
            upto = page[-1].n - 1

    def version(self, stream: str, upto: int = 2**62) -> int:
        """A stream's version as of that event."""
        query = (
            "SELECT originator_version FROM stored_events WHERE originator_id = ? AND +n <= ? "
            "ORDER BY originator_version DESC LIMIT 1"
        )
        return int((self.db.execute(query, (stream, upto)).fetchone() or [0])[0])

    def last_of(self, prefix: str, upto: int) -> Row | None:
        """The newest event up to that one on any stream of a kind."""
        where = "WHERE n <= ? AND instr(originator_id, ?) = 1 ORDER BY n DESC LIMIT 1"
        return next(iter(self._select(where, upto, prefix)), None)
