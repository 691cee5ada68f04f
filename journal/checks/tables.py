"""Taking a step of table rolls again."""

from typing import cast

from tarry.journal.checks.redo import Redo
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.domain.tables import roll_table
from tarry.rules.solo.facts import TableResult, TableSaved
from tarry.rules.typed import fold


def roll_again(step: Redo, stream: str) -> None:
    version = step.streams.campaign().state.tables[fold(step.holds(TableResult).table)]
    saved = cast(TableSaved, step.journal.entries.fact(CAMPAIGN, version))
    roll_table(step.streams.place(stream), saved.table, step.dice(stream))
