"""What must follow from a cause outside the combat rules."""

from typing import TYPE_CHECKING

from tarry.journal.aggregates import track_key
from tarry.journal.entries import ENCOUNTER, Entry
from tarry.journal.verify.faults import by_hand, require
from tarry.rules.characters.facts import Cause, Created, Rested, SheetChanged
from tarry.rules.characters.rest import rested
from tarry.rules.characters.sheet import Status, changes
from tarry.rules.combat.facts import HouseRuleSet
from tarry.rules.combat.house import read_house_rule
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Answer, TableDropped, TableResult, TableSaved, Tracked
from tarry.rules.solo.oracle import consult
from tarry.rules.typed import fold

if TYPE_CHECKING:
    from tarry.journal.verify.derive import Derivation


def free_roll(step: "Derivation", roll: Roll) -> list[Fact]:
    last = step.entries[-1].fact
    if isinstance(last, Answer):
        return list(consult(last.question, last.odds, step.roller, step.entries[0].revision))
    if isinstance(last, TableResult):
        version = step.examiner.world.tables[fold(last.table)]
        saved = step.examiner.journal.campaign_fact(version)
        if isinstance(saved, TableSaved):
            made, row = saved.table.roll(roll.who, step.roller)
            return [made, TableResult(saved.table.name, row.text)]
    return [roll_expression(roll.expression, roll.who, roll.purpose, step.roller)]


def of_campaign(step: "Derivation", fact: Fact) -> list[Fact]:
    world = step.examiner.world
    if isinstance(fact, HouseRuleSet):
        name, value = read_house_rule(fact.name, fact.value)
        return [HouseRuleSet(name, world.house.value(name), value)]
    if isinstance(fact, Tracked):
        old = world.tracks.get(track_key(fact.name, fact.character))
        return [fact._replace(before=old.amount if old else 0)]
    if isinstance(fact, Rested):
        step.rest = fact
    kinds = Rested | TableSaved | TableDropped | Monsters
    require(isinstance(fact, kinds), "follows from no choice or roll")
    return [fact]


def of_character(step: "Derivation", entry: Entry, number: int) -> list[Fact]:
    fact, life = entry.fact, step.examiner.life(number)
    if isinstance(fact, Created):
        require(not life.sheet and fact.sheet.number == number, "makes a character twice")
        return [fact]
    old = step.sheet(number)
    if isinstance(fact, SheetChanged) and fact.cause is Cause.FIGHT:
        stream = f"{ENCOUNTER}{fact.encounter}"
        require(stream in step.fought, "changes a sheet by a fight that took no step")
        fight = step.examiner.fight(stream, entry.n)
        new = {sheet.number: sheet for sheet in fight.sheets()}[number]
        require(fact.sheet == new, f"gives {new.name} another sheet than the encounter does")
        return [fact._replace(changes=changes(old, new), fighting=not fight.ended)]
    require(life.encounter is None, f"changes {old.name} behind the back of an open fight")
    if step.rest:
        require(old.status != Status.DEAD and old.name in step.rest.names, "is no part of the rest")
        new, roll = rested(old, step.rest.kind, step.rest.days, step.roller)
        require(new != old, "follows from no choice or roll")
        change = SheetChanged(new, Cause.REST, changes(old, new))
        return [roll, change] if roll else [change]
    return [by_hand(old, fact, step.rolls)]
