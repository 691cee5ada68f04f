"""A Lonelog page, as its Obsidian plugin reads one: sessions, scenes, fences and prose."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.exports.lonelog_lines import Notation, Prose, safe
from tarry.journal.exports.markdown import quotation
from tarry.journal.queries.beats import Beat, beats
from tarry.journal.queries.history import Chapter
from tarry.rules.combat.fighter import Fighter

IDLE = timedelta(hours=6)

_LIVE_IN_A_TITLE = re.compile(
    r"\\|(?<![^\W_])_|_(?![^\W_])|([~=%])(?=\1)|\$(?=.*\$)|#(?=[^\s\d])|&(?=#?\w+;)"
)
_FULL_WIDTH = ord("＿") - ord("_")


class Scene(NamedTuple):
    """As much of a chapter as was played at one sitting."""

    title: str
    beats: list[Beat]
    fighters: tuple[Fighter, ...] | None  # as it opens, if it is a fight


def begins_a_session(last: str, now: str) -> bool:
    return datetime.fromisoformat(now) - datetime.fromisoformat(last) >= IDLE


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    yield "*In Lonelog 1.6 and its combat add-on 1.1, a notation by Roberto Bisceglie.*\n"
    notation, session, latest = Notation(), 0, ""
    for number, scene in enumerate(_in_order(chapters), 1):
        began = _time(scene.beats[0])
        if not latest or begins_a_session(latest, began):
            session += 1
            # The plugin looks for the date on the very next line.
            yield f"\n## Session {session}\n*Date: {clock.local(began):%Y-%m-%d}*\n"
        latest = max(latest, *map(_time, scene.beats))
        if scene.fighters is None:
            lines = (line for beat in scene.beats for line in notation.lines(beat))
            body = _fenced(lines)
        else:
            body = _fenced(notation.combat(scene.fighters, scene.beats))
        yield "\n".join(["", f"### S{number} *{_title(scene.title)}*", *body, ""])


def _time(beat: Beat) -> str:
    return beat.entries[0].at


def _in_order(chapters: Iterable[Chapter]) -> Iterator[Scene]:
    """A fight that is taken up again waits for whatever was played in the meantime."""
    waiting: list[tuple[int, Scene]] = []
    for chapter in chapters:
        for scene in _scenes(chapter):
            heappush(waiting, (scene.beats[0].entries[0].n, scene))
        while waiting and waiting[0][0] <= chapter.entries[0].n:
            yield heappop(waiting)[1]
    while waiting:
        yield heappop(waiting)[1]


def _scenes(chapter: Chapter) -> Iterator[Scene]:
    """A heading ends a combat block, so a fight gets a block in each session that it spans."""
    fought = chapter.started if not chapter.entries[0].undone else None
    scene = Scene(chapter.title, [], fought.fighters if fought else None)
    for beat in beats(chapter):
        if scene.beats and begins_a_session(_time(scene.beats[-1]), _time(beat)):
            yield scene
            fight = scene.beats[-1].fight
            title = f"{chapter.title}, continued" if chapter.started else chapter.title
            scene = Scene(title, [], fight.fighters if fought and fight else None)
        scene.beats.append(beat)
    yield scene


def _title(text: str) -> str:
    """The plugin ends a title at any asterisk, and would show an escape as it is written."""
    text = safe(text).strip().replace("*", "∗")
    return _LIVE_IN_A_TITLE.sub(lambda mark: chr(ord(mark[0]) + _FULL_WIDTH), text)


def _fenced(lines: Iterable[str | Prose]) -> Iterator[str]:
    for is_prose, group in groupby(lines, lambda line: isinstance(line, Prose)):
        yield from () if is_prose else ("", "```lonelog")
        for line in group:
            yield from _prose(line) if isinstance(line, Prose) else (line,)
        yield from () if is_prose else ("```",)


def _prose(prose: Prose) -> list[str]:
    """The plugin reads tags outside the fences too, and heeds no backslash."""
    return ["", *(line.replace(r"\[", "⟦").replace(r"\]", "⟧") for line in quotation(prose.text))]
