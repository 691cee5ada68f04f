"""Play outside a fight, and what holds for the whole game."""

from collections.abc import Mapping
from typing import NamedTuple

from tarry.journal.domain.aggregate import Place, SealedRolls
from tarry.rules import limits
from tarry.rules.characters.checks import roll_check
from tarry.rules.characters.facts import Rested, SpellCast
from tarry.rules.characters.sheet import Rest, Sheet, Slots, require_alive
from tarry.rules.characters.spells import slot_for, spent_count
from tarry.rules.combat.death import read_row
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.combat.house import House, read_house_rule
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import Dice, Roll
from tarry.rules.facts import Fact, often_changed
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.seats import MOST_SEATS, Seat, Seated, require_sound, seats_after
from tarry.rules.solo.facts import (
    Answer,
    Note,
    Shuffled,
    TableDropped,
    TableResult,
    TableSaved,
    Tracked,
)
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.story.counts import THE_TENSION, Count, as_counted, counts_after, recount
from tarry.rules.story.facts import DAY, SLOT, Check, CheckCancelled, Counted
from tarry.rules.typed import fold

DEATH = "death"


THE_DAY = Count(DAY, "Day")


@often_changed
class World(NamedTuple):
    """Tables and monsters can be large, so they are kept as the versions of their events."""

    house: House = House()
    counts: Mapping[str, Count] = {}
    tables: Mapping[str, int] = {}
    monsters: tuple[int, ...] = ()
    checks: tuple[Check, ...] = ()  # that wait for their players
    seats: tuple[Seat, ...] = ()
    decks: Mapping[str, tuple[int, ...]] = {}  # the rows that have been drawn from each table

    @property
    def tension(self) -> int | None:
        return self.counts[THE_TENSION.key].amount if THE_TENSION.key in self.counts else None

    def shuffled(self, table: str) -> "World":
        return self._replace(
            decks={key: out for key, out in self.decks.items() if key != fold(table)}
        )


class Campaign(Place[World]):
    BLANK = World()
    SNAPSHOTS = True

    @staticmethod
    def evolve(state: World, fact: Fact, version: int) -> World:
        if type(fact) in (Note, Answer, Rested) or (type(fact) is Roll and not fact.check):
            return state  # as most events do
        match fact:
            case HouseRuleSet():
                return state._replace(house=state.house.changed(fact.name, fact.value))
            case Tracked() | Counted():
                return state._replace(counts=counts_after(state.counts, fact))
            case TableResult() if fact.cards:
                out = {*state.decks.get(fold(fact.table), ()), *fact.cards}
                return state._replace(decks={**state.decks, fold(fact.table): tuple(sorted(out))})
            case Shuffled():
                return state.shuffled(fact.table)
            case Check() if fact.waits:
                return state._replace(checks=(*state.checks, fact))
            case Roll() if fact.check and state.checks:
                waiting = (c for c in state.checks if (c.who, c.what) != (fact.who, fact.purpose))
                return state._replace(checks=tuple(waiting))
            case CheckCancelled():
                return state._replace(checks=tuple(c for c in state.checks if c.who != fact.who))
            case TableSaved():
                saved = {**state.tables, fold(fact.table.name): version}
                return state.shuffled(fact.table.name)._replace(tables=saved)
            case TableDropped():
                kept = {key: at for key, at in state.tables.items() if key != fold(fact.name)}
                return state.shuffled(fact.name)._replace(tables=kept)
            case Monsters():
                return state._replace(monsters=(*state.monsters, version))
            case Seated():
                return state._replace(seats=seats_after(state.seats, fact))
        return state

    def set_house_rule(self, name: str, value: str) -> None:
        name, value = read_house_rule(name, value)
        self.record(HouseRuleSet(name, self.state.house.value(name), value))

    def seat(self, change: Seated) -> None:
        require_sound(change.seat)
        seats = seats_after(self.state.seats, change)
        limits.at_most(len(seats), MOST_SEATS, "seats")
        if seats == self.state.seats:
            raise Refusal("no_change", f"That changes nothing about {change.seat.name}'s seat.")
        self.record(change)

    def count(
        self,
        count: Count,
        amount: int | None,
        who: str = "",
        why: str = "",
        *,
        relative: bool = False,
    ) -> Counted:
        change = recount(self.state.counts, count, amount, who, why, relative=relative)
        self.record(change)
        return as_counted(change)

    def check(self, check: Check, dice: Dice) -> None:
        """One that waits is only declared."""
        self.require_no_check(check.who, "" if check.waits else check.what)
        if check.waits:
            self.record(check)
        else:
            super().check(check, dice)

    def require_no_check(self, who: str, what: str = "") -> None:
        for waiting in self.state.checks:
            if waiting.who == who and what in ("", waiting.what):
                message = f'{who} has a check to roll first: "{waiting.what}".'
                action = request("check", pc=who, word="WORD" if waiting.seal else None)
                raise Refusal("not_now", message, action=action)

    def cancel_check(self, who: str) -> None:
        (waiting,) = (check for check in self.state.checks if check.who == who)
        self.record(CheckCancelled(who, waiting.what))

    def roll_waiting(self, check: Check, dice: SealedRolls) -> None:
        def secret() -> str | None:
            if (found := dice.secret_of(check.seal, None)) is None:
                self.record(SealLost(check.seal))
            return found

        self.record(roll_check(check, dice.dice(self.id, secret if check.seal else None)))

    def cast(self, sheet: Sheet, spell: str, level: int | None) -> None:
        require_alive(sheet)
        slots = None if level == 0 else slot_for(sheet, level, self.state.counts)
        self.record(SpellCast(sheet.name, spell, slots.level if slots else 0, sheet.number))
        if slots:
            self.spend(sheet, slots)

    def spend(self, sheet: Sheet, slots: Slots, number: int = 1) -> None:
        self.count(spent_count(sheet, slots), number, sheet.name, relative=True)

    def restore_slots(self, sheet: Sheet, kind: Rest) -> None:
        spent = [
            c for c in self.state.counts.values() if (c.kind, c.character) == (SLOT, sheet.number)
        ]
        for count in spent:
            if kind is not Rest.SHORT or count.name == "pact":
                self.count(count, None, sheet.name)

    def rest(self, kind: Rest, days: int, names: tuple[str, ...]) -> None:
        """Record a rest. Once the day is set, a rest moves it on."""
        self.record(Rested(kind, names, days))
        if THE_DAY.key in self.state.counts and kind is not Rest.SHORT:
            self.count(THE_DAY, days or 1, relative=True)

    def save_table(self, table: RandomTable, *, replace: bool) -> None:
        if fold(table.name) in self.state.tables and not replace:
            message = f'There is already a table called "{table.name}".'
            raise Refusal("name_taken", message, f"Add {the_option('force')} to replace it.")
        if fold(table.name) == DEATH:
            for row in table.rows:
                read_row(row.text)
        self.record(TableSaved(table))
