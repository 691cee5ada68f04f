"""A long note, from the user's editor or a pipe. What was written is never lost to a refusal."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp

from tarry.journal.service import Game, Refusal, Request, lookups
from tarry.journal.service.lookups import read_text


@contextmanager
def composed(game: Game, note: Request) -> Iterator[str]:
    if not sys.stdin or (game.front_end.has_menus and not game.front_end.has_person):
        raise Refusal("usage", "Give the note's text.")
    if not sys.stdin.isatty():
        yield read_text(Path("-"), pasted=False)
        return
    amends = note.options.get("amend")
    draft = "" if amends is None else lookups.note_text(game, str(amends))
    handle, name = mkstemp(".md", "tarry-note-")
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(draft)
    try:
        _edit(name)
        yield read_text(Path(name), pasted=False)
    except Refusal as refusal:
        if Path(name).read_bytes().strip():
            message, hint = refusal.unworded
            hint += f" What you wrote is in {name}"
            raise Refusal(refusal.code, message, hint, refusal.action) from None
        Path(name).unlink()
        raise
    Path(name).unlink()


def _edit(name: str) -> None:
    windows = os.name == "nt"
    editor = (
        os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if windows else "vi")
    )
    try:
        subprocess.run([*editor_words(editor, windows=windows), name], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        message = f'The editor "{editor}" could not be run, or gave up.'
        raise Refusal("editor", message, "Set EDITOR to choose another.") from None


def editor_words(editor: str, *, windows: bool) -> list[str]:
    """Windows runs only an .exe by its bare name, and `code` there is `code.cmd`."""
    if whole := shutil.which(editor):  # a path with spaces, and no quotes
        return [whole]
    program, *flags = (word.strip('"') for word in shlex.split(editor, posix=not windows))
    return [shutil.which(program) or program, *flags]
