"""Play outside the combat rules: rolls, checks, the oracle and house rules."""

from typing import NamedTuple

from tarry.journal.commands.notes import place_of
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.dice.rolls import PLAYER
from tarry.rules.story.facts import Check
from tarry.rules.typed import as_name, as_words


class RollDice(NamedTuple):
    expression: str
    label: str = ""
    who: str | None = None
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        place = place_of(work, self.encounter)
        who = PLAYER if self.who is None else finding.roller(work.journal, as_name(self.who))
        purpose = as_name(self.label, "label") if self.label.strip() else ""
        place.roll(self.expression, who, purpose, work.dice(place.id))


class AskOracle(NamedTuple):
    question: str
    odds: str = "even"
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        place = place_of(work, self.encounter)
        place.ask(
            as_words(self.question, "question"), self.odds, work.dice(place.id), work.revision
        )


class MakeCheck(NamedTuple):
    check: Check  # with no `who`, it is the only character's if there is just one
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        from tarry.rules.story.checks import from_sheet

        journal, who = work.journal, self.check.who
        party = [finding.character(journal, who)] if who else finding.party(journal)
        sheet = party[0].sheet if len(party) == 1 else None
        check = self.check._replace(
            what=as_name(self.check.what, "check"), who=sheet.name if sheet else PLAYER
        )
        place = place_of(work, self.encounter)
        place.check(from_sheet(check, sheet), work.dice(place.id))


class SetHouseRule(NamedTuple):
    name: str
    value: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().set_house_rule(self.name, self.value)
