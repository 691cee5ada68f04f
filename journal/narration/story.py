"""Sentences joined into lines that read as a story."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.narration.facts import tell_entry
from tarry.journal.narration.rolls import outcome, provenance
from tarry.journal.narration.spans import (
    CLOSING_QUOTE,
    Mark,
    Spans,
    Telling,
    name,
    roll_call,
    spans,
    stopped,
)
from tarry.rules.characters.facts import Damage, Healing
from tarry.rules.combat.facts import Fate, UseSpent
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import HIT_POINTS, THEIR_NUMBER, Roll
from tarry.rules.names import singular
from tarry.rules.story.facts import Check, Counted
from tarry.rules.wording import listed

_CONSEQUENCES = (Damage, Healing, Fate, UseSpent)

Told = tuple[Entry, Telling]


class StoryLine(NamedTuple):
    spans: Spans
    details: tuple[str, ...]
    entry: Entry  # the first that it tells of


def story(entries: Iterable[Entry], *, narrow: bool = False) -> Iterator[StoryLine]:
    """Join the entries' sentences into lines.

    For a `narrow` screen, a move's roll has a line to itself.
    """
    run: list[Told] = []
    for entry in entries:
        if entry.echo or (telling := tell_entry(entry)).minor:
            continue
        apart = narrow and run and isinstance(roll := run[0][0].fact, Roll) and roll.target
        if run and (apart or not _continues(run, entry, telling)):
            yield _line(run)
            run = []
        run.append((entry, telling))
    if run:
        yield _line(run)


def alone(entry: Entry) -> StoryLine:
    return _line([(entry, tell_entry(entry))])


def _hit_points(entry: Entry) -> bool:
    return type(entry.fact) is Roll and entry.fact.purpose == HIT_POINTS


def _continues(run: list[Told], entry: Entry, telling: Telling) -> bool:
    """One roller's rolls and their consequences, or the same thing befalling several."""
    (first, opening), last = run[0], run[-1][1]
    if entry.step != first.step:
        return False
    if _hit_points(first):
        return _hit_points(entry)
    if type(first.fact) is Roll:
        same = telling.subject == opening.subject and type(entry.fact) is not Counted
        return same and CLOSING_QUOTE not in last.rest[-1:]
    alike = telling._replace(subject=opening.subject) == opening
    return alike and isinstance(entry.fact, (*_CONSEQUENCES, Check))


def _line(run: list[Told]) -> StoryLine:
    first, opening = run[0]
    if len(run) == 1:
        many = type(first.fact) is Roll and _is_a_group(first.fact)
        return StoryLine(opening.whole(many=many), opening.details, first)
    details = tuple(detail for _, telling in run for detail in telling.details)
    if _hit_points(first):
        rolls = [entry.fact for entry, _ in run if isinstance(entry.fact, Roll)]
        parts = [
            span for roll in rolls for span in spans("; ", name(roll.who), " ", *outcome(roll))
        ]
        return StoryLine(stopped(spans("Rolled for hit points: ", *parts[1:])), details, first)
    if not isinstance(first.fact, Roll):
        subjects = listed(roll_call(t.subject for _, t in run)) if opening.subject else ""
        each = "" if isinstance(first.fact, Fate) else " each"
        line = spans(name(subjects), each, *opening.predicate(many=True))
        return StoryLine(stopped(line), details, first)
    many = _is_a_group(first.fact)
    line = spans(name(opening.subject), *opening.predicate(many=many))
    for entry, telling in run[1:]:
        # The roll has just said why, and a source need not be told twice.
        said, rolled = telling.predicate(many=many), isinstance(entry.fact, Roll)
        rest = [s for s in said if s.mark is not Mark.ASIDE or (rolled and not _same(entry, first))]
        line += spans(";", *rest)
    return StoryLine(stopped(line), details, first)


def _same(one: Entry, other: Entry) -> bool:
    return len({provenance(e.fact) for e in (one, other) if isinstance(e.fact, Roll)}) == 1


def _is_a_group(roll: Roll) -> bool:
    pooled = roll.hits is not None and len(roll.faces) > 1 and singular(roll.who) != roll.who
    return pooled or roll.who == Side.FOES.roller or roll.purpose == THEIR_NUMBER
