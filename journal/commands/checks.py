"""Checks: for one character or the party, rolled now or left for their players to roll."""

from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.domain.campaign import Campaign
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.characters.checks import from_sheet
from tarry.rules.characters.sheet import Sheet, Status, require_alive
from tarry.rules.dice.rolls import PLAYER
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.request import request
from tarry.rules.story.facts import Check
from tarry.rules.typed import as_name
from tarry.rules.wording import listed


class MakeCheck(NamedTuple):
    check: Check  # with no `who`, it is the only character's if there is just one
    encounter: str | None = None
    sealed: bool = False
    whole_party: bool = False

    def handle(self, work: UnitOfWork) -> None:
        waits, what = self.sealed or self.check.asked, as_name(self.check.what, "check")
        place = work.streams.campaign() if waits else place_of(work, self.encounter)
        for sheet in self._sheets(work.journal):
            check = self.check._replace(what=what, who=sheet.name if sheet else PLAYER)
            check = from_sheet(check, sheet)._replace(seal=work.new_seal() if self.sealed else "")
            place.check(check, work.dice(place.id))

    def _sheets(self, journal: Journal) -> list[Sheet | None]:
        if self.check.who:
            require_alive(named := finding.character(journal, self.check.who).sheet)
            return [named]
        party = [one.sheet for one in finding.party(journal)]
        if not self.whole_party and not (self.check.asked and party):
            return [party[0] if len(party) == 1 else None]
        if not (able := [sheet for sheet in party if sheet.status is Status.ACTIVE and sheet.hp]):
            raise Refusal("no_side", "Nobody in the party can roll.", action=request("pc list"))
        return list(able)


class RollWaitingCheck(NamedTuple):
    who: str = ""
    whole_party: bool = False  # all those that have no seal

    def handle(self, work: UnitOfWork) -> None:
        campaign = work.streams.campaign()
        unsealed = [check for check in campaign.state.checks if self.whole_party and not check.seal]
        for check in unsealed or [_waiting(campaign, self.who)]:
            if work.rolling.word is not None and not check.seal:
                message = f"That check is not sealed, so it takes no {the_option('word')}."
                raise Refusal("not_sealed", message)
            campaign.roll_waiting(check, work)


class CancelCheck(NamedTuple):
    who: str = ""
    whole_party: bool = False

    def handle(self, work: UnitOfWork) -> None:
        campaign = work.streams.campaign()
        every = campaign.state.checks if self.whole_party else ()
        for check in every or [_waiting(campaign, self.who)]:
            campaign.cancel_check(check.who)


def _waiting(campaign: Campaign, who: str) -> Check:
    waiting = {check.who: check for check in campaign.state.checks}
    if not waiting:
        raise Refusal("not_sealed", "No check is waiting to be rolled.")
    if not who and len(waiting) > 1:
        message = f"{listed(waiting)} each have a check waiting."
        raise Refusal("ambiguous", message, f"Add {the_options('pc party')}.")
    what = "character with a check waiting"
    return waiting[pick(who, waiting, what) if who else next(iter(waiting))]
