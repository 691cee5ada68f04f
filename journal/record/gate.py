"""The one gate for reads: what becomes of each event, for a reader who may not see everything.

What they may not see is marked `unseen`, and its fact is gone. It stays in the stream of entries
only so that states and play sessions come out as they do for the holder.
"""

from collections.abc import Iterable
from functools import cache, cached_property

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT, type_of
from tarry.journal.domain.replay import cancelled
from tarry.journal.domain.stubs import WITHHELD, nothing_of, wordless
from tarry.journal.projections.notes import Amendments
from tarry.journal.record.amendments import amendments_in
from tarry.journal.record.journal import Journal
from tarry.journal.store.entries import read_entry
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules import FORMAT_3
from tarry.rules.combat.facts import Move, Ordered, Started
from tarry.rules.creatures.creature import Side
from tarry.rules.creatures.facts import Monsters
from tarry.rules.facts import Hidden, Merged, Revealed, Undo, Withheld
from tarry.rules.seats import Seat
from tarry.rules.solo.facts import Note, TableDropped, TableSaved
from tarry.rules.typed import fold

_BEHIND_THE_SCREEN = frozenset([TableSaved, TableDropped, Monsters, Merged, Withheld])
_NEVER_CHANGED = frozenset(BY_FACT) - _BEHIND_THE_SCREEN - {Hidden, Undo, Note, Revealed, Ordered}


class SeatGate:
    def __init__(self, journal: Journal, seat: Seat, *, taken_back: bool = False) -> None:
        """With `taken_back`, the words of undone steps pass too."""
        self._journal, self._store, self._taken_back = journal, journal.store, taken_back
        self._reader = fold(seat.name)
        self.known = 0  # the last event that the reader has been told of
        self._steps: dict[int, list[Entry]] = {}  # the few that were read last
        self._is_a_secret_fight = cache(self._was_a_secret)

    @cached_property
    def _amendments(self) -> Amendments:
        return amendments_in(self._journal)

    def __call__(self, entry: Entry) -> Iterable[Entry]:
        if type(entry.fact) in _NEVER_CHANGED and not entry.undone:
            return (entry,)
        if type(entry.fact) is Undo:
            return (entry if self._undo_is_seen(entry) else entry._replace(unseen=True),)
        if entry.undone and not self._taken_back:
            return (self._undone(entry),)
        return self._standing(entry)

    def _standing(self, entry: Entry) -> Iterable[Entry]:
        match fact := entry.fact:
            case Hidden():
                return self._whisper(entry)
            case Note():
                return (self._as_amended(entry, fact),)
            case Revealed():
                replaced = fact.digest or self._amendments.current(entry.n + 1) != entry.n + 1
                return (_unseen(entry) if replaced else entry,)
        secret = type(fact) in _BEHIND_THE_SCREEN or self.is_for_the_foes(entry)
        return (_unseen(entry) if secret else entry,)

    def _whisper(self, entry: Entry) -> Iterable[Entry]:
        if '\\"to\\":' in (self._store.attached(entry.n) or ""):
            hidden, *held = with_hidden_facts([entry], self._store)
            note = held[0].fact if held else None
            if isinstance(note, Note) and self._reader in map(fold, note.to):
                seen = self._as_amended(held[0], note)
                return (_unseen(entry),) if seen.unseen else (hidden, seen)
        return (_unseen(entry),)

    def _as_amended(self, entry: Entry, note: Note) -> Entry:
        """A note keeps its place, and has its latest text. The drafts between are not seen."""
        if (latest := self._amendments.current(entry.n)) == entry.n:
            return entry
        if note.amends:
            return _unseen(entry)
        *_, now = self._journal.entries.unmarked(latest - 1, latest)
        said = now.fact if isinstance(now.fact, Note) else Note(WITHHELD)
        return entry._replace(fact=note._replace(text=said.text, image=said.image))

    def is_for_the_foes(self, entry: Entry) -> bool:
        if not isinstance(given := entry.fact, Ordered):
            return False
        if entry.revision >= FORMAT_3:
            return given.foes
        start = self._journal.entries.fact(entry.stream, 1)
        foes = [f for f in getattr(start, "fighters", ()) if f.side is Side.FOES]
        return any(given.who in (foe.name, foe.group) for foe in foes)

    def _undone(self, entry: Entry) -> Entry:
        """Its dice and its moves stay."""
        fact, step = entry.fact, self._step(entry.step, entry.n)
        if not step or type_of(step[0].fact) is Revealed or self.is_for_the_foes(entry):
            return _unseen(entry)
        fight = step[0].stream
        if step[0].encounter and self._is_a_secret_fight(fight):
            return _unseen(entry)
        if isinstance(fact, Started):
            return entry._replace(fact=fact._replace(terms=fact.terms._replace(title=WITHHELD)))
        stub = wordless(fact)
        if type(stub) in (Note, Hidden, *_BEHIND_THE_SCREEN):
            return _unseen(entry)
        return entry._replace(fact=stub)

    def _was_a_secret(self, stream: str) -> bool:
        """Whether a fight's start was undone, and it had been prepared or was never played."""
        first, *later = map(read_entry, self._store.stream(stream))
        cancelled_start = first.aside or first.step in cancelled(later)
        if not cancelled_start:
            return False
        prepared = type_of(self._step(first.step, first.n)[0].fact) is Revealed
        return prepared or first.withheld or not any(type(e.fact) is Move for e in later)

    def _undo_is_seen(self, undo: Entry) -> bool:
        """If its step is, in part; or if the reader was told of the step, and must unlearn it."""
        if undo.aside or not isinstance(undo.fact, Undo):
            return False
        step = self._step(undo.fact.step, undo.n)
        told = bool(step) and step[0].n <= self.known
        for entry in (entry for entry in step if type(entry.fact) is not Undo):
            shown = self._standing(entry) if told else self(entry._replace(undone=True))
            if any(not one.echo for one in shown):
                return True
        return False

    def _step(self, step: int, near: int) -> list[Entry]:
        if step not in self._steps:
            rows = self._store.of_step(step, near, self._journal.head.n)
            self._steps = dict(list(self._steps.items())[-8:]) | {step: list(map(read_entry, rows))}
        return self._steps[step]


class TakenBackGate:
    """The gate for an audit that players will read, which stops only undone words."""

    def __init__(self, seats_gate: SeatGate) -> None:
        self._gate = seats_gate

    def __call__(self, entry: Entry) -> Iterable[Entry]:
        if entry.undone and type(entry.fact) not in (Undo, Hidden):
            return self._gate(entry)
        return (entry,)


def _unseen(entry: Entry) -> Entry:
    return entry._replace(fact=nothing_of(entry.fact), unseen=True, hidden=False)
