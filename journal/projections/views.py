"""All the views of one journal, kept in step with its events."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import starmap, zip_longest
from operator import ne

from tarry.journal.domain.entry import MISFIT, NONSENSE, Damaged, Entry, steps_of
from tarry.journal.domain.events import type_of
from tarry.journal.projections.cards import Cards
from tarry.journal.projections.encounters import Encounters
from tarry.journal.projections.hidden_clocks import HiddenClocks
from tarry.journal.projections.names import Names
from tarry.journal.projections.notes import Notes
from tarry.journal.projections.owed import Owed
from tarry.journal.projections.pictures import Pictures
from tarry.journal.projections.search import Search, Unindexed
from tarry.journal.projections.secrets import Secrets
from tarry.journal.projections.snapshots import Snapshots
from tarry.journal.projections.steps import Steps
from tarry.journal.projections.story import Scenes, Sessions, Titles
from tarry.journal.projections.view import View
from tarry.journal.store.chain import Head
from tarry.journal.store.entries import read_entry
from tarry.journal.store.order import StoryOrder
from tarry.journal.store.rows import Store
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.combat.house import SESSION_GAP
from tarry.rules.facts import Merged, Undo
from tarry.rules.story.facts import SessionOpened

VERSION = 11  # raise it with any change to a view, and they are all rebuilt


class _Reach(View):
    TABLES = {"views": "(version, n, hash)"}


class Views:
    def __init__(self, db: sqlite3.Connection, store: Store, *, searched: bool = True) -> None:
        """They are kept in `db`, which need not be the store's own."""
        self.steps, self.encounters, self.names = Steps(db), Encounters(db), Names(db)
        search = Search(db) if searched else Unindexed(db)
        self.notes, self.search, self.owed = Notes(db), search, Owed(db)
        self.sessions, self.scenes, self.cards = Sessions(db), Scenes(db), Cards(db)
        self.secrets, self.snapshots = Secrets(db), Snapshots(db)
        self.hidden_clocks, self.titles, self.pictures = HiddenClocks(db), Titles(db), Pictures(db)
        self._all = [view for view in vars(self).values() if isinstance(view, View)]
        self._reach, self._store = _Reach(db), store
        self._follows = {view: view.FOLLOWS for view in self._all}
        self._followers: dict[frozenset[type], list[View]] = {}

    def only_for_rules(self) -> None:
        """From now on, keep up nothing that only screens read."""
        self._follows |= {view: view.FOR_RULES for view in self._all if view.FOR_RULES is not None}
        self._followers.clear()

    def match(self, head: Head) -> bool:
        there = {name for (name,) in self._reach.run("SELECT name FROM main.sqlite_master")}
        whole = all(there.issuperset(view.TABLES) for view in (*self._all, self._reach))
        return whole and self._reach.run("SELECT * FROM main.views") == [(VERSION, *head[1:])]

    def clear(self, schema: str) -> None:
        """Make them all anew, and empty.

        In `temp` they hide the file's own, so a read need not write to bring them up to date.
        """
        for view in (*self._all, self._reach):
            view.create(schema)
        self._reach.run("INSERT INTO views VALUES (?, 0, '')", VERSION)

    def project(self, step: list[Entry]) -> None:
        """Take in a step. It may be nonsense, since a file's views are built before `verify`."""
        first = step[0]
        try:
            if first.aside:
                for view in self._following(step):
                    view.set_aside(step)
                return
            for view in self._following(step):
                view.apply(step)
            if type(first.fact) is Undo:
                self._retract(first.fact.step, step)
            elif first.redoes or type(first.fact) is Merged:
                self._reorder(step[-1].n, step[-1].n)
        except (*NONSENSE, sqlite3.IntegrityError) as error:
            raise Damaged(step[0].n, MISFIT, "rules") from error

    def _retract(self, number: int, undo: list[Entry]) -> None:
        undone = list(self._read(*self.steps.span(number)))
        for view in self._following(undone) if undone else ():
            view.retract(undone, undo[0])
        if any(map(_parts_sessions, undone)):
            self._reorder(undone[0].n, undo[-1].n)

    def _read(self, after: int, upto: int) -> Iterator[Entry]:
        return with_hidden_facts(map(read_entry, self._store.rows(after, upto)), self._store)

    def _reorder(self, changed: int, upto: int) -> None:
        """Lay the story out again, from the play session that an undo, redo or merge changed."""
        if not self._follows[self.sessions]:
            return
        order = StoryOrder(self._store, upto)
        start = place = self.sessions.rewind(order.reach(changed, upto)[0] - 1)
        for first, last in order.runs(start, upto, places=True):
            shift = place - first
            self.notes.move(first, last, shift)
            self.scenes.move(first, last, shift)
            for step in steps_of(self._read(first - 1, last)):
                undone = self.steps.undone(step[0].step, step[0].step, upto)
                self.sessions.take(step, shift, stands=not undone)
            place += last - first + 1
        self.scenes.renumber(start)

    def _following(self, step: list[Entry]) -> list[View]:
        facts = frozenset([type(entry.fact) for entry in step])
        if (views := self._followers.get(facts)) is None:
            views = [view for view in self._all if not facts.isdisjoint(self._follows[view])]
            self._followers[facts] = views
        return views

    def reach(self, head: Head) -> None:
        self._write()
        self._reach.run("UPDATE views SET n = ?, hash = ?", head.n, head.hash)

    def _write(self) -> None:
        for view in self._all:
            view.write()

    def differences(self, other: "Views") -> Iterator[str]:
        """The tables whose rows are not the other's."""
        other._write()
        for ours, theirs in zip(self._all, other._all, strict=True):
            yield from (table for table in ours.TABLES if not self._agree(ours, theirs, table))

    def _agree(self, ours: View, theirs: View, table: str) -> bool:
        with self._store.strict_text(), suppress(sqlite3.OperationalError):
            return not any(starmap(ne, zip_longest(ours.contents(table), theirs.contents(table))))
        return False


def _parts_sessions(entry: Entry) -> bool:
    gap = isinstance(entry.fact, HouseRuleSet) and entry.fact.name == SESSION_GAP
    return gap or type_of(entry.fact) is SessionOpened
