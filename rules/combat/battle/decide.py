"""Refereeing a battle."""

from tarry.rules.combat.battle.flight import flee, stranded, would_flee
from tarry.rules.combat.battle.options import stage
from tarry.rules.combat.battle.sharing import declared, shares
from tarry.rules.combat.battle.state import (
    DAMAGE,
    FLEE,
    OVER,
    PURSUE,
    ROLL,
    Battle,
    Progress,
    at_mercy,
    can_pursue,
    losers,
    owed,
    victor,
    waiting_for,
)
from tarry.rules.combat.battle.strength import defeated_hd
from tarry.rules.combat.battle.tables import damage_to_victor, victory_margin
from tarry.rules.combat.death import death_save
from tarry.rules.combat.facts import Ended, Move, Order, Outcome, Tie
from tarry.rules.combat.fate import FATE, FATES, IGNORED, KILLED, chosen, decide_fate
from tarry.rules.combat.fighter import State
from tarry.rules.combat.system import Ruling
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Ask, summed
from tarry.rules.refusal import Refusal
from tarry.rules.typed import one_of

Turn = Ruling[Progress]


def decide(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    waiting = waiting_for(fight)
    if move.move == PURSUE and waiting in (FATE, OVER):
        _pursue(ruling, move)
    elif move.move == DAMAGE and waiting == FLEE and not owed(fight) and not move.orders:
        ruling.record(Move(DAMAGE, say=move.say))  # a script need not know that none was due
    elif move.move != waiting or waiting == OVER:
        raise Refusal("not_now", f"That cannot be done now. {stage(fight)}")
    else:
        {ROLL: _battle_roll, DAMAGE: _damage, FLEE: _flight, FATE: _fate}[waiting](ruling, move)


def _battle_roll(ruling: Turn, move: Move) -> None:
    ruling.record(Move(ROLL, say=move.say))
    fight = ruling.fight
    while True:
        totals = []
        for side in Side:
            ask = Ask(side.roller, "the battle", 1, 6)
            roll = summed(ruling.dice, ask, fight.targets.strength(side))
            ruling.record(roll)
            totals.append(roll.total or 0)
        party, foes = totals
        if party != foes:
            return ruling.record(outcome_of(fight, party - foes))
        ruling.record(Tie(party))
        if not ruling.dice.goes_on():
            return None


def outcome_of(fight: Battle, lead: int) -> Outcome:
    winner = Side.PARTY if lead > 0 else Side.FOES
    victory = victory_margin(abs(lead))
    capped = fight.terms.house.rout_cap == "on"
    dice, points = damage_to_victor(victory, defeated_hd(fight, winner.other), capped)
    return Outcome(winner, "", abs(lead), victory.name, dice, points)


def _damage(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    taken = declared(fight, move.orders)
    share = shares(fight, taken)
    orders = tuple(Order("take", name, dice=dice) for name, dice in taken.items())
    ruling.record(Move(DAMAGE, orders=orders, say=move.say))
    for name, amount in share.items():
        if fight.outcome and fight.outcome.damage_dice:
            ruling.wound_by_dice(name, amount, "battle damage")
        else:
            ruling.wound(name, amount, "battle damage")
    for fighter in ruling.fight.side(victor(fight)):
        if fighter.state is State.DOWN and not fighter.fate:
            death_save(ruling, fighter.name)


def _flight(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    fugitives = would_flee(fight)
    if move.names is not None:
        fugitives = chosen(fight, move.names, losers(fight), "cannot flee: only standing losers do")
    stuck = tuple(Order("stranded", fighter.name) for fighter in stranded(fight))
    ruling.record(Move(FLEE, names=tuple(f.name for f in fugitives), orders=stuck, say=move.say))
    flee(ruling, fugitives)


def _fate(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    if one_of(move.choice, FATES, "The fate") != IGNORED and not fight.standing(victor(fight)):
        raise Refusal("illegal", "Every victor fell, so the losers are ignored.")
    decide_fate(ruling, move, at_mercy(fight))


def _pursue(ruling: Turn, move: Move) -> None:
    fight = ruling.fight
    if not can_pursue(fight):
        raise Refusal("illegal", "A pursuit needs someone who escaped, and a victor standing.")
    ruling.record(Move(PURSUE, say=move.say))
    if not fight.ended:
        for fighter in at_mercy(fight):
            death_save(ruling, fighter.name)


def settle(ruling: Turn) -> None:
    if not ruling.fight.outcome and not ruling.fight.standing(Side.PARTY):
        ruling.record(Outcome(Side.FOES, "nobody in the party is standing"))
    if waiting_for(ruling.fight) == OVER:
        ruling.record(Ended())


def wounds_due(fight: Battle) -> Move | None:
    return Move(DAMAGE) if waiting_for(fight) == DAMAGE and victor(fight) is Side.PARTY else None


def default(fight: Battle) -> Move:
    """The usual choice. No default kills a character without a save."""
    waiting = waiting_for(fight)
    if waiting != FATE:
        return Move(waiting)
    foes = tuple(fighter.name for fighter in at_mercy(fight) if fighter.side is Side.FOES)
    if foes and fight.standing(Side.PARTY) and victor(fight) is Side.PARTY:
        return Move(FATE, choice=KILLED, names=foes)
    return Move(FATE, choice=IGNORED)
