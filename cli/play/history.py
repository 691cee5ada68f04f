"""The lines typed in earlier runs. They are a diary, so only their owner may read them."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from prompt_toolkit.history import History

KEPT = 1_000


class PrivateHistory(History):
    """A JSON string to a line. A file that is damaged or cannot be written never stops play."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    def load_history_strings(self) -> Iterator[str]:
        lines: list[bytes] = []
        with suppress(OSError):
            lines = self.path.read_bytes().splitlines(keepends=True)
            if len(lines) > 2 * KEPT:
                with self._opened("wb") as file:
                    file.writelines(lines[-KEPT:])
        for line in reversed(lines[-KEPT:]):
            with suppress(ValueError):
                if isinstance(text := json.loads(line), str):
                    yield text

    def append_string(self, string: str) -> None:
        """A number means nothing without the menu that it was for."""
        if string.strip() and not string.strip().isdecimal():
            super().append_string(string)

    def store_string(self, string: str) -> None:
        with suppress(OSError), self._opened("ab") as file:
            file.write(json.dumps(string).encode() + b"\n")

    def _opened(self, mode: str) -> IO[bytes]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            self.path.chmod(0o600)
        return open(self.path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))
