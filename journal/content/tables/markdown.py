"""The rollable tables and lists of a Markdown page."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode
from tarry.journal.content.tables.dice import dice_in
from tarry.journal.content.tables.draft import Cells, LeftOut, TableLine

# Indented rows are rows, not code. Cells keep their markup, so it need not be parsed.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "inline"])
_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?=(?:\s*#.*\n)*\s*[^\W\d][\w -]*:)(?:.*\n)*?(?:---|\.\.\.)[ \t]*$", re.M
)
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9_-]+)\s*$")
_PRINTED_BULLET = re.compile(r"^(\s*)[•◦▪●]\s*")
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)])(?:\s+|$)")


class Page(NamedTuple):
    """A Markdown page, parsed.

    `lines` are blank where front matter and block ids were, which Markdown does not know.
    """

    lines: list[str]
    front_matter: list[LeftOut]
    block_ids: list[TableLine]
    block_ends: set[int]  # the lines whose id ends a block, and does not just name a list's item

    @property
    def dice(self) -> str | None:
        keys = (part.text for part in self.front_matter)
        return dice_in(key for key in keys if re.match(r"(dice|die|roll)\s*:", key, re.I))


class Block(NamedTuple):
    """A list's row has a cell for each of its lines, after its number if the list is numbered."""

    kind: Literal["table", "list", "numbered list"]
    lines: range
    block_id: str | None
    heading: str | None
    dice: str | None  # named above it, since the heading or the block before
    header: Cells | None
    rows: list[Cells]
    cut_short: bool = False  # whether a table stops partway through its last row


def read_page(text: str) -> Page:
    text = re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff")
    lines = text.split("\n")
    found = _FRONT_MATTER.match(text)
    size = found[0].count("\n") + 1 if found else 0
    above = enumerate(lines[:size], 1)
    front = [LeftOut(n, "front matter", line.strip()) for n, line in above if line.strip("-. \t")]
    lines[:size] = [""] * size
    block_ids, block_ends = [], set()
    for index, line in enumerate(lines):
        if found := _BLOCK_ID.search(line):
            block_ids.append(TableLine(index + 1, found[1]))
            line = line[: found.start()]
            alone = re.fullmatch("(> ?)*", line)
            if alone or not "".join(lines[index + 1 : index + 2]).strip("> \t"):
                block_ends.add(index + 1)
        lines[index] = _PRINTED_BULLET.sub(r"\1- ", line)
    return Page(lines, front, block_ids, block_ends)


def rollable_blocks(page: Page) -> Iterator[Block]:
    """Every table and list, in order. No block is refused here, so one cannot spoil the rest."""
    heading: str | None = None
    above: list[str] = []
    for nodes in _runs(SyntaxTreeNode(_PARSER.parse("\n".join(page.lines)))):
        node = nodes[0]
        if node.type == "heading":
            heading = node.children[0].content
            above = [heading]
        elif node.type == "paragraph":
            above.append(node.children[0].content)
        elif node.type == "table" or _is_list(node):
            for block in [_table(page, node)] if node.type == "table" else _lists(page, nodes):
                yield block._replace(heading=heading, dice=dice_in(above))
                above = []


def pipe_cells(line: str) -> tuple[str, ...]:
    """Split here, as the parser drops the cells of a row that is wider than its header."""
    cells = escapedSplit(line.strip())
    inner = cells[not cells[0] : len(cells) - (not cells[-1])]
    return tuple(cell.strip() for cell in inner)


def _is_list(node: SyntaxTreeNode) -> bool:
    return node.type in ("bullet_list", "ordered_list")


def _runs(parent: SyntaxTreeNode) -> list[list[SyntaxTreeNode]]:
    """The page's parts, out of their quotes. A change of bullet does not start a new list."""
    runs: list[list[SyntaxTreeNode]] = []
    for before, node in zip([None, *parent.children], parent.children, strict=False):
        if node.type == "blockquote":
            runs += _runs(node)
        elif before and _is_list(node) and before.type == node.type and _touch(before, node):
            runs[-1].append(node)
        else:
            runs.append([node])
    return runs


def _touch(before: SyntaxTreeNode, after: SyntaxTreeNode) -> bool:
    last = before.children[-1]
    return _lines((last.children or [last])[-1]).stop == _lines(after).start


def _lines(node: SyntaxTreeNode) -> range:
    start, stop = node.map or (0, 0)
    return range(start + 1, stop + 1)


def _source(page: Page, node: SyntaxTreeNode, lines: range) -> dict[int, str]:
    quoted = node.level > 0
    return {n: page.lines[n - 1].lstrip("> \t" if quoted else None).strip() for n in lines}


def _table(page: Page, node: SyntaxTreeNode) -> Block:
    lines = _lines(node)
    source = _source(page, node, lines)
    # To the parser, prose straight under a table is one more row.
    while lines[2:] and source[lines[0]].startswith("|") and "|" not in source[lines[-1]]:
        lines = lines[:-1]
    header, _, *rows = (Cells(n, pipe_cells(source[n])) for n in lines)
    unfinished = source[lines[0]].endswith("|") and not source[lines[-1]].endswith("|")
    short = unfinished and any(len(row.cells) < len(header.cells) for row in rows[-1:])
    return Block("table", lines, _block_id(page, lines), None, None, header, rows, short)


def _lists(page: Page, nodes: list[SyntaxTreeNode]) -> Iterator[Block]:
    """To the parser, lists with only a block id between them are one list."""
    source = _source(page, nodes[0], range(_lines(nodes[0]).start, _lines(nodes[-1]).stop))
    numbered = nodes[0].type == "ordered_list"
    kind: Literal["list", "numbered list"] = "numbered list" if numbered else "list"
    items = [item for node in nodes for item in node.children]
    rows: list[Cells] = []
    for item in items:
        own = _lines(item)
        first, *more = (source[n] for n in own)
        cells = (_BULLET.sub("", first), *filter(None, more))
        rows.append(Cells(own.start, (item.info, *cells) if numbered else cells))
        if item is items[-1] or not page.block_ends.isdisjoint(own):
            lines = range(rows[0].line, own.stop)
            yield Block(kind, lines, _block_id(page, lines), None, None, None, rows)
            rows = []


def _block_id(page: Page, lines: range) -> str | None:
    """The first id from the block's last line on, if no other text comes before it."""
    last = max((n for n in lines if page.lines[n - 1].strip("> \t")), default=lines.start)
    after = bisect_left(page.block_ids, last, key=lambda one: one.number)
    found = next(iter(page.block_ids[after : after + 1]), None)
    between = page.lines[last : found.number] if found else []
    return found.text if found and not "".join(between).strip("> \t") else None
