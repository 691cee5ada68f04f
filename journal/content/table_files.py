"""A random table pasted as text, Markdown or CSV."""

import re
from itertools import pairwise

from journal.content.table_lines import OPEN_ENDS, Line, read_lines
from rules import limits
from rules.dice import Ask, Roll
from rules.expression import roll_expression
from rules.random_table import RandomTable, Row
from rules.refusal import Refusal
from rules.statline import range_as_dice
from rules.typed import as_name, as_text, fold

_DIE = re.compile(r"(?<![^\W_])(\d{0,2}d(?:\d+|%)(?:\+\d+)?)(?![^\W_])", re.I)
_HEADING = re.compile(r"#.*|.*:|(roll|\d*d\d+)?[,;| ]*(results?|entry|text|outcome)?")
_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
_NUMBER_THEM = 'Number the rows with no gap or overlap: "1-2 Goblins", then "3 Wolves".'
_NAME_THE_DICE = "Mend the rows, or name the dice with --die."


def read_table(name: str, text: str, dice: str | None = None) -> RandomTable:
    name, lines = as_name(name), read_lines(text)
    first = next((at for at, line in enumerate(lines) if line.span), None)
    if first is None:  # rows with no numbers are equally likely
        titles = [fold(x.text) == fold(name) or _HEADING.fullmatch(fold(x.text)) for x in lines]
        first = next((at for at, title in enumerate(titles) if not title), len(lines))
        found = [Row(at, at, as_text(line.text)) for at, line in enumerate(lines[first:], 1)]
        if any(re.fullmatch(r"\d+ ?[-–] ?\d+", row.text) for row in found):
            raise Refusal("bad_table", "That table has ranges, and no text beside them.")
    else:
        found = _ranged(lines[first:])
    if not found:
        raise Refusal("bad_table", "That table has no rows.", 'Write one to a line: "1-2 Goblins".')
    named = _DIE.findall(" ".join(line.text for line in lines[:first]))
    dice = dice or (named[-1] if named else None)
    if found[0].low in OPEN_ENDS or found[-1].high in OPEN_ENDS:
        found = _closed(found, dice)
    return RandomTable(name, _dice(dice, found), tuple(found))


def _reach(dice: str) -> list[int]:
    return [roll_expression(dice, "", "", _Fixed(top)).total or 0 for top in (False, True)]


def _closed(found: list[Row], dice: str | None) -> list[Row]:
    """With "2 or less" and "12+" cut to what the dice can show."""
    if dice is None:
        raise Refusal("bad_table", "Open-ended rows do not tell the dice.", "Name them with --die.")
    ends = dict(zip(OPEN_ENDS, _reach(dice), strict=True))
    return [Row(ends.get(low, low), ends.get(high, high), text) for low, high, text in found]


def _ranged(lines: list[Line]) -> list[Row]:
    found: list[Row] = []
    for number, span, text in lines:
        if span is None:  # a long row, wrapped
            found[-1] = found[-1]._replace(text=as_text(f"{found[-1].text} {text}"))
        elif span[0] > span[1] or not text:
            what = f"has the range {span[0]}-{span[1]}" if text else "has a number and no text"
            raise Refusal("bad_table", f"Line {number} {what}.")
        else:
            found.append(Row(*span, as_text(text)))
    if len(found) > 1 and all(row[:2] == (1, 1) for row in found):  # a Markdown list
        return [Row(at, at, row.text) for at, row in enumerate(found, 1)]
    return sorted(found)


def _dice(given: str | None, found: list[Row]) -> str:
    low, high = found[0].low, found[-1].high
    limits.at_most(high, limits.SIDES, "sides on a die")
    d66 = (low, high) == (11, 66) and fold(given or "d66").removeprefix("1") == "d66"
    for before, after in pairwise(found):
        if after.low <= before.high:
            raise Refusal("bad_table", f"Two rows both cover {after.low}.", _NUMBER_THEM)
        gap = range(before.high + 1, after.low)
        if missed := next((face for face in gap if not d66 or face in _D66), None):
            raise Refusal("bad_table", f"No row covers {missed}.", _NUMBER_THEM)
    if d66:
        return "1d6*10+1d6"
    if given is None:
        return _usual_dice(low, high)
    reach = _reach(given)
    if reach != [low, high]:
        message = f"{given} gives {reach[0]} to {reach[1]}, and the rows run from {low} to {high}."
        raise Refusal("bad_table", message, _NAME_THE_DICE)
    return fold(given)


def _usual_dice(low: int, high: int) -> str:
    if low <= 1:
        return f"1d{high}" if low else f"1d{high + 1}-1"
    if low < high and "+" not in (dice := range_as_dice(low, high)):
        return dice
    message = f"The rows run from {low} to {high}, as no usual dice do. Is the first one missing?"
    raise Refusal("bad_table", message, _NAME_THE_DICE)


class _Fixed:
    """Dice that all show their lowest face, or their highest."""

    def __init__(self, top: bool) -> None:
        self.top = top

    def roll(self, ask: Ask) -> Roll:
        return Roll("", "", ask.sides, (ask.lowest + (ask.sides - 1) * self.top,) * ask.dice)

    def goes_on(self) -> bool:
        return False
