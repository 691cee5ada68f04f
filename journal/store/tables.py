"""The tables that are not caches: the events, their head, and what has been posted."""

import os
import sqlite3
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from tarry.journal.store.chain import Head, Row, empty_head
from tarry.rules.refusal import Refusal

APPLICATION_ID = int.from_bytes(b"Tary")
FORMAT = 1
PAGE = 1_000

_SCHEMA = (
    """CREATE TABLE stored_events (
        n INTEGER PRIMARY KEY, originator_id TEXT NOT NULL, originator_version INTEGER NOT NULL,
        topic TEXT NOT NULL, state TEXT NOT NULL, hash TEXT NOT NULL)""",
    "CREATE UNIQUE INDEX streams ON stored_events (originator_id, originator_version)",
    "CREATE TABLE head (id TEXT NOT NULL, n INTEGER NOT NULL, hash TEXT NOT NULL)",
    "CREATE TABLE local (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
_ROWS = (
    "SELECT n, CAST(originator_id AS TEXT), CAST(originator_version AS INTEGER), "
    "CAST(topic AS TEXT), CAST(state AS TEXT), CAST(hash AS TEXT) FROM stored_events"
)


class Store:
    def __init__(self, db: sqlite3.Connection, *, writing: bool = False) -> None:
        self.db = db
        self.writing = writing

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

    def add(self, rows: Iterable[Row]) -> None:
        self.db.executemany("INSERT INTO stored_events VALUES (?, ?, ?, ?, ?, ?)", rows)

    def _select(self, where: str, *values: object) -> list[Row]:
        return list(map(Row._make, self.db.execute(f"{_ROWS} {where}", values)))

    def row(self, n: int) -> Row | None:
        return next(iter(self._select("WHERE n = ?", n)), None)

    def first_of(self, step: int, before: int) -> int:
        """A step's first event. Steps only rise, and a row that cannot be read counts as later."""
        query = "SELECT json_extract(state, '$.step') FROM stored_events WHERE n = ?"

        def reached(n: int) -> bool:
            with suppress(sqlite3.DatabaseError, TypeError):
                return bool(self.db.execute(query, (n,)).fetchone()[0] >= step)
            return True

        return bisect_left(range(before), True, lo=1, key=reached)

    def last_row(self) -> Row | None:
        return next(iter(self._select("ORDER BY n DESC LIMIT 1")), None)

    def rows(self, after: int, upto: int, topic: str | None = None) -> Iterator[Row]:
        """In order, a page at a time, so that a long read never locks a writer out."""
        kind = "" if topic is None else " AND topic = ?"
        where = f"WHERE n > ? AND n <= ?{kind} ORDER BY n LIMIT {PAGE}"
        while page := self._select(where, after, upto, *([] if topic is None else [topic])):
            yield from page
            after = page[-1].n

    def stream(self, stream: str, after_version: int = 0, limit: int = -1) -> list[Row]:
        where = "WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version"
        return self._select(f"{where} LIMIT ?", stream, after_version, limit)

    def backwards(self, stream: str) -> Iterator[Row]:
        where = "WHERE originator_id = ? AND originator_version < ?"
        before = self.version(stream) + 1
        while page := self._select(
            f"{where} ORDER BY originator_version DESC LIMIT 20", stream, before
        ):
            yield from page
            before = page[-1].version

    def version(self, stream: str) -> int:
        query = "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        return int(self.db.execute(query, (stream,)).fetchone()[0] or 0)

    def last_of(self, prefix: str, upto: int) -> Row | None:
        """The newest event up to that one on any stream of a kind."""
        where = "WHERE n <= ? AND instr(originator_id, ?) = 1 ORDER BY n DESC LIMIT 1"
        return next(iter(self._select(where, upto, prefix)), None)

    def recall(self, key: str) -> str | None:
        found = self.db.execute("SELECT value FROM local WHERE key = ?", (key,)).fetchone()
        return str(found[0]) if found else None

    def remember(self, key: str, value: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO local VALUES (?, ?)", (key, value))
