"""Play outside the combat rules: rolls, the oracle and house rules."""

from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.posts.travel import marks_in
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.dice.rolls import GM, PLAYER
from tarry.rules.solo.oracle import dice_for_question
from tarry.rules.typed import as_name, as_nonempty_text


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
        question = as_nonempty_text(self.question, "question")
        place.ask(question, self.odds, dice := work.dice(place.id), work.revision)
        if tension := work.journal.world.tension:
            from tarry.journal.commands.surprises import sources
            from tarry.rules.story.surprises import after_an_answer

            dice_for_it = dice_for_question(question, dice, work.revision)
            place.record(*after_an_answer(tension, *sources(work), dice_for_it))


class SetHouseRule(NamedTuple):
    name: str
    value: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().set_house_rule(self.name, self.value)
