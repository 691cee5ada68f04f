"""A screen is rows. A row's lead is never wrapped, and its text wraps beside the lead."""

from collections.abc import Iterator, Sequence
from io import StringIO
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from tarry.journal.narration import Mark, Span, Spans, text_of
from tarry.journal.narration.spans import spans
from tarry.rules.typed import inert

Cell = str | Span | Spans

_WIDEST_COLUMN = 48  # a longer cell pushes its own row along, and no other


class Row(NamedTuple):
    spans: Spans = ()
    indent: int = 0
    lead: Spans = ()
    struck: bool = False


class Pause(Row):
    """A place to wait for the reader, for a front end that can."""


BLANK = Row()


def say(*parts: str | Span, indent: int = 0, dim: bool = False) -> Row:
    marked = [Span(p, Mark.ASIDE) if dim and not isinstance(p, Span) else p for p in parts]
    return Row(spans(*marked), indent)


def heading(text: str) -> Row:
    return say(Span(text, Mark.STRONG))


def dim(text: str) -> Span:
    return Span(text, Mark.ASIDE)


def to_type(command: str) -> Span:
    return Span(command, Mark.COMMAND)


def bar(share: float, length: int = 10) -> str:
    """A bar that shows a share. Only nothing is empty, and only the whole is full."""
    full = round(share * length)
    if 1e-9 < share < 1 - 1e-9:
        full = min(length - 1, max(1, full))
    return "█" * full + "░" * (length - full)


def _spans(cell: Cell) -> Spans:
    return spans(cell) if isinstance(cell, str | Span) else cell


def _width(cell: Cell) -> int:
    text = inert(text_of(_spans(cell)))
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def columns(table: Sequence[Sequence[Cell]], indent: int = 2, right: str = "") -> Iterator[Row]:
    """Aligned, with the last column free to wrap. `right` has a `>` for each right-aligned one."""
    sizes = [[_width(cell) for cell in cells[:-1]] for cells in table]
    widths = [
        max([size for size in column if size <= _WIDEST_COLUMN] or [0])
        for column in zip(*sizes, strict=True)
    ]
    for cells, own in zip(table, sizes, strict=True):
        lead: Spans = ()
        for at, (cell, size, width) in enumerate(zip(cells, own, widths, strict=False)):
            pad, text = " " * (width - size), _spans(cell)
            padded = (pad, *text) if right[at : at + 1] == ">" else (*text, pad)
            lead += spans(*padded, "  " if width or size else "")
        yield Row(_spans(cells[-1]), indent, lead)


def qr_code(link: str) -> str:
    """A QR code for a terminal with light text on a dark ground.

    Most cameras read it either way.
    """
    import segno

    segno.make_qr(link, error="l").terminal(drawn := StringIO(), compact=True, border=2)
    return drawn.getvalue()
