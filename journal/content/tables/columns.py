"""Rows of cells: which column holds the ranges or the weights, and which the results."""

import re

from tarry.journal.content.tables.dice import DICE, dice_in
from tarry.journal.content.tables.draft import MOST_COLUMNS, Cells, Draft, DraftRow, unclear
from tarry.journal.content.tables.ranges import (
    RollRange,
    follow_on,
    is_garbled,
    is_one_run,
    opening,
    span_of,
)
from tarry.rules import limits
from tarry.rules.typed import THOUSANDS, fold
from tarry.rules.wording import brief, listed

_ROLL = re.compile(
    rf"(?:(?:roll|dice|die):? )?\(?(?:{DICE.pattern})\)?(?: roll)?|(?:dice |die )?roll"
    r"|range|dice|die|low|min|from"
)
_UPPER = re.compile("high|max|to")
_WEIGHT = re.compile(r"(weight(s|ing)?|wt|chance|odds|freq(uency)?|probability|likelihood)\W*|%")
_AMOUNT = re.compile(r"qty|quantity|count|amount|cost|price|value|[gsc]p|xp|hd|hp|ac")
_DATES = "If a spreadsheet has turned a range into a date, format the column as text."


def is_named(cell: str) -> bool:
    """Whether a header's cell names a column of rolls or of weights."""
    return bool(_ROLL.fullmatch(_label(cell)) or _WEIGHT.fullmatch(_label(cell)))


def read_columns(header: Cells | None, rows: list[Cells], joiner: str = "; ") -> Draft:
    draft = Draft([], None, [header.left_out("header")] if header else [], [])
    header = header or Cells(0, ())
    limits.at_most(max(len(row.cells) for row in (header, *rows)), MOST_COLUMNS, "columns")
    rows = [row for row in rows if row.filled]
    draft.left_out.extend(row.left_out("header") for row in rows if row.cells == header.cells)
    header, rows = _unfolded(header, [r for r in rows if r.cells != header.cells], draft)
    if numbered := _numbered_cells(rows):
        draft.assumed.append("read each numbered cell as a row")
        return draft._replace(rows=numbered, dice=dice_in(header.cells))
    weights = _weight_column(header, rows)
    rolls = _roll_columns(header, rows, guess=weights is None)
    taken = rolls or ([] if weights is None else [weights])
    while taken and rows and _is_footer(rows[-1], rolls):
        draft.left_out.append(rows.pop().left_out("footer"))

    def text(row: Cells) -> str:
        return joiner.join(cell for at, cell in enumerate(row.cells) if cell and at not in taken)

    if rolls:
        draft.rows.extend(DraftRow(row.line, _span(row, rolls), text(row)) for row in rows)
        if header.cells and not _ROLL.fullmatch(_label(header.at(rolls[0]))):
            draft.assumed.append(f"read the {_name(header, rolls[0])} column as the rolls")
    elif weights is not None:
        draft.assumed.append(f"read the {_name(header, weights)} column as weights")
        total = 0
        for row in rows:
            if weight := _weight(row, weights):
                draft.rows.append(
                    DraftRow(row.line, RollRange(total + 1, total + weight), text(row))
                )
                total += weight
            else:
                draft.left_out.append(row.left_out("row of no weight"))
    else:
        draft.rows.extend(DraftRow(row.line, None, text(row)) for row in rows)
    results = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell} - {*taken})
    if len(results) > 1:
        names = listed(_name(header, at) for at in results)
        draft.assumed.append(f"joined the {names} columns into one result")
    # Over one of several results, dice are more likely to be that column's own.
    over = rolls or (results if len(results) == 1 else [])
    return draft._replace(dice=dice_in(header.at(at) for at in over))


def _label(cell: str) -> str:
    return fold(cell).strip("*_`: ")


def _name(header: Cells, column: int) -> str:
    return header.at(column) or f"no. {column + 1}"


def _named(header: Cells, pattern: re.Pattern[str]) -> list[int]:
    return [at for at, cell in enumerate(header.cells) if pattern.fullmatch(_label(cell))]


def _spans(rows: list[Cells], column: int) -> list[RollRange]:
    return [span for row in rows if (span := span_of(row.at(column)))]


