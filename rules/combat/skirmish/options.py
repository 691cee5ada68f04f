"""What may be done now in a skirmish."""

from tarry.rules.combat.facts import Move, Order
from tarry.rules.combat.fate import CAPTURED, FATE, FATES, IGNORED, fate_options
from tarry.rules.combat.fight import label
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.skirmish.ahead import filled_in, without_orders
from tarry.rules.combat.skirmish.orders import ATTACK, HEAL, MOVE, SPELL, WITHDRAW
from tarry.rules.combat.skirmish.state import (
    AFTERMATH,
    ROUND,
    Skirmish,
    at_mercy,
    hd_lost,
    left_lying,
    waiting_for,
)
from tarry.rules.combat.skirmish.tables import attack_dice, group_name, groups, needs
from tarry.rules.combat.system import Option, Pick
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import counted, listed


def stage(fight: Skirmish) -> str:
    return {
        ROUND: f"Round {fight.progress.rounds + 1} comes next.",
        AFTERMATH: "The fighting is over, and the wounds are still to be counted.",
        FATE: f"Waiting for a fate: {listed(label(at_mercy(fight), fight.fighters))}.",
    }.get(waiting_for(fight), "The skirmish is over.")


def options(fight: Skirmish) -> list[Option]:
    waiting = "" if fight.ended else waiting_for(fight)
    if waiting == ROUND:
        return [_round(fight)]
    if waiting == FATE:
        return fate_options(at_mercy(fight), FATES, save=True)
    if waiting != AFTERMATH:
        return []
    down = left_lying(fight)
    stakes = [f"{name} loses {lost}d6 hp" for name, lost in hd_lost(fight).items()]
    stakes += [f"{fighter.name} faces death" for fighter in down if fighter.sheet]
    rolls = bool(stakes)
    foes = [fighter for fighter in down if fighter.side is Side.FOES]
    if foes:
        stakes.append("the defeated foes are dead")
    aftermath = Option(
        "next", "Count the cost", Move(AFTERMATH), "; ".join(stakes), rolls=rolls, chooser=None
    )
    return [aftermath, *(fate_options(foes, (CAPTURED, IGNORED), save=True) if foes else [])]


def _round(fight: Skirmish) -> Option:
    stakes = [
        f"{side.hits} {group_name(fight, group)} on {needs(group[0].ac)}+"
        for side in Side
        for group in groups(fight, side.other)[:1]
    ]
    names = {side: tuple(label(fight.standing(side), fight.standing(side))) for side in Side}
    party, foes = names[Side.PARTY], names[Side.FOES]
    picks = (
        Pick(ATTACK, "Aim an attack", party, foes, dice=True),
        Pick(SPELL, "Cast a damaging spell", party, foes, dice=True),
        Pick(HEAL, "Cast a healing spell", party, party, dice=True),
        Pick(ATTACK, "Aim the foes' attack", foes, party, dice=True),
        Pick(MOVE, "Spend the round moving", party + foes),
        Pick(WITHDRAW, "Withdraw", party + foes),
    )
    title = f"Round {fight.progress.rounds + 1}"
    awaited = without_orders(fight, filled_in(fight, ()))
    return Option(
        ROUND, title, Move(ROUND), "; ".join(stakes), rolls=True, picks=picks, awaited=awaited
    )


def orders_for(fight: Skirmish, who: Fighter) -> list[Option]:
    """The orders that one of the party can send ahead, and that need no further detail."""

    def option(order: Order, title: str, stakes: str) -> Option:
        move = Move(ROUND, who.name, orders=(order,))
        return Option(order.kind, f"{who.name}: {title}", move, stakes)

    dice = counted(attack_dice(fight, who.hd or 0), "die", "dice")
    attacks = [
        option(
            Order(ATTACK, who.name, target),
            f"attack {target}",
            f"{dice}, hitting on {needs(group[0].ac) - who.to_hit}+",
        )
        for group in groups(fight, Side.FOES)
        for target in label(group, fight.standing(Side.FOES))
    ]
    return [
        *attacks,
        option(Order(MOVE, who.name), "move", "no attack this round"),
        option(Order(WITHDRAW, who.name), "withdraw", "leave, after this round's attacks"),
    ]
