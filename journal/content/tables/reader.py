"""One table from a file: Markdown if it has a table or a list, else CSV, else text."""

from typing import NamedTuple

from tarry.journal.content.tables.blocks import read_block
from tarry.journal.content.tables.checks import checked
from tarry.journal.content.tables.columns import read_columns
from tarry.journal.content.tables.dice import dice_in
from tarry.journal.content.tables.draft import (
    Draft,
    LeftOut,
    TableLine,
    check_text,
    cut_short,
    unclear,
)
from tarry.journal.content.tables.markdown import Block, Page, read_page, rollable_blocks
from tarry.journal.content.tables.ranges import opening
from tarry.journal.content.tables.spreadsheet import read_spreadsheet
from tarry.journal.content.tables.text import read_pasted
from tarry.journal.domain.campaign import DEATH
from tarry.rules.refusal import Refusal
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.solo.references import with_references
from tarry.rules.typed import as_name, fold
from tarry.rules.wording import brief, listed

_MOST_NAMED = 8


class TableRead(NamedTuple):
    table: RandomTable
    left_out: list[str]
    assumed: list[str]


def read_table(name: str, text: str, dice: str | None = None) -> TableRead:
    check_text(text)
    name, page = as_name(name), read_page(text)
    if not (draft := _as_markdown(name, page)):
        draft = _as_sheet(page) or read_pasted(name, page.lines, dice or page.dice)
        _one_block(page, draft)
    table, assumed = checked(name, draft._replace(dice=draft.dice or page.dice), dice)
    if fold(name) != DEATH:  # a fight reads its rows as they stand
        table = with_references(table)
    if any("`dice:" in row.text for row in table.rows):
        assumed.append("Dice Roller's `dice:` is text here, and rolls only if the page is imported")
    block_ids = [LeftOut(line, "block id", f"^{text}") for line, text in page.block_ids]
    left_out = sorted(page.front_matter + draft.left_out + block_ids)
    return TableRead(table, list(map(str, left_out)), draft.assumed + assumed)


def _one_block(page: Page, draft: Draft) -> None:
    for line in sorted(page.block_ends) if draft.rows else ():
        if draft.rows[0].line <= line < draft.rows[-1].line:
            cause = "this block id ends a table, and more rows follow"
            raise unclear(line, cause, 'Keep one table to a file, or start each row with "- ".')


def _as_sheet(page: Page) -> Draft | None:
    if not (sheet := read_spreadsheet(page.lines)):
        return None
    draft = read_columns(sheet.header, sheet.rows, sheet.joiner)
    rows_on = {row.line for row in draft.rows}
    # A footer is no row, and the last lines of columns that stand side by side may be short.
    if len(rows_on) == len(draft.rows) and (short := rows_on.intersection(sheet.short)):
        raise cut_short(min(short))
    if sheet.header and draft.rows and not draft.rows[0].span:
        draft.assumed.append(f"line {sheet.header.line} is a header, not a row")
    dice = draft.dice or dice_in(title.text for title in sheet.left_out)
    return draft._replace(dice=dice, left_out=sheet.left_out + draft.left_out)


def _as_markdown(name: str, page: Page) -> Draft | None:
    if not (blocks := list(rollable_blocks(page))):
        return None
    prose = _outside(page, blocks)
    if all(block.kind == "numbered list" for block in blocks) and _has_ranges(blocks, prose):
        return None
    block = blocks[0] if len(blocks) == 1 else _chosen(name, blocks)
    strays = [line for line in prose if _is_ranged(line.text)]
    strays = strays[:1] if len(strays) > 1 else [x for x in prose if x.text.startswith("|")]
    if strays and len(blocks) == 1:
        cause = f"this looks like a row, but is outside the {block.kind} at line {block.lines[0]}"
        raise unclear(strays[0].number, cause, "Keep the rows together, all written one way.")
    draft = read_block(block)
    in_others = {number: one.kind for one in blocks for number in one.lines}
    for number, text in _outside(page, [block]):
        kind = "title" if text.startswith("#") else "prose"
        kind = f"another {in_others[number]}" if number in in_others else kind
        draft.left_out.append(LeftOut(number, kind, text))
    if len(blocks) > 1:
        draft.assumed.insert(0, f'"{name}" is the {block.kind} at line {block.lines[0]}')
    return draft


def _outside(page: Page, blocks: list[Block]) -> list[TableLine]:
    inside = {number for block in blocks for number in block.lines}
    lines = (TableLine(number, text.strip()) for number, text in enumerate(page.lines, 1))
    return [line for line in lines if line.text.strip("-=*_> ") and line.number not in inside]


def _is_ranged(text: str) -> bool:
    start = opening(text)
    return bool(start and start.marked)


def _has_ranges(blocks: list[Block], prose: list[TableLine]) -> bool:
    """Markdown sees a list in pasted rows such as "1. Oak", but not in "2-3. Ash" beside them."""
    under = (text for block in blocks for row in block.rows for text in row.cells[2:])
    ranged = (start for text in under if (start := opening(text)))
    last = {row.cells[0] for block in blocks for row in block.rows}
    goes_on = any(str(start.span.low - 1) in last and start.rest for start in ranged)
    return goes_on or any(_is_ranged(line.text) for line in prose)


def _chosen(name: str, blocks: list[Block]) -> Block:
    for labels in ([b.block_id for b in blocks], [b.heading for b in blocks]):
        named = [b for b, x in zip(blocks, labels, strict=True) if fold(x or "") == fold(name)]
        if len(named) == 1:
            return named[0]
    places = [
        f"line {block.lines[0]}" + (f" ({brief(label)})" if label else "")
        for block in blocks[:_MOST_NAMED]
        for label in [block.block_id or block.heading]
    ]
    places += ["further on"] * (len(blocks) > _MOST_NAMED)
    message = f"That file has {len(blocks)} tables or lists: at {listed(places)}."
    hint = "Give the block id or heading of one as the NAME, or keep one table to a file."
    raise Refusal("bad_table", message, hint)
