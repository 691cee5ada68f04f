"""Play by menus alone, as a pipe has it. Every choice is saved as it is made."""

from tarry.cli.call import Call
from tarry.cli.output import show
from tarry.cli.parsing.dispatch import invoke
from tarry.cli.play import interviews, prompts
from tarry.cli.play.choices import Choices
from tarry.cli.screens import resume, scene
from tarry.cli.screens.layout import BLANK, Row, dim, heading, say
from tarry.cli.screens.sheets import party
from tarry.journal.queries import hints
from tarry.rules.refusal import Refusal


class Game:
    def __init__(self, call: Call, own_dice: bool) -> None:
        self.call = call
        self.choices = Choices(call.path, call.encounter, own_dice, self._run)

    def run(self) -> None:
        try:
            now = self.choices.look()
            if now.at:
                show(list(resume.where(now._replace(party=[])))[:-1])
            else:
                advice = "First, a character. Enter takes the [default]."
                show([heading("Welcome to Tarry."), say(advice)])
                self.choices.do(interviews.character())
            while self.choices.playing:
                self._turn()
        except (KeyboardInterrupt, EOFError):
            show([BLANK])
        show([say("Everything you confirmed is saved. `tarry play` picks up from here.")])

    def _turn(self) -> None:
        now = self.choices.look()
        show([BLANK])
        if now.encounter:
            show(scene.standing(now.encounter))
            show([say(odds, dim=True)] if (odds := now.encounter.odds_in_brief()) else [])
            items = self.choices.in_fight(now.encounter)
        else:
            show([*party(now.party), BLANK, heading("Between fights.")])
            items = [*self.choices.with_characters(now), self.choices.new_character()]
        items += [self.choices.note(now), self.choices.oracle(now), *self.choices.always(now)]
        items += [] if now.encounter else self.choices.passing(now)
        prompts.menu(items)()

    def _run(self, words: list[str]) -> Refusal | None:
        show([BLANK, Row(lead=(dim(f"$ {hints.typed(words, self.call.journal)}"),))])
        inner = Call(path=self.choices.path, seen=self.choices.seen, guided=True)
        try:
            with inner.resources:
                show(invoke(words, inner).screen())
        except Refusal as refusal:
            told = hints.with_command(refusal, self.call.journal)
            show(say(line) for line in f"{told.message}\n{told.hint}".strip().split("\n"))
            return refusal
        return None
