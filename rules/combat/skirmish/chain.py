"""Solving a skirmish under default orders, as a Markov chain.

A side's whole state is then the number of hits that it has taken.
"""

from bisect import bisect_right
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import exp, lgamma, log
from typing import NamedTuple, TypeAlias

from tarry.rules.combat.skirmish.state import Skirmish
from tarry.rules.combat.skirmish.tables import (
    attack_dice,
    dice_kept,
    groups,
    hits,
    needs,
    weakest_first,
)
from tarry.rules.creatures.creature import Side

NEGLIGIBLE = 1e-13

# The least number of hits that is not negligible, and the chances from there up.
Spread: TypeAlias = tuple[int, list[float]]
# How many attackers roll (so many dice, of which so many count, hitting on so many faces).
Volley: TypeAlias = tuple[tuple[tuple[int, int, int], int], ...]


class Ranks:
    """One side under default orders, after any number of hits."""

    def __init__(self, fight: Skirmish, side: Side) -> None:
        self.fight = fight
        ranked = [weakest_first(group) for group in groups(fight, side)]
        self.order = [fighter for group in ranked for fighter in group]
        self.falls_at = list(accumulate(fighter.hd or 0 for fighter in self.order))
        self.total = self.falls_at[-1]
        self._ends = list(accumulate(sum(f.hd or 0 for f in group) for group in ranked))
        self._needs = [needs(group[0].ac) for group in ranked]
        self._spreads: dict[tuple[int, int], Spread] = {}

    def front(self, taken: int) -> tuple[int, int]:
        """The number to hit the group in front, and the hits that it can still take."""
        rank = bisect_right(self._ends, taken)
        return self._needs[rank], self._ends[rank] - taken

    def volley(self, taken: int, needed: int) -> Volley:
        attackers: Counter[tuple[int, int, int]] = Counter()
        first = bisect_right(self.falls_at, taken)
        for fighter, falls_at in zip(self.order[first:], self.falls_at[first:], strict=True):
            dice = attack_dice(self.fight, min(fighter.hd or 0, falls_at - taken))
            kept, faces = dice_kept(self.fight, dice), hitting_faces(fighter.to_hit, needed)
            if kept < dice:
                attackers[dice, kept, faces] += 1
            else:
                attackers[1, 1, faces] += dice
        return tuple(attackers.items())

    def strikes(self, taken: int, enemy: "Ranks", enemy_taken: int) -> Spread:
        """The hits that this side lands in a round. Those beyond the group in front are lost."""
        needed, room = enemy.front(enemy_taken)
        if (taken, needed) not in self._spreads:
            self._spreads[taken, needed] = spread_of(self.volley(taken, needed))
        return capped(self._spreads[taken, needed], room)


@lru_cache(maxsize=512)
def hitting_faces(modifier: int, needed: int) -> int:
    return sum(hits(face, modifier, needed) for face in range(1, 21))


def spread_of(volley: Volley) -> Spread:
    total: Spread = (0, [1.0])
    for (dice, kept, faces), attackers in volley:
        if kept == dice:
            total = _added(total, binomial(dice * attackers, faces / 20))
        else:
            for _ in range(attackers):
                total = _added(total, capped(binomial(dice, faces / 20), kept))
    return total


def binomial(dice: int, chance: float) -> Spread:
    hit, miss, ways = log(chance), log(1 - chance), lgamma(dice + 1)
    chances = [
        exp(ways - lgamma(k + 1) - lgamma(dice - k + 1) + k * hit + (dice - k) * miss)
        for k in range(dice + 1)
    ]
    return _trimmed(0, chances)


def capped(spread: Spread, most: int) -> Spread:
    least, chances = spread
    if least + len(chances) <= most + 1:
        return spread
    below = max(0, most - least)
    return min(least, most), [*chances[:below], sum(chances[below:])]


def _added(one: Spread, other: Spread) -> Spread:
    chances = [0.0] * (len(one[1]) + len(other[1]) - 1)
    for start, weight in enumerate(one[1]):
        for at, chance in enumerate(other[1], start):
            chances[at] += weight * chance
    return _trimmed(one[0] + other[0], chances)


def _trimmed(least: int, chances: list[float]) -> Spread:
    kept = [at for at, chance in enumerate(chances) if chance > NEGLIGIBLE]
    return least + kept[0], chances[kept[0] : kept[-1] + 1]


class Ends(NamedTuple):
    chances: dict[tuple[int, int], float]  # by the hits that each side has taken at the end
    rounds: float


def solve(first: Ranks, second: Ranks, simultaneous: bool) -> Ends:
    """Push each state's chance forward. Hits only grow, so one sweep visits each state once."""
    mass = [[0.0] * (second.total + 1) for _ in range(first.total + 1)]
    mass[0][0] = 1.0
    rounds = 0.0
    for a in range(first.total):
        for b in range(second.total):
            if (here := mass[a][b]) < NEGLIGIBLE:
                continue
            least, landed = first.strikes(a, second, b)
            reply = second.strikes(b, first, a)
            if not least and not reply[0]:
                here /= 1 - landed[0] * reply[1][0]  # a round with no hits is fought again
            rounds += here
            if simultaneous:
                start, stop = b + least, b + least + len(landed)
                for hit, chance in enumerate(reply[1], a + reply[0]):
                    if (weight := here * chance) > NEGLIGIBLE:
                        row = mass[hit]
                        row[start:stop] = [
                            old + weight * new
                            for old, new in zip(row[start:stop], landed, strict=True)
                        ]
                continue
            for taken, chance in enumerate(landed, b + least):
                if (weight := here * chance) > NEGLIGIBLE:
                    reply = second.strikes(taken, first, a) if taken < second.total else (0, [1.0])
                    for hit, back in enumerate(reply[1], a + reply[0]):
                        mass[hit][taken] += weight * back
    ends = {(first.total, b): chance for b, chance in enumerate(mass[first.total])}
    ends |= {(a, second.total): row[second.total] for a, row in enumerate(mass)}
    return Ends(ends, rounds)
