"""One way in to all the systems: decide, which may refuse, and evolve, which never does."""

from functools import cache
from importlib import import_module
from typing import Any, TypeAlias, cast

from tarry.rules.characters.facts import Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Ended, Move, Started, Terms
from tarry.rules.combat.fight import Fight, evolve_shared
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.system import ProgressRules, Ruling, System
from tarry.rules.dice.rolls import Dice
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.request import request

AnyFight: TypeAlias = Fight[Any]

# A journal names a system, and only this table turns the name into code.
SYSTEMS = {
    "moves": "tarry.rules.combat.moves",
    "battle": "tarry.rules.combat.battle",
    "skirmish": "tarry.rules.combat.skirmish",
}


@cache
def system_named(name: str) -> System[Any]:
    return cast(System[Any], import_module(f"{SYSTEMS[name]}.system"))


@cache
def _progress_rules(name: str) -> ProgressRules[Any]:
    return cast(ProgressRules[Any], import_module(f"{SYSTEMS[name]}.state"))


def system(fight: AnyFight) -> System[Any]:
    return system_named(fight.terms.system)


def begin(started: Started) -> AnyFight:
    progress = _progress_rules(started.terms.system).begin(started.fighters)
    return Fight(started.terms, started.fighters, progress)


def evolve(fight: AnyFight, fact: Fact) -> AnyFight:
    progress = _progress_rules(fight.terms.system).evolve(fight, fact)
    fight = evolve_shared(fight, fact)
    return fight if progress is fight.progress else fight._replace(progress=progress)


def start(terms: Terms, sheets: list[Sheet], dice: Dice) -> list[Fact]:
    from tarry.rules.combat.muster import muster  # over 1 ms, which most commands are spared

    fighters, rolls = muster(system_named(terms.system), sheets, terms.troops, dice)
    started, targets = start_with(terms, fighters)
    return [started, *rolls, targets]


def start_with(terms: Terms, fighters: tuple[Fighter, ...]) -> list[Fact]:
    started = Started(terms, fighters)
    return [started, system_named(terms.system).targets(begin(started))]


def decide(fight: AnyFight, move: Move, dice: Dice) -> list[Fact]:
    rules = system(fight)
    if fight.ended and move.move not in [option.move.move for option in rules.options(fight)]:
        raise over(fight)
    ruling = Ruling(fight, dice, evolve)
    rules.decide(ruling, move)
    if not ruling.fight.ended:
        rules.settle(ruling)
    return ruling.facts


def default(fight: AnyFight) -> Move:
    if fight.ended:
        raise over(fight)
    return system(fight).default(fight)


def by_hand(fight: AnyFight, change: Damage | Healing | SheetChanged, dice: Dice) -> list[Fact]:
    """A change to a character in mid-fight, and whatever the rules make of it."""
    rules = system(fight)
    ruling = Ruling(fight, dice, evolve)
    ruling.record(change)
    if not ruling.fight.outcome and (targets := rules.targets(ruling.fight)) != fight.targets:
        ruling.record(targets)
    rules.settle(ruling)
    return ruling.facts


def abandon(fight: AnyFight, words: str, dice: Dice) -> list[Fact]:
    if fight.ended:
        raise over(fight)
    rules = system(fight)
    ruling = Ruling(fight, dice, evolve)
    if fight.revision > 1 and (move := rules.wounds_due(fight)):
        rules.decide(ruling, move)
    return [*ruling.facts, Ended(abandoned=True, words=words)]


def kind_of(system: str, peaceful: bool) -> str:
    """What to call an encounter."""
    return "two-move challenge" if peaceful else system_named(system).NAME


def over(fight: AnyFight) -> Refusal:
    return Refusal("ended", f'"{fight.terms.title}" is over.', action=request("resume"))
