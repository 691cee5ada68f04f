"""Orders that arrive ahead of the round, one player at a time."""

from contextlib import suppress

from tarry.rules.combat.facts import SENT, STANDING, Order, Ordered
from tarry.rules.combat.skirmish.orders import ATTACK, checked, named_and_standing
from tarry.rules.combat.skirmish.state import ROUND, Skirmish, waiting_for
from tarry.rules.creatures.creature import Side
from tarry.rules.refusal import Refusal


def understood(fight: Skirmish, given: Ordered) -> Ordered:
    """The orders, with whole names.

    An attack with no number keeps none, since the dice may change.
    """
    if fight.ended or waiting_for(fight) != ROUND:
        raise Refusal("not_now", "The fighting is over, so there are no more orders to give.")
    who = named_and_standing(fight, given.who)[0]
    orders = [order._replace(who=who, source="") for order in given.orders]
    if not orders and all(one.who != who for one in fight.progress.ordered or ()):
        raise Refusal("no_change", f"{who} has no orders to drop.")
    named = zip(orders, checked(fight, tuple(orders)), strict=True)
    return given._replace(who=who, orders=tuple(o._replace(target=c.target) for o, c in named))


def filled_in(fight: Skirmish, given: tuple[Order, ...]) -> tuple[Order, ...]:
    """Those given with the round; then those sent for it; then standing ones."""
    if fight.progress.unknown_orders and any(order.source for order in given):
        return checked(fight, given)  # a round from the record, which alone knows them
    orders = checked(fight, tuple(order for order in given if not order.source))
    for ahead in fight.progress.ordered or ():
        sent = tuple(o._replace(source=STANDING if ahead.standing else SENT) for o in ahead.orders)
        actors = _covered(fight, sent)
        # An attack that no longer fits the dice, or its targets, goes at one that is left.
        for attempt in (sent, *((o._replace(dice=None),) for o in sent if o.kind == ATTACK)):
            if actors and not actors & _covered(fight, orders):
                with suppress(Refusal):
                    orders = checked(fight, orders + attempt)
    return orders


def in_hand(fight: Skirmish) -> dict[str, bool]:
    """Who of the party has an order for the next round, and whether it is a standing one."""
    return {
        order.who: order.source == STANDING
        for order in filled_in(fight, ())
        if fight.named(order.who)[0].side is Side.PARTY
    }


def _covered(fight: Skirmish, orders: tuple[Order, ...]) -> set[str]:
    """Nobody, for one who has since been renamed."""
    actors = {order.who for order in orders}
    return {f.name for f in fight.fighters if f.name in actors or f.group in actors}


def without_orders(fight: Skirmish, orders: tuple[Order, ...]) -> tuple[str, ...]:
    """The characters who are standing and have none."""
    covered = _covered(fight, orders)
    return tuple(f.name for f in fight.standing(Side.PARTY) if f.sheet and f.name not in covered)
