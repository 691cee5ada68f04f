"""What every target of the fuzzer shares: a cap on time, and a journal to spoil."""

import shutil
import signal
from collections.abc import Callable
from pathlib import Path

from tests.support.game import Game

CPU_SECONDS = 3  # for each reading, and each command
Trial = tuple[str, Callable[[], bool]]  # an input, and trying it: was it accepted?


class Stall(BaseException):
    """No handler in the product can take it for one of its own."""


class Capped(Game):
    def run(self, line: str, *words: object) -> tuple[int, str, str]:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            return super().run(line, *words)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def copy_of(path: Path, name: str = "trial.tarry") -> Game:
    Path(f"{name}-journal").unlink(missing_ok=True)
    return Capped(Path(shutil.copy(path, name)))
