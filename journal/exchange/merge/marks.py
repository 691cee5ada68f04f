"""What counts as posted, once two copies are one."""

from tarry.journal.domain.ids import ENCOUNTER
from tarry.journal.exchange.merge.numbers import Numbers
from tarry.journal.posts.travel import Posted


def carried(base: Posted, other: Posted, fork: int, numbers: Numbers | None, end: int) -> Posted:
    """What has been posted, from the marks of both copies.

    `numbers` lead from the other's to those of the chain that stays, which ends at `end`.
    """
    besides, behind = set(base.besides), {int(key): int(key) for key in other.apart}
    if numbers:
        behind = {numbers(ENCOUNTER, theirs): theirs for theirs in behind}
        besides |= {
            numbers.step_of(step.id)
            for step in numbers.source.steps
            if step.events[-1] <= other.since(step.encounter) or step.number in other.besides
        }
    besides |= {n for n in other.besides if not numbers or n not in numbers.source.numbered}

    def later(ours: int, theirs: int) -> int:
        return min(end, max(ours, min(theirs, fork)))

    last = later(base.last, other.last)
    apart = {
        str(number): later(base.since(number), other.since(behind.get(number, number)))
        for number in sorted({*map(int, base.apart), *behind})
    }
    seals = tuple(sorted({*base.seals, *other.seals}))
    return Posted(last, apart, tuple(sorted(besides - {0})), seals)
