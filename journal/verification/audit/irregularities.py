"""The observer that hands each step to the finders that watch for it."""

from collections import Counter
from typing import TypeVar

from tarry.journal.domain.entry import NONSENSE
from tarry.journal.domain.replay import Moment
from tarry.journal.record.scan import Observer
from tarry.journal.record.skimming import RecentSteps, Skim
from tarry.journal.verification.audit.excuses import OPEN, Excuse
from tarry.journal.verification.audit.finders import FINDERS
from tarry.journal.verification.audit.finders.rewards import EXPERIENCE, TREASURE
from tarry.journal.verification.audit.liberty import Finder, Found, Liberty
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.weighing import WinChances
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.creatures.facts import Monsters
from tarry.rules.refusal import Refusal

_UNEARNED = (TREASURE, EXPERIENCE)
OneFinder = TypeVar("OneFinder", bound=Finder)


class Irregularities:
    def __init__(self, filters: Filters, chances: WinChances) -> None:
        self.filters = filters
        self.senseless: list[int] = []  # steps that made no sense to a finder, as a forged one may
        self.so_far = SoFar(filters, chances)
        self._finders = [finder(self.so_far) for finder in FINDERS]
        self._excuses: Counter[Excuse | None] = Counter()
        self._watching: dict[tuple[bool, bool, frozenset[type]], list[Finder]] = {}
        self._found: list[Found] = []

    def see(self, moment: Moment) -> None:
        undone, aside, kinds = moment.entries[0].undone, moment.entries[0].aside, moment.kinds
        if (finders := self._watching.get((undone, aside, kinds))) is None:
            finders = self._watching[undone, aside, kinds] = [
                finder
                for finder in self._finders
                if not kinds.isdisjoint(finder.WATCHES)
                and (finder.SEES_ASIDE if aside else finder.SEES_UNDONE or not undone)
            ]
        for finder in finders:
            try:
                for liberty in finder.see(moment):
                    self._keep(liberty)
            except (Refusal, *NONSENSE):
                self.senseless.append(moment.entries[0].n)
        self.so_far.see(moment)

    def during(self, skim: Skim) -> Observer:
        """This observer, for a skim.

        Of the steps that it passes over, they need only those that set the stage.
        """
        return RecentSteps(self, skim, _sets_the_stage)

    def finder(self, kind: type[OneFinder]) -> OneFinder:
        return next(one for one in self._finders if isinstance(one, kind))

    def _keep(self, liberty: Liberty) -> None:
        self._excuses[liberty.excuse] += 1
        concerned = not liberty.who or any(map(self.filters.concern, liberty.who))
        if concerned and self.filters.in_scope(liberty.entry):
            self._found.append(liberty.reported())

    def weightiest_first(self, last: int) -> list[Found]:
        """What was found, once the scan has ended, at that event.

        Open questions come before the explained.
        """
        for finder in self._finders:
            try:
                for liberty in finder.close():
                    self._keep(liberty)
            except (Refusal, *NONSENSE):
                self.senseless.append(last)
        judged = (one.judged(self._excuses[one.excuse], self.so_far) for one in self._found)
        return _once_each(sorted(judged, key=_rank))


def _sets_the_stage(moment: Moment) -> bool:
    """Whether it makes a character or a monster, or changes a level."""
    if SheetChanged in moment.kinds:
        changes = (e.fact.changes for e in moment.entries if type(e.fact) is SheetChanged)
        return any(change.field == "level" for each in changes for change in each)
    return Created in moment.kinds or Monsters in moment.kinds


def _once_each(found: list[Found]) -> list[Found]:
    """A gain that is both out of line and unearned is one question, and not two."""
    asked = (one.irregularity for one in found if one.irregularity.standing == OPEN)
    gains = {(one.n, kind) for one in asked if one.kind == "gain" for kind in _UNEARNED}
    return [one for one in found if (one.irregularity.n, one.irregularity.kind) not in gains]


def _rank(found: Found) -> tuple[bool, float, int]:
    return found.irregularity.standing != OPEN, -round(found.weight, 9), found.irregularity.n
