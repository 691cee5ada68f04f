"""The tables and monsters that a journal has been given."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.record.journal import Journal
from tarry.journal.record.tables import any_death_table, saved_table
from tarry.rules.creatures.creature import Creature
from tarry.rules.creatures.facts import Monsters
from tarry.rules.names import listed_briefly, unknown
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import fold

if TYPE_CHECKING:
    from tarry.journal.content.bestiary import Bestiary
    from tarry.rules.solo.drawing import FoundTable


def tables(journal: Journal) -> list[RandomTable]:
    return [saved_table(journal, version) for version in journal.world.tables.values()]


class TableLibrary:
    """The user's tables, then the shipped ones. Each is decoded only when it is asked for."""

    def __init__(self, journal: Journal) -> None:
        from tarry.journal.content import shipped

        self._journal, self._shipped = journal, shipped
        self._versions = journal.world.tables
        self._decoded: dict[str, RandomTable] = {}

    def has(self, name: str) -> bool:
        return fold(name) in self._versions or fold(name) in self._shipped.names()

    def own(self, name: str) -> RandomTable | None:
        key = fold(name)
        if key in self._versions and key not in self._decoded:
            self._decoded[key] = saved_table(self._journal, self._versions[key])
        return self._decoded.get(key)

    def find(self, name: str) -> "FoundTable | None":
        """A table, by its whole name, as a row gives it."""
        from tarry.rules.solo.drawing import FoundTable

        return FoundTable(own) if (own := self.own(name)) else self._shipped.source(fold(name))

    def shipped(self) -> list[RandomTable]:
        """Those that no table of the user's stands in for."""
        names = (name for name in self._shipped.names() if name not in self._versions)
        return [found.table for name in names if (found := self.find(name))]

    def meant(self, query: str) -> RandomTable:
        """The table that someone means, by its name, or the start of any word of it."""
        keys = self._fitting(query)
        if len(keys) == 1 and (found := self.find(keys[0])):
            return found.table
        names = self.names(keys)
        if keys:
            raise Refusal(
                "ambiguous", f'"{query}" could be {listed_briefly(names)}.', "Type more of it."
            )
        raise unknown(query, names, "table", request("table list"))

    def names(self, keys: Sequence[str] = ()) -> list[str]:
        return [found.table.name for key in keys or self._keys() if (found := self.find(key))]

    def all_meant(self, words: Sequence[str]) -> Iterator[RandomTable]:
        """The longest run of words that fits a name is one table."""
        start = 0
        while start < len(words):
            end = start + 1
            while end < len(words) and self._fitting(" ".join(words[start : end + 1])):
                end += 1
            run = words[start:end]
            if len(self._fitting(" ".join(run))) > 1 and all(map(self.has, run)):
                run = run[:1]
            yield self.meant(" ".join(run))
            start += len(run)

    def _keys(self) -> list[str]:
        return list(dict.fromkeys([*self._versions, *self._shipped.names()]))

    def _fitting(self, query: str) -> list[str]:
        """The user's come first, so that no shipped table takes a short name from one of them."""
        own, shipped = _fitting(query, self._versions), _fitting(query, self._shipped.names())
        return shipped if not own or (len(own) > 1 and shipped == [fold(query)]) else own


def _fitting(query: str, keys: Collection[str]) -> list[str]:
    if not (key := fold(query)):
        return []
    if key in keys:
        return [key]
    return [one for one in keys if one.startswith(key)] or [one for one in keys if f" {key}" in one]


def death_table(journal: Journal) -> RandomTable:
    """The one that the house rule would use."""
    return any_death_table(journal, journal.world)


def bestiary(journal: Journal) -> "Bestiary":
    """The bundled monsters and the journal's own."""
    from tarry.journal.content.bestiary import Bestiary

    return Bestiary(monsters(journal))


def monsters(journal: Journal) -> list[Creature]:
    """Every addition that counts, oldest first."""
    creatures: list[Creature] = []
    for version in journal.world.monsters:
        if isinstance(added := journal.entries.fact(CAMPAIGN, version), Monsters):
            if added.afresh:
                replaced = {fold(creature.name) for creature in added.creatures}
                creatures = [one for one in creatures if fold(one.name) not in replaced]
            creatures += added.creatures
    return creatures
