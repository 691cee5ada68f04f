"""A gain to a track or to gear that is far out of line, and a day or a tension turned back."""

from collections import deque
from collections.abc import Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.earnings import is_a_reward
from tarry.journal.verification.audit.excuses import EARNED, MENDED, SLIP
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import DAY, GEAR, TENSION, TRACK, Counted
from tarry.rules.typed import fold
from tarry.rules.wording import brief

NEIGHBOURS = 10  # on each side, so that rewards may grow as a campaign does
TIMES = 10  # the upper quartile of those
# The least that is questioned, by how many others there are to compare it with.
LEAST = {TRACK: (2_000, 1_000, 1_000, 200), GEAR: (500, 250, 250, 50)}

_MAY_FALL = {DAY: 0, TENSION: 2}  # at once, with no question
Gains = deque[tuple[Entry, Counted]]


class Windfalls(Finder):
    WATCHES = (Tracked, Counted)

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.gains: dict[str, Gains] = {}  # the newest, by name, whoever's they are

        self.last_set: dict[str, int] = {}  # the step that last changed the day, and the tension

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            if not isinstance(entry.fact, Tracked | Counted):
                continue
            count = as_counted(entry.fact)
            if count.kind in _MAY_FALL:
                yield from self._turned_back(entry, count)
            elif count.kind in LEAST and count.change > 0:
                gains = self.gains.setdefault(fold(count.name), deque(maxlen=2 * NEIGHBOURS + 1))
                gains.append((entry, count))
                if len(gains) > NEIGHBOURS:
                    yield from self._judged(gains, len(gains) - NEIGHBOURS - 1)

    def close(self) -> Iterator[Liberty]:
        for gains in self.gains.values():
            for position in range(max(0, len(gains) - NEIGHBOURS), len(gains)):
                yield from self._judged(gains, position)

    def _turned_back(self, entry: Entry, count: Counted) -> Iterator[Liberty]:
        slip = self.last_set.get(count.kind, 0) >= self.so_far.rolled
        self.last_set[count.kind] = entry.step
        if count.after is not None and -count.change > _MAY_FALL[count.kind]:
            text = f"The {count.kind} was turned back from {count.after - count.change:,} to "
            excuse = SLIP if slip else MENDED if count.why else None
            yield Liberty(entry, count.kind, f"{text}{count.after:,}.", (), None, count.why, excuse)

    def _judged(self, gains: Gains, position: int) -> Iterator[Liberty]:
        entry, count = gains[position]
        for liberty in _out_of_line(gains, position):
            earned = is_a_reward(count) and entry.n not in self.so_far.unearned
            yield liberty._replace(excuse=EARNED if earned else None)


def _out_of_line(gains: Gains, position: int) -> Iterator[Liberty]:
    entry, count = gains[position]
    floors = LEAST[count.kind]
    if count.change < floors[min(len(gains), len(floors)) - 1]:
        return
    others = sorted(other.change for at, (_, other) in enumerate(gains) if at != position)
    usual = others[(len(others) - 1) * 3 // 4] if others else 0
    if count.change > TIMES * usual:
        beside = f"most other gains are {usual:,} or less" if others else "it has no other gain"
        text = f"{count.who or 'The party'} gained {count.change:,} {brief(count.name)}; {beside}."
        yield Liberty(entry, "gain", text, (count.who,) if count.who else (), reason=count.why)
