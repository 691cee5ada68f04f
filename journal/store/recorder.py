"""How `eventsourcing` reads and writes the store. It is given no environment and no topics."""

from collections.abc import Sequence
from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.persistence import (
    ApplicationRecorder,
    InfrastructureFactory,
    Mapper,
    Notification,
    StoredEvent,
)
from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.stubs import Stubs
from tarry.journal.store.chain import Row, link
from tarry.journal.store.entries import read_entry, state_of
from tarry.journal.store.rows import Store
from tarry.rules.refusal import Refusal


class EntryMapper(Mapper[str]):
    def __init__(self) -> None:
        """The codec stands in for a transcoder."""
        self._stubs = Stubs()

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry: Entry = domain_event
        state = state_of(entry, self._stubs.of(entry))
        return StoredEvent(entry.stream, entry.version, entry.type, state.encode())

    def to_domain_event(self, stored_event: Any) -> Any:
        event: Notification = stored_event
        stream, state = str(event.originator_id), event.state.decode()
        return read_entry(Row(event.id, stream, event.originator_version, event.topic, state, ""))


def _notification(row: Row) -> Notification:
    return Notification(row.stream, row.version, row.type, row.state.encode(), row.n)


def _unused(*args: object, **options: object) -> NoReturn:
    raise NotImplementedError("no other process follows a journal")


class ChainRecorder(ApplicationRecorder):
    """Links each event to the one before it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        _, n, previous = self.store.head()
        versions: dict[str, int] = {}
        rows = []
        for event in stored_events:
            stream, version = str(event.originator_id), event.originator_version
            if version != (versions.get(stream) or self.store.version(stream)) + 1:
                raise Refusal("conflict", f"Version {version} of {stream} is not its next.")
            versions[stream], state, n = version, event.state.decode(), n + 1
            previous = link(previous, stream, version, event.topic, state)
            rows.append(Row(n, stream, version, event.topic, state, previous))
        self.store.extend(rows)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        after = gt or 0
        rows = self.store.stream(str(originator_id), after, -1 if lte is None else lte - after)
        for version, row in enumerate(rows, after + 1):
            if row.version != version:
                raise Damaged(row.n, f"follows a gap: an event of {row.stream} is missing")
        return list(map(_notification, (rows[::-1] if desc else rows)[:limit]))

    select_notifications = max_notification_id = subscribe = _unused


def append(store: Store, entries: list[Entry]) -> None:
    """Chain and store entries, for steps that no aggregate decided here."""
    ChainRecorder(store).insert_events(list(map(EntryMapper().to_stored_event, entries)))


class Factory(InfrastructureFactory[Any]):
    def __init__(self, store: Store) -> None:
        super().__init__({self.IS_SNAPSHOTTING_ENABLED: "yes"})
        self.store = store

    def application_recorder(self) -> ChainRecorder:
        return ChainRecorder(self.store)

    aggregate_recorder = tracking_recorder = process_recorder = _unused
