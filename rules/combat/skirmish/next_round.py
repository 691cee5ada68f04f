"""Every way that one round can end under given orders, with its chance."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod

from tarry.rules.combat.facts import Order
from tarry.rules.combat.fight import evolve_shared
from tarry.rules.combat.fighter import State
from tarry.rules.combat.skirmish.blows import tallied
from tarry.rules.combat.skirmish.chain import hitting_faces, spread_of
from tarry.rules.combat.skirmish.orders import WITHDRAW, attacks
from tarry.rules.combat.skirmish.state import Skirmish, outcome_of
from tarry.rules.combat.skirmish.tables import TURNS, dice_kept, groups, needs
from tarry.rules.creatures.creature import Side

RoundEndings = Iterator[tuple[float, Skirmish]]


def ends_of_round(fight: Skirmish, orders: tuple[Order, ...]) -> RoundEndings:
    """Lazily: there is one for each number of hits on each group, multiplied together."""
    first, *rest = TURNS[fight.terms.house.skirmish_order]
    for chance, between in _exchanged(fight, orders, first):
        for then, after in _exchanged(between, orders, rest[0]) if rest else [(1.0, between)]:
            yield chance * then, _settled(after, orders)


def _exchanged(fight: Skirmish, orders: tuple[Order, ...], sides: tuple[Side, ...]) -> RoundEndings:
    """One who keeps only their best dice, and splits them, is taken to keep as many of each."""
    actors = [f for f in fight.fighters if f.standing and f.side in sides]
    aims = attacks(fight, orders, actors)
    enemies = {side: groups(fight, side.other) for side in sides}
    volleys: dict[tuple[Side, int], Counter[tuple[int, int, int]]] = {}
    for actor in (actor for actor in actors if enemies[actor.side]):
        for rank, dice in Counter(aims.get(actor.name, ())).items():
            faces = hitting_faces(actor.to_hit, needs(enemies[actor.side][rank][0].ac))
            volley = volleys.setdefault((actor.side, rank), Counter())
            volley[dice, dice_kept(fight, dice), faces] += 1
    spreads = []
    for volley in volleys.values():
        least, chances = spread_of(tuple(volley.items()))
        spreads.append(list(enumerate(chances, least)))
    for way in product(*spreads):
        landed, after = dict(zip(volleys, (hits for hits, _ in way), strict=True)), fight
        for fact in tallied(fight, orders, sides, landed):
            after = evolve_shared(after, fact)
        yield prod(chance for _, chance in way), after


def _settled(fight: Skirmish, orders: tuple[Order, ...]) -> Skirmish:
    outcome = outcome_of(fight)
    leaving = {f.name for o in orders if o.kind == WITHDRAW for f in fight.named(o.who)}
    fighters = (
        f._replace(state=State.WITHDRAWN) if f.standing and f.name in leaving else f
        for f in fight.fighters
    )
    fight = fight._replace(fighters=tuple(fighters))
    return fight._replace(outcome=outcome or outcome_of(fight))
