"""The lines of a pasted table, each split into its range and its text."""

import re
from collections import Counter
from typing import NamedTuple

from journal.content.files import SEPARATORS, rows
from rules.refusal import Refusal
from rules.typed import brief, fold, plain

OPEN_ENDS = (-1, 10**8)  # stand for "or less" and "or more", until the dice are known

_WORDS = "less|lower|under|more|higher|over"
_RANGE = rf"(\d{{1,7}})(?:\.0+)?((?: ?(?:[-−–—‑]|to|\.\.) ?\d{{1,7}})|\+| or (?:{_WORDS}))?"
_NUMBERED = re.compile(rf"[*_]*{_RANGE}[*_]*([.):]\s*|\s+[-–—]\s+|\s+)(\S.*)")
_AS_DATE = re.compile(r"\d\d?[-. ]+[a-z]{3}\b\.?|[a-z]{3}-\d\d|\d+([-/.])\d+\1\d+.*", re.I)
_ROLL_HEADING = re.compile(r"\d*d(\d+|%)|roll|range|dice|die|low|min|from")
_UPPER_HEADINGS = ("high", "max", "to")
_MOST_HEADINGS = 4


class Line(NamedTuple):
    number: int
    span: tuple[int, int] | None
    text: str


def read_lines(text: str) -> list[Line]:
    for separator in reversed(SEPARATORS):
        if separator in text and (lines := _of_cells(list(rows(text, separator)), separator)):
            return lines
    return _of_text(text)


def _span(low: str, high: str | None) -> tuple[int, int]:
    """On percentile dice 00 is 100."""
    upper = re.sub(r"\D", "", high or "")
    first, last = (100 if end == "00" else int(end) for end in (low, upper or low))
    if high and not upper:
        return (
            (OPEN_ENDS[0], last) if re.search("less|lower|under", high) else (first, OPEN_ENDS[1])
        )
    return first, last


def _range(cells: list[str], column: int) -> re.Match[str] | None:
    return re.fullmatch(_RANGE, plain("".join(cells[column : column + 1])).strip("*_'"))


def _columns(table: list[tuple[int, list[str]]]) -> tuple[int, int | None] | None:
    """Where the ranges are, and their upper ends if those have a column of their own."""
    wide = [cells for _, cells in table if sum(map(bool, cells)) > 1]
    for header in wide[:_MOST_HEADINGS]:
        names = [fold(cell).strip("*_") for cell in header]
        if named := [at for at, name in enumerate(names) if _ROLL_HEADING.fullmatch(name)]:
            upper = [at for at, name in enumerate(names) if name in _UPPER_HEADINGS]
            if any(_range(cells, named[0]) for cells in wide):
                return named[0], next(iter(upper), None)
    found = Counter(at for cells in wide for at in range(len(cells)) if _range(cells, at))
    most = [at for at in sorted(found) if 2 * found[at] >= len(table) - _MOST_HEADINGS]
    first = all(not any(cells[: most[0]]) for cells in wide) if most else False
    # Numbers further along may be part of the text, unless every row has one.
    return (most[0], None) if most and (first or found[most[0]] >= max(2, len(wide) - 1)) else None


def _of_cells(table: list[tuple[int, list[str]]], separator: str) -> list[Line]:
    if (columns := _columns(table)) is None:
        return []
    low, high = columns
    joiner = f"{separator} " if separator in ",;" else "; "
    lines: list[Line] = []
    for number, cells in table:
        start, cell = _range(cells, low), "".join(cells[low : low + 1])
        if start:
            end = None if high is None else _range(cells, high)
            rest = [text for at, text in enumerate(cells) if text and at not in columns]
            lines.append(
                Line(number, _span(start[1], end[1] if end else start[2]), joiner.join(rest))
            )
        elif _AS_DATE.fullmatch(cell) or (lines and lines[-1].span):
            hint = "If a spreadsheet has turned a range into a date, format the column as text."
            message = f'Line {number}: "{brief(cell)}" is not a number or a range.'
            raise Refusal("bad_table", message, hint)
        else:
            lines.append(Line(number, None, " ".join(cells)))
    return lines


def _of_text(text: str) -> list[Line]:
    # A spreadsheet's empty columns end every line alike; a comma on some lines only is text.
    padded = all(line.rstrip()[-1:] in ",;" for line in text.split("\n"))
    bare = [line.strip().strip("|,;" if padded else "|").strip() for line in text.split("\n")]
    kept = [
        Line(number, None, re.sub(r'^[-*•+]\s+|^"(.*)"$', r"\1", line))
        for number, line in enumerate(bare, 1)
        if line.strip("-=: |,;")
    ]
    found = [_NUMBERED.fullmatch(" ".join(line.text.split())) for line in kept]
    numbered = [match for match in found if match]
    marked = any(match[2] or match[3].strip() for match in numbered)
    if not marked and 2 * len(numbered) <= len(kept):
        return kept  # "3 goblins" is a row's text
    return [
        line._replace(span=_span(match[1], match[2]), text=match[4]) if match else line
        for line, match in zip(kept, found, strict=True)
    ]
