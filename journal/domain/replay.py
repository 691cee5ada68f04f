"""Folding events into states. This is the one place that knows what an undo cancels."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from tarry.journal.domain.entry import MISFIT, NONSENSE, Damaged, Entry, steps_of
from tarry.journal.domain.events import incidental
from tarry.journal.domain.streams import Streams, aggregate_of
from tarry.rules import FORMAT_3
from tarry.rules.facts import Undo, Withheld

Load = Callable[[str, int | None], Any]  # a stream's state at a version, or as the replay began


class Moment:
    """One step, as it is replayed. It keeps every later one alive, so nobody keeps it for long."""

    __slots__ = ("_replay", "after", "before", "entries", "kinds", "misfit", "next", "undoable")

    def __init__(self, replay: "Replay", entries: list[Entry], before: dict[str, Any]) -> None:
        self._replay, self.entries = replay, entries
        self.kinds = frozenset([type(entry.fact) for entry in entries])
        self.before = before  # the state of each stream that it touches
        self.after: dict[int, Any] = {}  # by event, its stream's; but for undos and misfits
        self.undoable: Sequence[str] = ()  # for an undo that may be taken, the streams it cancels
        self.misfit: Entry | None = None  # the first event that its stream could not take
        self.next: Moment | None = None

    def state(self, stream: str) -> Any:
        """Any stream's state as this step left it, however far the replay has gone since."""
        if (last := self.entries[-1]).stream == stream and last.version and last.n in self.after:
            return self.after[last.n]
        later = self.next
        while later and stream not in later.before:
            later = later.next
        return later.before[stream] if later else self._replay.state(stream)


class _PastStep(NamedTuple):
    """A step on one stream, kept for as long as an undo may reach back past it."""

    step: int
    before: Any
    entries: list[Entry]


def cancelled(entries: Iterable[Entry]) -> set[int]:
    return {e.fact.step for e in entries if isinstance(e.fact, Undo) and not e.aside}


def take_back(streams: Streams, step: int, touched: Iterable[str], why: str = "") -> None:
    """An undo goes on each stream that the step touched, so a stream can be replayed alone."""
    for position, stream in enumerate(touched):
        streams[stream].record(Undo(step, echo=True) if position else Undo(step, why=why))


def blank(stream: str, version: int | None) -> Any:
    return aggregate_of(stream).BLANK


class Replay:
    def __init__(self, undone: Container[int], load: Load = blank) -> None:
        """`undone` are the steps that will be."""
        self._undone, self._load = undone, load
        self._states: dict[str, Any] = {}
        self._versions: dict[str, int] = {}
        self._touched: dict[int, list[str]] = {}  # the streams of each step that is to be undone
        self._since: dict[str, list[_PastStep]] = {}  # from the oldest such step on
        self._in_part: set[str] = set()  # streams whose undone steps may rest on what is withheld
        self._last: Moment | None = None

    def state(self, stream: str) -> Any:
        if stream not in self._states:
            self._states[stream] = self._load(stream, self._versions.get(stream))
        return self._states[stream]

    def take(self, entries: list[Entry]) -> Moment:
        first, states = entries[0], self._states
        opened = first.hidden or entries[-1].hidden
        chained = [entry for entry in entries if entry.version] if opened else entries
        before: dict[str, Any] = {}
        for entry in chained:
            if (stream := entry.stream) not in before:
                before[stream] = states[stream] if stream in states else self.state(stream)
        moment = Moment(self, entries, before)
        if self._last:
            self._last.next = moment
        self._last, after = moment, moment.after
        if first.undone and Withheld in moment.kinds:
            self._in_part.update(before)
        if self._since or first.step in self._undone or type(first.fact) is Undo:
            moment.undoable = self._begin(first, before, chained)
        for entry in chained:
            stream, version, fact = entry.stream, entry.version, entry.fact
            self._versions[stream] = version
            try:
                if entry.aside:
                    continue
                if type(fact) is Undo:
                    self._cancel(stream, fact.step)
                else:
                    state = states[stream] if stream in states else self.state(stream)
                    state = aggregate_of(stream).evolve(state, fact, version)
                    after[entry.n] = states[stream] = state
            except NONSENSE:
                if not (first.undone and stream in self._in_part):
                    moment.misfit = moment.misfit or entry
        return moment

    def _begin(self, first: Entry, before: dict[str, Any], entries: list[Entry]) -> list[str]:
        if first.aside:
            return []
        if type(undo := first.fact) is Undo:
            touched = self._touched.pop(undo.step, [])
            may_pass = bool(first.origin) or first.revision >= FORMAT_3
            free = all(self._is_free(stream, undo.step, may_pass) for stream in touched)
            return touched if free else []
        if first.step in self._undone:
            self._touched[first.step] = list(before)
            self._since |= {stream: [] for stream in before if stream not in self._since}
        for stream in self._since.keys() & before.keys() if self._since else ():
            own = [entry for entry in entries if entry.stream == stream]
            self._since[stream].append(_PastStep(first.step, before[stream], own))
        return []

    def _is_free(self, stream: str, step: int, may_pass: bool) -> bool:
        """An undo `may_pass` what does not build on its step. Before format 3, few could."""
        since = self._since.get(stream, [])
        later = list(takewhile(lambda taken: taken.step != step, reversed(since)))
        if not may_pass or aggregate_of(stream).COMMUTES:
            return may_pass or not later
        chatter = [all(incidental(e.fact) for e in t.entries) for t in since[-len(later) - 1 :]]
        return bool(chatter) and (chatter[0] or all(chatter[1:]))

    def _cancel(self, stream: str, step: int) -> None:
        since, kind = self._since.pop(stream, []), aggregate_of(stream)
        at = next((at for at in reversed(range(len(since))) if since[at].step == step), None)
        if at is None:  # the step was before this replay began
            self._states.pop(stream, None)
            return
        state = since.pop(at).before
        for position in range(at, len(since)):
            since[position] = since[position]._replace(before=state)
            for entry in since[position].entries:
                state = kind.evolve(state, entry.fact, entry.version)
        self._states[stream] = kind.rewound(state, self.state(stream))
        if any(taken.step in self._touched for taken in since):
            self._since[stream] = since

    def forget(self, streams: Iterable[str]) -> None:
        """Those that are finished, so that years of fights are not all held at once."""
        for stream in streams:
            held = stream in self._states and stream not in self._since
            if held and aggregate_of(stream).finished(self._states[stream]):
                del self._states[stream]


def replayed(stream: str, state: Any, entries: list[Entry]) -> Any:
    """One stream's state, from the state before these entries."""
    replay = Replay(cancelled(entries), lambda *_: state)
    for step in steps_of(entries):
        if misfit := replay.take(step).misfit:
            raise Damaged(misfit.n, MISFIT)
    return replay.state(stream)
