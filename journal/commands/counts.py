"""Tracks, clocks, gear and the day."""

from typing import NamedTuple

from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.sheet import require_alive
from tarry.rules.names import name_taken, pick, singular
from tarry.rules.request import request
from tarry.rules.story.counts import Count, Counts
from tarry.rules.story.facts import CLOCK, GEAR, Counted
from tarry.rules.typed import as_name, as_text, fold


class ChangeCount(NamedTuple):
    kind: str
    name: str
    amount: int | None  # None to stop keeping it
    relative: bool = False
    size: int | None = None
    who: str | None = None
    why: str = ""
    only_new: bool = False

    def handle(self, work: UnitOfWork) -> Counted:
        owner = None if self.who is None else finding.character(work.journal, self.who).sheet
        if owner and self.kind == GEAR and (self.amount or 0) > 0:
            require_alive(owner)
        count = Count(self.kind, as_name(self.name), 0, self.size, owner.number if owner else None)
        campaign = work.streams.campaign()
        if self.only_new and (old := campaign.state.counts.get(count.key)):
            raise name_taken(self.kind, old.name)
        count = self._meant(count, campaign.state.counts)
        who = owner.name if owner else ""
        return campaign.count(count, self.amount, who, as_text(self.why), relative=self.relative)

    def _meant(self, count: Count, counts: Counts) -> Count:
        """A name may be shortened, where the change could not be the making of a new count."""
        names = [
            c.name for c in counts.values() if (c.kind, c.character) == (self.kind, count.character)
        ]
        if self.kind not in (CLOCK, GEAR) or count.key in counts or not names:
            return count
        same = [name for name in names if fold(singular(name)) == fold(singular(count.name))]
        if same and self.kind == GEAR:
            return count._replace(name=same[0])
        takes = self.amount is None or self.amount < 0
        if takes or (self.kind == CLOCK and self.size is None):
            what = "clock" if self.kind == CLOCK else "gear"
            return count._replace(name=pick(count.name, names, what, request(self.kind)))
        return count
