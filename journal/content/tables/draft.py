"""The draft that every format of table is read into, and the limits on its size."""

import re
from itertools import islice
from typing import NamedTuple

from tarry.journal.content.files import naming_the_place
from tarry.journal.content.tables.ranges import RollRange
from tarry.rules import limits
from tarry.rules.refusal import Refusal

MOST_ROWS = 100_000
MOST_COLUMNS = 1_000
_MOST_LINES = 500_000  # blank ones too
_NOT_ROWS = 100  # room for a header, titles and front matter
_WRITTEN_LINE = re.compile(r"\S.*")


class TableLine(NamedTuple):
    number: int
    text: str


class Cells(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def left_out(self, kind: str) -> "LeftOut":
        return LeftOut(self.line, kind, " | ".join(self.filled))


class LeftOut(NamedTuple):
    line: int
    kind: str
    text: str

    def __str__(self) -> str:
        return f'line {self.line}, {self.kind}: "{self.text}"'


class DraftRow(NamedTuple):
    line: int
    span: RollRange | None
    text: str


class Draft(NamedTuple):
    """Either every row has a span, or none has."""

    rows: list[DraftRow]
    dice: str | None
    left_out: list[LeftOut]
    assumed: list[str]
    from_lines: bool = False  # whether the rows were lines of text, and not cells
    wrapped: bool = False  # whether some row ran over more than one line


def unclear(line: int, cause: str, hint: str = "") -> Refusal:
    return Refusal("bad_table", f"Line {line}: {cause}.", hint)


def cut_short(line: int) -> Refusal:
    hint = "Save or copy the table again. If the last cells are empty, keep their separators."
    return unclear(line, "this row is cut short, with fewer cells than the others", hint)


def check_rows(count: int) -> None:
    limits.at_most(count, MOST_ROWS, "rows in a table")


def check_text(text: str) -> None:
    """Refuse a table that is past the limits, before any of it is parsed."""
    written = islice(_WRITTEN_LINE.finditer(text), MOST_ROWS + _NOT_ROWS + 1)
    check_rows(sum(1 for _ in written) - _NOT_ROWS)
    limits.at_most(text.count("\n"), _MOST_LINES, "lines in a table")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MOST_COLUMNS:
            with naming_the_place(f"Line {number}"):
                _check_line(line.strip("| \t,;"))


def _check_line(line: str) -> None:
    # Prose has a space after its commas, and a spreadsheet does not.
    commas = (line.count(mark) - line.count(f"{mark} ") for mark in ",;")
    limits.at_most(1 + max(*commas, *map(line.count, "\t|")), MOST_COLUMNS, "columns")
    limits.at_most(len(line) - limits.NAME, limits.TEXT, "characters in a text")  # less its range
