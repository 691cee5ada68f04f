"""A list that may be longer than memory: written once during the scan, and read afterwards."""

import pickle
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar

Item = TypeVar("Item")
_BATCH = 500


class SpillingList(Generic[Item]):
    """A list that spills to a file.

    Only what this process wrote is ever unpickled. A short one touches no file.
    """

    def __init__(self, resources: ExitStack) -> None:
        self._resources = resources
        self._file: IO[bytes] | None = None
        self._batches = 0
        self._newest: list[Item] = []

    def append(self, item: Item) -> None:
        self._newest.append(item)
        if len(self._newest) == _BATCH:
            self._file = self._file or self._resources.enter_context(TemporaryFile())  # noqa: SIM115
            pickle.dump(self._newest, self._file, pickle.HIGHEST_PROTOCOL)
            self._batches, self._newest = self._batches + 1, []

    def __iter__(self) -> Iterator[Item]:
        if self._file:
            self._file.seek(0)
            for _ in range(self._batches):
                yield from pickle.load(self._file)
        yield from self._newest
