"""Orders for a round: reading them as typed, checking them, and filling in the rest."""

import re
from collections.abc import Iterable, Iterator

from tarry.rules import limits
from tarry.rules.combat.facts import Order
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.skirmish.state import Skirmish
from tarry.rules.combat.skirmish.tables import attack_dice, groups
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import fold, whole, within
from tarry.rules.wording import brief, counted

ATTACK, SPELL, HEAL, MOVE, WITHDRAW = KINDS = ("attack", "spell", "heal", "move", "withdraw")

_ALL_DICE = limits.HIT_DICE * limits.PARTICIPANTS


def read_orders(fight: Skirmish, typed: Iterable[tuple[str, str]]) -> tuple[Order, ...]:
    known = {fold(name) for f in fight.fighters for name in (f.name, f.group) if name}
    return tuple(
        order
        for kind, text in typed
        for order in (
            [Order(kind, text)] if kind in (MOVE, WITHDRAW) else _read_targets(kind, text, known)
        )
    )


def _read_targets(kind: str, text: str, known: set[str]) -> Iterator[Order]:
    """`Brann=Goblins:2,Ogre:1`. A comma, colon or equals sign may be part of a known name."""
    splits = [(text[: at.start()], text[at.end() :]) for at in re.finditer("=", text)]
    who, targets = next((s for s in splits if fold(s[0]) in known), (splits or [("", "")])[0])
    if not who.strip() or not targets.strip(" ,;"):
        raise Refusal("usage", f'{the_option(kind)} takes WHO=TARGET:N, not "{brief(text)}".')
    parts = re.split("([,;])", targets)
    while parts:
        joined = ["".join(parts[:end]) for end in range(len(parts), 0, -2)]
        named = (one for one in joined if fold(re.sub(r":\s*\d+\s*$", "", one)) in known)
        target = next(named, parts[0])
        parts = parts[len(parts) - 2 * joined.index(target) + 1 :]
        name, colon, dice = target.rpartition(":")
        if not colon or fold(target) in known:
            if target.strip():
                yield Order(kind, who.strip(), target.strip())
        else:
            yield Order(kind, who.strip(), name.strip(), whole(dice, "The dice in an order"))


def named_and_standing(fight: Skirmish, name: str) -> tuple[str, list[Fighter]]:
    """A participant's or a group's proper name, and those of them who are standing."""
    named = fight.named(name)
    proper = named[0].name if len(named) == 1 else named[0].group
    if members := [fighter for fighter in named if fighter.standing]:
        return proper, members
    gone = "have no one standing" if len(named) > 1 else f"is {named[0].state}"
    raise Refusal("illegal", f"{proper} {gone}, and can neither act nor be acted on.")


def checked(fight: Skirmish, given: tuple[Order, ...]) -> tuple[Order, ...]:
    """The orders with proper names, every die counted, and actors in listed order."""
    by_actor: dict[str, list[Order]] = {}
    busy: dict[str, tuple[str, str]] = {}
    for order in given:
        who, actors = named_and_standing(fight, order.who)
        for actor in actors:
            if busy.setdefault(actor.name, (who, order.kind)) != (who, order.kind):
                message = f"{actor.name} has two orders, and can do one thing in a round."
                raise Refusal("illegal", message)
        by_actor.setdefault(who, []).append(_aimed(fight, order._replace(who=who), actors[0]))
    orders: list[Order] = []
    for who, kind in dict.fromkeys(busy[f.name] for f in fight.fighters if f.name in busy):
        orders += _split(fight, who, by_actor[who]) if kind == ATTACK else by_actor[who]
    return tuple(orders)


def _aimed(fight: Skirmish, order: Order, actor: Fighter) -> Order:
    if order.kind not in KINDS:
        raise Refusal("illegal", f'A skirmish has no "{order.kind}" order.')
    if order.kind in (MOVE, WITHDRAW):
        return Order(order.kind, order.who, source=order.source)
    target, members = named_and_standing(fight, order.target)
    if (members[0].side is actor.side) != (order.kind == HEAL):
        whom = "their own side" if order.kind == HEAL else "the other side"
        raise Refusal("illegal", f"{order.who} can aim that only at {whom}, not at {target}.")
    if order.kind == ATTACK and len({member.ac for member in members}) > 1:
        raise Refusal("illegal", f"{target} differ in AC. Name one of them, to mean that AC.")
    if order.kind != ATTACK and order.dice is None:
        hint = f'Add them: {the_option(order.kind)} "{order.who}={target}:1"'
        raise Refusal("illegal", "A spell counts dice, and none are given.", hint)
    if order.dice is not None:
        within(order.dice, "The dice in an order", 1, _ALL_DICE)
    return order._replace(target=target)


def _split(fight: Skirmish, who: str, orders: list[Order]) -> list[Order]:
    """One target with no number takes the dice that are left."""
    have = sum(attack_dice(fight, actor.hd or 0) for actor in named_and_standing(fight, who)[1])
    rest = have - sum(order.dice or 0 for order in orders)
    open_ended = sum(order.dice is None for order in orders)
    if open_ended > 1 or rest < open_ended or (rest and not open_ended):
        example = f'{the_option(ATTACK)} "{who}={orders[0].target}:{have}"'
        raise Refusal(
            "illegal",
            f"{who} must split exactly {counted(have, 'attack die', 'attack dice')}.",
            f"Give each target its number, as in {example}",
        )
    return [order._replace(dice=order.dice or rest) for order in orders]


def attacks(
    fight: Skirmish, orders: tuple[Order, ...], actors: list[Fighter]
) -> dict[str, list[int]]:
    """For each attacker, the enemy group that each of its dice is aimed at, by marching order.

    A group's pooled dice are dealt to its members in turn. If they have lost HD since the orders
    were given, as happens when one side strikes first, the last dice are lost.
    """
    aimed: dict[str, list[int]] = {}
    ordered: dict[str, str] = {}
    for order in orders:
        ordered |= {fighter.name: order.who for fighter in fight.named(order.who)}
        if order.kind == ATTACK:
            target = fight.named(order.target)
            ac = next((f for f in target if f.standing), target[0]).ac
            ranks = [group[0].ac for group in groups(fight, target[0].side)]
            if ac in ranks:
                aimed.setdefault(order.who, []).extend(_each_die(ranks.index(ac), order.dice or 0))
    pools = {who: sorted(ranks) for who, ranks in aimed.items()}
    dealt = {}
    for actor in actors:
        dice = attack_dice(fight, actor.hd or 0)
        if actor.name not in ordered:
            dealt[actor.name] = _each_die(0, dice)
        elif pool := pools.get(ordered[actor.name]):
            dealt[actor.name], pool[:dice] = pool[:dice], []
    return dealt


def _each_die(rank: int, dice: int) -> list[int]:
    """A journal from someone else may hold any number."""
    limits.at_most(dice, _ALL_DICE, "attack dice")
    return [rank] * dice
