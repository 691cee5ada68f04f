"""What the unrevealed steps have done to each clock, so that no step need read them all."""

import json
from functools import reduce

from tarry.journal.domain.entry import Entry
from tarry.journal.projections.view import View
from tarry.journal.store.codec import encode, from_text
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.story.counts import combined, count_of
from tarry.rules.story.facts import Counted


class HiddenClocks(View):
    # A tick's `so_far` is one change that does all that the unrevealed ticks up to it do.
    TABLES = {
        "ticks": "(n INTEGER PRIMARY KEY, clock, change, so_far, revealed)",
        "ticking": "(clock PRIMARY KEY, first_n, last_n) WITHOUT ROWID",
    }
    INDEXES = {"ticked": "ticks (clock, n) WHERE NOT revealed"}
    FOLLOWS, FOR_RULES = (Hidden, Revealed), ()

    def apply(self, step: list[Entry]) -> None:
        ticks: dict[int, list[Counted]] = {}
        for entry in step:
            if entry.hidden and type(entry.fact) is Counted:
                ticks.setdefault(entry.n, []).append(entry.fact)
        for n, changes in ticks.items():
            self._tick(n, reduce(combined, changes))
        self._mark(step, revealed=True)

    def retract(self, step: list[Entry], undo: Entry) -> None:
        span = step[0].n, step[-1].n
        clocks = self.run("SELECT clock FROM ticks WHERE n BETWEEN ? AND ?", *span)
        self.run("DELETE FROM ticks WHERE n BETWEEN ? AND ?", *span)
        for (clock,) in clocks:
            self._add_up(clock, span[0])
        self._mark(step, revealed=False)

    def _mark(self, step: list[Entry], *, revealed: bool) -> None:
        since: dict[str, int] = {}
        for n in sorted(entry.fact.event for entry in step if type(entry.fact) is Revealed):
            if clock := self.one("SELECT clock FROM ticks WHERE n = ?", n):
                self.run("UPDATE ticks SET revealed = ?, so_far = NULL WHERE n = ?", revealed, n)
                since.setdefault(clock, n)
        for clock, n in since.items():
            self._add_up(clock, n)

    def _add_up(self, clock: str, since: int) -> None:
        """Again, from that event on."""
        self._note_ends(clock)
        query = "SELECT n, change FROM ticks WHERE clock = ? AND NOT revealed AND n >= ? ORDER BY n"
        for n, change in self.run(query, clock, since):
            self._tick(n, from_text(Counted, change))

    def _tick(self, n: int, change: Counted) -> None:
        clock = count_of(change).key
        query = "SELECT so_far FROM ticks WHERE clock = ? AND NOT revealed AND n < ?"
        before = self.one(f"{query} ORDER BY n DESC LIMIT 1", clock, n)
        so_far = combined(from_text(Counted, before), change) if before else change
        row = (n, clock, json.dumps(encode(change)), json.dumps(encode(so_far)))
        self.run("INSERT OR REPLACE INTO ticks VALUES (?, ?, ?, ?, 0)", *row)
        self._note_ends(clock)

    def _note_ends(self, clock: str) -> None:
        query = "SELECT n FROM ticks WHERE clock = ? AND NOT revealed ORDER BY n {} LIMIT 1"
        ends = [self.one(query.format(order), clock) for order in ("ASC", "DESC")]
        self.run("DELETE FROM ticking WHERE clock = ?", clock)
        if ends[0]:
            self.run("INSERT INTO ticking VALUES (?, ?, ?)", clock, *ends)

    def changes(self) -> list[Counted]:
        """One for each clock, the first hidden first."""
        query = "SELECT so_far FROM ticking CROSS JOIN ticks ON n = last_n ORDER BY first_n"
        return [from_text(Counted, so_far) for (so_far,) in self.run(query)]
