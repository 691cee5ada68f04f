"""Telling CSV from text that has commas in it, and finding its header."""

import csv
import re
from itertools import pairwise
from typing import NamedTuple

from tarry.journal.content import files
from tarry.journal.content.tables.columns import is_named
from tarry.journal.content.tables.dice import DICE
from tarry.journal.content.tables.draft import Cells, LeftOut, unclear
from tarry.journal.content.tables.markdown import pipe_cells
from tarry.journal.content.tables.ranges import is_garbled, opening, span_of
from tarry.rules.typed import THOUSANDS


class Spreadsheet(NamedTuple):
    header: Cells | None
    rows: list[Cells]
    joiner: str
    left_out: list[LeftOut]
    short: list[int]  # the lines that lack cells which the others have


def read_spreadsheet(lines: list[str]) -> Spreadsheet | None:
    for separator in "\t|;,":
        if any(separator in line for line in lines):
            rows = _rows(lines, separator)
            unclosed = separator != "|" and _unclosed_quote(rows, lines, separator)
            if unclosed:  # it has swallowed the rows that would show whether this is a sheet
                rows = _rows([line.replace('"', "") for line in lines], separator)
            if _is_sheet(rows, lines, separator):
                if unclosed:
                    raise unclear(unclosed, "a quote is opened and never closed")
                return _spreadsheet(rows, lines, separator)
    return None


def _rows(lines: list[str], separator: str) -> list[Cells]:
    if separator == "|":
        found = [Cells(n, pipe_cells(line)) for n, line in enumerate(lines, 1)]
        return [row for row in found if "".join(row.cells).strip("-=: ")]
    return [Cells(n, tuple(cells)) for n, cells in files.rows("\n".join(lines), separator)]


def _unclosed_quote(rows: list[Cells], lines: list[str], separator: str) -> int | None:
    """Its line. To `csv`, such a quote makes one cell of all that is below, up to another."""
    for above, row in pairwise([Cells(0, ()), *rows]):
        own = lines[above.line : row.line]
        quoted = [n for n, text in enumerate(own, above.line + 1) if '"' in text]
        if quoted and (quoted[0] < row.line or row is rows[-1]):
            padded = "\n".join(lines[quoted[0] - 1 : row.line])
            text = re.sub(rf'" +(?={separator}|$)', '"', padded)
            try:
                list(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error as error:
                if quoted[0] < row.line or "end of data" in str(error):
                    return quoted[0]
    return None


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
    even = all(len(row.cells) <= len(body[0].cells) for row in body)
    even &= 2 * sum(len(row.cells) == len(body[0].cells) for row in body) > len(body)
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


def _spreadsheet(rows: list[Cells], lines: list[str], separator: str) -> Spreadsheet:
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
    body = [row for row in rows if row.line >= start and row != header]
    # With no header, a comma that has a space after it may be part of the text.
    prose = not header and any(f"{separator} " in lines[row.line - 1] for row in body[:-1])
    short = [] if prose and separator in ",;" else _short(header, body)
    return Spreadsheet(header, body, ", " if separator == "," else "; ", titles, short)


def _short(header: Cells | None, rows: list[Cells]) -> list[int]:
    """Where many rows stop early, their last columns are optional, and none is cut short."""
    first = header or rows[0]
    width = max(at for at, cell in enumerate(first.cells, 1) if cell)
    short = [row.line for row in rows if len(row.cells) < width]
    if header:
        return short if len(short) == 1 or 2 * len(short) < len(rows) else []
    return short if short == [rows[-1].line] else []
