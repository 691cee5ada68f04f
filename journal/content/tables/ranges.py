"""The numbers that a row covers: 3, 1-2, 98-00, 13,14, -4 to -2, 12+."""

import re
from itertools import pairwise
from typing import NamedTuple

from tarry.rules.typed import THOUSANDS, plain

_MOST_DIGITS = 18
OPEN = 10 ** (_MOST_DIGITS + 1)  # stands for "or more" and "or less" until the dice are known

_ONE = r"[-+]?\d+(?:\.0+(?!\d))?"
_END = rf"(?:{THOUSANDS}|{_ONE})"
_LESS = " (?:or|and) (?:less|lower|under|below)"
_MORE = " (?:or|and) (?:more|higher|over|above|up)"
_FORMS = (
    rf"(?P<low>{_END}) ?(?:-|to|\.\.\.?|…) ?(?P<high>{_END})",
    rf"(?:≤|<=) ?(?P<most>{_ONE})|(?P<or_less>{_ONE}){_LESS}",
    rf"(?:≥|>=) ?(?P<least>{_ONE})|(?P<or_more>{_ONE})(?:\+|{_MORE})",
    r"(?P<each>-?\d+(?:(?:, ?| or )-?\d+)+)",
    rf"(?P<one>{_ONE})",
)
_SPAN = re.compile(rf"[*_`'(\[]*(?:{'|'.join(_FORMS)})[*_`\]]*", re.I)
_MARK = re.compile(r"(?:[.):](?!\d)|[.)]?[*_]+| [-=|](?= ))[*_]* ?| |$")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_GARBLED = re.compile(
    rf"\d\d?[-. ]+{_MONTH}\.?|{_MONTH}-\d\d|\d+([-/.])\d+\1\d+.*|\d+(?:[-,/] ?\d\d?)+", re.I
)


class RollRange(NamedTuple):
    low: int
    high: int


class Opening(NamedTuple):
    """A line that starts with a number. Unless it is `marked`, that may be a quantity."""

    span: RollRange
    marked: bool
    rest: str


def opening(text: str) -> Opening | None:
    line = plain(re.sub(r"^([\d–-]*\d)[–—](?=[^\W\d])", r"\1 - ", text))
    found = _SPAN.match(line)
    mark = _MARK.match(line, found.end()) if found else None
    if not found or not mark or not (span := _span(found)):
        return None
    marked = not found["one"] or bool(mark[0].strip("*_ "))
    return Opening(span, marked, _as_written(text, line[mark.end() :]))


def span_of(cell: str) -> RollRange | None:
    """The span of a cell that holds nothing else."""
    found = opening(cell)
    return found.span if found and not found.rest else None


def is_garbled(cell: str) -> bool:
    """Whether a cell was meant as a range and is none: "1,3", or "1-2" saved as a date."""
    return bool(_GARBLED.fullmatch(plain(cell))) and not span_of(cell)


def follow_on(spans: list[RollRange]) -> bool:
    return all(after.low == before.high + 1 for before, after in pairwise(spans))


def number_after(span: RollRange, first: RollRange) -> int:
    """The next row's number. A table whose `first` row is 11 is a d66, where 21 follows 16."""
    return span.high + (5 if first.low == 11 and span.high in (16, 26, 36, 46, 56) else 1)


def is_one_run(spans: list[RollRange]) -> bool:
    """Whether the rows, in this order, leave out no number of their die."""
    return all(after.low == number_after(before, spans[0]) for before, after in pairwise(spans))


def _as_written(text: str, tail: str) -> str:
    """The end of a line with its own dashes and quotes, which `plain` made ASCII."""
    written = " ".join(text.split())[-len(tail) :] if tail else ""
    return written if plain(written) == tail else tail


def _span(found: re.Match[str]) -> RollRange | None:
    if found["low"]:
        return RollRange(_number(found["low"]), _face(found["high"]))
    if end := found["most"] or found["or_less"]:
        return RollRange(-OPEN, _number(end))
    if end := found["least"] or found["or_more"]:
        return RollRange(_number(end), OPEN)
    each = [_face(face) for face in re.findall(_ONE, found["each"] or found["one"])]
    return RollRange(each[0], each[-1]) if follow_on([RollRange(n, n) for n in each]) else None


def _face(text: str) -> int:
    """On percentile dice 00 is 100."""
    return {"00": 100, "000": 1000}.get(text) or _number(text)


def _number(text: str) -> int:
    """Cut short where it is past every limit anyway, as `int` fails on thousands of digits."""
    digits = text.partition(".")[0].replace(",", "").lstrip("+-0")[:_MOST_DIGITS]
    return int(digits or 0) * (-1 if text.startswith("-") else 1)
