"""One run of a command: who asks, through what, and the options that commands share."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tarry.journal.application import reading
from tarry.journal.record.journal import Journal
from tarry.journal.service.shell import shell_line
from tarry.rules.refusal import SHELL, Refusal, Wording
from tarry.rules.request import Request


class FrontEnd(NamedTuple):
    """What a front end can do, and how it words things. By default it is a program."""

    spell: Callable[[Request], str] = shell_line  # a request, as its user would type it
    wording: Wording = SHELL
    as_data: bool = True  # it reads the JSON, so nothing is cut to fit a screen
    asks_for_dice: bool = False  # it can answer `NeedsDice`, and wait between pages
    has_person: bool = False  # it can answer `NeedsConfirmation`, and has one screen to fill
    has_menus: bool = False  # it shows the choices itself
    has_files: bool = False  # its user may name files
    progress: Callable[[int, int], None] | None = None  # of a long read


class Call:
    encounter: str | None = None
    dice: str | None = None
    total: int | None = None
    reroll = False
    word: str | None = None
    say = ""
    post = False
    medium: str | None = None
    hidden = False
    expect: str | None = None

    def __init__(
        self,
        request: Request,
        path: Callable[[], Path],
        front_end: FrontEnd,
        seen: datetime,
        *,
        named: bool,
        may_write: bool,
    ) -> None:
        """`seen` is when its sender last looked. `named` is whether they named the journal."""
        self.request, self._path, self.front_end, self.seen = request, path, front_end, seen
        self.named, self._may_write, self.spell = named, may_write, front_end.spell
        self.notices: list[str] = []
        self.resources = ExitStack()

    @property
    def path(self) -> Path:
        return self._path()

    def path_to_write(self) -> Path:
        if not self._may_write:
            raise Refusal("usage", "That would change the journal, and it was sent as a query.")
        return self.path

    def warn(self, text: str) -> None:
        """Tell the person something, beside the answer."""
        self.notices.append(self.front_end.wording.of(text))

    def read(self) -> Journal:
        """It stays open until the reply has been shown."""
        return self.resources.enter_context(reading(self.path))
