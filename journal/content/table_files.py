"""A random table pasted as text, Markdown or CSV."""

import re
from itertools import pairwise

from journal.content.files import SEPARATORS, rows
from rules import limits
from rules.dice import Ask, Roll
from rules.expression import roll_expression
from rules.random_table import RandomTable, Row
from rules.refusal import Refusal
from rules.statline import range_as_dice
from rules.typed import as_name, as_text, brief, fold, plain

_RANGE = r"(\d{1,7})(?:\.0+)?(?: ?(?:-|to|\.\.) ?(\d{1,7}))?"
_NUMBERED = re.compile(
    rf"[*_]*{_RANGE.replace('-|to', '[-−–—‑]|to')}[*_]*([.):]\s*|\s+[-–—]\s+|\s+)(\S.*)"
)
_DIE = re.compile(r"(?<![^\W_])(\d{0,2}d(?:\d+|%)(?:\+\d+)?)(?![^\W_])", re.I)
_AS_DATE = re.compile(r"\d\d?[-. ]+[a-z]{3}\b\.?|[a-z]{3}-\d\d|\d+([-/.])\d+\1\d+.*", re.I)
_HEADINGS = ("result", "results", "entry", "text", "outcome")
_D66 = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]

# A line's number, its range if it has one, and its text.
Parsed = tuple[int, tuple[int, int] | None, str]


def read_table(name: str, text: str, dice: str | None = None) -> RandomTable:
    name = as_name(name)
    lines = _cells(text) or _lines(text)
    first = next((at for at, (_, span, _) in enumerate(lines) if span), None)
    if first is None:
        heading, found = _listed(name, lines)
    else:
        heading, found = " ".join(text for _, _, text in lines[:first]), _ranged(lines[first:])
    if not found:
        raise Refusal("bad_table", "That table has no rows.", 'Write one to a line: "1-2 Goblins".')
    named = _DIE.findall(heading)
    return RandomTable(name, _dice(dice or (named[-1] if named else None), found), tuple(found))


def _span(low: str, high: str | None) -> tuple[int, int]:
    """On percentile dice 00 is 100."""
    ends = [100 if end == "00" else int(end) for end in (low, high or low)]
    return ends[0], ends[1]


def _cells(text: str) -> list[Parsed]:
    """The rows of a table whose first column is all numbers, if some separator makes it one."""
    for separator in SEPARATORS[::-1]:
        if separator not in text:
            continue
        table = [
            (number, cells[next(at for at, cell in enumerate(cells) if cell) :])
            for number, cells in rows(text, separator)
        ]
        spans = [re.fullmatch(_RANGE, plain(cells[0]).strip("*_'")) for _, cells in table]
        split = [bool(span and cells[1:]) for span, (_, cells) in zip(spans, table, strict=True)]
        if 2 * sum(split) < len(table) - 4 or not any(split):
            continue
        bounds = all(
            len(cells) > 2 and cells[1].isdecimal() and cells[0].isdecimal() and any(cells[2:])
            for (_, cells), numbered in zip(table, split, strict=True)
            if numbered
        ) and any(fold(cells[0]) in ("low", "min", "from") for _, cells in table)
        parsed: list[Parsed] = []
        for (number, cells), span in zip(table, spans, strict=True):
            if not span and (any(s for _, s, _ in parsed) or _AS_DATE.fullmatch(cells[0])):
                hint = "If a spreadsheet has turned a range into a date, format the column as text."
                message = f'Line {number}: "{brief(cells[0])}" is not a number or a range.'
                raise Refusal("bad_table", message, hint)
            ends = span and _span(span[1], cells[1] if bounds else span[2])
            rest = cells[1 + bounds :] if span else cells
            joiner = f"{separator} " if separator in ",;" else "; "
            parsed.append((number, ends, joiner.join(filter(None, rest))))
        return parsed
    return []


def _lines(text: str) -> list[Parsed]:
    # A spreadsheet's empty columns end every line alike; a comma on some lines only is text.
    padded = all(line.rstrip()[-1:] in ",;" for line in text.split("\n"))
    edges = "|,;" if padded else "|"
    bare = [
        (number, re.sub(r'^[-*•+]\s+|^"(.*)"$', r"\1", line.strip().strip(edges).strip()))
        for number, line in enumerate(text.split("\n"), 1)
    ]
    kept = [(number, line) for number, line in bare if line.strip("-=: |,;")]
    found = [_NUMBERED.fullmatch(" ".join(line.split())) for _, line in kept]
    numbered = [match for match in found if match]
    marked = any(match[2] or match[3].strip() for match in numbered)
    if not marked and 2 * len(numbered) <= len(kept):
        return [(number, None, line) for number, line in kept]  # "3 goblins" is a row's text
    return [
        (number, _span(match[1], match[2]), match[4]) if match else (number, None, line)
        for (number, line), match in zip(kept, found, strict=True)
    ]


def _listed(name: str, lines: list[Parsed]) -> tuple[str, list[Row]]:
    """Rows with no numbers are equally likely."""
    texts = [text for _, _, text in lines]
    heading = ""
    while texts and (
        texts[0].startswith("#")
        or texts[0].endswith(":")
        or fold(texts[0]) in (fold(name), *_HEADINGS)
    ):
        heading += f" {texts.pop(0)}"
    return heading, [Row(at, at, as_text(text)) for at, text in enumerate(texts, 1)]


def _ranged(lines: list[Parsed]) -> list[Row]:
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
            raise Refusal("bad_table", f"Two rows both cover {after.low}.", _UNNUMBERED)
        gap = range(before.high + 1, after.low)
        if missed := next((face for face in gap if not d66 or face in _D66), None):
            raise Refusal("bad_table", f"No row covers {missed}.", _UNNUMBERED)
    if d66:
        return "1d6*10+1d6"
    if given is None:
        return f"1d{high + 1}-1" if low == 0 else range_as_dice(low, high) if low < high else "1d1"
    reach = [roll_expression(given, "", "", _Fixed(top)).total for top in (False, True)]
    if reach != [low, high]:
        message = f"{given} gives {reach[0]} to {reach[1]}, and the rows run from {low} to {high}."
        raise Refusal("bad_table", message, "Mend the rows, or name the dice with --die.")
    return fold(given)


_UNNUMBERED = 'Number the rows with no gap or overlap: "1-2 Goblins", then "3 Wolves".'


class _Fixed:
    """Dice that all show their lowest face, or their highest."""

    def __init__(self, top: bool) -> None:
        self.top = top

    def roll(self, ask: Ask) -> Roll:
        return Roll("", "", ask.sides, (ask.lowest + (ask.sides - 1) * self.top,) * ask.dice)

    def goes_on(self) -> bool:
        return False
