"""The user's own tables and monsters."""

from typing import NamedTuple

from tarry.journal.commands.notes import place_of
from tarry.journal.domain.tables import roll_table
from tarry.journal.queries import shelf
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.creatures.creature import Creature
from tarry.rules.creatures.facts import Monsters
from tarry.rules.solo.facts import TableDropped
from tarry.rules.solo.random_table import RandomTable


class SaveTable(NamedTuple):
    table: RandomTable
    replace: bool = False

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().save_table(self.table, replace=self.replace)


class DropTable(NamedTuple):
    name: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().record(TableDropped(shelf.table(work.journal, self.name).name))


class RollTable(NamedTuple):
    name: str
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        table, place = shelf.table(work.journal, self.name), place_of(work, self.encounter)
        roll_table(place, table, work.dice(place.id))


class AddMonsters(NamedTuple):
    creatures: tuple[Creature, ...]

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().record(Monsters(self.creatures))
