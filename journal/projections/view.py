"""What a view supplies: its schema, and what a step and its undo do to it."""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT
from tarry.rules.facts import Fact

Kinds = tuple[type[Fact], ...]
_BATCH = 500


class View:
    TABLES: ClassVar[Mapping[str, str]]  # each one's columns
    INDEXES: ClassVar[Mapping[str, str]] = {}
    FOLLOWS: ClassVar[Kinds] = tuple(BY_FACT)  # it sees the steps that hold one
    FOR_RULES: ClassVar[Kinds | None] = None  # if rules need fewer of those than screens do
    BATCHED: ClassVar[str] = ""  # the statement that it makes for step after step

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._unwritten: dict[object, tuple[object, ...]] = {}

    def forget(self) -> None:
        """Whatever it holds in memory, to save asking for it at every step of a long scan."""
        for name, member in vars(type(self)).items():
            if isinstance(member, cached_property):
                vars(self).pop(name, None)

    def create(self, schema: str) -> None:
        self.forget()
        for name, columns in self.TABLES.items():
            self.run(f"DROP TABLE IF EXISTS {schema}.{name}")
            kind = "VIRTUAL TABLE" if columns.startswith("USING") else "TABLE"
            self.run(f"CREATE {kind} {schema}.{name} {columns}")
        for name, columns in self.INDEXES.items():
            self.run(f"CREATE INDEX {schema}.{name} ON {columns}")

    def apply(self, step: list[Entry]) -> None:
        """Take in all the events of one step."""

    def retract(self, step: list[Entry], undo: Entry) -> None:
        """Take a step out again."""

    def set_aside(self, step: list[Entry]) -> None:
        """Take note of a step that a merge put on the record, and that never counts."""

    def contents(self, table: str) -> Iterable[object]:
        """A table's rows, for `verify` to compare."""
        return self.db.execute(f"SELECT * FROM {table} NOT INDEXED")

    def put(self, key: object, values: tuple[object, ...]) -> None:
        """Run `BATCHED` some time before the view is next read, and only the last for each key."""
        self._unwritten[key] = values
        if len(self._unwritten) >= _BATCH:
            self.write()

    def write(self) -> None:
        if self._unwritten:
            rows, self._unwritten = self._unwritten, {}
            self.db.executemany(self.BATCHED, rows.values())

    def run(self, query: str, *values: object) -> list[Any]:
        self.write()
        return self.db.execute(query, values).fetchall()

    def one(self, query: str, *values: object) -> Any:
        return (self.run(query, *values) or [[None]])[0][0]
