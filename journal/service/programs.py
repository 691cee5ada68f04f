"""The service as `import tarry` uses it: JSON out, no files, and no questions."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from tarry.journal.service import catalog, policy
from tarry.journal.service.game import Game
from tarry.journal.store.locations import locate
from tarry.rules.refusal import Refusal
from tarry.rules.request import Request, request

_OF_THE_TERMINAL = {"journal", "seat", "help"}


def path_of(journal: str | os.PathLike[str] | None) -> Path:
    return (Path(journal) if isinstance(journal, os.PathLike) else locate(journal)).absolute()


class Program:
    def __init__(self, path: Path, seat: str | None) -> None:
        self._game = Game(path, seat=seat)

    def step(
        self,
        command: str,
        arguments: Iterable[object],
        options: Mapping[str, object],
        began: datetime,
    ) -> Any:
        declared, names = catalog.find(command), {name.strip("_").lower() for name in options}
        if declared and not declared.is_play and (seat := self._told(self._game.seat)):
            self._told(partial(policy.require, seat, command, ()))
        if not (declared and declared.is_play) or names & _OF_THE_TERMINAL:
            raise Refusal("usage", f'"{command}" with those options is not a command of play.')
        given = {name: value for name, value in options.items() if name != "json"}
        return self._answer(Request(command, tuple(map(str, arguments)), given), began)

    def send(self, command: str, **options: object) -> Any:
        return self._answer(request(command, **options))

    def changes(self, since: str | None) -> Any:
        return self._told(partial(self._game.changes, since))

    def _answer(self, asked: Request, seen: datetime | None = None) -> Any:
        return self._told(partial(self._game.answer, asked, seen))

    def _told(self, asking: Callable[[], Any]) -> Any:
        """A refusal comes out with its suggestion spelled in its hint."""
        game = self._game
        try:
            return asking()
        except Refusal as refusal:
            raise game.front_end.worded(refusal) from None
