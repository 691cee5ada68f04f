"""The things that hold one value at a time: counts, tables, monsters, house rules, cards' names.

Each can be read from a copy, and set again by an ordinary step.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from tarry.journal.domain.entry import Entry
from tarry.journal.queries import library
from tarry.journal.record.concealment import hidden_clocks
from tarry.journal.record.journal import Journal
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.creatures.creature import Creature
from tarry.rules.creatures.facts import Monsters
from tarry.rules.solo.facts import TableDropped, TableSaved, Tracked
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.story.counts import Count, Counts, as_counted, count_of
from tarry.rules.story.facts import CLOCK, DAY, SLOT, TENSION, CardChanged, Counted
from tarry.rules.typed import fold

WHY = "settled in a merge"
Figure: TypeAlias = tuple[int, int | None]  # a count's amount, and a clock's size


class Holdings:
    """What one copy has, each read once."""

    def __init__(self, journal: Journal) -> None:
        self.journal, self.tables = journal, library.TableLibrary(journal)

    @cached_property
    def hidden(self) -> Counts:
        return hidden_clocks(self.journal)

    @cached_property
    def monsters(self) -> dict[str, Creature]:
        return library.bestiary(self.journal).creatures


class CountSetting(NamedTuple):
    kept: Count
    who: str

    @property
    def key(self) -> str:
        return self.kept.key

    def about(self) -> str:
        kind, name = self.kept[:2]
        whose = f"{self.who}'s " if self.who else "the clock " * (kind == CLOCK)
        return f"the {kind}" if kind in (DAY, TENSION) else whose + name + " slots" * (kind == SLOT)

    def read(self, has: Holdings) -> Figure | None:
        count = has.hidden.get(self.key) or has.journal.public_counts().get(self.key)
        return (count.amount, count.size) if count else None

    def is_hidden(self, has: Holdings) -> bool:
        return self.key in has.hidden

    def write(self, work: UnitOfWork, value: Figure | None) -> None:
        amount, size = value or (None, None)
        number = self.kept.character
        who = work.streams.character(number).sheet.name if number else ""
        work.streams.campaign().count(self.kept._replace(size=size), amount, who, WHY)


class TableSetting(NamedTuple):
    name: str

    @property
    def key(self) -> str:
        return f"table:{fold(self.name)}"

    def about(self) -> str:
        return f"the {self.name} table"

    def read(self, has: Holdings) -> RandomTable | None:
        return has.tables.own(self.name)

    def write(self, work: UnitOfWork, value: RandomTable | None) -> None:
        work.streams.campaign().record(TableSaved(value) if value else TableDropped(self.name))


class MonsterSetting(NamedTuple):
    name: str

    @property
    def key(self) -> str:
        return f"monster:{fold(self.name)}"

    def about(self) -> str:
        return f"the monster {self.name}"

    def read(self, has: Holdings) -> Creature | None:
        return has.monsters.get(fold(self.name))

    def write(self, work: UnitOfWork, value: Creature | None) -> None:
        if value:
            work.streams.campaign().record(Monsters((value,), afresh=True))


class HouseSetting(NamedTuple):
    name: str

    @property
    def key(self) -> str:
        return f"house:{self.name}"

    def about(self) -> str:
        return f"the house rule {self.name}"

    def read(self, has: Holdings) -> str:
        return has.journal.streams.campaign().state.house.value(self.name)

    def write(self, work: UnitOfWork, value: str) -> None:
        work.streams.campaign().set_house_rule(self.name, value)


class NameSetting(NamedTuple):
    key: str  # the card's stream
    was: str

    def about(self) -> str:
        return f"the name of {self.was}"

    def read(self, has: Holdings) -> str | None:
        filed = has.journal.views.cards.of(self.key)
        return filed.card.name if filed else None

    def is_hidden(self, has: Holdings) -> bool:
        filed = has.journal.views.cards.of(self.key)
        return bool(filed and filed.hidden)

    def write(self, work: UnitOfWork, value: str | None) -> None:
        card = work.streams.card(self.key)
        if value and card.state.kind:
            card.write(card.state._replace(name=value))


Setting: TypeAlias = CountSetting | TableSetting | MonsterSetting | HouseSetting | NameSetting


def settings_of(entry: Entry) -> Iterator[Setting]:
    """Those that an entry changes."""
    match fact := entry.fact:
        case Counted() | Tracked():
            yield CountSetting(count_of(as_counted(fact)), fact.who)
        case TableSaved():
            yield TableSetting(fact.table.name)
        case TableDropped():
            yield TableSetting(fact.name)
        case Monsters():
            yield from (MonsterSetting(creature.name) for creature in fact.creatures)
        case HouseRuleSet():
            yield HouseSetting(fact.name)
        case CardChanged() if fact.was:
            yield NameSetting(entry.stream, fact.was)


CHANGING = frozenset(
    [Counted, Tracked, TableSaved, TableDropped, Monsters, HouseRuleSet, CardChanged]
)


class Settle(NamedTuple):
    """The step that follows a merge, and gives each setting the value that is to stand."""

    values: list[tuple[Setting, Any]]

    def handle(self, work: UnitOfWork) -> None:
        for setting, value in self.values:
            setting.write(work, value)
