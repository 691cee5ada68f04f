"""Reading a user's file, and the rows of one that a spreadsheet saved."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tarry.rules import limits
from tarry.rules.refusal import Refusal

SEPARATORS = ",;\t|"
_PASTED = re.compile(r"^```\w* *$|\x1b\[[\d;]*m", re.M)  # code fences and terminal colours


def read_text(path: Path, *, pasted: bool = True) -> str:
    """`-` is standard input. What is `pasted` loses its code fences and terminal colours."""
    what = "bytes (50 MB) in a file"
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            limits.at_most(path.stat().st_size, limits.FILE_BYTES, what)
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        limits.at_most(len(data), limits.FILE_BYTES, what)
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except OSError as error:
        raise Refusal("file", f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        hint = 'Save it as UTF-8; a spreadsheet calls that "CSV UTF-8".'
        raise Refusal("bad_file", f"{path} is not UTF-8 text.", hint)
    return _PASTED.sub("", text) if pasted else text


def rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number. Markdown's rules are no rows."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if not all(re.fullmatch(r"(:?-{2,}:?|:-:?|-:)?", cell) for cell in cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Refusal("bad_file", f"Line {reader.line_num} cannot be read: {error}.") from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place in a file that a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        message, hint = refusal.unworded
        raise Refusal(refusal.code, f"{place}: {message}", hint) from None
