"""Play outside the combat rules: rolls, checks, the oracle and house rules."""

from typing import NamedTuple

from tarry.journal.commands.places import place_of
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
        waiting = {check.who: check for check in campaign.state.checks}
        if not waiting:
            raise Refusal("not_sealed", "No sealed check is waiting for a word.")
        if not self.who and len(waiting) > 1:
            raise Refusal(
                "ambiguous",
                f"{listed(waiting)} each have a sealed check.",
                f"Add {the_option('pc')}.",
            )
        what = "character with a sealed check"
        who = pick(self.who, waiting, what) if self.who else next(iter(waiting))
        campaign.roll_sealed(waiting[who], work)


class SetHouseRule(NamedTuple):
    name: str
    value: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().set_house_rule(self.name, self.value)
