"""What the exports that are read as prose have in common."""

from collections.abc import Iterator
from itertools import groupby

from tarry.journal import clock
from tarry.journal.narration import Line, story
from tarry.journal.queries.history import Chapter
from tarry.rules.combat import referee
from tarry.rules.typed import inert


def subtitle(chapter: Chapter) -> str:
    if not chapter.started:
        return ""
    terms = chapter.started.terms
    return f"Encounter {chapter.number}, {referee.kind_of(terms.system, terms.peaceful)}"


def days(chapter: Chapter) -> Iterator[tuple[str, Iterator[Line]]]:
    return groupby(story(chapter.entries), lambda line: clock.day(line.entry.at))


def one_line(text: str) -> str:
    return " ".join(inert(text).split("\n"))
