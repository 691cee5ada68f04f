"""Every table and list of a Markdown page, with the references of Obsidian's Dice Roller."""

import re
from itertools import islice

from tarry.journal.content.books.book import MOST_TABLES, Binder, Book, check_size
from tarry.journal.content.books.markup import as_row, from_markdown
from tarry.journal.content.books.names import distinct, usable
from tarry.journal.content.files import at
from tarry.journal.content.tables.blocks import read_block
from tarry.journal.content.tables.checks import checked
from tarry.journal.content.tables.columns import is_named
from tarry.journal.content.tables.dice import DICE
from tarry.journal.content.tables.draft import Cells, unclear
from tarry.journal.content.tables.markdown import Block, Page, read_page, rollable_blocks
from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.solo.drawing import JOINER, MOST_ROLLS
from tarry.rules.solo.references import BRACES, escaped, is_dice
from tarry.rules.typed import brief, fold, inert

MOST_CHARACTERS = 1_000_000
MOST_LINES = 20_000
_REFERENCE = re.compile(
    r"`(?:dice(?:-mod|[+-])?|rdm):(?P<roller>[^`]+)`|(?P<called>\[@[^\[\]]+\])|" + BRACES.pattern
)
_LINK = re.compile(
    r"(?P<times>[^\[\]]*)\[\[(?P<note>[^\[\]^]*)\^(?P<id>[\w-]+)\]\](?P<options>.*)"
    r"|\[@(?P<name>[^\[\].]+)\.?(?P<column>[^\[\]]*)\]"
)
_DISPLAY = re.compile(r"nodice|(no)?render|(no)?form|(no)?paren|avg|none|text\(.*|")
_CREDITS = re.compile(r"(authors?|credits?|source|url|licen[cs]e|copyright)\s*:(.*)", re.I)


def read_markdown(text: str, title: str) -> Book:
    limits.at_most(len(text), MOST_CHARACTERS, "characters in a Markdown page")
    limits.at_most(text.count("\n"), MOST_LINES, "lines in a Markdown page")
    page, binder = read_page(text), Binder()
    blocks = list(islice(rollable_blocks(page), MOST_TABLES + 1))
    check_size(len(blocks), sum(len(block.rows) for block in blocks))
    if not blocks:
        message = "That file is not Datasworn or Foundry JSON, and has no Markdown table or list."
        raise Refusal("bad_file", message, "For plain text or CSV: tarry table add NAME FILE")
    _no_stray_rows(page, blocks)
    if any(block.block_id for block in blocks):
        # Whoever names the lists that are to be rolled leaves the others as prose.
        prose = [b for b in blocks if not (b.header or b.block_id or b.dice)]
        binder.left_out += [f"line {b.lines[0]}, a list with no block id or dice" for b in prose]
        blocks = [b for b in blocks if b.header or b.block_id or b.dice]
    names = distinct([_path(block, title) for block in blocks], binder.assumed)
    reading = _Reading(binder, list(zip(names, blocks, strict=True)))
    for name, block in reading.blocks:  # it grows, as rows call for single columns
        with at(name):
            draft = read_block(block)
            table, assumed = checked(name, draft._replace(dice=draft.dice or page.dice), None)
            rows = tuple(row._replace(text=reading.text(row.text)) for row in table.rows)
            binder.add(table._replace(rows=rows, credit=_credit(page)))
        binder.left_out += [str(part) for part in draft.left_out if part.kind != "header"]
        binder.assumed += [f"in {name}, {guess}" for guess in draft.assumed + assumed]
    return binder.book()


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


class _Reading:
    def __init__(self, binder: Binder, blocks: list[tuple[str, Block]]) -> None:
        self.binder, self.blocks = binder, blocks
        self.by_id = {fold(b.block_id): (name, b) for name, b in reversed(blocks) if b.block_id}
        self.taken = {fold(name) for name, _ in blocks}

    def text(self, cell: str) -> str:
        return as_row(cell, _REFERENCE, self._ours, from_markdown) or "-"

    def _ours(self, found: re.Match[str]) -> str:
        if not (roller := (found["roller"] or found["called"] or "").strip()):
            return found[0]
        if link := _LINK.fullmatch(roller):
            return self._link(link)
        if is_dice(dice := roller.partition("|")[0].strip("{} ")) and not {*"{}"} & {*dice}:
            return f"{{{dice}}}"
        self.binder.assumed.append(f'"{brief(roller)}" is text, as Tarry cannot roll it')
        return escaped(from_markdown(roller))

    def _link(self, link: re.Match[str]) -> str:
        key = link["id"] or link["name"]
        name, block = self.by_id.get(fold(key), (usable(key), None))
        options = (link["options"] or link["column"] or "").replace("\\|", "|").split("|")
        for option in (one.strip() for one in options if not _DISPLAY.fullmatch(one.strip())):
            if not (column := block and self._column(name, block, option)):
                self.binder.assumed.append(f'{name} is rolled whole, without "{brief(option)}"')
            name = column or name
        times = (link["times"] or "").strip().removesuffix("d") or "1"
        if re.fullmatch("[0-9]{1,9}", times):
            limits.at_most(int(times), MOST_ROLLS, "rolls in one step")
            return JOINER.join([f"{{{name}}}"] * int(times))
        self.binder.assumed.append(f"{name} is rolled once, where a row asks for {brief(times)}")
        return f"{{{times}}} x {{{name}}}" if is_dice(times) else f"{{{name}}}"

    def _column(self, table: str, block: Block, title: str) -> str | None:
        """One column, or with `xy` every cell, as a table of its own."""
        header = block.header.cells if block.header else ()
        labels = [fold(from_markdown(cell)) for cell in header]
        rolls = [0] if header and is_named(header[0]) else []
        if fold(title) in labels:
            kept = [*rolls, labels.index(fold(title))]
            rows = [Cells(row.line, tuple(map(row.at, kept))) for row in block.rows]
        elif title == "xy" and header and not rolls:
            kept, rows = [0], [Cells(r.line, (cell,)) for r in block.rows for cell in r.filled]
        else:
            return None
        if len(kept) == len(header):
            return table
        if fold(name := usable(f"{table} {title}")) not in self.taken:
            self.taken.add(fold(name))
            head = Cells(block.lines[0], tuple(header[column] for column in kept))
            self.blocks.append((name, block._replace(header=head, rows=rows)))
            check_size(len(self.blocks), sum(len(one.rows) for _, one in self.blocks))
        return name
