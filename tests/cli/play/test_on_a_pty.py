"""The prompt on a real pseudo-terminal."""

import os
import select
import subprocess

from tests.support.game import BRANN, TARRY, events, posix


@posix
def test_the_status_line_keeps_users_text_and_follows_the_story(game):
    import pty
    import termios

    game.play(BRANN, "day 3", "scene '<b>Mill</b> \x1b]0;x\x07&'")
    master, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    command = [*TARRY, "-j", game.path.name, "play"]
    process = subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **ends)

    def wait_for(text):
        said = b""
        while text.encode() not in said:
            assert select.select([master], [], [], 20)[0], said
            said += (chunk := os.read(master, 4096))
            if b"\x1b[6n" in chunk:  # where the cursor is, which the status line waits to know
                os.write(master, b"\x1b[10;1R")

    try:
        wait_for("Scene 1: <b>Mill</b> & | day 3 | Brann 18/18 hp")
        os.write(master, b"\x1b[200~One.\r\rTwo.\x1b[201~\r/hurt Bra\t 5\r")
        wait_for("Brann 13/18 hp")
        os.write(master, b"\x04")
        wait_for("Everything is saved.")
        assert process.wait(20) == 0
    finally:
        process.kill()
        os.close(master)
        os.close(terminal)
    assert [e["fact"]["text"] for e in events(game("log"), "note_written")] == ["One.\n\nTwo."]
