"""A second device as a second try: a line that lost a merge, or a seal opened in both copies."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from tarry.journal.domain.encounter import Encounter, EncounterState
from tarry.journal.domain.entry import NONSENSE, STRIKE, Entry
from tarry.journal.domain.events import KINDS
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import shown
from tarry.journal.verification.audit.excuses import NO_GAIN
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.combat.facts import Move
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Merged, Undo
from tarry.rules.wording import counted, listed

_MOVES_KEPT = 1_000  # a fight that forked further back than this is not weighed


class Merges(Finder):
    WATCHES = tuple(kind.fact for kind in KINDS)
    SEES_UNDONE = SEES_ASIDE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.opened: dict[str, str] = {}  # each secret, and the step that gave it out
        self.before_moves: deque[tuple[Entry, EncounterState]] = deque(maxlen=_MOVES_KEPT)
        self.aside: list[Entry] = []
        self.struck: dict[
            str, tuple[EncounterState, EncounterState]
        ] = {}  # as the line left it, and without the line

    def see(self, moment: Moment) -> Iterator[Liberty]:
        first = moment.entries[0]
        if first.aside:
            self.aside += moment.entries
        elif type(first.fact) is Move:
            self.before_moves.append((first, moment.before[first.stream]))
        elif first.origin == STRIKE and first.encounter:
            left = self.struck.get(first.stream, [moment.before[first.stream]])[0]
            self.struck[first.stream] = left, moment.state(first.stream)
        elif type(merged := first.fact) is Merged:
            yield from self._lost(first, merged, moment)
            self.aside, self.struck = [], {}
        for entry in moment.entries:
            if type(roll := entry.fact) is Roll and (secret := roll.origin.secret):
                step = first.origin or str(first.step)
                if self.opened.setdefault(secret, step) != step and first.origin:
                    yield Liberty(entry, "seal_twice", "The same seal was opened in two copies.")
                    return

    def _lost(self, entry: Entry, merged: Merged, moment: Moment) -> Iterator[Liberty]:
        rolls = [e.fact for e in self.aside if type(e.fact) is Roll]
        if not (merged.kept or rolls):
            return
        text = (
            f"Two copies played on, and a merge struck out {counted(merged.aside, 'step')} of one"
        )
        text += f", which had rolled {listed(map(shown, rolls[:4]))}." if rolls else "."
        fights = [*self.struck.values(), *self._set_aside(merged.fork, moment)]
        worths = [
            self.chances.worth(left.fight, kept.fight)
            for left, kept in fights
            if left.fight and kept.fight
        ]
        worth = max(worths, key=_gain, default=None)
        idle = not worth.helps(True) if worth else merged.kept == "mine" and not rolls
        yield Liberty(entry, "merge", text, (), worth, excuse=NO_GAIN if idle else None)

    def _set_aside(
        self, fork: int, moment: Moment
    ) -> Iterator[tuple[EncounterState, EncounterState]]:
        """Each fight as the other copy had left it, and as it stood when the two parted."""
        fought = (e for e in self.aside if e.encounter and type(e.fact) is not Undo)
        for stream, entries in groupby(sorted(fought, key=lambda e: e.stream), lambda e: e.stream):
            since = (was for e, was in self.before_moves if e.stream == stream and e.n > fork)
            left = parted = next(since, moment.state(stream))
            with suppress(*NONSENSE):
                for entry in entries:
                    left = Encounter.evolve(left, entry.fact, entry.version)
                yield left, parted


def _gain(worth: Worth) -> float:
    return (worth.after or 0) - (worth.before or 0)
