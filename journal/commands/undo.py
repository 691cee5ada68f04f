"""Taking a step back. An undo is a step too, and what it cancels stays on the record."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tarry.journal.dice import seals
from tarry.journal.domain.entry import Entry, streams_of
from tarry.journal.domain.ids import ENCOUNTER, stream_of
from tarry.journal.domain.replay import take_back
from tarry.journal.narration import sentence
from tarry.journal.queries import finding
from tarry.journal.queries.dependants import dependants
from tarry.journal.record.journal import Journal
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.combat.facts import Ended
from tarry.rules.dice.facts import Seal
from tarry.rules.facts import Merged, Undo
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.typed import as_text
from tarry.rules.wording import brief

_NAMED = 3  # of the steps that rest on one


class TakeBack(NamedTuple):
    encounter: str | None = None
    event: int | None = None  # of the step; or else it is the newest
    why: str = ""

    def handle(self, work: UnitOfWork) -> None:
        journal, step = work.journal, self.step_meant(work.journal)
        entries = journal.whole.entries.of_step(step)
        _require_whole(journal.whole, entries)
        require_free(journal, entries, "undone")
        if self.why and entries[0].secret:
            message = "That step is hidden, and the players could read a reason for its undo."
            raise Refusal("not_hidden", message, "Put the reason in a hidden note.")
        take_back(work.streams, step, streams_of(entries), as_text(self.why))
        for number in (entry.encounter for entry in entries if isinstance(entry.fact, Ended)):
            reopened = work.streams.encounter(number or 0)
            if reopened.seal and not seals.find(reopened.seal, journal.local):
                reopened.reseal(work.new_seal())

    def step_meant(self, journal: Journal) -> int:
        """One that still stands, and that the journal's reader can see."""
        if self.event is not None:
            return _step_of(journal, self.event)
        query = self.encounter
        steps = journal.views.steps.standing() if query is None else _steps_in(journal, query)
        for step in steps:
            if journal.gate is None or any(not e.echo for e in journal.entries.of_step(step)):
                return step
        raise Refusal("nothing_to_undo", "There is nothing to undo.")


def _step_of(journal: Journal, n: int) -> int:
    first = journal.entries.of_step(journal.entries.at(n).step)[0]
    if first.undone:
        raise Refusal("nothing_to_undo", f"Event {n} is undone already.", action=request("redo"))
    if isinstance(first.fact, Undo):
        raise Refusal("nothing_to_undo", f"Event {n} is itself an undo.", action=request("redo"))
    if isinstance(first.fact, Merged):
        message = f"Event {n} is the end of a merge, which cannot be undone."
        raise Refusal("nothing_to_undo", message, "The steps that it joined can be, one by one.")
    return first.step


def _steps_in(journal: Journal, query: str) -> Iterator[int]:
    """A seal stands whatever is undone, and may be part of an undo."""
    stream = stream_of(ENCOUNTER, finding.standing_encounter(journal, query).number)
    return (e.step for e in journal.entries.standing(stream) if not isinstance(e.fact, Seal))


def _require_whole(journal: Journal, step: list[Entry]) -> None:
    """A player's copy cannot bring back words that it lacks."""
    amended = [e.fact.amends for e in step if isinstance(e.fact, Note) and e.fact.amends]
    if any(entry.withheld for entry in (*step, *map(journal.entries.at, amended))):
        raise Refusal("not_here", "This copy of the journal lacks some of what that step rests on.")


def require_free(journal: Journal, step: list[Entry], what: str) -> None:
    """Refuse, naming what rests on the step, as far as the journal's reader may see it."""
    if not (found := list(islice(dependants(journal.whole, step), _NAMED + 1))):
        return
    steps = (journal.entries.of_step(entry.step) for entry in found)
    firsts = [first for one in steps if (first := next((e for e in one if not e.echo), None))]
    lines = [f"  event {one.n}: {brief(sentence(one), 100)}" for one in firsts[:_NAMED]]
    lines += ["  and more"] * (len(firsts) > _NAMED)
    why = "a later step rests on it" if what == "undone" else "a later step has changed the same"
    raise Refusal(
        "later_step",
        "\n".join([f"That cannot be {what}, because {why}{':' if lines else '.'}", *lines]),
        "Undo those first, the newest first; or put it right with a new step.",
    )
