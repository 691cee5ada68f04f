"""The user's own tables and monsters."""

from collections.abc import Sequence
from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.commands.surprises import sources
from tarry.journal.domain.tables import roll_tables, save_tables
from tarry.journal.queries.library import TableLibrary
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.creatures.creature import Creature
from tarry.rules.creatures.facts import Monsters
from tarry.rules.refusal import Refusal
from tarry.rules.solo.drawing import Manner, cards_in
from tarry.rules.solo.facts import Shuffled, TableDropped
from tarry.rules.solo.loops import check_it_ends
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.solo.references import named_outside
from tarry.rules.story.surprises import is_own
from tarry.rules.typed import fold


class SaveTable(NamedTuple):
    """Save a table. It gives the tables that its rows name, and that are not there yet."""

    table: RandomTable
    replace: bool = False

    def handle(self, work: UnitOfWork) -> list[str]:
        missing = not_there([self.table], TableLibrary(work.journal))
        work.streams.campaign().save_table(self.table, replace=self.replace)
        return missing


class ImportTables(NamedTuple):
    """Save a file's tables, as `SaveTable` does one.

    Those that are there already are passed over.
    """

    tables: tuple[RandomTable, ...]
    replace: bool = False

    def handle(self, work: UnitOfWork) -> list[str]:
        library = TableLibrary(work.journal)
        new = [table for table in self.tables if library.own(table.name) != table]
        missing = not_there(self.tables, library)
        save_tables(work.streams.campaign(), new, replace=self.replace)
        return missing


def not_there(tables: Sequence[RandomTable], library: TableLibrary) -> list[str]:
    return [name for name in named_outside(tables) if not (library.has(name) or is_own(name))]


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
    shift: int = 0
    unique: bool = False
    as_decks: bool = False

    def handle(self, work: UnitOfWork) -> dict[str, int]:
        """Roll, and give how many rows are left in each deck that was drawn from."""
        tables = list((library := TableLibrary(work.journal)).all_meant(self.words))
        names, (find, _) = [table.name for table in tables] * self.times, sources(work, library)
        check_it_ends(names, find)
        # A hidden step changes nothing that is public, so a hidden roll on a deck is only a roll.
        draws = not (work.concealment.asked or self.shift)
        decks = [table for table in tables if self.as_decks or (table.deck and draws)]
        campaign = work.streams.campaign()
        drawn = {fold(t.name): campaign.state.decks.get(fold(t.name), ()) for t in decks}
        place = campaign if decks else place_of(work, self.encounter)
        roll_tables(place, names, find, work.dice(place.id), Manner(self.shift, self.unique, drawn))
        return {t.name: len(cards_in(t)) - len(campaign.state.decks[fold(t.name)]) for t in decks}


class Shuffle(NamedTuple):
    name: str

    def handle(self, work: UnitOfWork) -> int:
        table, campaign = TableLibrary(work.journal).meant(self.name), work.streams.campaign()
        if fold(table.name) not in campaign.state.decks:
            raise Refusal("no_change", f"Nothing has been drawn from the {table.name} table.")
        campaign.record(Shuffled(table.name))
        return len(cards_in(table))


class AddMonsters(NamedTuple):
    creatures: tuple[Creature, ...]

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().record(Monsters(self.creatures))
