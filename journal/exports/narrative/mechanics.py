"""The mechanics in words: a quiet line for each thing that was asked, drawn or rolled."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.exports.narrative.parts import HIDDEN, Mechanics
from tarry.journal.narration import Spans, story, tell
from tarry.journal.narration.rolls import arithmetic, provenance
from tarry.journal.narration.spans import aside
from tarry.rules.dice.rolls import Roll
from tarry.rules.solo.facts import Answer, Happened, SceneTested, TableResult
from tarry.rules.story.facts import CardPicked

_RESULTS = frozenset([Answer, TableResult, CardPicked, SceneTested, Happened])


class MechanicsLine(NamedTuple):
    spans: Spans
    details: tuple[str, ...]
    entries: list[Entry]  # all that it tells of

    @property
    def undone(self) -> bool:
        return self.entries[0].undone


def mechanics_lines(mechanics: Mechanics) -> list[MechanicsLine]:
    entries = mechanics.entries
    drawn = not _RESULTS.isdisjoint([type(entry.fact) for entry in entries])
    lines = list(_lines(entries)) if drawn else _sentences(entries)
    if not entries[0].hidden:
        return lines
    return [line._replace(spans=(*line.spans, aside(f" {HIDDEN}"))) for line in lines]


def _lines(entries: list[Entry]) -> Iterator[MechanicsLine]:
    told = 0
    for at, entry in enumerate(entries):
        if type(entry.fact) in _RESULTS:
            first = at
            while first > told and isinstance(entries[first - 1].fact, Roll):
                first -= 1
            yield from _sentences(entries[told:first])
            yield _result(entries[first : at + 1])
            told = at + 1
    yield from _sentences(entries[told:])


def _sentences(entries: list[Entry]) -> list[MechanicsLine]:
    """What is too minor for a sentence goes with a neighbour's."""
    told = list(story(entries))
    if len(told) < 2:
        return [MechanicsLine(line.spans, line.details, entries) for line in told]
    places = {id(entry): at for at, entry in enumerate(entries)}
    edges = [0, *[places[id(line.entry)] for line in told[1:]], len(entries)]
    return [
        MechanicsLine(line.spans, line.details, entries[edges[at] : edges[at + 1]])
        for at, line in enumerate(told)
    ]


def _result(entries: list[Entry]) -> MechanicsLine:
    """The answer comes first, and then the dice that gave it."""
    rolls = [entry.fact for entry in entries if isinstance(entry.fact, Roll)]
    dice = [
        arithmetic(roll) + ("" if roll.target is None else f", yes on {roll.target}+")
        for roll in rolls
    ]
    dice += filter(None, dict.fromkeys(map(provenance, rolls)))
    result = tell(entries[-1].fact)
    secrets = [line for roll in rolls if roll.origin.secret for line in tell(roll).details]
    said, details = result.whole(), (*secrets, *result.details)
    return MechanicsLine(
        (*said, aside(f" ({'; '.join(dice)})")) if dice else said, details, entries
    )
