"""One run of a command: the options that commands share, and what it gives back."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tarry.cli.screens.layout import Row
from tarry.journal import clock
from tarry.journal.application import reading
from tarry.journal.record.journal import Journal
from tarry.journal.store import places
from tarry.journal.store.file import is_new
from tarry.rules.names import some
from tarry.rules.typed import inert


class Reply(NamedTuple):
    """Only one of the two is ever made. A string on the screen is written as it is."""

    data: Callable[[], Mapping[str, object]]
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
    hidden = False
    expect: str | None = None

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
    def at_terminal(self) -> bool:
        return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty() and not self.json

    def warn(self, text: str) -> None:
        """For the person, beside the answer. A program that embeds Tarry is told nothing."""
        if not self.embedded:
            print(inert(text), file=sys.stderr)

    @contextmanager
    def perhaps_new(self) -> Iterator[None]:
        """A mistyped name is a new journal, so say when one is met or begun."""
        path = self.path
        if self._path or not is_new(path):
            yield
            return
        near = places.near(path)
        yield
        named = self.journal or os.environ.get("TARRY_JOURNAL")
        begun = not is_new(path)
        if near or (begun and named and path.parent == places.data_folder()):
            said = "Began a new journal" if begun else "There is no journal called"
            meant = f" Did you mean {some(near)}?" if near else ""
            self.warn(f'{said} "{path.stem}".{meant}')

    @property
    def may_prompt(self) -> bool:
        return self.guided or self.at_terminal

    def read(self) -> Journal:
        """It stays open until the reply has been written."""
        return self.resources.enter_context(reading(self.path))
