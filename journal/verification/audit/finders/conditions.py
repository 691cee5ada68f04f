"""A condition that is dropped by hand, with nothing in the story to end it."""

from collections.abc import Iterator

from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.rules.characters.conditions import hinders_checks
from tarry.rules.characters.facts import Cause, SheetChanged
from tarry.rules.combat.facts import Ended
from tarry.rules.story.facts import SceneOpened


class Conditions(Finder):
    """One that is dropped at once is a slip. It is in question if it is taken up again."""

    WATCHES = (SheetChanged, Ended, SceneOpened)

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.since: dict[int, int] = {}  # the step from which each character has been hindered
        self.moved_on = 0
        self.dropped: dict[int, Liberty] = {}

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            if type(fact := entry.fact) is not SheetChanged:
                self.moved_on = entry.step if type(fact) in self.WATCHES else self.moved_on
                continue
            sheet, so_far = fact.sheet, self.so_far
            if hinders_checks(sheet):
                was = self.dropped.pop(sheet.number, None)
                if was and self._for_one_roll(was, entry.step):
                    yield was._replace(text=f"{was.text[:-1]}, and it came back after a roll.")
                self.since.setdefault(sheet.number, entry.step)
            elif (since := self.since.pop(sheet.number, 0)) and fact.cause is Cause.CONDITION:
                text = f"{sheet.name}'s condition was dropped by hand."
                liberty = Liberty(entry, "condition", text, (sheet.name,), reason=fact.why)
                ended = fact.why or max(so_far.paid, so_far.passed, self.moved_on) > since
                if ended or so_far.rolled < since:
                    self.dropped[sheet.number] = liberty
                else:
                    yield liberty

    def _for_one_roll(self, dropped: Liberty, step: int) -> bool:
        return dropped.entry.step < self.so_far.rolled and step - dropped.entry.step <= 2
