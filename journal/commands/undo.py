"""Undo appends, and walks backwards."""

from typing import NamedTuple

from tarry.journal.dice import seals
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CHARACTER, stream_of
from tarry.journal.domain.replay import take_back
from tarry.journal.narration.facts import sentence
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.combat.facts import Ended
from tarry.rules.dice.facts import Seal
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note


class TakeBack(NamedTuple):
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        journal, query = work.journal, self.encounter
        step = newest_step(journal, query)
        entries = journal.whole.entries.of_step(step)
        _require_whole(journal.whole, entries)
        touched = dict.fromkeys(entry.stream for entry in entries if entry.version)
        take_back(work.streams, step, touched)
        for number in (entry.encounter for entry in entries if isinstance(entry.fact, Ended)):
            reopened = work.streams.encounter(number or 0)
            if reopened.seal and not seals.find(reopened.seal, journal.local):
                reopened.reseal(work.new_seal())


def newest_step(journal: Journal, query: str | None) -> int:
    """That still stands, and that the journal's reader can see."""
    steps = journal.views.steps.standing() if query is None else [_newest_in(journal, query)]
    for step in filter(None, steps):
        if journal.gate is None or any(not entry.echo for entry in journal.entries.of_step(step)):
            return step
    raise Refusal("nothing_to_undo", "There is nothing to undo.")


def _require_whole(journal: Journal, step: list[Entry]) -> None:
    """A player's copy cannot bring back words that it lacks."""
    amended = [e.fact.amends for e in step if isinstance(e.fact, Note) and e.fact.amends]
    if any(entry.withheld for entry in (*step, *map(journal.entries.at, amended))):
        raise Refusal("not_here", "This copy of the journal lacks some of what that step rests on.")


def _newest(journal: Journal, stream: str) -> Entry | None:
    """A seal stands whatever is undone, and may be part of an undo."""
    return next((e for e in journal.entries.standing(stream) if not isinstance(e.fact, Seal)), None)


def _newest_in(journal: Journal, query: str) -> int | None:
    encounter = journal.streams.encounter(finding.standing_encounter(journal, query).number)
    if (newest := _newest(journal, encounter.id)) is None:
        return None
    involved = {entry.stream: "Its sequel" for entry in journal.entries.of_step(newest.step)}
    involved |= {stream_of(CHARACTER, one.number): one.name for one in encounter.fight.sheets()}
    for stream, who in involved.items():
        later = _newest(journal, stream)
        if later and later.step > newest.step:
            first = journal.entries.of_step(later.step)[0]
            raise Refusal(
                "later_step",
                f"{who} has a later step that still stands, event {first.n}: {sentence(first)}",
                "Undo that first.",
                request("undo", encounter=first.encounter),
            )
    return newest.step
