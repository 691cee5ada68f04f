"""Every table and list of a Markdown page, each with its name."""

import re
from itertools import islice

from tarry.journal.content.books.book import MOST_TABLES, Book, BookBuilder, check_size
from tarry.journal.content.books.markup import from_markdown
from tarry.journal.content.books.names import distinct
from tarry.journal.content.books.obsidian_rolls import ObsidianRolls
from tarry.journal.content.files import naming_the_place
from tarry.journal.content.tables.blocks import read_block
from tarry.journal.content.tables.checks import checked
from tarry.journal.content.tables.columns import is_named
from tarry.journal.content.tables.dice import DICE
from tarry.journal.content.tables.draft import check_text, unclear
from tarry.journal.content.tables.markdown import Block, Page, read_page, rollable_blocks
from tarry.rules import limits
from tarry.rules.refusal import Refusal, the_command
from tarry.rules.solo.random_table import Row
from tarry.rules.typed import inert
from tarry.rules.wording import brief

MOST_CHARACTERS = 1_000_000
MOST_LINES = 20_000
_CREDITS = re.compile(r"(authors?|credits?|source|url|licen[cs]e|copyright)\s*:(.*)", re.I)


def read_markdown(text: str, title: str) -> Book:
    limits.at_most(len(text), MOST_CHARACTERS, "characters in a Markdown page")
    limits.at_most(text.count("\n"), MOST_LINES, "lines in a Markdown page")
    check_text(text)
    page, builder = read_page(text), BookBuilder()
    blocks = list(islice(rollable_blocks(page), MOST_TABLES + 1))
    check_size(len(blocks), sum(len(block.rows) for block in blocks))
    if not blocks:
        message = "That file is not Datasworn or Foundry JSON, and has no Markdown table or list."
        hint = f"For plain text or CSV: {the_command('table add')} NAME FILE"
        raise Refusal("bad_file", message, hint)
    _no_stray_rows(page, blocks)
    if any(block.block_id for block in blocks):
        # Whoever names the lists that are to be rolled leaves the others as prose.
        prose = [b for b in blocks if not (b.header or b.block_id or b.dice)]
        builder.left_out += [f"line {b.lines[0]}, a list with no block id or dice" for b in prose]
        blocks = [b for b in blocks if b.header or b.block_id or b.dice]
    names = distinct([_path(block, title) for block in blocks], builder.assumed)
    rollers = ObsidianRolls(builder, list(zip(names, blocks, strict=True)))
    for name, block in rollers.blocks:
        with naming_the_place(name):
            draft = read_block(block)
            table, assumed = checked(name, draft._replace(dice=draft.dice or page.dice), None)
            rows = tuple(_with_rolls(row, name, rollers) for row in table.rows)
            builder.add(table._replace(rows=rows, credit=_credit(page)))
        builder.left_out += [str(part) for part in draft.left_out if part.kind != "header"]
        builder.assumed += [f"in {name}, {guess}" for guess in draft.assumed + assumed]
    return builder.book()


def _with_rolls(row: Row, table: str, rollers: ObsidianRolls) -> Row:
    public = rollers.builder.public(row.text, f"{table}, row {row.low}", markdown=True)
    return row._replace(text=rollers.row(public))


def _no_stray_rows(page: Page, blocks: list[Block]) -> None:
    """A blank line ends a table, and the rows after it would be lost unseen."""
    inside = {number for block in blocks for number in block.lines}
    for number, line in enumerate(page.lines, 1):
        if number not in inside and line.lstrip("> \t").startswith("|") and line.strip("|> \t"):
            hint = "Keep a table's rows together, under a header and a line of dashes."
            raise unclear(number, "this looks like a row, but is in no table", hint)


def _path(block: Block, title: str) -> list[str]:
    heading = DICE.sub("", from_markdown(inert(block.heading or "")))
    heading = re.sub(r"\(\s*\)|\bdice:", "", heading).strip(" :-–—,")
    cells = [from_markdown(inert(cell)) for cell in (block.header.filled if block.header else ())]
    column = next((cell for cell in cells if not is_named(cell)), "")
    # Obsidian makes up an id such as ^3f9a1c, which nobody wants to type.
    made_up = re.fullmatch(r"(?=.*\d.*[a-z]|\d)[a-z\d]{6}", block.block_id or "")
    if block.block_id and not (made_up and heading):
        return [block.block_id]
    return [column, heading] if heading else [column, title]


def _credit(page: Page) -> str:
    found = (_CREDITS.fullmatch(inert(line.text)) for line in page.front_matter)
    return brief(", ".join(said for one in found if one and (said := one[2].strip(" \"'"))), 1000)
