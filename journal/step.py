"""The one write path: a command is one step and one transaction, or it is nothing."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from random import Random
from typing import TypeVar, cast

from tarry.journal import clock
from tarry.journal.aggregates import Stream
from tarry.journal.dice import seals
from tarry.journal.dice.roller import Chance, Roller, Rolling, system_chance
from tarry.journal.entries import Entry
from tarry.journal.events import BY_FACT, Event
from tarry.journal.record import Journal, writing
from tarry.journal.store import file
from tarry.rules import REVISION
from tarry.rules.combat.facts import Ended
from tarry.rules.facts import Fact, Undo
from tarry.rules.refusal import Refusal

Result = TypeVar("Result")
_JUST_ENDED = "sealed and just ended"


class Step:
    def __init__(
        self,
        journal: Journal,
        rolling: Rolling = Rolling(),  # noqa: B008
        seen: datetime | None = None,
        chance: Chance = system_chance,
    ) -> None:
        self.journal = journal
        self.roller = Roller(rolling, journal.views, chance)
        last = journal.last_entry()
        if last and last.revision > REVISION:
            message = "This journal was last played with a newer Tarry, whose rules differ."
            raise Refusal("newer", message, "It can be read. Upgrade Tarry to play on.")
        self.number = last.step + 1 if last else 1
        self.at = clock.now()
        self.seen = seen or self.at  # when the player last looked
        self.secrets: list[str] = []
        self._events: list[Event] = []

    def dice(self, aggregate: Stream) -> Roller:
        self.roller.stream = aggregate.id
        return self.roller

    def record(self, aggregate: Stream, *facts: Fact) -> None:
        for fact in facts:
            kind = BY_FACT[type(fact)]
            if isinstance(fact, Undo):  # it changes the state by what the next load leaves out
                event = kind(aggregate.id, aggregate.version + 1, self.at, self.number, fact)
                aggregate.pass_over(event)
                self._events.append(event)
            else:
                aggregate.trigger_event(kind, timestamp=self.at, step=self.number, fact=fact)
                self._events += cast(list[Event], aggregate.collect_events())

    def save(self) -> list[Entry]:
        self.roller.close()
        self.journal.events.put(self._events)
        self.journal.snapshot()
        return self.journal.step_entries(self.number)


def take(
    path: Path,
    act: Callable[[Step], object],
    show: Callable[[Journal, list[Entry]], Result],
    rolling: Rolling = Rolling(),  # noqa: B008
    seen: datetime | None = None,
) -> Result:
    """`show` reads the result inside the transaction, so it sees this step and no later one."""
    if file.is_new(path):
        # A rehearsal with dummy dice, so that a refused first step leaves no file behind.
        with file.scratch() as store:
            dummy = Random(0)
            step = Step(
                Journal(store),
                rolling,
                seen,
                lambda ask, _: ask.lowest + dummy.randrange(ask.sides),
            )
            act(step)
            show(step.journal, step.save())
    with writing(path) as journal:
        step = Step(journal, rolling, seen)
        act(step)
        entries = step.save()
        spent = _spent_seals(step, entries)
        result = show(journal, entries)
        for secret in step.secrets:
            seals.keep(secret)
    for seal in spent:
        seals.discard(seal)
    return result


def _spent_seals(step: Step, entries: list[Entry]) -> list[str]:
    """A fight's last secret outlives it by one step, for an undo. A later undo seals it anew."""
    journal, spent = step.journal, []
    if step.roller.k and step.roller.secret:
        spent.append(seals.seal_of(step.roller.secret))
    waiting = (journal.store.recall(_JUST_ENDED) or "").split()
    ended = [str(e.encounter) for e in entries if isinstance(e.fact, Ended)]
    undone = [str(e.encounter) for e in entries if isinstance(e.fact, Undo) and e.encounter]
    for encounter in (journal.encounter(int(number)) for number in waiting + undone):
        if encounter.seal and (not encounter.started or encounter.fight.ended):
            spent.append(encounter.seal)
    ended = [number for number in ended if journal.encounter(int(number)).seal]
    if ended or waiting:
        journal.store.remember(_JUST_ENDED, " ".join(ended))
    return spent
