"""How far a skirmish has got."""

from typing import NamedTuple, TypeAlias

from tarry.rules.combat.facts import DRAW, Move, Ordered, Outcome
from tarry.rules.combat.fate import FATE
from tarry.rules.combat.fight import Fight
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.creatures.creature import Side
from tarry.rules.facts import Fact, Withheld

ROUND, AFTERMATH, OVER = "round", "aftermath", "over"


class Progress(NamedTuple):
    opening_hd: tuple[int, ...]  # in listed order
    rounds: int = 0
    counted: bool = False  # whether the aftermath is done
    ordered: tuple[Ordered, ...] | None = None  # None until orders are taken ahead
    unknown_orders: bool = False  # the foes have had some that this copy of the journal lacks


Skirmish: TypeAlias = Fight[Progress]


def begin(fighters: tuple[Fighter, ...]) -> Progress:
    return Progress(tuple(fighter.hd or 0 for fighter in fighters))


def evolve(fight: Skirmish, fact: Fact) -> Progress:
    progress = fight.progress
    if isinstance(fact, Move) and fact.move == ROUND:
        kept = progress.ordered and tuple(one for one in progress.ordered if one.standing)
        return progress._replace(rounds=progress.rounds + 1, ordered=kept)
    if isinstance(fact, Ordered):
        kept = tuple(one for one in progress.ordered or () if not replaces(fact, one))
        return progress._replace(ordered=(fact, *kept) if fact.orders else kept)
    if isinstance(fact, Move) and fact.move == AFTERMATH:
        return progress._replace(counted=True)
    if isinstance(fact, Withheld):
        return progress._replace(unknown_orders=True)
    return progress


def replaces(new: Ordered, old: Ordered) -> bool:
    """A standing order outlasts an order for one round."""
    return new.who == old.who and not (new.orders and old.standing and not new.standing)


def outcome_of(fight: Skirmish) -> Outcome | None:
    left = [side for side in Side if fight.standing(side)]
    return None if len(left) == 2 else Outcome(left[0] if left else DRAW)


def defeated(fight: Skirmish) -> list[Fighter]:
    """Those who have no fate yet."""
    return [f for f in fight.fighters if f.state is State.DOWN and not f.fate]


def at_mercy(fight: Skirmish) -> list[Fighter]:
    """The defeated characters whose fate the enemy picks."""
    lost = fight.outcome and fight.outcome.winner == Side.FOES
    return [fighter for fighter in defeated(fight) if fighter.sheet and lost]


def left_lying(fight: Skirmish) -> list[Fighter]:
    """The defeated whom the aftermath settles, as no enemy picks their fate."""
    return [] if at_mercy(fight) else defeated(fight)


def hd_lost(fight: Skirmish) -> dict[str, int]:
    """The HD lost by each undefeated character who lost any in this fight, net of healing."""
    return {
        fighter.name: opening - (fighter.hd or 0)
        for fighter, opening in zip(fight.fighters, fight.progress.opening_hd, strict=True)
        if fighter.sheet
        and fighter.state in (State.STANDING, State.WITHDRAWN)
        and opening > (fighter.hd or 0)
    }


def waiting_for(fight: Skirmish) -> str:
    if not fight.outcome:
        return ROUND
    if not fight.progress.counted and (hd_lost(fight) or fight.outcome.winner != Side.FOES):
        return AFTERMATH
    return FATE if at_mercy(fight) else OVER
