"""How often chance alone does as well."""

from collections import Counter
from math import erfc, sqrt

UNUSUAL = 0.05
MOST_EXACT_VARIANCE = 100  # beyond it the normal curve is as good, and far quicker
_NEGLIGIBLE = 1e-15


def at_least(wins: int, tries: Counter[float]) -> float:
    """The chance of so many successes or more, from how many tries had each chance."""
    variance = sum(number * chance * (1 - chance) for chance, number in tries.items())
    if variance > MOST_EXACT_VARIANCE:
        mean = sum(number * chance for chance, number in tries.items())
        return erfc((wins - 0.5 - mean) / sqrt(2 * variance)) / 2
    least, spread = 0, [1.0]
    for chance in tries.elements():
        pairs = zip([*spread, 0.0], [0.0, *spread], strict=True)
        spread = [lost * (1 - chance) + won * chance for lost, won in pairs]
        if spread[0] < _NEGLIGIBLE:
            least, spread = least + 1, spread[1:]
        if spread[-1] < _NEGLIGIBLE:
            spread.pop()
    return min(1.0, sum(spread[max(0, wins - least) :], 0.0))


def how_often(chance: float) -> str:
    """Rounded towards the commoner, so that it never claims too much."""
    if chance < 1e-6:
        return "less than once in a million"
    digits = str(int(1 / chance))
    return f"about once in {int(digits[0].ljust(len(digits), '0')):,}"
