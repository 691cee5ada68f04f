"""The user's own tables and monsters."""

from collections.abc import Sequence
from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.domain.tables import roll_tables, save_tables
from tarry.journal.queries.library import TableLibrary
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.creatures.creature import Creature
from tarry.rules.creatures.facts import Monsters
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import TableDropped
from tarry.rules.solo.loops import check_it_ends
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.solo.references import named_outside


class SaveTable(NamedTuple):
    """It gives the tables that its rows name, and that are not there yet."""

    table: RandomTable
    replace: bool = False

    def handle(self, work: UnitOfWork) -> list[str]:
        missing = not_there([self.table], TableLibrary(work.journal))
        work.streams.campaign().save_table(self.table, replace=self.replace)
        return missing


class ImportTables(NamedTuple):
    """Likewise. Tables that are already there, row for row, are passed over."""

    tables: tuple[RandomTable, ...]
    replace: bool = False

    def handle(self, work: UnitOfWork) -> list[str]:
        library = TableLibrary(work.journal)
        new = [table for table in self.tables if library.own(table.name) != table]
        missing = not_there(self.tables, library)
        save_tables(work.streams.campaign(), new, replace=self.replace)
        return missing


def not_there(tables: Sequence[RandomTable], library: TableLibrary) -> list[str]:
    return [name for name in named_outside(tables) if not library.has(name)]


class DropTable(NamedTuple):
    name: str

    def handle(self, work: UnitOfWork) -> None:
        library = TableLibrary(work.journal)
        name = library.meant(self.name).name
        if not library.own(name):
            message = f"The {name} table comes with Tarry, so it cannot be dropped."
            raise Refusal("not_found", message, "A table of your own by that name takes its place.")
        work.streams.campaign().record(TableDropped(name))


class RollTables(NamedTuple):
    words: tuple[str, ...]  # one or more names
    times: int = 1
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        library = TableLibrary(work.journal)
        names = [table.name for table in library.all_meant(self.words)] * self.times
        place = place_of(work, self.encounter)
        check_it_ends(names, library.find)
        roll_tables(place, names, library.find, work.dice(place.id))


class AddMonsters(NamedTuple):
    creatures: tuple[Creature, ...]

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().record(Monsters(self.creatures))
