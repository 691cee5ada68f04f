"""Play outside a fight, and what holds for the whole game."""

from collections.abc import Mapping
from typing import NamedTuple

from tarry.journal.domain.aggregate import Place
from tarry.rules import limits
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.combat.house import House, read_house_rule
from tarry.rules.creatures.facts import Monsters
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import TableDropped, TableSaved, Tracked
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import fold, within

DEATH = "death"


class Track(NamedTuple):
    name: str
    amount: int
    character: int | None = None


class World(NamedTuple):
    """Tables and monsters can be large, so they are kept as the versions of their events."""

    house: House = House()
    tracks: Mapping[str, Track] = {}
    tables: Mapping[str, int] = {}
    monsters: tuple[int, ...] = ()


def _key(name: str, character: int | None) -> str:
    return f"{character or 0}:{fold(name)}"


class Campaign(Place[World]):
    BLANK = World()
    SNAPSHOTS = True

    @staticmethod
    def evolve(state: World, fact: Fact, version: int) -> World:
        match fact:
            case HouseRuleSet():
                return state._replace(house=state.house.changed(fact.name, fact.value))
            case Tracked():
                key, tracks = _key(fact.name, fact.character), dict(state.tracks)
                tracks[key] = Track(fact.name, fact.after or 0, fact.character)
                if fact.after is None:
                    del tracks[key]
                return state._replace(tracks=tracks)
            case TableSaved():
                return state._replace(tables={**state.tables, fold(fact.table.name): version})
            case TableDropped():
                kept = {key: at for key, at in state.tables.items() if key != fold(fact.name)}
                return state._replace(tables=kept)
            case Monsters():
                return state._replace(monsters=(*state.monsters, version))
        return state

    def set_house_rule(self, name: str, value: str) -> None:
        name, value = read_house_rule(name, value)
        self.record(HouseRuleSet(name, self.state.house.value(name), value))

    def track(
        self, name: str, amount: int | None, owner: Sheet | None, why: str, *, relative: bool
    ) -> None:
        """With no amount, stop tracking it."""
        number, who = (owner.number, owner.name) if owner else (None, "")
        old = self.state.tracks.get(_key(name, number))
        before = old.amount if old else 0
        if old is None and (amount is None or (relative and amount < 0)):
            message = f'{who or "The party"} has no "{name}" on track.'
            raise Refusal("not_found", message, command=("track",))
        if amount is not None:
            amount = within(amount + before * relative, name, -limits.NUMBER, limits.NUMBER)
        self.record(Tracked(old.name if old else name, before, amount, number, who, why))

    def save_table(self, table: RandomTable, *, replace: bool) -> None:
        if fold(table.name) in self.state.tables and not replace:
            message = f'There is already a table called "{table.name}".'
            raise Refusal("name_taken", message, "Add --force to replace it.")
        if fold(table.name) == DEATH:
            from tarry.rules.combat.death import read_row

            for row in table.rows:
                read_row(row.text)
        self.record(TableSaved(table))
