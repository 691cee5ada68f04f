"""A scan for a reader who holds a receipt, and wants only what came after it.

Every row is still hashed, and no view or snapshot is trusted. But of the distant past it decodes
only what later steps can rest on: not old fights that are over, nor words.
"""

from collections.abc import Callable, Iterator

from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import CAMPAIGN, ENCOUNTER
from tarry.journal.domain.replay import Moment, cancelled
from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Observer, Scan
from tarry.journal.store.chain import Row
from tarry.rules.characters.facts import Rested
from tarry.rules.dice.facts import Seal
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Undo
from tarry.rules.solo.facts import Answer, Note
from tarry.rules.story.facts import Check

RUN_UP = 2_000  # events before the receipt, which are read whole
_WORDS = frozenset(BY_FACT[kind].topic for kind in (Note, Answer, Rested))
_ROLL, _CHECK = BY_FACT[Roll].topic, BY_FACT[Check].topic


class Skim(Scan):
    def __init__(self, journal: Journal, pinned: int) -> None:
        """`pinned` is the last event that the receipt covers."""
        super().__init__(journal, verbatim=True, undone=set())
        store, undos = journal.store, list(self.of_kind(Undo))
        self.undone, self.pinned = cancelled(undos), pinned
        # It begins before any step that a later one takes back, and any fight that one goes on.
        later = [undo.fact.step for undo in undos if undo.n > pinned and type(undo.fact) is Undo]
        first = min([pinned - RUN_UP, *(store.first_of(step, pinned + 1) for step in later)])
        fights = {row.stream for row in store.surviving(max(0, first), journal.head.n)}
        self._whole = {one.stream for one in (*undos, *self.of_kind(Seal))} | fights
        if newest := store.last_of(ENCOUNTER, first):
            self._whole.add(newest.stream)
        starts = (store.surviving_stream(one, 1) for one in fights if one.startswith(ENCOUNTER))
        self.in_earnest = min([first, *(row.n for rows in starts for row in rows)])

    def rows(self) -> Iterator[Row]:
        whole, undone = self._whole, {f'{{"step":{step}' for step in self.undone}
        rolls_matter = False  # as they do once one has been undone, or a check has waited for one
        for row in super().rows():
            n, stream, _, topic, state, _ = row
            if n >= self.in_earnest:
                yield row
            elif stream == CAMPAIGN:
                if state.partition(",")[0] in undone:
                    rolls_matter |= topic == _ROLL
                elif topic == _CHECK and ('"asked":' in state or '"seal":' in state):
                    rolls_matter = True
                elif topic in _WORDS or topic == _CHECK or (topic == _ROLL and not rolls_matter):
                    continue
                yield row
            elif stream in whole or not stream.startswith(ENCOUNTER):
                yield row


def skim_after(journal: Journal, pinned: int) -> Skim | None:
    """A skim up to that event.

    None if the whole scan costs little more, or if the copy lacks rows that it must judge.
    """
    return Skim(journal, pinned) if pinned > 2 * RUN_UP and not journal.store.withheld(1) else None


class RecentSteps:
    """An observer that is shown the steps that are read whole, and such others as it asks for."""

    def __init__(self, observer: Observer, skim: Skim, earlier: Callable[[Moment], bool]) -> None:
        self._see, self._first, self._earlier = observer.see, skim.in_earnest, earlier

    def see(self, moment: Moment) -> None:
        if moment.entries[0].n >= self._first or self._earlier(moment):
            self._see(moment)
