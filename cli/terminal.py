"""The terminal as a front end: it sends a request, and asks whatever the service needs."""

import os
import sys
from datetime import datetime
from functools import partial
from pathlib import Path

from tarry.cli import commands, output
from tarry.journal.service import (
    Done,
    FrontEnd,
    Game,
    NeedsConfirmation,
    NeedsDice,
    Refusal,
    Request,
)
from tarry.journal.service.parameters import values_for
from tarry.journal.service.shell import shell_line
from tarry.journal.service.slips import AS_TYPED
from tarry.journal.service.vocabulary import fold
from tarry.journal.service.words import HELP, request_from

_SHELL_ASKS, _COMPLETION = "_TARRY_COMPLETE", ("--install-completion", "--show-completion")


class Terminal:
    """One command's run. The first three are set from the options that any command takes."""

    journal: str | None = None
    seat: str | None = None
    json = False
    has_menus = False

    def __init__(self, seen: datetime | None = None) -> None:
        self.seen = seen

    @property
    def has_person(self) -> bool:
        return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and not self.json

    def where(self) -> Path | str | None:
        return self.journal

    def front_end(self) -> FrontEnd:
        return FrontEnd(
            partial(shell_line, journal=self.journal, seat=self.seat),
            as_data=self.json,
            asks_for_dice=self.has_menus or self.has_person,
            has_person=self.has_person,
            has_menus=self.has_menus,
            has_files=True,
            takes_lines=True,
            progress=output.progress,
        )

    def game(self) -> Game:
        return Game(self.where(), self.front_end(), self.seat)

    def told(self, refusal: Refusal) -> Refusal:
        return self.front_end().worded(refusal)

    def request_in(self, words: list[str]) -> Request | None:
        """The request that the words make. None if they asked for help, which has been shown."""
        if _answered_without_a_command(words):
            return None
        asked = request_from(words, commands.GRAMMAR)
        options = dict(asked.options)
        if options.get(HELP):
            from tarry.cli import help  # typer is a seventh of a command's time

            help.run(asked.command, ["--help"])
            return None
        for one in commands.EVERYWHERE:
            if one.field in options:
                setattr(self, one.field, options.pop(one.field))
        asked = asked._replace(options=options)
        return asked.confirming(AS_TYPED) if "--" in words else asked

    def run(self, words: list[str]) -> int:
        """Show what the words ask for. Gives the exit status."""
        asked = self.request_in(words)
        return 0 if asked is None else self.show(asked)

    def show(self, asked: Request) -> int:
        with self.send(asked) as done:
            output.reply(done, as_json=self.json)
            return done.status

    def send(self, asked: Request) -> Done:
        if asked.command in commands.OWN and (declared := commands.find(asked.command)):
            given = values_for(declared.parameters, asked)
            return Done(declared.body(self, **{one.field: value for one, value in given.items()}))
        pictured = asked.options.keys() & {"image", "no_image"}
        if asked.command == "note" and not (asked.arguments or pictured):
            from tarry.cli.composing import composed

            with composed(self.game(), asked) as text:
                return self._answering(asked._replace(arguments=(text,)))
        pasting = asked.command == "table add" and asked.arguments[1:] in ((), ("-",))
        if pasting and self.front_end().asks_for_dice:
            output.warn("Paste the rows, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        return self._answering(asked)

    def _answering(self, asked: Request) -> Done:
        game, seen = self.game(), self.seen
        while not isinstance(outcome := game.do(asked, seen), Done):
            asked = _rolled(outcome) if isinstance(outcome, NeedsDice) else _confirmed(outcome)
        return outcome


def _answered_without_a_command(words: list[str]) -> bool:
    """Print the version, or do what the shell asks about completion."""
    if words == ["--version"]:
        from importlib.metadata import version

        output.show([f"tarry {version('tarry')}\n"])
    elif _SHELL_ASKS in os.environ or (words and words[0] in _COMPLETION):
        from tarry.cli import help

        help.run("", words)
    else:
        return False
    return True


def _rolled(need: NeedsDice) -> Request:
    output.warn(need.problem)
    while True:
        try:
            return need.answered(output.ask(f"{need.question}: "))
        except Refusal as refusal:
            output.warn(refusal.message)


def _confirmed(need: NeedsConfirmation) -> Request:
    output.warn(need.warning)
    answer = fold(output.ask(f"{need.question} (y/n) [{'y' if need.safer else 'n'}]: "))
    yes = {"y": True, "yes": True, "n": False, "no": False}.get(answer, need.safer)
    if (chosen := need.yes if yes else need.no) is None:
        raise Refusal(need.code, *need.otherwise)
    return chosen
