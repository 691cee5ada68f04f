"""The rolls, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from tarry.journal.checks.audit.rolls import RollRow, roll_row
from tarry.journal.exports.pages import one_line
from tarry.journal.queries.history import Chapter
from tarry.rules.dice.rolls import Roll

BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not take the file for UTF-8


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _text([RollRow._fields])
    for chapter in chapters:
        title = chapter.title if chapter.started else ""
        rolls = [(entry, entry.fact) for entry in chapter.entries if isinstance(entry.fact, Roll)]
        yield _text(map(_cell, roll_row(entry, roll, title)) for entry, roll in rolls)


def _text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        value = value[0] if len(value) == 1 else " ".join(map(str, value))
    if not isinstance(value, str):
        return value
    # Where the list separator is a semicolon, a cell also begins after each of those.
    parts = one_line(value).split(";")
    formula = tuple("=+-@＝＋－＠")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(formula) else p for p in parts)
