"""Where a skirmish of armies ends up, when there are too many states to solve."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import sqrt
from statistics import NormalDist

from tarry.rules.combat.skirmish.chain import Ends, Ranks, Volley, binomial, capped, spread_of

TRIALS = 1000
_Z = 1.96
_MANY_DICE = 200  # from here a round's hits are close to normally distributed


def estimate(first: Ranks, second: Ranks, simultaneous: bool) -> Ends:
    """Follow many fights along a fixed sequence, so the same fight gives the same estimate."""
    sequence = _sequence()
    volley = cache(Ranks.volley)

    def strike(side: Ranks, taken: int, enemy: Ranks, enemy_taken: int) -> int:
        needed, room = enemy.front(enemy_taken)
        return min(room, _quantile(volley(side, taken, needed), next(sequence)))

    ends: Counter[tuple[int, int]] = Counter()
    rounds = 0
    for _ in range(TRIALS):
        a = b = 0
        while a < first.total and b < second.total:
            after = b + strike(first, a, second, b)
            if (replying := b if simultaneous else after) < second.total:
                a += strike(second, replying, first, a)
            b = after
            rounds += 1
        ends[a, b] += 1
    return Ends({end: times / TRIALS for end, times in ends.items()}, rounds / TRIALS)


def hedged(shares: Sequence[float]) -> list[float]:
    """The shares, as if each end had been seen in one more trial."""
    return [(share * TRIALS + 1) / (TRIALS + len(shares)) for share in shares]


def margin(chance: float) -> float:
    """Half the width of Wilson's 95% interval."""
    spread = chance * (1 - chance) / TRIALS + (_Z / (2 * TRIALS)) ** 2
    return _Z * sqrt(spread) / (1 + _Z**2 / TRIALS)


def _sequence() -> Iterator[float]:
    state = 1
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        yield ((state >> 12) + 0.5) / 2**52


def _quantile(volley: Volley, at: float) -> int:
    if sum(kept * attackers for (_, kept, _), attackers in volley) < _MANY_DICE:
        least, running = _running(volley)
        return least + min(bisect_right(running, at), len(running) - 1)
    mean = sum(_moments(*kind)[0] * attackers for kind, attackers in volley)
    variance = sum(_moments(*kind)[1] * attackers for kind, attackers in volley)
    return max(0, round(mean + NormalDist().inv_cdf(at) * float(max(variance, 0) ** 0.5)))


@lru_cache(maxsize=512)
def _running(volley: Volley) -> tuple[int, list[float]]:
    least, chances = spread_of(volley)
    return least, list(accumulate(chances))


@lru_cache(maxsize=512)
def _moments(dice: int, kept: int, faces: int) -> tuple[float, float]:
    least, chances = capped(binomial(dice, faces / 20), kept)
    mean = sum(hits * chance for hits, chance in enumerate(chances, least))
    return mean, sum((hits - mean) ** 2 * chance for hits, chance in enumerate(chances, least))
