"""One exchange of blows: roll with the HD that everyone has now, then apply it all together."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from tarry.rules.characters.facts import Damage, Healing
from tarry.rules.combat.facts import Order
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.skirmish.orders import HEAL, SPELL, attacks
from tarry.rules.combat.skirmish.state import Progress, Skirmish
from tarry.rules.combat.skirmish.tables import (
    dice_kept,
    group_name,
    groups,
    hits,
    needs,
    weakest_first,
)
from tarry.rules.combat.system import Ruling
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Ask, Roll


def exchange(ruling: Ruling[Progress], orders: tuple[Order, ...], sides: tuple[Side, ...]) -> None:
    fight = ruling.fight
    actors = [f for f in fight.fighters if f.standing and f.side in sides]
    aims = attacks(fight, orders, actors)
    enemies = {side: groups(fight, side.other) for side in sides}
    landed: defaultdict[tuple[Side, int], int] = defaultdict(int)
    attackers = [actor for actor in actors if actor.name in aims and enemies[actor.side]]
    for _, pool in groupby(attackers, lambda actor: _pool(fight, actor, aims[actor.name])):
        members = list(pool)
        side = members[0].side
        dice = [rank for member in members for rank in aims[member.name]]
        ranks = {rank: dice.count(rank) for rank in set(dice)}
        for rank, roll in _attack(ruling, members, ranks, enemies[side]).items():
            landed[side, rank] += roll.hits or 0
            ruling.record(roll)
    for fact in tallied(fight, orders, sides, landed):
        ruling.record(fact)


def tallied(
    fight: Skirmish,
    orders: tuple[Order, ...],
    sides: tuple[Side, ...],
    landed: Mapping[tuple[Side, int], int],
) -> list[Damage | Healing]:
    """What the spells come to, with the hits that each side landed on each enemy group."""
    tally = _Tally()
    acting = {f.name for f in fight.fighters if f.standing and f.side in sides}
    for kind in (HEAL, SPELL) if orders else ():
        for order in orders:
            if order.kind == kind:
                casters = sum(fighter.name in acting for fighter in fight.named(order.who))
                targets = [fighter for fighter in fight.named(order.target) if fighter.standing]
                (tally.heal if kind == HEAL else tally.hit)(targets, casters * (order.dice or 0))
    for (side, rank), number in landed.items():
        tally.hit(groups(fight, side.other)[rank], number)
    why = f"round {fight.progress.rounds}"
    return [fact for fighter in fight.fighters if (fact := tally.fact(fighter, why))]


def _pool(fight: Skirmish, actor: Fighter, aims: list[int]) -> tuple[object, ...]:
    """Neighbours with the same key roll as one. Dropping dice is done for each alone."""
    alone = not actor.group or dice_kept(fight, len(aims)) < len(aims)
    return (actor.name,) if alone else (actor.group, actor.side, actor.to_hit)


def _attack(
    ruling: Ruling[Progress],
    members: list[Fighter],
    ranks: dict[int, int],
    enemy: list[list[Fighter]],
) -> dict[int, Roll]:
    fight, first = ruling.fight, members[0]
    who = first.group if len(members) > 1 else first.name
    purpose = f"an attack in round {fight.progress.rounds}"
    rolls = {rank: ruling.dice.roll(Ask(who, purpose, ranks[rank], 20)) for rank in sorted(ranks)}
    dice = [(face, rank, at) for rank, roll in rolls.items() for at, face in enumerate(roll.faces)]
    kept = len(dice) if len(members) > 1 else dice_kept(fight, len(dice))
    worst = sorted(dice, key=lambda die: -die[0])[kept:]
    for rank, roll in rolls.items():
        needed = needs(enemy[rank][0].ac)
        dropped = tuple(sorted(at for _, aim, at in worst if aim == rank))
        faces = [face for at, face in enumerate(roll.faces) if at not in dropped]
        rolls[rank] = roll._replace(
            modifier=first.to_hit,
            dropped=dropped,
            target=needed,
            hits=sum(hits(face, first.to_hit, needed) for face in faces),
            against=group_name(fight, enemy[rank]),
        )
    return rolls


class _Tally:
    """Hits and healing, netted before anyone is counted defeated."""

    def __init__(self) -> None:
        self.hits: defaultdict[str, int] = defaultdict(int)
        self.healing: defaultdict[str, int] = defaultdict(int)

    def heal(self, group: list[Fighter], dice: int) -> None:
        for fighter in weakest_first(group):
            lacks = (fighter.max_hd or 0) - (fighter.hd or 0) - self.healing[fighter.name]
            given = dice if len(group) == 1 else max(0, min(dice, lacks))
            self.healing[fighter.name] += given
            dice -= given

    def hit(self, group: list[Fighter], number: int) -> None:
        for fighter in weakest_first(group):
            taken = min(number, self.left(fighter))
            self.hits[fighter.name] += taken
            number -= taken

    def left(self, fighter: Fighter) -> int:
        return (fighter.hd or 0) + self.healing[fighter.name] - self.hits[fighter.name]

    def fact(self, fighter: Fighter, why: str) -> Damage | Healing | None:
        name = fighter.name
        if not self.hits[name] and not self.healing[name]:
            return None
        before, most = fighter.hd or 0, fighter.max_hd or 0
        after = min(most, self.left(fighter))
        if self.hits[name]:
            return Damage(name, self.hits[name], before, after, most, why, "HD", self.healing[name])
        return Healing(name, after - before, before, after, most, why, "HD")
