"""How `eventsourcing` reads and writes the store. It is given no environment and no topics."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, cast
from uuid import UUID

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import AggregateRecorder, Mapper, StoredEvent
from tarry.journal.entries import Damaged, read_entry, state_of
from tarry.journal.events import BY_TOPIC, Event
from tarry.journal.store.chain import Row, link
from tarry.journal.store.tables import Store
from tarry.rules.refusal import Refusal


class Numbered(StoredEvent):
    """A stored event that knows its row, so that damage can be named."""

    row: Row

    def __init__(self, row: Row) -> None:
        super().__init__(row.stream, row.version, row.type, row.state.encode())
        object.__setattr__(self, "row", row)


class EventMapper(Mapper[str]):
    def __init__(self) -> None:
        """The codec stands in for a transcoder."""

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        event = cast(Event, domain_event)
        state = state_of(event).encode()
        return StoredEvent(event.originator_id, event.originator_version, event.TOPIC, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Event:
        row = cast(Numbered, stored_event).row
        entry = read_entry(row)
        at = datetime.fromisoformat(entry.at)
        return BY_TOPIC[row.type](row.stream, row.version, at, entry.step, entry.fact)


class ChainRecorder(AggregateRecorder):
    """Links each event to the one before, and hands the rows on to be appended."""

    def __init__(
        self, store: Store, upto: Callable[[], int], append: Callable[[list[Row]], None]
    ) -> None:
        self.store, self.upto, self.append = store, upto, append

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
        self.append(rows)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self.store.stream(str(originator_id), gt or 0)
        for version, row in enumerate(rows, (gt or 0) + 1):
            if row.version != version:
                raise Damaged(row.n, f"follows a gap: an event of {row.stream} is missing")
        upto = self.upto()
        rows = [row for row in rows if row.n <= upto and row.version <= (lte or row.version)]
        return [Numbered(row) for row in (rows[::-1] if desc else rows)[:limit]]
