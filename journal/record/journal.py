"""An open journal: its entries, its views and its aggregates, all as of one head."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from eventsourcing.application import Repository
from tarry.journal.domain.aggregate import Aggregate
from tarry.journal.domain.campaign import World
from tarry.journal.domain.entry import Damaged, Entry, steps_of
from tarry.journal.domain.replay import cancelled, replayed
from tarry.journal.domain.streams import Streams, aggregate_of
from tarry.journal.projections.snapshots import Snapshot
from tarry.journal.projections.views import Views
from tarry.journal.record.reader import Gate, Reader
from tarry.journal.store.chain import Head, receipt
from tarry.journal.store.local import Local
from tarry.journal.store.order import StoryOrder
from tarry.journal.store.rows import Store
from tarry.rules.refusal import Refusal
from tarry.rules.seats import Seat
from tarry.rules.story.counts import Counts

# By a stream's last row, whose hash is of all that came before it.
_LATELY_LOADED: dict[object, Any] = {}
_MOST_RECALLED = 1_000


class Journal:
    """A journal as its holder sees it.

    `Visible` is the same for a seat that may not see everything.
    """

    seat: Seat | None = None
    gate: Gate | None = None
    recalls = False  # whether states that this process has loaded lately will do, as for a page

    def __init__(self, store: Store, repository: Repository[str], head: Head | None = None) -> None:
        self.store, self._repository = store, repository
        self.head = head or store.head()
        self.local = Local(store.db)
        self.streams = Streams(lambda stream: self.load(stream, store.version(stream, self.head.n)))
        self._plain = self.streams

    @property
    def entries(self) -> Reader:
        return Reader(self.store, self.head.n, lambda: self.whole.views.steps, self.gate)

    @property
    def whole(self) -> "Journal":
        """The journal with nothing left out. What is read from it is never for a seat's eyes."""
        return self

    @cached_property
    def order(self) -> StoryOrder:
        return StoryOrder(self.store, self.head.n)

    @cached_property
    def views(self) -> Views:
        views = Views(self.store.db, self.store)
        with self.store.still():
            head, last = self.store.head(), self.store.last_row()
            if (last.n, last.hash) != head[1:] if last else head.n:
                raise Damaged(head.n, "should be the last, and the journal ends elsewhere")
            current = views.match(head)
        return views if current else self.rebuild()

    def ready_views(self) -> Views | None:
        """The views, if they can be had without rebuilding them."""
        with suppress(Refusal), self.store.still():
            if "views" in vars(self) or Views(self.store.db, self.store).match(self.store.head()):
                return self.views
        return None

    def as_of(self, n: int) -> "Journal":
        """The journal, for reading aggregates and entries as they were just after that event."""
        past = Journal(
            self.store, self._repository, Head(self.head.id, n, self.entries.row(n).hash)
        )
        past.views = self.views
        return past

    def load(self, stream: str, version: int) -> Aggregate[Any]:
        kind = aggregate_of(stream)
        if not (self.whole.recalls and kind.SNAPSHOTS and version):
            return self._load(stream, version)
        key = (self.store.path, *self.store.stream(stream, version - 1, 1))
        if (state := _LATELY_LOADED.get(key)) is None:
            if len(_LATELY_LOADED) >= _MOST_RECALLED:
                _LATELY_LOADED.clear()
            state = _LATELY_LOADED[key] = self._load(stream, version).state
        return kind.at(stream, state, version)

    def load_newest(self, stream: str) -> Aggregate[Any]:
        """An aggregate, with whatever the step in hand has stored."""
        return self.load(stream, self.store.version(stream))

    def _load(self, stream: str, version: int) -> Aggregate[Any]:
        kind = aggregate_of(stream)

        def replay(_: object, events: Iterable[Any]) -> Aggregate[Any]:
            entries, state = list(events), kind.BLANK
            if entries and isinstance(entries[0], Snapshot):
                state = entries.pop(0).state
            return kind.at(stream, self._replayed(stream, state, entries), version)

        if not version or not kind.REMEMBERS:
            return kind.at(stream, kind.BLANK, version)
        if kind.SNAPSHOTS:
            _ = self.views  # they are checked before a snapshot is trusted
        return self._repository.get(stream, version=version, projector_func=replay)

    def _replayed(self, stream: str, state: Any, entries: list[Entry]) -> Any:
        if any(entry.withheld for entry in entries):
            undone = cancelled(entries)
            entries = [entry._replace(undone=entry.step in undone) for entry in entries]
        return replayed(stream, state, entries)

    def rebuild(self) -> Views:
        self.views = Views(self.store.db, self.store)
        self.views.clear("main" if self.store.writing else "temp")
        self.catch_up(0, self.head)
        return self.views

    def catch_up(self, after: int, head: Head) -> None:
        """Take in what has been stored since that event."""
        self.head, touched, step = head, set(), 0
        vars(self).pop("order", None)
        for entries in steps_of(self.entries.unmarked(after, head.n)):
            self.views.project(entries)
            touched |= {entry.stream for entry in entries if aggregate_of(entry.stream).SNAPSHOTS}
            step = entries[0].step
        self.views.reach(head)
        self.streams.loaded.clear()
        for stream in touched:
            self.views.snapshots.keep(self.streams[stream], step)

    def refresh(self) -> None:
        """Follow steps that were taken through another object, on the same store."""
        self.head = self.store.head()
        self.streams.loaded.clear()
        for cached in ("order", "views"):
            vars(self).pop(cached, None)

    @property
    def world(self) -> World:
        """The campaign's state, without the hidden clocks."""
        return self._plain.campaign().state

    def public_counts(self) -> Counts:
        return self.world.counts

    def last_step(self) -> int:
        return self.entries.step_at(self.head.n)

    def receipt(self) -> str | None:
        return receipt(self.last_step(), self.head.hash) if self.head.n else None

    def receipt_or_none(self) -> str:
        """The receipt as a request may give it, where an empty journal's is the word "none"."""
        return self.receipt() or "none"
