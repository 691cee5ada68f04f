"""Taking a step of table rolls again."""

from typing import cast
from weakref import WeakKeyDictionary

from tarry.journal.content import shipped
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.domain.tables import roll_tables
from tarry.journal.record.journal import Journal
from tarry.journal.verification.recheck import Recheck
from tarry.rules.seats import seat_called
from tarry.rules.solo.drawing import Source
from tarry.rules.solo.facts import TableResult, TableSaved
from tarry.rules.solo.random_table import Edition, RandomTable
from tarry.rules.solo.references import with_references
from tarry.rules.typed import fold

_DECODED: WeakKeyDictionary[Journal, dict[int, RandomTable]] = WeakKeyDictionary()


def roll_again(step: Recheck, stream: str) -> None:
    results = [entry.fact for entry in step.entries if isinstance(entry.fact, TableResult)]
    versions = step.streams.campaign().state.tables
    editions = [edition for result in results for edition in result.shipped]

    def find(name: str) -> Source | None:
        if (key := fold(name)) in versions and not _by_a_player(step):
            return Source(_saved(step.journal, versions[key]))
        # With none on record, that release had no such table, even if this one has.
        used = [edition for edition in editions if edition.table == key]
        return _as_shipped(used) if used else None

    names = [result.table for result in results]
    roll_tables(step.streams.place(stream), names, find, step.dice(stream))


def _by_a_player(step: Recheck) -> bool:
    """A player rolls on the shipped tables, and not on the GM's of the same names."""
    seat = seat_called(step.entries[0].by, step.streams.campaign().state.seats)
    return seat is not None and not seat.sees_everything


def _saved(journal: Journal, version: int) -> RandomTable:
    decoded = _DECODED.setdefault(journal, {})
    if version not in decoded:
        decoded[version] = cast(TableSaved, journal.entries.fact(CAMPAIGN, version)).table
    return decoded[version]


def _as_shipped(used: list[Edition]) -> Source:
    first, today = used[0], shipped.source(used[0].table)
    if today and today.edition == first.hash:
        return today
    rows = tuple(sorted({row for edition in used for row in edition.rows}))
    return Source(with_references(RandomTable(first.table, first.dice, rows)), first.hash)
