"""Tarry for programs, such as a chat bot. This module is the whole public Python API.

Every method gives what its command gives with `--json`, and raises `Refusal` where that refuses.
"""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, cast

if "__path__" not in globals():  # in a checkout, where the folders lie beside this file
    __path__ = [str(Path(__file__).parent)]

import tarry

if TYPE_CHECKING:
    from tarry.journal.service import Refusal
    from tarry.journal.service.programs import Program
    from tarry.journal.service.shapes import Changes, Event, Odds, Situation, Step

__all__ = ["Changes", "Event", "Journal", "Odds", "Refusal", "Situation", "Step", "open"]


class Journal:
    """One game, for its holder or for a seat.

    Nothing is held open between calls, so other processes may use the journal too.
    """

    def __init__(
        self, journal: str | os.PathLike[str] | None = None, *, seat: str | None = None
    ) -> None:
        from tarry.journal.service.programs import path_of

        self.path, self.seat = path_of(journal), seat

    def step(self, command: str, /, *arguments: object, **options: object) -> "tarry.Step":
        """Run a command of play: `step("slay", power="strong", dice=[17])`.

        A list repeats its option. Arguments are always values and never flags, and commands that
        name files are refused, so a player's text can be passed straight in.
        """
        began = datetime.now(UTC)
        return cast("Step", self._program().step(command, arguments, options, began))

    def situation(self, encounter: int | str | None = None) -> "tarry.Situation":
        return cast("Situation", self._program().send("resume", encounter=encounter))

    def odds(self, encounter: int | str | None = None) -> "tarry.Odds":
        return cast("Odds", self._program().send("odds", encounter=encounter))

    def history(
        self, encounter: int | str | None = None, *, everything: bool = False
    ) -> "list[tarry.Event]":
        log = self._program().send("log", encounter=encounter, all=bool(everything))
        return cast("list[Event]", log["events"])

    def changes(self, since: str | None = None) -> "tarry.Changes":
        """The events after a receipt. It is cheap enough to call every second."""
        return cast("Changes", self._program().changes(since))

    def post(
        self,
        medium: str | None = None,
        encounter: int | str | None = None,
        *,
        preview: bool = False,
        channel: str | None = None,
    ) -> list[str]:
        post = self._program().send(
            "post", for_=medium, encounter=encounter, preview=bool(preview), channel=channel
        )
        return cast("list[str]", post["messages"])

    def export(
        self,
        format: str = "text",
        encounter: int | str | None = None,
        *,
        everything: bool = False,
    ) -> str:
        made = self._program().send(
            "export", format=format, encounter=encounter, all=bool(everything)
        )
        return cast(str, made["text"])

    def _program(self) -> "Program":
        from tarry.journal.service.programs import Program

        return Program(self.path, self.seat)


def __getattr__(name: str) -> type:
    """Every command imports this module first, so it loads nothing until that is asked for."""
    if name not in __all__:
        raise AttributeError(f"module 'tarry' has no attribute {name!r}")
    from tarry.journal.service import Refusal, shapes

    return Refusal if name == "Refusal" else cast(type, getattr(shapes, name))


def open(journal: str | os.PathLike[str] | None = None, *, seat: str | None = None) -> Journal:
    """A journal by name or path; by default the one that the `tarry` command would use.

    With a seat, it does and shows only what that seat may.
    """
    return Journal(journal, seat=seat)


if __name__ == "__main__":
    from tarry.cli.main import run

    run()
