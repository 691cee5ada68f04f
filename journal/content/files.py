"""Reading a user's file within limits: its text, a spreadsheet's rows, or JSON."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import inert
from tarry.rules.wording import brief

SEPARATORS = ",;\t|"
_PASTED = re.compile(r"^```\w* *$|\x1b\[[\d;]*m", re.M)  # code fences and terminal colours

DEPTH = 100
AGAIN = "Save, export or download it again."
_LEVELS = "levels of nesting in a file"
_SPACE = re.compile(r"\s*")


def read_text(path: Path, *, pasted: bool = True) -> str:
    """A file's text.

    `-` is standard input. What is `pasted` loses its code fences and terminal colours.
    """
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
def naming_the_place(place: str) -> Iterator[None]:
    """Name the place in a file that a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        message, hint = refusal.unworded
        raise Refusal(refusal.code, f"{place}: {message}", hint) from None


def documents(text: str, most_values: int = limits.FILE_BYTES) -> list[Any]:
    """Parse JSON: one value, or one to a line as in a compendium's .db file."""
    found, at, decoder = [], len(text) - len(text.lstrip()), json.JSONDecoder()
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            found.append(value)
            at = space.end() if (space := _SPACE.match(text, at)) else at
    except json.JSONDecodeError as error:
        limits.at_most(_levels_open(text[at : error.pos]), DEPTH, _LEVELS)
        raise Refusal("bad_file", f"That file {_fault(error)}.", AGAIN) from None
    except RecursionError:
        limits.at_most(DEPTH + 1, DEPTH, _LEVELS)
    except ValueError:
        raise Refusal("bad_file", "That file has a number too long to read.") from None
    if not found:
        raise Refusal("bad_file", "That file is empty.", AGAIN)
    _require_modest(found, most_values)
    return found


def _levels_open(start: str) -> int:
    """How deep a parser had gone. Whether it gives up by itself depends on the Python."""
    bare = re.sub(r'"(?:[^"\\]++|\\.)*+"', "", start)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _fault(error: json.JSONDecodeError) -> str:
    if (opening := error.doc.lstrip()[:99])[0] not in "{[":
        return f'is not JSON: it begins "{brief(inert(opening), 30)}"'
    if error.msg.startswith("Unterminated") or not re.search(r"[\]}]", error.doc[error.pos :]):
        return f"is cut off at line {error.lineno:,}"
    return f"is not valid JSON at line {error.lineno:,}, column {error.colno:,}: {error.msg}"


def _require_modest(level: list[Any], most_values: int) -> None:
    depth = values = 0
    while level := [one for one in level if isinstance(one, dict | list)]:
        limits.at_most(depth := depth + 1, DEPTH, _LEVELS)
        limits.at_most(values := values + sum(map(len, level)), most_values, "values in a file")
        level = [x for one in level for x in (one.values() if isinstance(one, dict) else one)]
