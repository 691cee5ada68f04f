"""Replaying a chapter a step at a time, with everyone's hp as it then stood."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.entries import Entry
from tarry.journal.queries.history import Chapter
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import AnyFight
from tarry.rules.facts import Undo


class Beat(NamedTuple):
    entries: list[Entry]
    fight: AnyFight | None  # as the step left it


def beats(chapter: Chapter) -> Iterator[Beat]:
    fight: AnyFight | None = None
    before: dict[int, AnyFight | None] = {}
    for step, group in groupby(chapter.entries, attrgetter("step")):
        entries = list(group)
        before[step] = fight
        for fact in (entry.fact for entry in entries):
            if isinstance(fact, Started):
                fight = referee.begin(fact)
            elif isinstance(fact, Undo):
                fight = before.get(fact.step, fight)
            elif fight:
                fight = referee.evolve(fight, fact)
        yield Beat(entries, fight)
