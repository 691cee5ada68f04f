"""One sitting of `play`: its journal, and running requests on that one and no other."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from tarry.cli import output
from tarry.cli.play import lines
from tarry.cli.terminal import Terminal
from tarry.journal.service import FrontEnd, Game, Refusal, Request, Wording, request
from tarry.journal.service.layout import Row, say
from tarry.journal.service.vocabulary import locate


class _InPlay(Terminal):
    has_menus = True

    def __init__(self, sitting: "Sitting", seen: datetime | None) -> None:
        super().__init__(seen)
        self._sitting, self.seat = sitting, sitting.seat

    def game(self) -> Game:
        """The holder may try any seat. Whoever sat down in one stays in it."""
        self.seat = self._sitting.seat or self.seat
        return super().game()

    def where(self) -> Path:
        """The sitting's journal. Any other that `-j` names is refused."""
        shown = self._sitting.path
        if self.journal is not None and locate(self.journal).resolve() != shown.resolve():
            message = f'You are playing in "{shown.stem}", so -j cannot name another journal.'
            raise Refusal("other_journal", message, action=request("use", self.journal))
        return shown

    def front_end(self) -> FrontEnd:
        usual = self._sitting.front_end
        return super().front_end()._replace(spell=usual.spell, wording=usual.wording)


class Sitting:
    def __init__(self, terminal: Terminal) -> None:
        self.path, self.front_end = terminal.game().path, terminal.front_end()
        self.seat = terminal.seat
        if terminal.has_person:  # at the prompt, a command begins with a slash
            wording = Wording(self.front_end.wording.option, "/{}".format)
            self.front_end = self.front_end._replace(spell=lines.typed, wording=wording)

    def game(self) -> Game:
        return _InPlay(self, None).game()

    @contextmanager
    def terminal(self, seen: datetime | None = None) -> Iterator[Terminal]:
        """One command's failure is no reason to end the evening."""
        try:
            yield _InPlay(self, seen)
        except (Refusal, EOFError, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("TARRY_DEBUG"):
                raise
            message = f"Tarry could not do that: {type(error).__name__}: {error}"
            raise Refusal("unexpected", message, action=request("verify")) from None

    def run(self, asked: Request | list[str], seen: datetime | None = None) -> None:
        """A request, or the words of a command. After `use`, play goes on in that journal."""
        with self.terminal(seen) as terminal:
            if given := asked if isinstance(asked, Request) else terminal.request_in(asked):
                with terminal.send(given) as done:
                    output.reply(done, as_json=terminal.json)
                    if given.command == "use":
                        self.path = Path(str(done.data()["path"]))

    def refused(self, refusal: Refusal) -> list[Row]:
        told = self.front_end.worded(refusal)
        return [say(line) for line in f"{told.message}\n{told.hint}".split("\n") if line]
