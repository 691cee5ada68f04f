"""Running a command from the prompt, on the journal that the screen shows and on no other."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from tarry.cli import output
from tarry.cli.call import Call
from tarry.cli.parsing.dispatch import invoke, name_of
from tarry.journal.store import places
from tarry.rules.refusal import Refusal
from tarry.rules.request import request


class _OnScreen(Call):
    """It refuses after the parser has read `-j`, which has more spellings than one."""

    @property
    def path(self) -> Path:
        shown = super().path
        if self.journal is not None and places.locate(self.journal).resolve() != shown.resolve():
            message = f'You are playing in "{shown.stem}", so -j cannot name another journal.'
            raise Refusal("other_journal", message, action=request("use", self.journal))
        return shown


@contextmanager
def _calling(path: Path, seen: datetime | None = None) -> Iterator[Call]:
    """One command's failure is no reason to end the evening."""
    call = _OnScreen(path=path, seen=seen, guided=True)
    try:
        with call.resources:
            yield call
    except (Refusal, EOFError, BrokenPipeError):
        raise
    except Exception as error:
        if os.environ.get("TARRY_DEBUG"):
            raise
        message = f"Tarry could not do that: {type(error).__name__}: {error}"
        raise Refusal("unexpected", message, action=request("verify")) from None


def run(words: list[str], path: Path, seen: datetime | None = None) -> Path:
    """Gives the journal to go on in, which `use` changes."""
    using = name_of(words) == "use"
    with _calling(path, seen) as call:
        if using:
            call.journal = str(path.resolve())
        reply = invoke(words, call)
        output.reply(reply, call)
        return Path(str(reply.data().get("path", path))) if using else path


def write_note(text: str, flags: list[str], path: Path) -> tuple[int, list[str]]:
    """The note's number, and a sentence for each thing that its tags did or did not do."""
    with _calling(path) as call:
        step: Any = invoke(["note", *flags, "--", text], call).data()
        note, *others = step["events"]
        return note["n"], [event["text"] for event in others] + step["left_out"]
