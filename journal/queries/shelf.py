"""The tables and monsters that a journal has been given."""

from collections.abc import Iterable

from tarry.journal.domain.campaign import DEATH, World
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.record import Journal
from tarry.rules.creatures.creature import Creature
from tarry.rules.creatures.facts import Monsters
from tarry.rules.names import pick
from tarry.rules.solo.facts import TableSaved
from tarry.rules.solo.random_table import RandomTable


def _saved(journal: Journal, versions: Iterable[int]) -> list[RandomTable]:
    found = (journal.entries.fact(CAMPAIGN, version) for version in versions)
    return [one.table for one in found if isinstance(one, TableSaved)]


def tables(journal: Journal) -> list[RandomTable]:
    return _saved(journal, journal.streams.campaign().state.tables.values())


def table(journal: Journal, name: str) -> RandomTable:
    known = {found.name: found for found in tables(journal)}
    return known[pick(name, known, "table", ("table", "list"))]


def death_table(journal: Journal, world: World | None = None) -> RandomTable:
    from tarry.rules.combat.death import DEATH_TABLE

    version = (world or journal.streams.campaign().state).tables.get(DEATH)
    return _saved(journal, [version])[0] if version else DEATH_TABLE


def monsters(journal: Journal) -> list[Creature]:
    added = (journal.entries.fact(CAMPAIGN, at) for at in journal.streams.campaign().state.monsters)
    return [creature for one in added if isinstance(one, Monsters) for creature in one.creatures]
