import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from tarry.cli.terminal import Terminal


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
