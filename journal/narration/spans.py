"""Words with marks. Our own are ASCII, so that a post fits the GSM alphabet."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from tarry.rules.facts import Fact
from tarry.rules.names import plural


class Mark(Enum):
    PLAIN = "plain"
    NAME = "name"  # this and the next are users' text
    WORDS = "words"
    GOOD = "good"
    BAD = "bad"
    ASIDE = "aside"
    STRONG = "strong"
    COMMAND = "command"


class Span(NamedTuple):
    text: str
    mark: Mark = Mark.PLAIN


Spans: TypeAlias = tuple[Span, ...]
_span: Callable[[tuple[str, Mark]], Span] = partial(tuple.__new__, Span)  # twice as quick as a call
_PLAIN, _NAME, _WORDS, _STOP = Mark.PLAIN, Mark.NAME, Mark.WORDS, Span(".")
CLOSING_QUOTE = Span('"')


class Telling(NamedTuple):
    """A sentence. Where it has a subject and a verb, neighbours can share them."""

    rest: Spans
    subject: str = ""
    verb: str = ""
    details: tuple[str, ...] = ()
    minor: bool = False  # a story reads as well without it

    def predicate(self, *, many: bool = False) -> Spans:
        verb = {"is": "are", "dies": "die"}.get(self.verb, self.verb[:-1]) if many else self.verb
        return (_span((f" {verb}", _PLAIN)), *self.rest) if verb else self.rest

    def whole(self, *, many: bool = False) -> Spans:
        said = self.predicate(many=many)
        return stopped((name(self.subject), *said) if self.subject else said)


def spans(*parts: str | Span) -> Spans:
    marked = []
    for part in parts:
        if type(part) is Span:
            if part.text:
                marked.append(part)
        elif part:
            marked.append(_span((part, _PLAIN)))  # type: ignore[arg-type]
    return tuple(marked)


def name(text: str) -> Span:
    return _span((text, _NAME))


def aside(text: str) -> Span:
    return Span(text, Mark.ASIDE)


def verdict(text: str, good: bool) -> Span:
    return Span(text, Mark.GOOD if good else Mark.BAD)


def quoted(text: str, lead: str = ": ") -> Spans:
    return (_span((f'{lead}"', _PLAIN)), _span((text, _WORDS)), CLOSING_QUOTE) if text else ()


def stopped(line: Spans) -> Spans:
    """The line with a full stop, unless it ends in someone's own words."""
    text, mark = line[-1]
    return line if mark is _WORDS or text.endswith((".", '"', "?", "!")) else (*line, _STOP)


def text_of(line: Iterable[Span]) -> str:
    return "".join([span.text for span in line])


def runs(names: Iterable[str]) -> list[tuple[str, int, int]]:
    """Names that differ only in consecutive numbers, as their stem, first and last."""
    found: list[tuple[str, int, int]] = []
    for one in names:
        numbered = re.fullmatch(r"(.+) ([1-9][0-9]{0,2})", one)
        stem, number = (numbered[1], int(numbered[2])) if numbered else (one, 0)
        if found and found[-1][0] == stem and found[-1][1] and found[-1][2] + 1 == number:
            found[-1] = (stem, found[-1][1], number)
        else:
            found.append((stem, number, number))
    return found


def roll_call(names: Iterable[str]) -> list[str]:
    """Shorten a list of names: `Orc 1`, `Orc 2` and `Orc 3` become `Orcs 1-3`."""
    return list(_roll_call(*names))


@lru_cache(maxsize=256)
def _roll_call(*names: str) -> list[str]:
    called = []
    for stem, first, last in runs(names):
        if last - first > 1:
            called.append(f"{plural(stem)} {first}-{last}")
        else:
            called += [f"{stem} {number}" if number else stem for number in range(first, last + 1)]
    return called


Sentences: TypeAlias = dict[type[Fact], Callable[[Any], Telling]]
