"""Tarry for programs, such as a chat bot. This module is the whole public Python API.

Every method gives what its command gives with `--json`, and raises `Refusal` where that refuses.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

if "__path__" not in globals():  # in a checkout, where the three folders lie beside this file
    __path__ = [str(Path(__file__).parent)]

from tarry.rules.refusal import Refusal

import tarry

if TYPE_CHECKING:
    from tarry.journal.queries.shapes import Event, Odds, Situation, Step

__all__ = ["Event", "Journal", "Odds", "Refusal", "Situation", "Step", "open"]


class Journal:
    """Nothing is held open between calls, so other processes may use the journal too."""

    def __init__(self, journal: str | os.PathLike[str] | None = None) -> None:
        from tarry.journal.store.places import locate

        path = Path(journal) if isinstance(journal, os.PathLike) else locate(journal)
        self.path = path.absolute()

    def step(self, command: str, /, *arguments: object, **options: object) -> "tarry.Step":
        """Run a command of play: `step("slay", power="strong", dice=[17])`.

        A list repeats its option. Arguments are always values and never flags, and commands that
        name files are refused, so a player's text can be passed straight in.
        """
        began = datetime.now(UTC)
        from tarry.cli.embedded import run

        with self._turn():
            return cast("Step", run(self.path, command, arguments, options, _as_json, began))

    def situation(self, encounter: int | str | None = None) -> "tarry.Situation":
        from tarry.journal.application import reading
        from tarry.journal.queries import answers, situation

        with self._turn(), reading(self.path, still=True) as journal:
            now = situation.resume(journal, _words(encounter))
            return cast("Situation", _as_json(answers.situation(now, None)))

    def odds(self, encounter: int | str | None = None) -> "tarry.Odds":
        from tarry.journal.application import reading
        from tarry.journal.queries import answers, situation

        with self._turn(), reading(self.path) as journal:
            scene = situation.in_play(journal, _words(encounter))
        return cast("Odds", _as_json(answers.odds(scene, scene.odds())))

    def history(
        self, encounter: int | str | None = None, *, everything: bool = False
    ) -> "list[tarry.Event]":
        from tarry.journal.application import reading
        from tarry.journal.queries import answers, history

        with self._turn(), reading(self.path) as journal:
            past = history.chosen(journal, _words(encounter), everything=everything, hidden=True)
            return cast("list[Event]", _as_json(answers.events(past.require_whole().entries())))

    def post(
        self,
        medium: str | None = None,
        encounter: int | str | None = None,
        *,
        preview: bool = False,
    ) -> list[str]:
        from tarry.journal.application import reading, require_play, writing
        from tarry.journal.posts import post

        with self._turn():
            require_play(self.path)
            with reading(self.path, still=True) if preview else writing(self.path) as journal:
                return post(journal, medium, _words(encounter), preview=preview).messages

    def export(
        self,
        format: str = "text",
        encounter: int | str | None = None,
        *,
        everything: bool = False,
    ) -> str:
        from tarry.journal.application import reading
        from tarry.journal.exports import ExportOptions, export, format_for

        with self._turn(), reading(self.path) as journal:
            options = ExportOptions(_words(encounter), everything)
            return "".join(export(journal, format_for(format, None), options).whole())

    @contextmanager
    def _turn(self) -> Iterator[None]:
        from tarry.journal.queries.hints import with_command

        try:
            yield
        except Refusal as refusal:
            raise with_command(refusal, None) from None


def __getattr__(name: str) -> type:
    """The answers' types are loaded when they are asked for, and not by every command."""
    if name not in __all__:
        raise AttributeError(f"module 'tarry' has no attribute {name!r}")
    from tarry.journal.queries import shapes

    return cast(type, getattr(shapes, name))


def _words(encounter: int | str | None) -> str | None:
    return None if encounter is None else str(encounter)


def _as_json(value: object) -> Any:
    return json.loads(json.dumps(value, default=list))


def open(journal: str | os.PathLike[str] | None = None) -> Journal:
    """A journal by name or path; by default the one that the `tarry` command would use."""
    return Journal(journal)


if __name__ == "__main__":
    from tarry.cli.main import run

    run()
