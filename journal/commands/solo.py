"""Play outside the combat rules: rolls, checks, the oracle and house rules."""

from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.domain.campaign import Campaign
from tarry.journal.posts.travel import marks_in
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.dice.rolls import GM, PLAYER
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.story.checks import from_sheet
from tarry.rules.story.facts import Check
from tarry.rules.typed import as_name, as_words, listed


class RollDice(NamedTuple):
    expression: str
    label: str = ""
    who: str | None = None
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        place = place_of(work, self.encounter)
        who = _asker(work) if self.who is None else finding.roller(work.journal, as_name(self.who))
        purpose = as_name(self.label, "label") if self.label.strip() else ""
        place.roll(self.expression, who, purpose, work.dice(place.id))


def _asker(work: UnitOfWork) -> str:
    """Whom a roll that names nobody is for. Whoever posts is a GM."""
    if work.seat and work.is_a_players:
        own = finding.characters_of(work.journal, work.seat)
        return own[0] if len(own) == 1 else work.seat.name
    return GM if work.seat or marks_in(work.journal.local).last else PLAYER


class AskOracle(NamedTuple):
    question: str
    odds: str = "even"
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        place = place_of(work, self.encounter)
        question = as_words(self.question, "question")
        place.ask(question, self.odds, work.dice(place.id), work.revision)


class MakeCheck(NamedTuple):
    check: Check  # with no `who`, it is the only character's if there is just one
    encounter: str | None = None
    sealed: bool = False

    def handle(self, work: UnitOfWork) -> None:

        journal, who = work.journal, self.check.who
        party = [finding.character(journal, who)] if who else finding.party(journal)
        sheet = party[0].sheet if len(party) == 1 else None
        check = self.check._replace(
            what=as_name(self.check.what, "check"), who=sheet.name if sheet else PLAYER
        )
        place = work.streams.campaign() if self.sealed else place_of(work, self.encounter)
        check = from_sheet(check, sheet)._replace(seal=work.new_seal() if self.sealed else "")
        place.check(check, work.dice(place.id))


class RollSealedCheck(NamedTuple):
    who: str = ""

    def handle(self, work: UnitOfWork) -> None:
        campaign = work.streams.campaign()
        campaign.roll_sealed(_waiting(campaign, self.who), work)


class CancelCheck(NamedTuple):
    who: str = ""

    def handle(self, work: UnitOfWork) -> None:
        campaign = work.streams.campaign()
        campaign.cancel_check(_waiting(campaign, self.who).who)


def _waiting(campaign: Campaign, who: str) -> Check:
    waiting = {check.who: check for check in campaign.state.checks}
    if not waiting:
        raise Refusal("not_sealed", "No check is waiting to be rolled.")
    if not who and len(waiting) > 1:
        message = f"{listed(waiting)} each have a check waiting."
        raise Refusal("ambiguous", message, f"Add {the_option('pc')}.")
    what = "character with a check waiting"
    return waiting[pick(who, waiting, what) if who else next(iter(waiting))]


class SetHouseRule(NamedTuple):
    name: str
    value: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().set_house_rule(self.name, self.value)
