"""Play outside the combat rules: notes, rolls, the oracle, tracks and house rules."""

from typing import Any, NamedTuple

from tarry.journal.domain.aggregate import Place
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.dice.rolls import PLAYER
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note
from tarry.rules.typed import as_name, as_text


class WriteNote(NamedTuple):
    text: str
    encounter: str | None = None
    amends: int | None = None

    def handle(self, work: UnitOfWork) -> None:
        if self.amends is None:
            return place_of(work, self.encounter).record(Note(_words(self.text, "note")))
        earlier = work.journal.entries.at(self.amends)
        if not isinstance(earlier.fact, Note) or earlier.undone:
            message = f"Event {self.amends} is not a note that still stands."
            raise Refusal("not_a_note", message, command=("log",))
        return work.streams[earlier.stream].record(Note(_words(self.text, "note"), self.amends))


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
        place.ask(_words(self.question, "question"), self.odds, work.dice(place.id), work.revision)


class ChangeTrack(NamedTuple):
    name: str
    amount: int | None  # None to stop tracking it
    relative: bool = False
    who: str | None = None
    why: str = ""

    def handle(self, work: UnitOfWork) -> None:
        name, why = as_name(self.name), as_text(self.why)
        owner = None if self.who is None else finding.character(work.journal, self.who).sheet
        work.streams.campaign().track(name, self.amount, owner, why, relative=self.relative)


class SetHouseRule(NamedTuple):
    name: str
    value: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().set_house_rule(self.name, self.value)


def place_of(work: UnitOfWork, query: str | None) -> Place[Any]:
    """The encounter named, or the only open one, or else the campaign."""
    if query is not None:
        return work.streams.encounter(
            finding.standing(finding.encounter(work.journal, query)).number
        )
    unfinished = work.views.encounters.open()
    if len(unfinished) == 1:
        return work.streams.encounter(unfinished[0].number)
    return work.streams.campaign()


def _words(text: str, what: str) -> str:
    if not (words := as_text(text)):
        raise Refusal("empty", f"The {what} is empty.")
    return words
