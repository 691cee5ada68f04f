"""Folding events into states. This is the one place that knows what an undo cancels."""

from collections.abc import Callable, Container, Iterable
from typing import Any, NamedTuple

from tarry.journal.domain.entry import MISFIT, NONSENSE, Damaged, Entry, steps_of
from tarry.journal.domain.streams import Streams, aggregate_of
from tarry.rules.facts import Undo

Earlier = dict[str, tuple[Any, int]]  # by stream: its state, and its newest step that stood


class Moment(NamedTuple):
    """One step, as it is replayed."""

    entries: list[Entry]
    before: dict[str, Any]  # the state of each stream that it touches
    undoable: list[str]  # for an undo that may be taken, the streams of the step that it cancels
    misfit: Entry | None  # the first event that its stream could not take


def cancelled(entries: Iterable[Entry]) -> set[int]:
    return {entry.fact.step for entry in entries if isinstance(entry.fact, Undo)}


def take_back(streams: Streams, step: int, touched: Iterable[str]) -> None:
    """An undo goes on each stream that the step touched, so a stream can be replayed alone."""
    for position, stream in enumerate(touched):
        streams[stream].record(Undo(step, echo=position > 0))


def blank(stream: str, version: int) -> Any:
    return aggregate_of(stream).BLANK


class Replay:
    def __init__(self, undone: Container[int], load: Callable[[str, int], Any] = blank) -> None:
        """`undone` are the steps that will be. `load` gives a stream's state at a version."""
        self._undone, self._load = undone, load
        self._states: dict[str, Any] = {}
        self._versions: dict[str, int] = {}
        self._newest: dict[str, int] = {}
        self._earlier: dict[int, Earlier] = {}

    def state(self, stream: str) -> Any:
        if stream not in self._states:
            self._states[stream] = self._load(stream, self._versions.get(stream, 0))
        return self._states[stream]

    def take(self, entries: list[Entry]) -> Moment:
        first, before, misfit = entries[0], {}, None
        chained = [entry for entry in entries if entry.version] if first.hidden else entries
        for entry in chained:
            if entry.stream not in before:
                self._versions[entry.stream] = entry.version - 1
                before[entry.stream] = self.state(entry.stream)
        earlier, undoable = self._begin(first, before)
        for entry in chained:
            stream, kind = entry.stream, aggregate_of(entry.stream)
            self._versions[stream] = entry.version
            try:
                if type(entry.fact) is not Undo:
                    self._states[stream] = kind.evolve(
                        self.state(stream), entry.fact, entry.version
                    )
                elif stream in earlier:
                    state, self._newest[stream] = earlier[stream]
                    self._states[stream] = kind.rewound(state, self.state(stream))
                else:  # the step was before this replay began
                    self._states.pop(stream, None)
            except NONSENSE:
                misfit = misfit or entry
        return Moment(entries, before, undoable, misfit)

    def _begin(self, first: Entry, before: dict[str, Any]) -> tuple[Earlier, list[str]]:
        if isinstance(undo := first.fact, Undo):
            earlier = self._earlier.pop(undo.step, {})
            newest = all(self._newest[stream] == undo.step for stream in earlier)
            return earlier, list(earlier) if newest else []
        if first.step in self._undone:
            self._earlier[first.step] = {s: (before[s], self._newest.get(s, 0)) for s in before}
        self._newest |= dict.fromkeys(before, first.step)
        return {}, []

    def forget(self, streams: Iterable[str]) -> None:
        """Those that are finished, so that years of fights are not all held at once."""
        for stream in streams:
            if stream in self._states and aggregate_of(stream).finished(self._states[stream]):
                del self._states[stream]


def replayed(stream: str, state: Any, entries: list[Entry]) -> Any:
    """One stream's state, from the state before these entries."""
    replay = Replay(cancelled(entries), lambda *_: state)
    for step in steps_of(entries):
        if misfit := replay.take(step).misfit:
            raise Damaged(misfit.n, MISFIT)
    return replay.state(stream)
