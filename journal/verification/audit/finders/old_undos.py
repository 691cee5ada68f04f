"""A cost that is undone after play has gone on: a wound, a slot, a condition, a loss, a death."""

from collections.abc import Iterator

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.narration import sentence
from tarry.journal.verification.audit.excuses import MENDED
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.rules.characters.facts import Cause, Damage, SheetChanged
from tarry.rules.facts import Fact, Undo
from tarry.rules.solo.facts import Happened, Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import CLOCK, SLOT, TENSION, Counted
from tarry.rules.wording import brief


class OldUndos(Finder):
    """Finds old steps that were undone.

    With no die between a step and its undo, the step was only a slip.
    """

    WATCHES = (Undo, Damage, SheetChanged, Counted, Tracked, Happened)
    SEES_UNDONE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.doomed: dict[int, Entry] = {}  # by step, until its undo
        self.undone: dict[int, Liberty] = {}  # by step, unless it is redone

    def see(self, moment: Moment) -> tuple[()]:
        first = moment.entries[0]
        self.undone.pop(first.redoes, None)
        if type(undo := first.fact) is Undo:
            cost = self.doomed.pop(undo.step, None)
            if cost and self.so_far.rolled > cost.step and first.origin != STRIKE:
                told = brief(sentence(cost.fact), 100)
                text = f"Event {cost.n} was undone after later rolls: {told}"
                death = type(cost.fact) is SheetChanged and cost.fact.cause is Cause.DEATH
                excuse = MENDED if undo.why and not death else None
                self.undone[cost.step] = Liberty(first, "undo", text, (), None, undo.why, excuse)
        elif first.undone and (cost := next((e for e in moment.entries if _costs(e.fact)), None)):
            self.doomed[first.step] = cost
        return ()

    def close(self) -> Iterator[Liberty]:
        return iter(self.undone.values())


def _costs(fact: Fact) -> bool:
    match fact:
        case Damage():
            return fact.by_hand
        case SheetChanged():
            gained = fact.cause is Cause.CONDITION and bool(fact.sheet.conditions)
            return gained or fact.cause is Cause.DEATH
        case Counted() | Tracked():
            count = as_counted(fact)
            return count.change > 0 if count.kind in (SLOT, CLOCK, TENSION) else count.change < 0
    return type(fact) is Happened
