"""Refereeing a skirmish."""

from tarry.rules.combat.death import death_save
from tarry.rules.combat.facts import Ended, Fate, Move
from tarry.rules.combat.fate import FATE, IGNORED, KILLED, decide_fate, give_fate
from tarry.rules.combat.fighter import State
from tarry.rules.combat.skirmish.ahead import filled_in, without_orders
from tarry.rules.combat.skirmish.blows import exchange
from tarry.rules.combat.skirmish.options import stage
from tarry.rules.combat.skirmish.orders import WITHDRAW
from tarry.rules.combat.skirmish.state import (
    AFTERMATH,
    OVER,
    ROUND,
    Progress,
    Skirmish,
    at_mercy,
    defeated,
    hd_lost,
    left_lying,
    outcome_of,
    waiting_for,
)
from tarry.rules.combat.skirmish.tables import TURNS
from tarry.rules.combat.system import Ruling
from tarry.rules.creatures.creature import Side
from tarry.rules.refusal import Refusal

Turn = Ruling[Progress]


def decide(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    waiting = waiting_for(fight)
    if move.move == ROUND == waiting:
        _round(ruling, move)
    elif move.move == AFTERMATH == waiting:
        _aftermath(ruling, move)
    elif move.move == FATE and fight.outcome:
        monsters = [fighter for fighter in defeated(fight) if not fighter.sheet]
        foes = [monster for monster in monsters if monster.side is Side.FOES]
        decide_fate(ruling, move, at_mercy(fight) or foes, also=monsters)
    else:
        raise Refusal("not_now", f"That cannot be done now. {stage(fight)}")


def _round(ruling: Turn, move: Move) -> None:
    orders = filled_in(ruling.fight, move.orders)
    ahead = ruling.fight.progress.ordered is not None or ruling.fight.progress.unknown_orders
    silent = without_orders(ruling.fight, orders) if ahead else None
    number = str(ruling.fight.progress.rounds + 1)
    ruling.record(Move(ROUND, choice=number, names=silent, orders=orders, say=move.say))
    for sides in TURNS[ruling.fight.terms.house.skirmish_order]:
        exchange(ruling, orders, sides)
    fight = ruling.fight
    outcome = outcome_of(fight)  # a side that fells its last enemy has won, even as it leaves
    for order in orders:
        for fighter in fight.named(order.who) if order.kind == WITHDRAW else ():
            if fighter.standing:
                ruling.record(Fate(fighter.name, "withdrawn", State.WITHDRAWN))
    if outcome:
        ruling.record(outcome)


def _aftermath(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    ruling.record(Move(AFTERMATH, say=move.say))
    lost, ignored = hd_lost(fight), left_lying(fight)
    for fighter in fight.side(Side.PARTY):
        if fighter.name in lost:
            if not ruling.wound_by_dice(fighter.name, lost[fighter.name], "lost HD").hp:
                death_save(ruling, fighter.name)
        elif fighter.sheet and fighter in ignored:
            death_save(ruling, fighter.name)


def settle(ruling: Turn) -> None:
    if not ruling.fight.outcome and (outcome := outcome_of(ruling.fight)):
        ruling.record(outcome)
    if waiting_for(ruling.fight) == OVER:
        for monster in defeated(ruling.fight):
            give_fate(ruling, monster, KILLED)
        ruling.record(Ended())


def wounds_due(fight: Skirmish) -> Move | None:
    hurt = hd_lost(fight) or any(fighter.sheet for fighter in left_lying(fight))
    return Move(AFTERMATH) if hurt and waiting_for(fight) == AFTERMATH else None


def default(fight: Skirmish) -> Move:
    waiting = waiting_for(fight)
    return Move(FATE, choice=IGNORED) if waiting == FATE else Move(waiting)
