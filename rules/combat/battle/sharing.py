"""Sharing the victor's damage, which comes before rolling it."""

from itertools import cycle, islice

from tarry.rules.characters.classes import Role
from tarry.rules.combat.battle.state import Battle, owed, victor
from tarry.rules.combat.battle.strength import cap, role
from tarry.rules.combat.facts import Order
from tarry.rules.combat.fighter import Fighter
from tarry.rules.refusal import Refusal
from tarry.rules.wording import listed


def combatants(fight: Battle) -> list[Fighter]:
    return [f for f in fight.standing(victor(fight)) if role(fight, f) is not Role.NON_COMBATANT]


def declared(fight: Battle, orders: tuple[Order, ...]) -> dict[str, int]:
    caps = {fighter.name: cap(fight, fighter) for fighter in combatants(fight)}
    taken: dict[str, int] = {}
    for order in orders:
        for fighter in fight.named(order.who):
            name = fighter.name
            if name not in caps:
                message = f"Only the victor's combatants declare damage, and {name} is not one."
                raise Refusal("illegal", message, f"The combatants are {listed(caps)}.")
            if name in taken:
                raise Refusal("illegal", f"{name} declares twice.")
            if not 1 <= (order.dice or 0) <= caps[name]:
                raise Refusal("illegal", f"{name} declares from 1 to {caps[name]}, their HD.")
            taken[name] = order.dice or 0
    return {name: taken[name] for name in caps if name in taken}


def shares(fight: Battle, taken: dict[str, int]) -> dict[str, int]:
    """Everyone's share, in listed order. Those who declared nothing take the default."""
    victors = fight.standing(victor(fight))
    hardiest = sorted(victors, key=lambda fighter: -(fighter.hp or 0))
    front = [f for f in hardiest if role(fight, f) is not Role.NON_COMBATANT]
    rear = [f for f in hardiest if role(fight, f) is Role.NON_COMBATANT]
    silent = [fighter for fighter in front if fighter.name not in taken]
    share = {fighter.name: taken.get(fighter.name, 0) for fighter in victors}
    left = owed(fight) - sum(taken.values())
    if left < 0 or (left < len(silent) and any(dice > 1 for dice in taken.values())):
        message = f"There are {owed(fight)} to share, and each combatant takes one before any two."
        raise Refusal("illegal", message)
    for fighter in silent[:left]:
        share[fighter.name] = 1
        left -= 1
    for fighter in silent:
        more = min(left, cap(fight, fighter) - share[fighter.name])
        share[fighter.name] += more
        left -= more
    short = [f.name for f in front if share[f.name] < cap(fight, f)]
    if left and not rear and short:
        message = f"With no non-combatants to take the rest, {listed(short)} must take more."
        raise Refusal("illegal", message)
    for fighter in islice(cycle(rear or front), left):
        share[fighter.name] += 1
    return {name: dice for name, dice in share.items() if dice}
