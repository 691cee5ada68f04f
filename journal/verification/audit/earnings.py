"""What may fairly be gained for what was overcome. Every figure here is generous."""

from collections import deque

from tarry.rules.characters.levels import XP, XP_FOR_LEVEL
from tarry.rules.story.facts import GEAR, TRACK, Counted
from tarry.rules.typed import fold

TIMES = 3  # the foes' experience: in experience, and again in gold pieces
RECENT = 12  # deeds whose worth can be saved up for one hoard
# Each as a share of a level.
A_FIGHT, A_THREAD, A_CHECK, A_SCENE = 1 / 3, 1 / 2, 1 / 10, 1 / 20
_COINS = {
    **dict.fromkeys(("gold", "gp", "coin", "coins", "money", "treasure", "loot", "wealth"), 1.0),
    **dict.fromkeys(("crowns", "ducats", "purse", "cash"), 1.0),
    "platinum": 10.0,
    "pp": 10.0,
    "electrum": 0.5,
    "ep": 0.5,
    "silver": 0.1,
    "sp": 0.1,
    "copper": 0.01,
    "cp": 0.01,
}


def in_gold(count: Counted) -> float:
    """What a change is worth, if it is to money."""
    first, _, rest = fold(count.name).partition(" ")
    money = count.kind in (TRACK, GEAR) and rest in ("", "pieces", "piece", "coins", "coin")
    return count.change * _COINS.get(first, 0) * money


def is_experience(count: Counted) -> bool:
    return count.kind == TRACK and fold(count.name) in (XP, "exp", "experience")


def is_a_reward(count: Counted) -> bool:
    return bool(in_gold(count)) or is_experience(count)


def a_level(level: int) -> int:
    """The experience from it to the next."""
    level = max(1, min(level, len(XP_FOR_LEVEL) - 1))
    return XP_FOR_LEVEL[level] - XP_FOR_LEVEL[level - 1]


def a_purse(level: int) -> int:
    """The gold that may be found with nothing overcome."""
    return 500 + 50 * level**2


class Credit:
    """What has been earned and not yet taken. Only recent deeds count, so it cannot be hoarded."""

    def __init__(self, grace: float) -> None:
        self.left = grace
        self._recent: deque[float] = deque(maxlen=RECENT)

    def earn(self, worth: float, grace: float) -> None:
        self._recent.append(worth)
        if self.left < (most := grace + sum(self._recent)):
            self.left = min(self.left + worth, most)

    def covers(self, gain: float) -> bool:
        covered, self.left = gain <= self.left + 1e-9, max(0, self.left - gain)
        return covered
