"""All the views of one journal, kept in step with its events."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from tarry.journal.domain.entry import Entry
from tarry.journal.projections.cards import Cards
from tarry.journal.projections.encounters import Encounters
from tarry.journal.projections.names import Names
from tarry.journal.projections.notes import Notes
from tarry.journal.projections.owed import Owed
from tarry.journal.projections.search import Search
from tarry.journal.projections.secrets import Secrets
from tarry.journal.projections.snapshots import Snapshots
from tarry.journal.projections.steps import Steps
from tarry.journal.projections.story import Scenes, Sessions
from tarry.journal.projections.view import View
from tarry.journal.store.chain import Head
from tarry.rules.facts import Undo

VERSION = 5  # raise it with any change to a view, and they are all rebuilt


class _Reach(View):
    TABLES = {"views": "(version, n, hash)"}


class Views:
    def __init__(self, db: sqlite3.Connection, read: Callable[[int, int], Iterable[Entry]]) -> None:
        """`read` gives the entries after one event and up to another."""
        self.steps, self.encounters, self.names = Steps(db), Encounters(db), Names(db)
        self.notes, self.search, self.owed = Notes(db), Search(db), Owed(db)
        self.sessions, self.scenes, self.cards = Sessions(db), Scenes(db), Cards(db)
        self.secrets, self.snapshots = Secrets(db), Snapshots(db)
        self._all = [view for view in vars(self).values() if isinstance(view, View)]
        self._reach, self._read = _Reach(db), read
        self._followers: dict[frozenset[type], list[View]] = {}

    def match(self, head: Head) -> bool:
        there = {name for (name,) in self._reach.run("SELECT name FROM main.sqlite_master")}
        whole = all(there.issuperset(view.TABLES) for view in (*self._all, self._reach))
        return whole and self._reach.run("SELECT * FROM main.views") == [(VERSION, *head[1:])]

    def clear(self, schema: str) -> None:
        """In `temp` they hide the file's own, so a read need not write to bring them up to date."""
        for view in (*self._all, self._reach):
            view.create(schema)
        self._reach.run("INSERT INTO views VALUES (?, 0, '')", VERSION)

    def project(self, step: list[Entry]) -> None:
        for view in self._following(step):
            view.apply(step)
        undo = step[0].fact
        if isinstance(undo, Undo) and (undone := list(self._read(*self.steps.span(undo.step)))):
            for view in self._following(undone):
                view.retract(undone, step[0])

    def _following(self, step: list[Entry]) -> list[View]:
        facts = frozenset([type(entry.fact) for entry in step])
        if facts not in self._followers:
            self._followers[facts] = [v for v in self._all if not v.FOLLOWS or facts & {*v.FOLLOWS}]
        return self._followers[facts]

    def reach(self, head: Head) -> None:
        self._reach.run("UPDATE views SET n = ?, hash = ?", head.n, head.hash)

    def differences(self, other: "Views") -> Iterator[str]:
        """The tables whose rows are not the other's."""
        for ours, theirs in zip(self._all, other._all, strict=True):
            for table in ours.TABLES:
                if any(
                    a != b for a, b in zip_longest(ours.contents(table), theirs.contents(table))
                ):
                    yield table
