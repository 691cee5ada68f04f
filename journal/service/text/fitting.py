"""Fitting a screen into the smallest terminal that people use, however much there is to say."""

from collections.abc import Iterator, Mapping, Sequence

from tarry.journal.narration.spans import text_of
from tarry.journal.service.layout import Row, columns, dim
from tarry.rules.wording import brief

WIDTH, HEIGHT = 78, 23
ALWAYS = float("inf")


def _height(row: Row) -> int:
    """Wrapping between words wastes a little of each line."""
    lead, text = row.indent + len(text_of(row.lead)), text_of(row.spans)
    room = max(20, WIDTH - lead - 8)
    return sum(
        1 if lead + len(line) <= WIDTH else -(-len(line) // room) for line in text.split("\n")
    )


def fitted(ranked: Sequence[tuple[float, Row]]) -> list[Row]:
    """The rows in order, less as many of the lowest rank as will not fit."""
    over, kept = sum(_height(row) for _, row in ranked) - HEIGHT, dict(enumerate(ranked))
    for at, (rank, row) in sorted(kept.items(), key=lambda pair: pair[1][0]):
        if over <= 0 or rank == ALWAYS:
            break
        over -= _height(row)
        del kept[at]
    return [row for _, row in kept.values()]


def as_many(items: list[str], room: int) -> str:
    """The first that fit, and the number of the rest."""
    text = brief(items[0], room - 10 * (len(items) > 1))
    for at, item in enumerate(items[1:], 1):
        if len(text) + len(item) + 2 + 10 * (at < len(items) - 1) > room:
            return f"{text}; {len(items) - at} more"
        text += f"; {item}"
    return text


def labelled(groups: Mapping[str, list[str]], lines: int = 1) -> Iterator[Row]:
    groups = {brief(label, 14): items for label, items in groups.items() if items}
    room = WIDTH - 4 - max(map(len, groups), default=0)
    room = room if lines == 1 else (room - 8) * lines
    return columns([[dim(label), as_many(items, room)] for label, items in groups.items()])
