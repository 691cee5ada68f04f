"""The states of long streams, every so many events. It is `eventsourcing`'s snapshot store."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from tarry.journal.domain.aggregate import Aggregate
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.streams import aggregate_of
from tarry.journal.projections.view import View
from tarry.journal.store.codec import encode, from_text

EVERY = 50
_KEPT = 3


class Snapshot(NamedTuple):
    originator_version: int
    state: Any


def state_as_json(state: object) -> str:
    return json.dumps(encode(state))


class Snapshots(View):
    TABLES = {
        "snapshots": "(stream, version, step, state, PRIMARY KEY (stream, version)) WITHOUT ROWID"
    }

    def retract(self, step: list[Entry], undo: Entry) -> None:
        for stream in {entry.stream for entry in step}:
            self.run("DELETE FROM snapshots WHERE stream = ? AND step >= ?", stream, step[0].step)

    def contents(self, table: str) -> Iterable[object]:
        """Nothing to compare.

        When they were taken is no fact of the events, so `verify` checks each as it passes.
        """
        return ()

    def all(self) -> dict[tuple[str, int], str]:
        rows = self.run("SELECT stream, CAST(version AS INTEGER), state FROM snapshots")
        return {(stream, version): state for stream, version, state in rows}

    def get(self, originator_id: str, *, lte: int, **_: object) -> list[Snapshot]:
        """The newest up to that version. It is only a cache, so one that is spoiled is none."""
        kind = aggregate_of(originator_id)
        if kind.SNAPSHOTS:
            query = "SELECT version, state FROM snapshots WHERE stream = ? AND version <= ?"
            for version, state in self.run(f"{query} ORDER BY version DESC", originator_id, lte):
                with suppress(ValueError, TypeError):
                    return [Snapshot(int(version), from_text(type(kind.BLANK), state))]
        return []

    def keep(self, aggregate: Aggregate[Any], step: int) -> None:
        """Take a snapshot of a stream, if it has grown long since its last."""
        stream = aggregate.id
        newest = "SELECT version FROM snapshots WHERE stream = ? ORDER BY 1 DESC LIMIT ?"
        if aggregate.SNAPSHOTS and aggregate.version >= EVERY + (self.one(newest, stream, 1) or 0):
            row = (stream, aggregate.version, step, state_as_json(aggregate.state))
            self.run("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", *row)
            delete = f"DELETE FROM snapshots WHERE stream = ? AND version NOT IN ({newest})"
            self.run(delete, stream, stream, _KEPT)
