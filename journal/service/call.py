"""One run of a command: who asks, through what, and the options that commands share."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tarry.journal.application import reading
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_readers
from tarry.journal.service import policy
from tarry.journal.service.layout import Row, say, to_type
from tarry.journal.service.shell import shell_line
from tarry.rules.refusal import SHELL, Refusal, Wording
from tarry.rules.request import Request
from tarry.rules.seats import Seat, runs_the_game


class FrontEnd(NamedTuple):
    """What a front end can do, and how it words things. By default it is a program."""

    spell: Callable[[Request], str] = shell_line  # a request, as its user would type it
    wording: Wording = SHELL
    as_data: bool = True  # it reads the JSON, so nothing is cut to fit a screen
    asks_for_dice: bool = False  # it can answer `NeedsDice`, and wait between pages
    has_person: bool = False  # it can answer `NeedsConfirmation`, and has one screen to fill
    has_menus: bool = False  # it shows the choices itself
    has_files: bool = False  # its user may name files
    takes_lines: bool = False  # its user types options and text on one line, and can mix them up
    progress: Callable[[int, int], None] | None = None  # of a long read
    shows_seals: bool = False  # to the players, who so need no post before a sealed roll

    def worded(self, refusal: Refusal) -> Refusal:
        """The refusal in this front end's words, with what to try as its user would type that."""
        return refusal.told(self.wording, self.spell)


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
        seat: Seat | None,
        *,
        named: bool,
    ) -> None:
        """`seen` is when its sender last looked. `named` is whether they named the journal."""
        self.request, self._path, self.front_end, self.seen = request, path, front_end, seen
        self.named, self.spell = named, front_end.spell
        self.seat = seat
        self.notices: list[str] = []
        self.resources = ExitStack()

    @property
    def path(self) -> Path:
        return self._path()

    @property
    def is_posting(self) -> bool:
        return bool(self.post or self.medium)

    def require_files(self) -> None:
        """Refuse to name a file for a player, or through a front end that has none."""
        if self.seat and not self.sees_everything:
            raise policy.forbidden(self.seat, "name a file")
        if not self.front_end.has_files:
            raise Refusal("usage", "A file cannot be named here.")

    def warn(self, text: str) -> None:
        """Tell the person something, beside the answer."""
        self.notices += [self.front_end.wording.of(text)] if text else []

    @property
    def seat_name(self) -> str | None:
        return self.seat.name if self.seat else None

    @property
    def sees_everything(self) -> bool:
        return runs_the_game(self.seat)

    def may(self, asked: Request) -> bool:
        return policy.allows(self.seat, asked)

    def suggest(self, text: str, asked: Request) -> Row:
        """A sentence, and something to try if the seat may."""
        return (
            say(f"{text} Try: ".lstrip(), to_type(self.spell(asked)))
            if self.may(asked)
            else say(text)
        )

    def read(self) -> Journal:
        """The journal as the seat sees it, or the players if it is to be posted.

        It stays open until shown.
        """
        journal = self.resources.enter_context(reading(self.path, self.seat_name))
        return for_readers(journal) if self.is_posting else journal

    def glance(self) -> AbstractContextManager[Journal]:
        """The journal for a short read, which sees one state of the journal."""
        return reading(self.path, self.seat_name, still=True)
