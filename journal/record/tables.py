"""The tables that a journal has saved, which its state knows only by their events."""

from tarry.journal.domain.campaign import DEATH, World
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.record.journal import Journal
from tarry.rules.combat.death import DEATH_TABLE
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import TableSaved
from tarry.rules.solo.random_table import RandomTable


def saved_table(journal: Journal, version: int) -> RandomTable:
    if not isinstance(saved := journal.entries.fact(CAMPAIGN, version), TableSaved):
        raise Refusal("not_here", "This copy of the journal lacks that table.")
    return saved.table


def any_death_table(journal: Journal, world: World) -> RandomTable:
    """The journal's own, or else the post's."""
    return saved_table(journal, world.tables[DEATH]) if DEATH in world.tables else DEATH_TABLE


def death_table_in_force(journal: Journal, world: World) -> RandomTable | None:
    """The death table, if the house rule asks for one."""
    return any_death_table(journal, world) if world.house.death == "table" else None
