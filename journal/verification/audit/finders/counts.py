"""A gain to a track or to gear that is far out of line with its others, and a day turned back."""

from collections import deque
from collections.abc import Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.weighing import WinChances
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import DAY, GEAR, TRACK, Counted
from tarry.rules.typed import brief, fold

NEIGHBOURS = 10  # on each side, so that rewards may grow as a campaign does
TIMES = 10  # the upper quartile of those
# The least that is questioned, by how many others there are to compare it with.
LEAST = {TRACK: (2_000, 1_000, 1_000, 200), GEAR: (500, 250, 250, 50)}

Gains = deque[tuple[Entry, Counted]]


class Windfalls(Finder):
    WATCHES = (Tracked, Counted)

    def __init__(self, chances: WinChances) -> None:
        super().__init__(chances)
        self.gains: dict[str, Gains] = {}  # the newest, by name, whoever's they are

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            if not isinstance(entry.fact, Tracked | Counted):
                continue
            count = as_counted(entry.fact)
            if count.kind == DAY and count.change < 0 and count.after is not None:
                text = f"The day was turned back from {count.after - count.change:,} to "
                yield Liberty(entry, "day", f"{text}{count.after:,}.", reason=count.why)
            elif count.kind in LEAST and count.change > 0:
                gains = self.gains.setdefault(fold(count.name), deque(maxlen=2 * NEIGHBOURS + 1))
                gains.append((entry, count))
                if len(gains) > NEIGHBOURS:
                    yield from _judged(gains, len(gains) - NEIGHBOURS - 1)

    def close(self) -> Iterator[Liberty]:
        for gains in self.gains.values():
            for position in range(max(0, len(gains) - NEIGHBOURS), len(gains)):
                yield from _judged(gains, position)


def _judged(gains: Gains, position: int) -> Iterator[Liberty]:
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
