"""Clocks, gear and tracks on the screen."""

from collections.abc import Iterator

from tarry.journal.narration import Span
from tarry.journal.queries.story import OwnedCount
from tarry.journal.service.layout import Cell, Row, bar, columns, dim
from tarry.rules.story.facts import CLOCK, GEAR


def marked(text: str, hidden: bool) -> str:
    return f"{text} (hidden)" if hidden else text


def in_brief(one: OwnedCount) -> str:
    kept = one.kept
    if kept.kind == CLOCK:
        full = ", full" if kept.amount == kept.size else ""
        return marked(f"{kept.name} {kept.amount}/{kept.size}{full}", one.hidden)
    if kept.kind == GEAR:
        return kept.name + (f" x{kept.amount:,}" if kept.amount > 1 else "")
    return f"{kept.name} {kept.amount:,}"


def clocks(kept: list[OwnedCount]) -> Iterator[Row]:
    table: list[list[Cell]] = [
        [Span(bar(one.kept.amount / size, min(size, 12))), in_brief(one)]
        for one in kept
        if (size := one.kept.size)
    ]
    return columns(table)


def owners(kept: list[OwnedCount]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for one in kept:
        found.setdefault(one.who or "The party", []).append(in_brief(one))
    return found


def by_owner(kept: list[OwnedCount]) -> Iterator[Row]:
    return columns([[dim(who), ", ".join(items)] for who, items in owners(kept).items()])
