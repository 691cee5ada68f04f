"""Rows that were printed in columns, so that one pasted line holds several: `1 Oak 4 Yew`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.tables.draft import Draft, DraftRow, unclear
from tarry.journal.content.tables.ranges import Span, comes_after, opening
from tarry.rules.dice.reach import reach
from tarry.rules.typed import fold

_NUMBER = re.compile(r"(?<= )[*_(\[]*(\d{1,7})(?!\d)")
_LONGEST_RANGE = 60  # characters
_HINT = "Put each row on a line of its own; or, if the numbers are text, name the dice above them."


class _Cut(NamedTuple):
    """A line's text, parted where a further row starts."""

    before: str
    span: Span
    after: str


class _Parting:
    """The rows that are found in a draft's lines, in the order of their numbers."""

    def __init__(self, rows: list[DraftRow]) -> None:
        self.rows = [row._replace(text=" ".join(row.text.split())) for row in rows]
        self.ends = list(range(len(rows)))  # for each line, the row that holds the end of it
        self.doubtful = False

    def cut(self, line: int, last: Span) -> Span | None:
        """Parts a line where the row that comes after `last` starts, if it has one."""
        row = self.rows[self.ends[line]]
        cuts = list(_cuts(row.text, last))
        if not cuts:
            return None
        likely = [cut for cut in cuts if not cut.after[0].islower()] or cuts
        self.doubtful |= len(likely) > 1
        before, span, after = likely[0]
        self.rows[self.ends[line]] = row._replace(text=before)
        self.ends[line] = len(self.rows)
        self.rows.append(DraftRow(row.line, span, after))
        return span


def with_columns_parted(draft: Draft, dice: str | None) -> tuple[Draft, list[str]]:
    """The draft with a row for each roll in its lines, and what was assumed about them."""
    spans = [row.span for row in draft.rows if row.span]
    if not spans or (dice and _is_whole(spans, dice)):
        return draft, _about_repeats(draft.rows)
    parting = _Parting(draft.rows)
    in_order = all(map(comes_after, spans[1:], spans))
    tidy = _down(parting, spans) if in_order else _across(parting, spans)
    first, found = parting.rows[: len(spans)], parting.rows[len(spans) :]
    if not found:
        return draft, _about_repeats(draft.rows)
    expected = bool(dice) or not in_order  # without the rows that were found, some are missing
    if not expected and _are_quantities(first, found):
        return draft, [f"the later numbers in line {found[0].line} are part of its text"]
    unlike = len({row.text for row in first}) > 1 or len(first) == 1
    if parting.doubtful or draft.wrapped or not (expected or (tidy and unlike)):
        raise unclear(found[0].line, "this line seems to hold rows from several columns", _HINT)
    return draft._replace(rows=parting.rows), ["each line holds rows from several columns"]


def _is_whole(spans: list[Span], dice: str) -> bool:
    low, high = reach(dice)
    if fold(dice) == "1d66" and spans[0].low == 11:
        low = 11
    ordered = sorted(spans)
    unbroken = all(map(comes_after, ordered[1:], ordered))
    return unbroken and ordered[0].low <= low and high <= ordered[-1].high


def _down(parting: _Parting, spans: list[Span]) -> bool:
    """Each column goes on from the foot of the last. True if the second is about as long."""
    last, heights = spans[-1], [len(spans)]
    while heights[-1]:
        height = 0
        while height < heights[-1] and (span := parting.cut(height, last)):
            last, height = span, height + 1
        heights.append(height)
    return heights[1] >= heights[0] - 1


def _across(parting: _Parting, spans: list[Span]) -> bool:
    """Each line holds the rows up to the next line's first."""
    for line, last in enumerate(spans):
        below = spans[line + 1 : line + 2]
        while not (below and comes_after(below[0], last)) and (span := parting.cut(line, last)):
            last = span
    return True


def _cuts(text: str, last: Span) -> Iterator[_Cut]:
    for number in _NUMBER.finditer(text):
        low = 100 if number[1] == "00" else int(number[1])
        if comes_after(Span(low, low), last):
            piece = text[number.start() : number.start() + _LONGEST_RANGE].rstrip()
            if (start := opening(piece)) and start.rest and comes_after(start.span, last):
                after = text[number.start() + len(piece) - len(start.rest) :]
                yield _Cut(text[: number.start()].rstrip(" |;,"), start.span, after)


def _about_repeats(rows: list[DraftRow]) -> list[str]:
    """Two tables that stand side by side, as in "1 Oak 1 Red", cannot be told from one."""
    again = (
        row.span and any(_cuts(row.text, Span(row.span.low - 1, row.span.low - 1))) for row in rows
    )
    told = "each line is one row, though its number comes twice"
    return [told] if len(rows) > 1 and all(again) else []


def _are_quantities(first: list[DraftRow], found: list[DraftRow]) -> bool:
    """As in "Ambush by 4 goblins", where the rows themselves start with capitals."""
    lower = all(row.text[0].islower() for row in found)
    capitals = any(row.text[:1].isupper() for row in first)
    return (lower and capitals) or (len(found) == 1 and (lower or len(first) != 2))