def _unfolded(header: Cells, rows: list[Cells], draft: Draft) -> tuple[Cells, list[Cells]]:
    """Books print a long table in parts, side by side under the same header or under none."""
    width = len(header.cells) or max((len(row.cells) for row in rows), default=0)
    for size in range(2, width - 1):
        part = header.cells[:size]
        if header.cells:
            alike = (part * (width // size + 1))[:width] == header.cells
            repeats = bool(part[0] and alike and _spans(rows, size))
        else:
            repeats = bool(span_of(rows[0].at(size))) and _go_on(rows, size)
        if repeats:
            draft.assumed.append("read the repeated columns as more rows")
            starts = range(0, max(len(row.cells) for row in rows), size)
            parts = [Cells(row.line, row.cells[at : at + size]) for at in starts for row in rows]
            return Cells(header.line, part), [row for row in parts if row.filled]
    return header, rows


def _go_on(rows: list[Cells], size: int) -> bool:
    """Whether every `size`th column holds numbers, and together they are one run."""
    cells = [cell for row in rows for cell in row.cells[::size] if cell]
    spans = sorted(filter(None, map(span_of, cells)))
    return len(spans) == len(cells) and is_one_run(spans)


def _numbered_cells(rows: list[Cells]) -> list[DraftRow]:
    """The rows of a grid in which each cell has its own number, as in `1 Oak | 4 Yew`."""
    found = []
    for row in rows:
        for cell in row.filled:
            if not (start := opening(cell)) or not start.rest:
                return []
            found.append(DraftRow(row.line, start.span, start.rest))
    spans = sorted(row.span for row in found if row.span)
    return found if len(found) > len(rows) and is_one_run(spans) else []


def _roll_columns(header: Cells, rows: list[Cells], *, guess: bool) -> list[int]:
    """The column of ranges, and that of their upper ends if those stand apart."""
    width = max((len(row.cells) for row in rows), default=0)
    used = [at for at in range(width) if any(row.at(at) for row in rows)]
    if len(used) < 2 and not any(low < high for at in used for low, high in _spans(rows, at)):
        return used if len(header.filled) > 1 and used and _spans(rows, used[0]) else []
    spans = {at: found for at in used if (found := _spans(rows, at))}
    garbled = [at for at in used if all(is_garbled(row.at(at)) for row in rows)]
    named = [
        at
        for at in sorted([*spans, *garbled])
        if at in _named(header, _ROLL) or (at == used[0] and dice_in([header.at(at)]))
    ]
    likely = [at for at in spans if guess and _are_rolls(header, rows, at, at == used[0])]
    likely += [at for at in garbled if guess and at == used[0]]
    if not named + likely:
        return []
    first = (named + likely)[0]
    upper = [at for at in _named(header, _UPPER) if at > first][:1]
    for at in sorted(spans.keys() - {first, *upper}):
        more = len(spans[at]) > 1 and follow_on([*spans.get(first, [])[-1:], *spans[at]])
        rival = follow_on(spans[at]) and spans[at][0].low <= 1 and at in named
        if rival or (more and at > first + 1):
            cause = f"columns {first + 1} and {at + 1} both hold rolls"
            raise unclear(header.line or rows[0].line, cause, "Keep one column of rolls.")
    return [first, *upper]


def _are_rolls(header: Cells, rows: list[Cells], column: int, leading: bool) -> bool:
    """Numbers further along are part of the result, unless they look like nothing else."""
    spans = _spans(rows, column)
    wide = sum(len(row.filled) > 1 for row in rows)
    if column in _named(header, _AMOUNT):
        return False
    if leading:
        return 2 * len(spans) >= wide
    ranges = any(low < high for low, high in spans) and follow_on(sorted(spans))
    return len(spans) >= max(2, wide) and (ranges or not header.cells)


def _span(row: Cells, columns: list[int]) -> RollRange:
    cells = [row.at(columns[0]), row.at(columns[-1]) or row.at(columns[0])]
    spans = []
    for cell in cells:
        if not (span := span_of(cell)):
            raise unclear(row.line, f'"{brief(cell)}" is not a number or a range', _DATES)
        spans.append(span)
    return RollRange(spans[0].low, spans[1].high)


def _weight_column(header: Cells, rows: list[Cells]) -> int | None:
    for at in _named(header, _WEIGHT):
        ranges = any(low < high for low, high in _spans(rows, at))
        if not ranges and any(re.fullmatch(r"-?\.?\d[-+\d.,/eE]* ?%?", row.at(at)) for row in rows):
            return at
    return None


def _weight(row: Cells, column: int) -> int:
    cell = row.at(column)
    found = re.fullmatch(rf"[*_]*({THOUSANDS}|\d+)(?:[.,]0+)? ?%?[*_]*", cell)
    span = span_of(found[1].replace(",", "").lstrip("0") or "0") if found else None
    if not span:
        hint = "Give whole numbers; or rename the column, if it does not say how likely a row is."
        raise unclear(row.line, f'the weight "{brief(cell)}" is not a whole number', hint)
    return span.low


def _is_footer(row: Cells, rolls: list[int]) -> bool:
    first = row.filled[0]
    note = bool(rolls) and row.filled == [row.at(0)] and rolls[0] == 0 and not first[0].isdigit()
    labels = [first] if rolls else row.filled
    return any(_label(cell) in ("total", "sum") for cell in labels) or (note and not span_of(first))
