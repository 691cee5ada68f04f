"""Rows that were printed in columns, so that one pasted line holds several: `1 Oak 4 Yew`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.tables.draft import Draft, DraftRow, unclear
from tarry.journal.content.tables.ranges import RollRange, is_one_run, number_after, opening
from tarry.rules.dice.reach import reach
from tarry.rules.typed import fold

_NUMBER = re.compile(r"(?<= )[*_(\[]*(\d{1,7})(?!\d)")
_LONGEST_RANGE = 60  # characters
_LONGEST_CELL = 500  # so that a very long line is not searched to its end for each row
_HINT = "Put each row on a line of its own; or, if the numbers are text, name the dice above them."


class _Cut(NamedTuple):
    """A line's text, parted where a further row starts."""

    before: str
    span: RollRange
    after: str


class _Parting:
    """The rows that are found in a draft's lines, in the order of their numbers."""

    def __init__(self, rows: list[DraftRow]) -> None:
        self.rows = [row._replace(text=" ".join(row.text.split())) for row in rows]
        self.ends = list(range(len(rows)))  # for each line, the row that holds the end of it
        self.doubtful = False

    def cut(self, line: int, number: int) -> RollRange | None:
        """Parts a line where the row of that number starts, if it has one."""
        row = self.rows[self.ends[line]]
        cuts = list(_cuts(row.text, number))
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
    in_order = is_one_run(spans)
    tidy = _down(parting, spans) if in_order else _across(parting, spans)
    first, found = parting.rows[: len(spans)], parting.rows[len(spans) :]
    if not found:
        return draft, _about_repeats(draft.rows)
    expected = bool(dice) or not in_order  # without the rows that were found, some are missing
    if not expected and _are_quantities(first, found):
        return draft, [f"the later numbers in line {found[0].line} are part of its text"]
    varied = len({row.text for row in found}) > 1 and len({row.text for row in first}) >= len(
        first[:2]
    )
    if parting.doubtful or draft.wrapped or not (expected or (tidy and varied)):
        raise unclear(found[0].line, "this line seems to hold rows from several columns", _HINT)
    return draft._replace(rows=parting.rows), ["each line holds rows from several columns"]


def _is_whole(spans: list[RollRange], dice: str) -> bool:
    low, high = reach(dice)
    if fold(dice) == "1d66" and spans[0].low == 11:
        low = 11
    ordered = sorted(spans)
    return is_one_run(ordered) and ordered[0].low <= low and high <= ordered[-1].high


def _down(parting: _Parting, spans: list[RollRange]) -> bool:
    """Each column goes on from the foot of the last. True if the second is about as long."""
    number, heights = number_after(spans[-1], spans[0]), [len(spans)]
    while heights[-1]:
        height = 0
        while height < heights[-1] and (span := parting.cut(height, number)):
            number, height = number_after(span, spans[0]), height + 1
        heights.append(height)
    return heights[1] >= heights[0] - 1


def _across(parting: _Parting, spans: list[RollRange]) -> bool:
    """Each line holds the rows up to the next line's first."""
    for line, start in enumerate(spans):
        number, below = (
            number_after(start, spans[0]),
            [one.low for one in spans[line + 1 : line + 2]],
        )
        while number not in below and (span := parting.cut(line, number)):
            number = number_after(span, spans[0])
    return True


def _cuts(text: str, number: int) -> Iterator[_Cut]:
    end = len(text)
    for found in _NUMBER.finditer(text):
        at = found.start()
        if at > end:
            return
        if number == (100 if found[1] == "00" else int(found[1])):
            piece = text[at : at + _LONGEST_RANGE].rstrip()
            if (start := opening(piece)) and start.rest and start.span.low == number:
                after = text[at + len(piece) - len(start.rest) :]
                yield _Cut(text[:at].rstrip(" |;,"), start.span, after)
                end = min(end, at + _LONGEST_CELL)


def _about_repeats(rows: list[DraftRow]) -> list[str]:
    """Two tables that stand side by side, as in "1 Oak 1 Red", cannot be told from one."""
    again = all(row.span and any(_cuts(row.text, row.span.low)) for row in rows)
    return ["each line is one row, though its number comes twice"] if again and rows[1:] else []


def _are_quantities(first: list[DraftRow], found: list[DraftRow]) -> bool:
    """As in "Ambush by 4 goblins", where the rows themselves start with capitals."""
    lower = all(row.text[0].islower() for row in found)
    capitals = any(row.text[:1].isupper() for row in first)
    return (lower and capitals) or (len(found) == 1 and (lower or len(first) > 2))
