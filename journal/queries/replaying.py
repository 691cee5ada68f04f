"""Replaying a chapter a step at a time, with everyone's hp as it then stood."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import Entry, steps_of
from tarry.journal.domain.replay import Replay, cancelled
from tarry.journal.queries.history import Chapter
from tarry.rules.combat.referee import AnyFight


class ReplayedStep(NamedTuple):
    entries: list[Entry]
    fight: AnyFight | None  # as the step left it


def step_by_step(chapter: Chapter) -> Iterator[ReplayedStep]:
    replay = Replay(cancelled(chapter.entries))
    for entries in steps_of(chapter.entries):
        if chapter.started:
            replay.take(entries)
        yield ReplayedStep(
            entries, replay.state(entries[0].stream).fight if chapter.started else None
        )
