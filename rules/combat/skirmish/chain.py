"""Where a skirmish ends up, solved as a Markov chain."""

from typing import NamedTuple

from tarry.rules.combat.skirmish.ranks import NEGLIGIBLE, Ranks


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
