"""The rolls, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from tarry.journal.exports.narrative.parts import HIDDEN, Mechanics, Narrative, passages_of
from tarry.journal.exports.plain_text import one_line
from tarry.journal.verification.audit.rolls import RollRow, roll_row
from tarry.rules.dice.rolls import Roll

BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not take the file for UTF-8


def render(narrative: Narrative) -> Iterator[str]:
    yield BYTE_ORDER_MARK + _text([RollRow._fields])
    for part in narrative.parts:
        steps = (step for step in passages_of(part) if isinstance(step, Mechanics))
        yield _text(map(_cell, row) for step in steps for row in _rows(step))


def _rows(step: Mechanics) -> Iterator[RollRow]:
    title = step.fight.terms.title if step.fight else ""
    for entry in step.entries:
        if isinstance(roll := entry.fact, Roll):
            marked = roll._replace(purpose=f"{roll.purpose} {HIDDEN}") if entry.hidden else roll
            yield roll_row(entry, marked, title)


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
