"""Play on a terminal, where one writes. A line that is refused comes back to be mended."""

from contextlib import suppress

from tarry.cli.output import show
from tarry.cli.play import guidance, lines, prompts
from tarry.cli.play.choices import Choices, here
from tarry.cli.play.completion import Completions
from tarry.cli.play.editor import Editor
from tarry.cli.play.menu import Menu, menu_for
from tarry.journal.service import Refusal, Request, lookups, request
from tarry.journal.service.layout import BLANK, Row, say

_LEAVING = ("quit", "exit", "q")


class Writing:
    def __init__(self, choices: Choices) -> None:
        self.choices, self.sitting = choices, choices.sitting
        self.now = self.choices.look()
        self.menu = menu_for(self.now, self.choices)
        self.editor = Editor(Completions(self.sitting.game), self._footer)
        self.printed: Menu | None = None
        self.draft = self.news = ""
        self.faulty: tuple[str, str] | None = None  # a note, and why its tags were refused
        self._asker = prompts.ASKER.set(self.editor.answer)

    def open(self) -> None:
        show(guidance.opening(self.now, self.menu))

    def close(self) -> list[Row]:
        prompts.ASKER.reset(self._asker)
        return [say("Everything is saved. `tarry play` picks up from here.")]

    def _footer(self, line: str, width: int) -> tuple[str, str]:
        news = self.news if line == self.draft else ""
        status = guidance.status(self.now, self.sitting.path.stem, width)
        return status, guidance.hint(line, self.menu, news, width)

    def take(self) -> None:
        line = ""
        try:
            if not self.menu.same_as(self.printed):
                show([*self.menu.rows, BLANK])
                self.printed = self.menu
            line = self.editor.line(self.draft)
            self.draft = self.news = ""
            self._take(line)
        except KeyboardInterrupt:
            self.draft, self.faulty = "", None
            self.news = f"{'Stopped' if line else 'Up brings back a cleared line'}. Ctrl-D leaves."
        except Refusal as refusal:
            show(self.sitting.refused(refusal))
            self.draft, self.news = line, self.news or "Mend it, or clear it with Ctrl-C."
        with suppress(Refusal, KeyboardInterrupt):  # the next line will meet it again, and say so
            self._look()

    def _look(self) -> None:
        try:
            self.now = self.choices.look()
        except Refusal:
            if self.choices.encounter is None:
                raise
            self.choices.encounter = None  # its start has been undone
            self.now = self.choices.look()
        self.menu = menu_for(self.now, self.choices)

    def _take(self, line: str) -> None:
        faulty, self.faulty = self.faulty, None
        match lines.read(line):
            case lines.Prose(""):
                self.printed = None
            case lines.Prose(text):
                self._note(text, faulty)
            case lines.Number(chosen):
                self._pick(chosen)
            case lines.Question(text, odds):
                dice = "ask" if self.choices.own_dice else None
                self.sitting.run(here(request("ask", text, odds=odds, dice=dice), self.now))
            case lines.Command(words):
                self._command(words)

    def _note(self, text: str, faulty: tuple[str, str] | None) -> None:
        note = here(request("note", text), self.now)
        try:
            number, changes = self._written(
                note.with_options(tags=self.choices.may("note", "tags"))
            )
        except Refusal as refusal:
            if not lookups.has_tags(text):
                raise
            if faulty != (text, refusal.message):
                self.faulty = (text, refusal.message)
                self.news = "Mend it, or press Enter to keep it as a plain note."
                raise
            number, changes = self._written(note)
        show(say(change, indent=2, dim=True) for change in changes)
        self.news = f"Kept as event {number}. Enter: the menu. /help: more."
        meant = text.lower().removeprefix("tarry ").split()
        bare = len(meant) == 1 or text.startswith("tarry ")
        if bare and (lines.is_command(meant[0]) or meant[0] in ("help", *_LEAVING)):
            told = f"Kept as a note, which /undo takes back. The command is /{meant[0]}."
            show([say(told, indent=2, dim=True)])

    def _written(self, note: Request) -> tuple[int, list[str]]:
        """Its number, and a sentence for each thing that its tags did or did not do."""
        with self.sitting.terminal() as terminal:
            step = terminal.send(note).as_json()
        first, *others = step["events"]
        return first["n"], [event["text"] for event in others] + step["left_out"]

    def _command(self, words: list[str]) -> None:
        whole = " ".join(words).lower()
        if whole in _LEAVING:
            self.choices.playing = False
        elif whole in ("help", "?"):
            show(guidance.help_screen())
        else:
            path = self.sitting.path
            self.sitting.run(words)
            if path.resolve() != self.sitting.path.resolve():
                self.choices.encounter, self.printed = None, None
                self._look()
                show(guidance.opening(self.now, self.menu))

    def _pick(self, number: int) -> None:
        self._look()
        if not self.menu.same_as(self.printed):
            show([say("The game has moved on since that menu, so nothing was done.")])
            return
        if not (item := self.menu.item(number)):
            message = f"The menu has no {number}."
            raise Refusal("bad_choice", message, f"To write it down: /note {number}")
        asked, self.choices.refused = self.editor.questions_asked, None
        try:
            item.run()
        finally:
            if self.editor.questions_asked > asked:
                self.printed = None  # the last numbers on the screen may be an interview's
                if refused := self.choices.refused:  # what was typed is worth mending
                    self.draft = lines.typed(refused)
