"""The limits of a table, checked on the bare text before any of it is parsed."""

import re
from itertools import islice

from tarry.journal.content.files import at
from tarry.rules import limits

MOST_ROWS = 100_000
MOST_COLUMNS = 1_000
_MOST_LINES = 500_000  # blank ones too
_NOT_ROWS = 100  # room for a header, titles and front matter
_WRITTEN_LINE = re.compile(r"\S.*")


def check_rows(count: int) -> None:
    limits.at_most(count, MOST_ROWS, "rows in a table")


def check_text(text: str) -> None:
    written = islice(_WRITTEN_LINE.finditer(text), MOST_ROWS + _NOT_ROWS + 1)
    check_rows(sum(1 for _ in written) - _NOT_ROWS)
    limits.at_most(text.count("\n"), _MOST_LINES, "lines in a table")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MOST_COLUMNS:
            with at(f"Line {number}"):
                _check_line(line.strip("| \t,;"))


def _check_line(line: str) -> None:
    # Prose has a space after its commas, and a spreadsheet does not.
    commas = (line.count(mark) - line.count(f"{mark} ") for mark in ",;")
    limits.at_most(1 + max(*commas, *map(line.count, "\t|")), MOST_COLUMNS, "columns")
    limits.at_most(len(line) - limits.NAME, limits.TEXT, "characters in a text")  # less its range
