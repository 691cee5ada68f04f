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

from tarry.cli.call import Call
from tarry.journal.application import reading
from tarry.journal.content.files import read_text
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note


@contextmanager
def composed(call: Call, amends: int | None) -> Iterator[str]:
    if call.embedded or not sys.stdin or (call.guided and not call.at_terminal):
        raise Refusal("usage", "Give the note's text.")
    if not sys.stdin.isatty():
        yield read_text(Path("-"), pasted=False)
        return
    handle, name = mkstemp(".md", "tarry-note-")
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(_to_amend(call, amends))
    try:
        _edit(name)
        yield read_text(Path(name), pasted=False)
    except Refusal as refusal:
        if Path(name).read_bytes().strip():
            refusal.hint += f" What you wrote is in {name}"
        else:
            Path(name).unlink()
        raise
    Path(name).unlink()


def _to_amend(call: Call, n: int | None) -> str:
    with reading(call.path) as journal:
        fact = journal.entries.at(journal.views.notes.as_amended(n)).fact if n else None
    return fact.text if isinstance(fact, Note) else ""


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
