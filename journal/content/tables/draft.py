"""What every format is read into, before its rows are checked against the dice."""

from typing import NamedTuple

from tarry.journal.content.tables.ranges import Span
from tarry.rules.refusal import Refusal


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
    span: Span | None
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
