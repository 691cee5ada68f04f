"""Play by menus alone, as a pipe has it. Every choice is saved as it is made."""

from tarry.cli.output import show
from tarry.cli.play import interviews, prompts
from tarry.cli.play.choices import Choices
from tarry.journal.service.layout import BLANK, Row, heading, say
from tarry.journal.service.text import fight, resume
from tarry.journal.service.text.sheets import party


class MenusOnly:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices

    def open(self) -> None:
        now = self.choices.look()
        if now.at:
            show(list(resume.where(now._replace(party=[])))[:-1])
        else:
            advice = "First, a character. Enter takes the [default]."
            show([heading("Welcome to Tarry."), say(advice)])
            self.choices.do(interviews.character())

    def take(self) -> None:
        choices, now = self.choices, self.choices.look()
        show([BLANK])
        if now.encounter:
            show(fight.standing(now.encounter))
            show([say(odds, dim=True)] if (odds := now.encounter.odds_in_brief()) else [])
            items = choices.in_fight(now.encounter)
        else:
            show([*party(now.party, now.counts), BLANK, heading("Between fights.")])
            items = [*choices.with_characters(now), choices.new_character()]
        items += [*choices.note(now), *choices.oracle(now), *choices.always(now)]
        items += [] if now.encounter else choices.passing(now)
        prompts.menu(items)()

    def close(self) -> list[Row]:
        farewell = say("Everything you confirmed is saved. `tarry play` picks up from here.")
        return [BLANK, farewell] if self.choices.playing else [farewell]
