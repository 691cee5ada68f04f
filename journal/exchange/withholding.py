"""Which rows of the chain a seat's copy gets only the stubs of."""

import json
import re
from functools import cached_property
from heapq import merge
from operator import attrgetter

from tarry.journal.domain.campaign import DEATH
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.domain.stubs import Stubs
from tarry.journal.record.amendments import amendments_in
from tarry.journal.record.scan import Scan
from tarry.journal.record.visible import Visible
from tarry.journal.store.chain import Row, is_withheld, withheld
from tarry.journal.store.codec import encode
from tarry.journal.store.entries import read_entry
from tarry.journal.store.held import held_at
from tarry.rules.characters.facts import DeathFaced
from tarry.rules.combat.facts import Ordered, Started
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Merged, Revealed
from tarry.rules.solo.facts import CardRolled, Happened, Note, TableDropped, TableResult, TableSaved
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import fold

_STEP = re.compile(r'\{"step":(\d+),')
_TABLES = (BY_FACT[TableSaved].topic, BY_FACT[TableDropped].topic)
_MONSTERS, _ORDERS = BY_FACT[Monsters].topic, BY_FACT[Ordered].topic
_REVEALED = BY_FACT[Revealed].topic


class Withholding:
    def __init__(self, journal: Visible) -> None:
        self._journal, self._store = journal, journal.store
        self._scan = Scan(journal.whole)
        amendments = amendments_in(journal)
        self._replaced = {
            n for n in (*amendments.first, *amendments.latest) if amendments.current(n) != n
        }
        self._stubs = Stubs()
        self.too_old: list[int] = []  # events from before format 3, which cannot be withheld

    def is_taken_back(self, row: Row) -> bool:
        """Whether it holds words that were undone or amended."""
        if row.n in self._replaced or (row.type == _REVEALED and row.n + 1 in self._replaced):
            return row.type in (_REVEALED, BY_FACT[Note].topic)
        step = _STEP.match(row.state)
        if (step and int(step[1]) not in self._scan.undone) and '"aside":true' not in row.state:
            return False
        entry = read_entry(row)
        undone = entry.aside or entry.step in self._scan.undone
        return undone and self._stubs.of(entry) != entry.fact

    def _is_preparation(self, row: Row) -> bool:
        if row.type == _ORDERS:
            return self._journal.gate.is_for_the_foes(read_entry(row))
        return row.type == _MONSTERS or (row.type in _TABLES and row.n not in self._used_tables)

    def row(self, row: Row) -> Row:
        if is_withheld(row.state) or not (self.is_taken_back(row) or self._is_preparation(row)):
            return row
        if (state := withheld(row.state)) == row.state:
            self.too_old.append(row.n)
        return row._replace(state=state)

    def beside(self, row: Row) -> str | None:
        """A whisper to the seat; or the rows that a merge holds, which are there only as proof."""
        if row.stream == HIDDEN:
            seen = self._journal.entries.all_at(row.n) if row.n not in self._replaced else []
            return self._store.attached(row.n) if seen and seen[0].hidden else None
        if not isinstance(merged := read_entry(row).fact, Merged):
            return None
        held, stubs = [], Stubs()
        for one in held_at(self._store, row.n, merged):
            state, entry = withheld(one.row.state), read_entry(one.row)
            if (
                stubs.of(entry) != entry.fact
                and not is_withheld(state)
                and row.n not in self.too_old
            ):
                self.too_old.append(row.n)
            held.append(one._replace(row=one.row._replace(state=state)))
        return json.dumps(encode(tuple(held)))

    @cached_property
    def _used_tables(self) -> set[int]:
        """The events that saved a table that a public roll rests on, or that later dropped one."""
        scan, used = self._scan, set[int]()
        saved: dict[str, tuple[int, RandomTable]] = {}
        known: set[str] = set()
        kinds = (
            scan.of_kind(TableSaved),
            scan.of_kind(TableDropped),
            scan.of_kind(TableResult),
            scan.of_kind(Happened),
            scan.of_kind(CardRolled),
            scan.of_kind(Started, "death_table"),
            scan.of_kind(DeathFaced, "death_table"),
        )
        last_step = 0
        for entry in merge(*kinds, key=attrgetter("n")):
            if entry.aside or entry.step in scan.undone:
                continue
            if isinstance(fact := entry.fact, TableSaved):
                saved[fold(fact.table.name)] = entry.n, fact.table
            elif isinstance(fact, TableDropped):
                saved.pop(fold(fact.name), None)
                used |= {entry.n} if fold(fact.name) in known else set()
            elif saved and not entry.origin and last_step != (last_step := entry.step):
                names = self._rested_on(entry, saved)
                used |= {saved[name][0] for name in names}
                known |= names
        return used

    def _rested_on(self, entry: Entry, saved: dict[str, tuple[int, RandomTable]]) -> set[str]:
        if isinstance(entry.fact, Started | DeathFaced):
            return {DEATH} & saved.keys()
        step = [
            read_entry(row).fact
            for row in self._store.of_step(entry.step, entry.n, self._scan.last)
        ]
        if isinstance(step[0], Revealed):
            return set()
        purposes = {fact.purpose for fact in step if isinstance(fact, Roll)}
        shipped = {one.table for fact in step for one in getattr(fact, "shipped", ())}
        return {name for name, (_, table) in saved.items() if table.purpose in purposes} - shipped
