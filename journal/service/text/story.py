"""Entries on the screen: as a story, as a log, and as a replay."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import Spans, alone, story
from tarry.journal.narration.spans import spans
from tarry.journal.service.layout import BLANK, Row, dim, heading, say
from tarry.journal.service.text.fight import in_play
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.referee import AnyFight
from tarry.rules.solo.facts import Note
from tarry.rules.wording import brief


def is_marked_hidden(entry: Entry) -> bool:
    """A whisper says for itself whom it is for."""
    return entry.secret and not (isinstance(entry.fact, Note) and entry.fact.to)


def entry_row(text: Spans, entry: Entry, indent: int, lead: Spans = ()) -> Row:
    if entry.undone or entry.secret:
        text = spans("(undone) " * entry.undone, "(hidden) " * is_marked_hidden(entry), *text)
    return Row(text, indent, lead, entry.undone)


def told(entries: Iterable[Entry], indent: int = 2, *, short: bool = False) -> Iterator[Row]:
    for line in story(entries):
        text = line.spans
        if short:
            text = tuple(
                s._replace(text=brief(s.text, 400)) if len(s.text) > 400 else s for s in text
            )
        yield entry_row(text, line.entry, indent)
        yield from (say(d, indent=indent + 2, dim=True) for d in line.details if not short)


def numbered(entry: Entry, width: int, *, details: bool = True, after: Spans = ()) -> Iterator[Row]:
    line = alone(entry)
    yield entry_row(line.spans + after, entry, 0, (dim(f"{entry.n:>{width}}  "),))
    for detail in line.details if details else ():
        yield say(detail, indent=width + 4, dim=True)


def log(entries: Iterable[Entry], last: int) -> Iterator[Row]:
    def place(entry: Entry) -> tuple[str, int | None]:
        return clock.minute(entry.at), entry.encounter

    for position, ((minute, number), group) in enumerate(groupby(entries, place)):
        if position:
            yield BLANK
        yield heading(minute + (f", encounter {number}" if number else ""))
        for entry in group:
            yield from numbered(entry, len(str(last)))


def chapter_heading(title: str, subtitle: str) -> Iterator[Row]:
    yield heading(title)
    if subtitle:
        yield say(subtitle, dim=True)


def beat(entries: list[Entry], fight: AnyFight | None) -> Iterator[Row]:

    first, last = entries[0], entries[-1]
    events = f"event {first.n}" if first is last else f"events {first.n}-{last.n}"
    yield BLANK
    yield say(f"{clock.minute(first.at)}, {events}", dim=True)
    yield from told(entries)
    if fight and not first.undone and (known := _hit_points(in_play(fight))):
        yield say(f"[{known}]", indent=2, dim=True)


def _hit_points(fighters: list[Fighter]) -> str:
    parts = []
    for group, same in groupby(fighters, lambda fighter: fighter.group or fighter.name):
        members = list(same)
        first, standing = members[0], sum(member.standing for member in members)
        if first.sheet:
            hd = f", {first.hd} HD" if first.hd is not None else ""
            parts.append(f"{first.name} {first.hp}/{first.max_hp} hp{hd}")
        elif len(members) > 1:
            parts.append(f"{group} {standing}/{len(members)} standing")
        else:
            left = f"{first.hd} HD" if first.hd else f"{first.hp} hp" if first.hp else first.state
            parts.append(f"{group} {left if standing else first.fate or first.state}")
    return "; ".join(parts)
