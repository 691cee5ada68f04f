"""What the threads of one process share of a journal's file.

On POSIX, closing a file drops every lock that the process holds on it, SQLite's too. So the
file is read outside SQLite only here, and is not closed while any thread is using it.
"""

import os
from _thread import allocate_lock  # `threading` costs every command a millisecond
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

_GUARD = allocate_lock()
_IN_USE: dict[str, "SharedFile"] = {}


class SharedFile:
    def __init__(self, path: Path) -> None:
        self._path, self._opened, self.users = path, list[FileIO](), 0
        self.turn = allocate_lock()  # writers queue here, which is quicker than polling SQLite
        self.writing_after: int | None = None  # the last event, as the present writer found it

    def start(self, size: int) -> bytes:
        with _GUARD:
            newest = self._opened[-1:]
            if not newest or not os.path.samestat(os.fstat(newest[0].fileno()), self._path.stat()):
                self._opened.append(FileIO(self._path))
            self._opened[-1].seek(0)
            return self._opened[-1].read(size)

    def close(self) -> None:
        for file in self._opened:
            file.close()


@contextmanager
def shared(path: Path) -> Iterator[SharedFile]:
    key = os.path.normcase(os.path.realpath(path))
    with _GUARD:
        file = _IN_USE.setdefault(key, SharedFile(path.absolute()))
        file.users += 1
    try:
        yield file
    finally:
        with _GUARD:
            file.users -= 1
            if not file.users:
                _IN_USE.pop(key).close()
