"""Whether a die's faces look fair, told in plain words.

Two tests share the false-alarm rate: chi-squared, for a die that is generally off, and an exact
binomial test of the commonest face, which is far quicker to notice one favoured face.
"""

from collections.abc import Iterable
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

from tarry.journal.verification.audit.chance import how_often
from tarry.rules.wording import counted

FALSE_ALARMS = 0.001
LEAST_EXPECTED = 5  # of each face, before a die is called fair
MOST_BARS = 20


class Histogram(NamedTuple):
    """How often each face of a die came up. Its fields are the JSON."""

    die: str
    source: str
    rolls: int
    counts: dict[str, int]  # by face, or by range of faces for a large die
    verdict: str  # fair, suspect or too_few
    text: str


class Tally:
    def __init__(self, die: str, source: str, sides: int, lowest: int) -> None:
        self.die, self.source, self.sides, self.lowest = die, source, sides, lowest
        self.width = max(1, -(-sides // MOST_BARS))
        self.counts = [0] * -(-sides // self.width)

    def add(self, faces: Iterable[int]) -> None:
        for face in faces:
            if 0 <= face - self.lowest < self.sides:
                self.counts[(face - self.lowest) // self.width] += 1

    def histogram(self) -> Histogram:
        end = self.lowest + self.sides
        bars = [
            range(low, min(low + self.width, end)) for low in range(self.lowest, end, self.width)
        ]
        labels = [f"{bar[0]}-{bar[-1]}" if len(bar) > 1 else str(bar[0]) for bar in bars]
        verdict, text = judge(self.counts, [len(bar) / self.sides for bar in bars], labels)
        counts = dict(zip(labels, self.counts, strict=True))
        return Histogram(self.die, self.source, sum(self.counts), counts, verdict, text)


def judge(counts: list[int], shares: list[float], labels: list[str]) -> tuple[str, str]:
    rolls, enough = sum(counts), LEAST_EXPECTED * len(counts)
    if len(counts) < 2:
        return "too_few", "A die with one face cannot be unfair."
    tails = [_at_least(count, rolls, share) for count, share in zip(counts, shares, strict=True)]
    top = tails.index(min(tails))
    favoured = tails[top] * len(counts)
    spread = 1.0
    if rolls >= enough:
        misses = sum(
            (c - rolls * s) ** 2 / (rolls * s) for c, s in zip(counts, shares, strict=True)
        )
        spread = _chi_squared_tail(misses, len(counts) - 1)
    if (chance := 2 * min(favoured, spread)) < FALSE_ALARMS:
        return "suspect", (
            f"Suspect: {labels[top]} came up {counted(counts[top], 'time')} in {rolls:,}, where "
            f"about {rolls * shares[top]:,.0f} would be usual. A fair die is this uneven "
            f"{how_often(chance)} audits."
        )
    if rolls < enough:
        return "too_few", f"Too few rolls to judge: {rolls:,}, and it takes {enough:,}."
    return "fair", f"Looks fair: {rolls:,} rolls are as even as chance allows."


def _at_least(count: int, rolls: int, share: float) -> float:
    if count <= rolls * share:
        return 1.0
    total = 0.0
    for hits in range(count, rolls + 1):
        ways = lgamma(rolls + 1) - lgamma(hits + 1) - lgamma(rolls - hits + 1)
        term = exp(ways + hits * log(share) + (rolls - hits) * log(1 - share))
        total += term
        if term <= total * 1e-9:
            break
    return total


def _chi_squared_tail(value: float, freedom: int) -> float:
    half = value / 2
    if not half:
        return 1.0
    odd = freedom % 2
    powers = (k + odd / 2 for k in range(freedom // 2))
    return odd * erfc(sqrt(half)) + sum(exp(p * log(half) - half - lgamma(p + 1)) for p in powers)
