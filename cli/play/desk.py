"""Play on a terminal, where one writes. A line that is refused comes back to be mended."""

from contextlib import suppress

from tarry.cli.call import Call
from tarry.cli.output import show
from tarry.cli.play import guidance, lines, prompts, running
from tarry.cli.play.choices import Choices
from tarry.cli.play.completion import Completions
from tarry.cli.play.editor import Editor
from tarry.cli.play.menu import Menu, menu_for
from tarry.cli.screens.layout import BLANK, say
from tarry.journal.queries import hints
from tarry.rules.refusal import Refusal
from tarry.rules.story.tags import read_tags

_LEAVING = ("quit", "exit", "q")


class Desk:
    def __init__(self, call: Call, own_dice: bool) -> None:
        self.choices = Choices(call.path, call.encounter, own_dice, self._run_choice)
        self.now = self.choices.look()
        self.menu = menu_for(self.now, self.choices)
        self.editor = Editor(Completions(lambda: self.choices.path), self._footer)
        self.printed: Menu | None = None
        self.draft = self.news = ""
        self.faulty: tuple[str, str] | None = None  # a note, and why its tags were refused

    def run(self) -> None:
        asker = prompts.ASKER.set(self.editor.answer)
        show(guidance.opening(self.now, self.menu))
        try:
            while self.choices.playing:
                self._turn()
        except EOFError:
            pass
        finally:
            prompts.ASKER.reset(asker)
        show([say("Everything is saved. `tarry play` picks up from here.")])

    def _footer(self, line: str, width: int) -> tuple[str, str]:
        news = self.news if line == self.draft else ""
        status = guidance.status(self.now, self.choices.path.stem, width)
        return status, guidance.hint(line, self.menu, news, width)

    def _turn(self) -> None:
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
            show(guidance.refused(refusal))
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
                dice = ["--dice", "ask"] if self.choices.own_dice else []
                here = hints.naming(self.now.encounter)
                self._command(["ask", "--odds", odds, *dice, *here, "--", text])
            case lines.Command(words):
                self._command(words)

    def _note(self, text: str, faulty: tuple[str, str] | None) -> None:
        here, path = hints.naming(self.now.encounter), self.choices.path
        try:
            number, changes = running.write_note(text, ["--tags", *here], path)
        except Refusal as refusal:
            if not _has_tags(text):
                raise
            if faulty != (text, refusal.message):
                self.faulty = (text, refusal.message)
                self.news = "Mend it, or press Enter to keep it as a plain note."
                raise
            number, changes = running.write_note(text, here, path)
        show(say(change, indent=2, dim=True) for change in changes)
        self.news = f"Kept as event {number}. Enter: the menu. /help: more."
        meant = text.lower().removeprefix("tarry ").split()
        bare = len(meant) == 1 or text.startswith("tarry ")
        if bare and (lines.is_command(meant[0]) or meant[0] in ("help", *_LEAVING)):
            told = f"Kept as a note, which /undo takes back. The command is /{meant[0]}."
            show([say(told, indent=2, dim=True)])

    def _command(self, words: list[str]) -> None:
        whole = " ".join(words).lower()
        if whole in _LEAVING:
            self.choices.playing = False
        elif whole in ("help", "?"):
            show(guidance.help_screen())
        else:
            path = running.run(words, self.choices.path)
            if path.resolve() != self.choices.path.resolve():
                self.choices.path, self.choices.encounter, self.printed = path, None, None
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
        asked = self.editor.questions_asked
        try:
            item[2]()
        finally:
            if self.editor.questions_asked > asked:
                self.printed = None  # the last numbers on the screen may be an interview's
            else:
                self.draft = ""  # nothing was typed, so there is nothing to mend

    def _run_choice(self, words: list[str]) -> Refusal | None:
        show([say(lines.typed(words), dim=True)])
        self.draft = ""
        try:
            running.run(words, self.choices.path, self.choices.seen)
        except Refusal as refusal:
            show(guidance.refused(refusal))
            self.draft = lines.typed(words)
            return refusal
        return None


def _has_tags(text: str) -> bool:
    try:
        return next(read_tags(text), None) is not None
    except Refusal:
        return True
