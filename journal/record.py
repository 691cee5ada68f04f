"""An open journal: its aggregates, its entries and its views."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import TypeVar, cast

from eventsourcing.persistence import EventStore
from tarry.journal.aggregates import Campaign, Character, Encounter, Stream
from tarry.journal.entries import CAMPAIGN, CHARACTER, ENCOUNTER, Damaged, Entry, read_entry
from tarry.journal.events import Event
from tarry.journal.store import file
from tarry.journal.store.chain import Head, Row, receipt
from tarry.journal.store.projection import Projection
from tarry.journal.store.recorder import ChainRecorder, EventMapper
from tarry.journal.store.tables import PAGE, Store
from tarry.journal.store.views import Views
from tarry.rules.facts import Fact, Undo
from tarry.rules.refusal import Refusal

Aggregate = TypeVar("Aggregate", bound=Stream)

SNAPSHOT_EVERY = 50


class Journal:
    """It ends at the head that it was opened at, whatever is written meanwhile."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.head = store.head()
        self.events = EventStore(
            EventMapper(), ChainRecorder(store, lambda: self.head.n, self.append)
        )
        self._views: Views | None = None
        self._loaded: dict[str, Stream] = {}

    def as_of(self, n: int) -> "Journal":
        """For reading aggregates and entries as they were just after that event."""
        past = Journal(self.store)
        past.head, past._views = Head(self.head.id, n, self._row(n).hash), self.views
        return past

    @property
    def views(self) -> Views:
        if self._views is None:
            views = Views(self.store.db)
            with self.store.still():
                head, last = self.store.head(), self.store.last_row()
                if (last.n, last.hash) != head[1:] if last else head.n:
                    raise Damaged(head.n, "should be the last, and the journal ends elsewhere")
                current = views.match(head)
            if current:
                self._views = views
            else:
                return self.rebuild()
        return self._views

    def rebuild(self) -> Views:
        self._views = views = Views(self.store.db)
        views.clear("main" if self.store.writing else "temp")
        self._project(self.store.rows(0, self.head.n))
        self.snapshot_all()
        return views

    def append(self, rows: Iterable[Row]) -> None:
        """Whole steps, already chained."""
        before, _ = self.head.n, self.views
        pages = iter(rows)
        while page := list(islice(pages, PAGE)):
            self.store.add(page)
            self.head = Head(self.head.id, page[-1].n, page[-1].hash)
        self.store.set_head(self.head)
        self._project(self.store.rows(before, self.head.n))

    def _project(self, rows: Iterable[Row]) -> None:
        projection = Projection(self.views, self.raw)
        for _, step in groupby(map(read_entry, rows), attrgetter("step")):
            entries = list(step)
            projection.add(entries)
            if isinstance(entries[0].fact, Undo):
                self._loaded.clear()
        self.views.reach(self.head)

    def snapshot_all(self) -> None:
        self._loaded.clear()
        self.campaign()
        for name in self.views.names():
            self.character(name.number)
        self.snapshot()

    def snapshot(self) -> None:
        """Of whatever has been loaded and has grown long since its last."""
        for stream, loaded in list(self._loaded.items()):
            if isinstance(loaded, Encounter):
                if loaded.started is None or loaded.fight.ended:
                    del self._loaded[stream]
            elif loaded.version - loaded.snapshot_version >= SNAPSHOT_EVERY:
                state = json.dumps(loaded.snapshot())
                self.views.keep_snapshot(stream, loaded.version, loaded.last_step, state)
                loaded.snapshot_version = loaded.version

    def encounter(self, number: int) -> Encounter:
        return self._load(Encounter, f"{ENCOUNTER}{number}")

    def character(self, number: int) -> Character:
        return self._load(Character, f"{CHARACTER}{number}")

    def campaign(self) -> Campaign:
        return self._load(Campaign, CAMPAIGN)

    def aggregate(self, stream: str) -> Stream:
        if stream == CAMPAIGN:
            return self.campaign()
        kind: type[Stream] = Character if stream.startswith(CHARACTER) else Encounter
        return self._load(kind, stream)

    def _load(self, kind: type[Aggregate], stream: str) -> Aggregate:
        if stream not in self._loaded:
            aggregate = self._restored(kind.blank(stream))
            events = cast(list[Event], list(self.events.get(stream, gt=aggregate.version)))
            undone = self._undone([event.step for event in events])
            for event in events:
                if event.step in undone or isinstance(event.fact, Undo):
                    aggregate.pass_over(event)
                    continue
                try:
                    event.mutate(aggregate)
                except (LookupError, ValueError):
                    n = self.store.stream(stream, event.originator_version - 1, 1)[0].n
                    raise Damaged(n, "does not fit the events before it") from None
            self._loaded[stream] = aggregate
        return cast(Aggregate, self._loaded[stream])

    def _restored(self, aggregate: Aggregate) -> Aggregate:
        snapshot = self.views.snapshot(aggregate.id)
        if snapshot and self.head == self.store.head():
            with suppress(ValueError, TypeError):  # it is only a cache
                aggregate.restore(json.loads(snapshot[2]))
                aggregate.version = aggregate.snapshot_version = int(snapshot[0])
                aggregate.last_step = int(snapshot[1])
        return aggregate

    def _undone(self, steps: list[int]) -> set[int]:
        return self.views.undone(min(steps), max(steps), self.head.n) if steps else set()

    def _row(self, n: int) -> Row:
        if not 1 <= n <= self.head.n:
            message = f"There is no event {n}: the journal has {self.head.n:,}."
            raise Refusal("not_found", message, command=("log",))
        if (row := self.store.row(n)) is None:
            raise Damaged(n, "is missing")
        return row

    def raw(self, after: int, upto: int) -> Iterator[Entry]:
        """Entries that are not marked as undone or standing."""
        return map(self.placed, map(read_entry, self.store.rows(after, upto)))

    def marked(self, rows: Iterable[Row]) -> list[Entry]:
        entries = [read_entry(row) for row in rows if row.n <= self.head.n]
        undone = self._undone([entry.step for entry in entries])
        return [self.placed(e._replace(undone=True) if e.step in undone else e) for e in entries]

    def placed(self, entry: Entry) -> Entry:
        """An undo, with the event that it takes back. It needs no views."""
        if not isinstance(undo := entry.fact, Undo):
            return entry
        return entry._replace(cancels=self.store.first_of(undo.step, entry.n))

    def entry(self, n: int) -> Entry:
        return self.marked([self._row(n)])[0]

    def step_entries(self, step: int) -> list[Entry]:
        return self.marked(self.store.rows(*self.views.span(step)))

    def standing(self, stream: str) -> Iterator[Entry]:
        """The entries of a stream that still stand, newest first."""
        rows = self.store.backwards(stream)
        return (entry for row in rows for entry in self.marked([row]) if entry.stands)

    def campaign_fact(self, version: int) -> Fact:
        return read_entry(self.store.stream(CAMPAIGN, version - 1, 1)[0]).fact

    def last_entry(self) -> Entry | None:
        return read_entry(self._row(self.head.n)) if self.head.n else None

    def last_step(self) -> int:
        last = self.last_entry()
        return last.step if last else 0

    def receipt(self) -> str | None:
        return receipt(self.last_step(), self.head.hash) if self.head.n else None


@contextmanager
def reading(path: Path) -> Iterator[Journal]:
    with file.reading(path) as store:
        yield Journal(store)


@contextmanager
def writing(path: Path) -> Iterator[Journal]:
    with file.writing(path) as store:
        yield Journal(store)
