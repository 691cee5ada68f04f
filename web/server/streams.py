"""Live updates. A stream says only that its game has changed, and the page asks for itself anew."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path

from tarry.journal.service import Game, Refusal
from tarry.journal.service.admission import GameSeat
from tarry.journal.service.lookups import head_of
from tarry.web.server import limits
from tarry.web.server.workers import Workers

_LOOK, _LOOK_INSIDE, _STILL_HERE = 0.2, 25, 15  # seconds, looks, and seconds


class Watch:
    """One journal, for as long as anyone listens. The terminal or the bot may write to it too."""

    def __init__(self, path: Path, workers: Workers) -> None:
        self.path, self._workers = path, workers
        self.receipt, self.listeners = "", 0
        self.changed = asyncio.Event()
        self._task = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        seen, looks = None, 0
        while True:
            with suppress(OSError, Refusal):
                stat, looks = self.path.stat(), looks + 1
                if seen != (now := (stat.st_mtime_ns, stat.st_size)) or not looks % _LOOK_INSIDE:
                    receipt = await self._workers.in_a_thread(lambda: head_of(Game(self.path)))
                    seen = now
                    if receipt != self.receipt:
                        self.receipt, told, self.changed = receipt, self.changed, asyncio.Event()
                        told.set()
            await asyncio.sleep(_LOOK)

    def stop(self) -> None:
        self._task.cancel()


class Streams:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._watches: dict[Path, Watch] = {}
        self._open: Counter[GameSeat] = Counter()

    @property
    def count(self) -> int:
        return self._open.total()

    def has_room(self, place: GameSeat) -> bool:
        return self._open[place] < limits.STREAMS

    async def events(self, place: GameSeat, is_welcome: Callable[[], bool]) -> AsyncIterator[str]:
        if (watch := self._watches.get(place.path)) is None:
            watch = self._watches[place.path] = Watch(place.path, self._workers)
        watch.listeners += 1
        self._open[place] += 1
        try:
            sent = ""
            yield "retry: 1000\n\n"
            while is_welcome():
                changed = watch.changed
                yield f"data: {watch.receipt}\n\n" if watch.receipt != sent else ":\n\n"
                sent = watch.receipt if changed is watch.changed else sent
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _STILL_HERE)
            yield "data: gone\n\n"
        finally:
            self._open[place] -= 1
            watch.listeners -= 1
            if not watch.listeners:
                self._watches.pop(place.path).stop()
