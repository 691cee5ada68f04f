"""The rows of one Markdown table or list."""

from tarry.journal.content.tables.columns import read_columns
from tarry.journal.content.tables.dice import dice_in
from tarry.journal.content.tables.draft import Cells, Draft, DraftRow, cut_short, unclear
from tarry.journal.content.tables.markdown import Block
from tarry.journal.content.tables.ranges import opening, span_of
from tarry.journal.content.tables.text import QUANTITIES


def read_block(block: Block) -> Draft:
    if block.cut_short:
        raise cut_short(block.rows[-1].line)
    if block.header:
        draft = _table(block.header, block.rows)
    else:
        numbered = block.kind == "numbered list"
        draft = _numbered(block.rows) if numbered else _bulleted(block.rows)
        draft.assumed.extend(
            f"the lines under line {row.line} are part of its row"
            for row in block.rows
            if len(row.cells) > 1 + numbered
        )
        wrapped = any(len(row.cells) > 1 + numbered for row in block.rows)
        draft = draft._replace(from_lines=True, wrapped=wrapped)
    return draft._replace(dice=draft.dice or block.dice)


def _table(header: Cells, rows: list[Cells]) -> Draft:
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            hint = r"Write a pipe that is part of a cell as \|."
            raise unclear(row.line, "this row has more cells than the header", hint)
    if len(header.cells) == 1:
        left_out = [header.left_out("header")] if header.filled else []
        dice = dice_in(header.cells)
        return _bulleted(rows)._replace(dice=dice, left_out=left_out, from_lines=True)
    return read_columns(header if header.filled else None, rows)


def _numbered(items: list[Cells]) -> Draft:
    """Markdown counts for a writer who numbers every item alike."""
    numbers = {item.cells[0] for item in items}
    alike = numbers == {"0"} or (numbers == {"1"} and len(items) > 1)
    rows = [
        DraftRow(line, None if alike else span_of(number), " ".join(text))
        for line, (number, *text) in items
    ]
    return Draft(rows, None, [], [])


def _bulleted(items: list[Cells]) -> Draft:
    """The bullet marks the row, so a number after it is a quantity unless most are ranges."""
    rows = [DraftRow(item.line, None, " ".join(item.filled)) for item in items if item.filled]
    starts = [opening(row.text) for row in rows]
    marked = sum(start.marked for start in starts if start)
    if not marked or not (all(starts) or 2 * marked > len(rows)):
        return Draft(rows, None, [], [QUANTITIES] * any(row.text[0].isdigit() for row in rows))
    ranged = []
    for row, start in zip(rows, starts, strict=True):
        if not start:
            raise unclear(row.line, "this row has no range, and the others have")
        ranged.append(DraftRow(row.line, start.span, start.rest))
    return Draft(ranged, None, [], [])
