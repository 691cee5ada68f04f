import random
import time
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from tarry.cli.terminal import Terminal

pytest.register_assert_rewrite("tests.support")

from tests.support.game import GOBLINS, THRIP, Game  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # shrinking a whole campaign takes minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's journals, time zone or luck."""
    monkeypatch.setenv("TARRY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TARRY_DEBUG", "1")
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.delenv("TARRY_JOURNAL", raising=False)
    monkeypatch.chdir(tmp_path)
    getattr(time, "tzset", tuple)()
    dice = random.Random(7)
    monkeypatch.setattr("tarry.journal.dice.roller.SystemRandom", lambda: dice)
    secrets = random.Random(11)
    monkeypatch.setattr("tarry.journal.dice.seals.new_secret", lambda: secrets.randbytes(16).hex())
    return dice


@pytest.fixture
def new_game(tmp_path):
    numbers = count(1)
    return lambda: Game(tmp_path / f"game-{next(numbers)}.tarry")


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def goblins(game):
    """Thrip faces the two goblins, and has not moved."""
    game.play(THRIP, GOBLINS)
    return game


@pytest.fixture
def hours(monkeypatch):
    """Stops the clock. Each call moves it on."""
    now = [datetime(2026, 3, 1, 9, tzinfo=UTC)]
    monkeypatch.setattr("tarry.journal.clock.now", lambda: now[0])
    return lambda later: now.__setitem__(0, now[0] + timedelta(hours=later))


@pytest.fixture
def write(monkeypatch):
    """Press keys at the real prompt. Gives what was printed around it."""

    def write(game, *keys, flags=""):
        with (
            monkeypatch.context() as patch,
            create_pipe_input() as keyboard,
            create_app_session(keyboard, DummyOutput()),
        ):
            patch.setattr(Terminal, "has_person", True)
            patch.setenv("COLUMNS", "80")
            keyboard.send_text("".join(keys))
            keyboard.close()
            return game.text(f"play {flags}")

    return write
