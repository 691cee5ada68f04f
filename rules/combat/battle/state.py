"""How far a battle has got."""

from typing import NamedTuple, TypeAlias

from tarry.rules.combat.facts import Move
from tarry.rules.combat.fate import FATE
from tarry.rules.combat.fight import Fight
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.creatures.creature import Side
from tarry.rules.facts import Fact

ROLL, DAMAGE, FLEE, PURSUE, OVER = "roll", "damage", "flee", "pursue", "over"


class Progress(NamedTuple):
    done: frozenset[str] = frozenset()


Battle: TypeAlias = Fight[Progress]


def begin(fighters: tuple[Fighter, ...]) -> Progress:
    return Progress()


def evolve(fight: Battle, fact: Fact) -> Progress:
    return Progress(fight.progress.done | {fact.move}) if isinstance(fact, Move) else fight.progress


def victor(fight: Battle) -> Side:
    return Side(fight.outcome.winner) if fight.outcome else Side.PARTY


def losers(fight: Battle) -> list[Fighter]:
    """Those still standing."""
    return fight.standing(victor(fight).other)


def owed(fight: Battle) -> int:
    """The victor's damage, in dice or in points."""
    return (fight.outcome.damage_dice or fight.outcome.damage_points or 0) if fight.outcome else 0


def at_mercy(fight: Battle) -> list[Fighter]:
    """The losers who wait for a fate, and any victor who was felled by hand."""
    return [
        fighter
        for fighter in fight.fighters
        if not fighter.fate and (fighter.side is not victor(fight) or fighter.state is State.DOWN)
    ]


def escapees(fight: Battle) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if fighter.state is State.ESCAPED]


def waiting_for(fight: Battle) -> str:
    done = fight.progress.done
    if not fight.outcome:
        return ROLL
    if owed(fight) and DAMAGE not in done and fight.standing(victor(fight)):
        return DAMAGE
    if not done & {FLEE, FATE} and losers(fight):
        return FLEE
    return FATE if at_mercy(fight) else OVER


def can_pursue(fight: Battle) -> bool:
    return bool(
        escapees(fight) and fight.standing(victor(fight)) and PURSUE not in fight.progress.done
    )
