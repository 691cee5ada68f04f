"""Where each page is made, so that no kind of work waits behind another."""

import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.connection import wait
from threading import Thread
from typing import TypeVar

from tarry.web.pages.routes import is_long, respond
from tarry.web.pages.visit import PageResponse, Visit

Result = TypeVar("Result")
_POOLS = {"pages": (1, 1), "updates": (1, 10), "long": (2, 19)}  # each one's processes, and nice
_A_GAME = 2  # threads that one game may hold, if its journal is locked or slow


def _begin_a_process(nice: int) -> None:
    """It gives way to the table, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    getattr(os, "nice", int)(nice)

    def follow() -> None:
        wait([parent.sentinel] if (parent := parent_process()) else [])
        os._exit(1)

    Thread(target=follow, daemon=True).start()


class Workers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(32)
        self._processes: dict[str, ProcessPoolExecutor] = {}
        self._turns: dict[str, asyncio.Semaphore] = {}

    def close(self) -> None:
        """An import that is cut short is rolled back."""
        for process in active_children():
            process.kill()
        while self._processes:
            self._processes.popitem()[1].shutdown()

    async def in_a_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def respond(self, visit: Visit, *, busy: bool) -> PageResponse:
        """Answer a visit, in a thread or another process.

        At a `busy` table, pages are made out of the way of steps.
        """
        if is_long(visit):
            return await self._in_a_process("long", visit)
        game = "/".join(visit.path.split("/")[1:3]) if visit.path.startswith("/g/") else ""
        if busy and game and visit.form is None:
            kind = "updates" if visit.unasked else "pages"
            async with self._turns.setdefault(f"{kind} {game}", asyncio.Semaphore(1)):
                return await self._in_a_process(kind, visit)
        async with self._turns.setdefault(game, asyncio.Semaphore(_A_GAME)):
            return await self.in_a_thread(lambda: respond(visit))

    async def _in_a_process(self, kind: str, visit: Visit) -> PageResponse:
        if (pool := self._processes.get(kind)) is None:
            size, nice = _POOLS[kind]
            pool = ProcessPoolExecutor(size, get_context("spawn"), _begin_a_process, (nice,))
            self._processes[kind] = pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, respond, visit)
        except BrokenExecutor:
            self._processes.pop(kind, None)
            raise
