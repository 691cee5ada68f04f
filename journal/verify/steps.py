"""Following a journal step by step, with the state that each was decided in."""

from contextlib import suppress
from typing import Any

from tarry.journal.aggregates import Life, World, current_seal
from tarry.journal.entries import (
    CAMPAIGN,
    CHARACTER,
    ENCOUNTER,
    Damaged,
    Entry,
    number_of,
    read_entry,
)
from tarry.journal.events import StepUndone
from tarry.journal.record import Journal
from tarry.journal.store.views import Views
from tarry.journal.verify.derive import Derivation
from tarry.rules import OLDEST_KEPT, REVISION
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.facts import Undo


class Examiner:
    """States are immutable, so an undo only has to put the earlier ones back."""

    def __init__(self, journal: Journal, views: Views) -> None:
        self.journal, self.views = journal, views
        self.states: dict[str, Any] = {CAMPAIGN: World()}
        self.seals: dict[str, str | None] = {}
        self._versions = 0  # of the campaign
        self._newest: dict[str, int] = {}  # each stream's newest step that stands
        self._before: dict[int, dict[str, tuple[Any, int]]] = {}  # for steps that will be undone
        self._revision = 1
        for row in journal.store.rows(0, journal.head.n, StepUndone.TOPIC):
            with suppress(Damaged):  # it is named when the chain gets there
                if isinstance(fact := read_entry(row).fact, Undo):
                    self._before[fact.step] = {}

    @property
    def world(self) -> World:
        world: World = self.states[CAMPAIGN]
        return world

    def life(self, number: int) -> Life:
        return self.states.get(f"{CHARACTER}{number}") or Life()

    def fight(self, stream: str, before: int) -> AnyFight:
        """An ended fight is dropped from memory, and read again in the rare case it is wanted."""
        if self.states.get(stream) is None:
            entries = [
                read_entry(row) for row in self.journal.store.stream(stream) if row.n < before
            ]
            undone = {entry.fact.step for entry in entries if isinstance(entry.fact, Undo)}
            first, *rest = [entry.fact for entry in entries if entry.step not in undone]
            if not isinstance(first, Started):
                raise LookupError("its encounter has no start")
            self.states[stream] = referee.begin(first)
            for fact in rest:
                self.states[stream] = referee.evolve(self.states[stream], fact)
        fight: AnyFight = self.states[stream]
        return fight

    def examine(self, entries: list[Entry]) -> Damaged | None:
        """Raises at a bad event; returns the fault instead if it was under earlier rules."""
        first = entries[0]
        for entry in entries:
            if (entry.at, entry.revision) != (first.at, first.revision):
                raise Damaged(entry.n, "has another time than the rest of its step", "chain")
        if not self._revision <= first.revision <= REVISION:
            newer = first.revision > REVISION
            what = "is from a newer Tarry's rules" if newer else "goes back to earlier rules"
            raise Damaged(first.n, f"{what}, revision {first.revision}", "rules")
        self._revision = first.revision
        if isinstance(first.fact, Undo):
            self._undo(entries, first.fact.step)
            return None
        streams = dict.fromkeys(entry.stream for entry in entries)
        if first.step in self._before:
            self._before[first.step] = {
                stream: (self.states.get(stream), self._newest.get(stream, 0)) for stream in streams
            }
        fault = Derivation(self, entries).run()
        self._newest |= dict.fromkeys(streams, first.step)
        for stream in streams:
            if stream.startswith(ENCOUNTER) and self.states[stream].ended:
                del self.states[stream]
        if fault and first.revision >= OLDEST_KEPT:
            raise fault
        return fault and Damaged(
            fault.n,
            f"was decided under rules revision {first.revision}. Today's rules differ: "
            + fault.message.rstrip("."),
            "rules",
        )

    def apply(self, entry: Entry) -> None:
        fact, stream = entry.fact, entry.stream
        if stream == CAMPAIGN:
            self._versions += 1
            self.states[stream] = self.world.after(fact, self._versions)
        elif number := number_of(stream, CHARACTER):
            self.states[stream] = self.life(number).after(fact)
        elif isinstance(fact, Started):
            self.states[stream] = referee.begin(fact)
        else:
            self.states[stream] = referee.evolve(self.fight(stream, entry.n), fact)
            if isinstance(fact, Seal | SealLost):
                self.seals[stream] = current_seal(None, fact)

    def _undo(self, entries: list[Entry], step: int) -> None:
        before = self._before.pop(step, {})
        while isinstance(seal := entries[-1].fact, Seal) and self.seals.get(entries[-1].stream):
            *entries, last = entries
            if last.stream not in before or not self.fight(last.stream, entries[0].n).ended:
                raise Damaged(last.n, "replaces a seal that was never opened", "rules")
            self.seals[last.stream] = seal.seal
        told = [(entry.stream, type(entry.fact), entry.fact) for entry in entries]
        due = [(stream, Undo, Undo(step, at > 0)) for at, stream in enumerate(before)]
        if told != due or any(self._newest[stream] != step for stream in before):
            raise Damaged(entries[0].n, f"undoes step {step}, which it could not", "rules")
        for stream, (state, newest) in before.items():
            self.states[stream], self._newest[stream] = state, newest
        self._versions += CAMPAIGN in before
