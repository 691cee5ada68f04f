"""Telling CSV from text that has commas in it, and finding its header."""

import re
from itertools import pairwise
from typing import NamedTuple

from tarry.journal.content import files
from tarry.journal.content.tables.columns import is_named
from tarry.journal.content.tables.dice import DICE
from tarry.journal.content.tables.draft import Cells, LeftOut, unclear
from tarry.journal.content.tables.markdown import pipe_cells
from tarry.journal.content.tables.ranges import THOUSANDS, is_garbled, opening, span_of


class Sheet(NamedTuple):
    header: Cells | None
    rows: list[Cells]
    joiner: str
    left_out: list[LeftOut]


def read_sheet(lines: list[str]) -> Sheet | None:
    for separator in "\t|;,":
        if any(separator in line for line in lines):
            rows = _rows(lines, separator)
            if _is_sheet(rows, lines, separator):
                _quotes_close(rows, lines)
                return _sheet(rows, ", " if separator == "," else "; ")
    return None


def _rows(lines: list[str], separator: str) -> list[Cells]:
    if separator == "|":
        found = [Cells(n, pipe_cells(line)) for n, line in enumerate(lines, 1)]
        return [row for row in found if "".join(row.cells).strip("-=: ")]
    return [Cells(n, tuple(cells)) for n, cells in files.rows("\n".join(lines), separator)]


def _quotes_close(rows: list[Cells], lines: list[str]) -> None:
    """To `csv`, a quote that is left open makes one cell of the rows below it."""
    for above, row in pairwise([Cells(0, ()), *rows]):
        own = lines[above.line : row.line]
        if "\n" in "".join(row.cells) and "".join(own).count('"') % 2:
            line = next(n for n, text in enumerate(own, above.line + 1) if '"' in text)
            raise unclear(line, "a quote is opened and never closed")


def _is_sheet(rows: list[Cells], lines: list[str], separator: str) -> bool:
    wide = [row for row in rows if len(row.filled) > 1]
    if any(all(map(_is_label, row.cells)) and any(map(is_named, row.cells)) for row in wide[:1]):
        return True
    split = [row for row in rows if len(row.cells) > 1 and _separates(row, lines, separator)]
    if not wide or not split:
        return False
    body = [row for row in rows if wide[0].line <= row.line <= wide[-1].line]
    ranged = [row for row in wide if any(map(span_of, row.cells))]
    numbered = [row for row in rows if (found := opening(row.filled[0])) and found.rest]
    if len(numbered) > len(rows) / 2 and not any(map(_is_label_row, wide[:1])):
        return False
    if any(row in ranged for row in split[:3]) and 2 * len(ranged) >= len(body):
        return 2 * len(wide) >= len(rows) or len(ranged) > 1
    # Prose has a space after its commas, and a spreadsheet does not.
    spaced = separator in ",;" and f"{separator} " in lines[wide[0].line - 1]
    even = len({len(row.cells) for row in body}) == 1
    return even and not spaced and len(split) > max(1, len(rows) / 2)


def _separates(row: Cells, lines: list[str], separator: str) -> bool:
    """The commas of "1,000 gp" and "13,14 Oak" do not."""
    line = lines[row.line - 1]
    if separator != "," or "\n" in "".join(row.cells):
        return True
    found = opening(line) if re.match(r"\s*\d+, ?\d+\b", line) else None
    return "," in re.sub(THOUSANDS, "", found.rest.replace(", ", " ") if found else line)


def _is_label(cell: str) -> bool:
    return not (opening(cell) or is_garbled(cell))


def _is_label_row(row: Cells) -> bool:
    return all(_is_label(cell) or DICE.match(cell) for cell in row.cells)


def _sheet(rows: list[Cells], joiner: str) -> Sheet:
    wide = [row for row in rows if len(row.filled) > 1]
    numbered = next((row for row in wide if not _is_label_row(row)), None)
    labels = [row for row in wide if row.line < numbered.line] if numbered else wide[:1]
    # A title may have a comma in it, so a row that names a column or is as wide as the last wins.
    named = [row for row in labels[:4] if any(map(is_named, row.cells))]
    fitting = [row for row in labels if len(row.filled) >= len(wide[-1].filled)]
    header = next(iter(named[-1:] or fitting or labels), None)
    if header:
        start = header.line
    else:
        start = next(row.line for row in rows if len(row.filled) > 1 or span_of(row.filled[0]))
    titles = [row.left_out("title") for row in rows if row.line < start]
    return Sheet(header, [r for r in rows if r.line >= start and r != header], joiner, titles)
