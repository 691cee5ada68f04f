"""A roll that was made hidden and shown later, where other steps of the time stayed hidden.

What those hold is never seen here: they may be the tries that went worse, or anything else.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.finders.asking_again import MOVING_ON, moves_on
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.wording import counted


class HiddenRolls(Finder):
    WATCHES = (Hidden, Revealed, *MOVING_ON)
    SEES_UNDONE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.events, self.runs = array("q"), array("q")  # each hidden event, and its run
        self.unrevealed: list[int] = []  # in each run of them, between two turns of the story
        self.last_at = ""  # of the run that is still open
        self.shown: list[tuple[Entry, int, int, str]] = []

    def see(self, moment: Moment) -> tuple[()]:
        entries = moment.entries
        if self.last_at and moves_on(entries):
            self.last_at = ""
        if not moment.kinds.isdisjoint((Hidden, Revealed)):
            rolls = (e.fact for e in entries if type(e.fact) is Roll and not e.encounter)
            roll = next(rolls, None)
            for entry in entries:
                if type(entry.fact) is Hidden:
                    self._hidden(entry)
                elif type(entry.fact) is Revealed and not (entry.undone or entry.fact.digest):
                    self._revealed(entry, entry.fact.event, roll)
        return ()

    def _hidden(self, entry: Entry) -> None:
        if clock.after_a_break(self.last_at, entry.at):
            self.unrevealed.append(0)
        self.last_at = entry.at
        self.unrevealed[-1] += 1
        self.events.append(entry.n)
        self.runs.append(len(self.unrevealed) - 1)

    def _revealed(self, entry: Entry, event: int, roll: Roll | None) -> None:
        run = self.runs[bisect_left(self.events, event)]
        self.unrevealed[run] -= 1
        if roll and not (roll.check and not roll.success):
            self.shown.append((entry, event, run, roll.who))

    def close(self) -> Iterator[Liberty]:
        for entry, event, run, who in self.shown:
            if others := self.unrevealed[run]:
                text = f"A roll hidden at event {event} was revealed, and "
                text += f"{counted(others, 'other step')} from that time stayed hidden."
                yield Liberty(entry, "hidden_roll", text, (who,))
