"""What the exports that are read as prose have in common."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from tarry.journal.narration.prose import Runs, read_prose
from tarry.rules.refusal import Refusal
from tarry.rules.typed import inert

UNTITLED = "A Tarry journal"

_LIKE_A_ROLL = re.compile(r"\brolls? (for .{1,80}: )?\d*d?\d")
_IN_MEMORY = 4_000_000
_TO_FULL_WIDTH = ord("＿") - ord("_")


def one_line(text: str) -> str:
    return inert(text).replace("\n", " ")


def full_width(text: str, marks: re.Pattern[str]) -> str:
    """The text with look-alikes for those ASCII marks, where no escape would be heeded."""
    return marks.sub(lambda mark: chr(ord(mark[0]) + _TO_FULL_WIDTH), text)


def paragraphs(text: str) -> Iterator[list[str]]:
    """Each as its lines. One that reads like a roll gets no line to itself."""
    if text.isprintable():
        yield [text.strip()]
        return
    for paragraph in re.split(r"\n\s*\n", inert(text).strip()):
        lines: list[str] = []
        for line in map(str.strip, paragraph.split("\n")):
            lines.append(f"{lines.pop()} {line}" if lines and _LIKE_A_ROLL.search(line) else line)
        yield lines


@contextmanager
def temporary_text() -> Iterator[IO[str]]:
    """Room for a long story, while what goes before it is still being gathered."""
    from tempfile import SpooledTemporaryFile

    try:
        with SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", newline="") as file:
            yield file
    except OSError as error:
        raise Refusal("file", f"Cannot write a temporary file: {error.strerror}.") from None


def laid_out(text: str, indent: str, line_break: str, write: Callable[[Runs], str]) -> str:
    """A note's paragraphs and lists, with each line as `write` gives it."""
    out, in_a_list = "", False
    for lines, depth, bullet in read_prose(text):
        out += "\n" if in_a_list and bullet else "\n\n"
        out += f"{indent * (depth - 1)}{bullet} " if bullet else indent * depth
        out += (line_break + indent * depth).join(map(write, lines))
        in_a_list = bool(depth)
    return out.lstrip("\n")
