"""One run of a command: the options that commands share, and what it gives back."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from cli.screens.layout import Row
from journal import clock, places
from journal.record import Journal, reading


class Reply(NamedTuple):
    """Only one of the two is ever made. A string on the screen is written as it is."""

    data: Callable[[], dict[str, Any]]
    screen: Callable[[], Iterable[Row | str]]
    status: int = 0


class Call:
    journal: str | None = None
    encounter: str | None = None
    dice: str | None = None
    total: int | None = None
    reroll = False
    word: str | None = None
    say = ""
    post = False
    medium: str | None = None

    def __init__(
        self,
        *,
        path: Path | None = None,
        json: bool = False,
        seen: datetime | None = None,
        embedded: bool = False,
        guided: bool = False,
    ) -> None:
        self._path, self.json, self.embedded, self.guided = path, json, embedded, guided
        self.seen = seen or clock.now()
        self.resources = ExitStack()

    @property
    def path(self) -> Path:
        return self._path or places.locate(self.journal)

    @property
    def may_prompt(self) -> bool:
        at_terminal = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        return self.guided or (at_terminal and not self.json)

    def read(self) -> Journal:
        """It stays open until the reply has been written."""
        return self.resources.enter_context(reading(self.path))
