"""Checking a copy from which rows are withheld. None of them may count.

A row may be withheld if its step is undone, if it is a note that has been amended since, or if
it is the GM's preparation and no step that stands has used it.
"""

from operator import attrgetter

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.events import type_of
from tarry.journal.domain.replay import Moment
from tarry.journal.projections.views import Views
from tarry.journal.record.journal import Journal
from tarry.journal.verification.causes import examine
from tarry.journal.verification.joined import JoinedRecheck
from tarry.rules.combat.facts import Ordered
from tarry.rules.creatures.facts import Monsters
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.facts import Revealed, Undo, Withheld
from tarry.rules.solo.facts import Note, TableDropped, TableSaved

_IS_WITHHELD = attrgetter("withheld")
_PREPARATION = frozenset([TableSaved, TableDropped, Monsters, Ordered])


class WithheldRows:
    def __init__(self, journal: Journal, views: Views) -> None:
        self._journal, self._views = journal, views
        self._to_be_undone: set[int] = set()  # steps with withheld rows, whose undo is to come
        self._lacks_dice = False  # whether undone faces may be owed that this copy cannot place
        self._notes: list[int] = []

    def examine(self, moment: Moment) -> bool:
        """Raises at the first event that does not follow. Gives whether all could be checked."""
        step, first = moment.entries, moment.entries[0]
        if withheld := list(filter(_IS_WITHHELD, step)):
            self._take(withheld, step)
        if self._to_be_undone and type(undo := first.fact) is Undo and not first.aside:
            self._to_be_undone.discard(undo.step)
            if not moment.undoable:
                raise Damaged(first.n, f"undoes step {undo.step}, which it could not", "rules")
        elif not (first.undone and (self._to_be_undone or withheld)):
            return self._recheck(moment)
        return True

    def _take(self, withheld: list[Entry], step: list[Entry]) -> None:
        if step[0].undone:
            self._to_be_undone |= set() if step[0].aside else {step[0].step}
            self._lacks_dice |= any(type_of(entry.fact) is Roll for entry in step)
            return
        notes = {entry.n for entry in withheld if type(entry.fact) is Note}
        self._notes += notes
        for entry in withheld:
            prepared = type(entry.fact) is Withheld and type_of(entry.fact) in _PREPARATION
            of_a_note = entry.n in notes or (type(entry.fact) is Revealed and entry.n + 1 in notes)
            if not (prepared or of_a_note):
                raise _counts(entry.n)

    def _recheck(self, moment: Moment) -> bool:
        """A step may rest on one that was undone only later, or reuse its dice."""
        try:
            examine(moment, self._journal, self._views)
        except Damaged:
            origins = [entry.fact.origin for entry in moment.entries if type(entry.fact) is Roll]
            owed = any(origin.source is Source.REUSED or origin.instead_of for origin in origins)
            if not (self._to_be_undone or (owed and self._lacks_dice)):
                raise
            examine(moment, self._journal, self._views, JoinedRecheck)
            return False
        return True

    def close(self) -> None:
        for n in self._notes:
            if self._views.notes.as_amended(n) == n:
                raise _counts(n)


def _counts(n: int) -> Damaged:
    return Damaged(n, "is withheld, and it still counts", "withheld")
