"""On a real pseudo-terminal."""

import os
import re
import subprocess

import pytest
from rich.cells import cell_len

from tests.support.game import AWKWARD, BRANN, TARRY, posix, rolls

pytestmark = posix


def on_terminal(game, line, typed="", **environment):
    import pty

    master, terminal = pty.openpty()
    process = subprocess.Popen(
        [*TARRY, "-j", game.path.name, *line.split()],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": ""} | environment,
    )
    os.close(terminal)
    os.write(master, typed.encode())
    said = b""
    try:
        while chunk := os.read(master, 4096):
            said += chunk
    except OSError:  # the other end has closed
        pass
    os.close(master)
    assert process.wait() == 0, said
    return said.decode()


def test_help_fits_a_phones_width(game):
    lines = on_terminal(game, "--help", COLUMNS="42").splitlines()
    assert max(map(len, lines)) <= 42


@pytest.mark.parametrize("width", [80, 50])
def test_a_screen_fits_its_width_and_keeps_users_text(goblins, width):
    goblins("note", f"{AWKWARD}\x1b[2J " + "and so on " * 20)
    screen = on_terminal(goblins, "resume", COLUMNS=str(width))
    text = re.sub(r"\x1b\[[\d;]*m", "", screen)
    assert "\x1b[36m" in screen
    assert "\x1b" not in text
    assert "[/bold] :skull:" in text
    assert max(map(cell_len, text.splitlines())) <= width


def test_no_color_has_no_colours(game):
    game(BRANN)
    assert not re.search(r"\x1b\[[\d;]*3\dm", on_terminal(game, "resume", NO_COLOR="1"))


def test_dice_are_asked_for_one_by_one_and_a_bad_face_again(goblins):
    screen = on_terminal(goblins, "flee --advantage --dice ask", "4\n21\n16\n")
    assert "cannot show 21" in screen
    assert rolls(goblins("log"))[0]["faces"] == [4, 16]


def test_the_face_behind_a_total_is_asked_for(goblins):
    on_terminal(goblins, "parley --total 25", "20\n")
    assert goblins("resume")["options"][0]["name"] == "boon"


def test_replay_goes_beat_by_beat(goblins):
    goblins.play("parley --dice 2", "flee --dice 19")
    screen = on_terminal(goblins, "replay --step", "\nq\n")
    assert "tries Parley" in screen
    assert "tries Flee" not in screen


def test_the_shell_completes_commands_flags_and_names(goblins):
    def complete(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        wish = {"_TARRY_COMPLETE": "complete_bash", "TARRY_JOURNAL": str(goblins.path)}
        return goblins.process("", env=os.environ | words | wish).stdout.split()

    assert complete("tarry sk") == ["skirmish"]
    assert complete("tarry battle start --sur") == ["--surprise"]
    assert complete("tarry heal Th") == ["Thrip"]
