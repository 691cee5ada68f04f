"""How much one guest may ask of the table."""

from collections import deque
from collections.abc import Hashable
from time import monotonic

FORM_BYTES = 1_000_000
UPLOAD_BYTES = 32_000_000
STEPS_A_MINUTE = 120  # for a seat, or for the holder in one game
COPIES_A_MINUTE = 20
STREAMS = 8  # for a seat


class Pace:
    def __init__(self, a_minute: int) -> None:
        self._most = a_minute
        self._lately: dict[Hashable, deque[float]] = {}

    def allows(self, who: Hashable) -> bool:
        times, now = self._lately.setdefault(who, deque(maxlen=self._most)), monotonic()
        if len(times) == self._most and now - times[0] < 60:
            return False
        times.append(now)
        return True
