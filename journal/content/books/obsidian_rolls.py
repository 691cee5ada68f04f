"""The rolls in a Markdown page's rows, as Obsidian's Dice Roller and Randomness write them."""

import re
from urllib.parse import unquote

from tarry.journal.content.books.book import BookBuilder, check_size
from tarry.journal.content.books.markup import as_row, from_markdown, without_entities
from tarry.journal.content.books.names import usable
from tarry.journal.content.tables.columns import is_named
from tarry.journal.content.tables.draft import Cells
from tarry.journal.content.tables.markdown import Block
from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.solo.drawing import JOINER, MOST_ROLLS
from tarry.rules.solo.loops import results_of
from tarry.rules.solo.references import BRACES, escaped, is_dice
from tarry.rules.typed import fold
from tarry.rules.wording import brief

_REFERENCE = re.compile(
    r"` ?(?P<plugin>dice(?:-mod|[+-])?|rdm):(?P<roller>[^`]+)`|(?P<called>\[@[^\[\]]+\])|"
    + BRACES.pattern,
    re.I,
)
_LINKS = (
    # [[Note#^id|alias]], [alias](Note.md#^id) and [@id.Column]
    re.compile(
        r"(?P<times>[^\[\]]*)\[\[[^\[\]^|]*\^(?P<id>[\w-]+) *(?:\|[^\[\]]*)?\]\](?P<options>.*)"
    ),
    re.compile(
        r"(?P<times>[^\[\]]*)\[[^\[\]]*\]\([^\[\]^]*(?:\^|%5[Ee])(?P<id>[\w-]++)>?\)(?P<options>.*)"
    ),
    re.compile(r"(?P<times>)\[@(?P<id>[^\[\].]++)\.?(?P<options>[^\[\]]*)\]"),
)
_DISPLAY = re.compile(r"nodice|(no)?(render|form|paren|round)|avg|none|ceil|floor|signed|")
_DISPLAYED_TEXT = re.compile(r"\|text\(.*")


class ObsidianRolls:
    """A page's named blocks. `blocks` grows, as rows call for single columns."""

    def __init__(self, builder: BookBuilder, blocks: list[tuple[str, Block]]) -> None:
        self.builder, self.blocks = builder, blocks
        self.by_id = {fold(b.block_id): (name, b) for name, b in reversed(blocks) if b.block_id}
        self.taken = {fold(name) for name, _ in blocks}

    def row(self, cell: str) -> str:
        """The cell as plain text, with its rolls in braces."""
        return as_row(cell, _REFERENCE, self._ours, from_markdown) or "-"

    def _ours(self, found: re.Match[str]) -> str:
        if not (written := (found["roller"] or found["called"] or "").strip()):
            return found[0]
        roller = without_entities(written).replace("\\|", "|")
        if link := next(filter(None, (form.fullmatch(roller) for form in _LINKS)), None):
            dice_roller = fold(found["plugin"] or "").startswith("dice")
            table = self._table(unquote(link["id"]), link["options"], dice_roller=dice_roller)
            return self._results(link["times"], table)
        if is_dice(dice := roller.partition("|")[0].strip("{} ")) and not {*"{}"} & {*dice}:
            return f"{{{dice}}}"
        self.builder.assumed.append(f'"{brief(written)}" is text, as Tarry cannot roll it')
        return escaped(from_markdown(written))

    def _table(self, block_id: str, options: str, *, dice_roller: bool) -> str:
        name, block = self.by_id.get(fold(block_id), (usable(block_id), None))
        for option in map(str.strip, _DISPLAYED_TEXT.sub("", options).split("|")):
            if _DISPLAY.fullmatch(option):
                continue
            if not (column := block and self._column(name, block, option, dice_roller)):
                self.builder.assumed.append(f'{name} is rolled whole, without "{brief(option)}"')
            name = column or name
        return name

    def _results(self, written: str, table: str) -> str:
        """A count may end in "d", and an embedded link starts with "!"."""
        count = re.sub(r"[dD]$|(?<!\d)!$", "", "".join(written.split())) or "1"
        fixed = re.fullmatch("[0-9]{1,9}", count)
        if not fixed and (not is_dice(count) or {*"{}"} & {*count}):
            told = f"{table} is rolled once, where a row asks for {brief(written)}"
            self.builder.assumed.append(told)
            return f"{{{table}}}"
        limits.at_most(results_of(count).high, MOST_ROLLS, "rolls in one step")
        if fixed:
            return JOINER.join([f"{{{table}}}"] * int(count))
        if is_dice(counted := f"{count} x {table}"):
            raise Refusal("bad_table", f'"{counted}" would be dice.', "Give that block another id.")
        return f"{{{counted}}}"

    def _column(self, table: str, block: Block, title: str, dice_roller: bool) -> str | None:
        """One column, or with `xy` every cell, as a table of its own."""
        header = block.header.cells if block.header else ()
        labels = [fold(from_markdown(cell)) for cell in header]
        rolls = [0] if header and is_named(header[0]) else []
        if (label := fold(from_markdown(title))) in labels:
            kept = [*rolls, labels.index(label)]
            rows = [Cells(row.line, tuple(map(row.at, kept))) for row in block.rows]
        elif title == "xy" and header and not rolls:
            # To Dice Roller, a grid's first column holds the labels of its rows.
            first = int(dice_roller and len(header) > 1)
            kept = [first]
            rows = [Cells(r.line, (cell,)) for r in block.rows for cell in r.cells[first:] if cell]
        else:
            return None
        if len(kept) == len(header):
            return table
        if fold(name := usable(f"{table} {from_markdown(title)}")) not in self.taken:
            self.taken.add(fold(name))
            head = Cells(block.lines[0], tuple(header[column] for column in kept))
            self.blocks.append((name, block._replace(header=head, rows=rows)))
            check_size(len(self.blocks), sum(len(one.rows) for _, one in self.blocks))
        return name
