"""Tarry for programs, such as a chat bot. This module is the whole public Python API.

Every method gives what its command gives with `--json`, and raises `Refusal` where that refuses.
"""

import os
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

if "__path__" not in globals():  # in a checkout, where the three folders lie beside this file
    __path__ = [str(Path(__file__).parent)]

from tarry.rules.refusal import Refusal

__all__ = ["Journal", "Refusal", "open"]

# On POSIX, one thread closing the file would drop the lock that another holds on it.
_ONE_AT_A_TIME = threading.RLock()


class Journal:
    """Nothing is held open between calls, so other processes may use the journal too."""

    def __init__(self, journal: str | os.PathLike[str] | None = None) -> None:
        from tarry.journal.store.places import locate

        path = Path(journal) if isinstance(journal, os.PathLike) else locate(journal)
        self.path = path.absolute()

    def step(self, command: str, /, *arguments: object, **options: object) -> dict[str, Any]:
        """Run a command of play: `step("slay", power="strong", dice=[17])`.

        A list repeats its option. Arguments are always values and never flags, and commands that
        name files are refused, so a player's text can be passed straight in.
        """
        from tarry.cli.parsing.catalog import PLAYABLE

        if command not in PLAYABLE or {"journal", "help"} & {
            name.strip("_").lower() for name in options
        }:
            raise Refusal("usage", f'"{command}" with those options is not a command of play.')
        return self._run(command, arguments, options)

    def situation(self, encounter: int | str | None = None) -> dict[str, Any]:
        return self._run("resume", (), {"encounter": encounter})

    def odds(self, encounter: int | str | None = None) -> dict[str, Any]:
        return self._run("odds", (), {"encounter": encounter})

    def history(
        self, encounter: int | str | None = None, *, everything: bool = False
    ) -> list[dict[str, Any]]:
        return list(self._run("log", (), {"encounter": encounter, "all": everything})["events"])

    def post(self, medium: str | None = None, encounter: int | str | None = None) -> list[str]:
        return list(self._run("post", (), {"for": medium, "encounter": encounter})["messages"])

    def export(
        self,
        format: str = "text",
        encounter: int | str | None = None,
        *,
        everything: bool = False,
    ) -> str:
        options = {"format": format, "encounter": encounter, "all": everything}
        return str(self._run("export", (), options)["text"])

    def _run(
        self, command: str, arguments: Iterable[object], options: dict[str, Any]
    ) -> dict[str, Any]:
        from tarry.cli.embedded import data_of

        with _ONE_AT_A_TIME:
            return data_of(self.path, command, arguments, options)


def open(journal: str | os.PathLike[str] | None = None) -> Journal:
    """A journal by name or path; by default the one that the `tarry` command would use."""
    return Journal(journal)


if __name__ == "__main__":
    from tarry.cli.main import run

    run()
