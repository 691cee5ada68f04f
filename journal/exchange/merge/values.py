"""What a setting is to be, where both copies have changed it.

No step is struck out for one, since that step may also be a rest or a page of prose. Both
copies' steps join, and a further step then sets whatever has come out wrong.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from tarry.journal.application import Tarry
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.references import renumbered
from tarry.journal.exchange.merge.numbers import Numbers
from tarry.journal.exchange.merge.plan import MINE, SIDES, THEIRS, OneSidedStep, Plan
from tarry.journal.exchange.merge.settings import (
    CHANGING,
    CountSetting,
    Figure,
    Holdings,
    MonsterSetting,
    NameSetting,
    Setting,
    Settle,
    settings_of,
)
from tarry.journal.record.journal import Journal
from tarry.rules import FORMAT_3
from tarry.rules.facts import Revealed
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import GEAR, Counted


class _Edit(NamedTuple):
    setting: Setting  # as its own copy knows it
    entry: Entry
    change: OneSidedStep


class Dispute(NamedTuple):
    about: str
    changes: list[OneSidedStep]


class Values:
    def __init__(self, plan: Plan, numbers: Numbers, keep: str) -> None:
        self._holdings = {MINE: Holdings(plan.mine.journal), THEIRS: Holdings(plan.theirs.journal)}
        self._wanted: list[tuple[Setting, Any]] = []
        self.disputes: list[Dispute] = []
        self.guessed: list[str] = []  # counts whose steps do not say whether they set them
        edits: dict[str, dict[str, list[_Edit]]] = {}
        for key, edit in _edits(plan, numbers, keep):
            edits.setdefault(key, {MINE: [], THEIRS: []})[edit.change.by].append(edit)
        for sides in edits.values():
            # The shorter import of a log is only an earlier page of the longer.
            if all(any(e.change.stands or not e.change.added for e in sides[s]) for s in SIDES):
                self._weigh(sides, keep)

    def _weigh(self, sides: dict[str, list[_Edit]], keep: str) -> None:
        setting = sides[MINE][0].setting
        values = {side: sides[side][0].setting.read(self._holdings[side]) for side in SIDES}
        if isinstance(setting, CountSetting):
            mine, theirs = (_CountChanges.of(sides[side]) for side in SIDES)
            if not mine.set and not theirs.set:
                old = (
                    any(edit.entry.revision < FORMAT_3 for edit in sides[side]) for side in SIDES
                )
                self.guessed += [setting.about()] * all(old)
                return
            if mine.to and mine.to == theirs.to:
                self._wanted.append((setting, mine.plus(theirs, setting)))
                return
        if values[MINE] != values[THEIRS]:
            changes = {id(edit.change): edit.change for side in SIDES for edit in sides[side]}
            self.disputes.append(Dispute(setting.about(), list(changes.values())))
        self._wanted.append((setting, values[keep]))

    def settle(self, journal: Journal) -> None:
        """Set each value that is still wrong, once the steps have joined.

        What is hidden is set by steps of its own.
        """
        has = Holdings(journal)
        public: list[tuple[Setting, Any]] = []
        steps = [public]
        for setting, value in self._wanted:
            if setting.read(has) != value:
                if isinstance(setting, CountSetting | NameSetting) and setting.is_hidden(has):
                    steps.append([(setting, value)])
                elif value is not None or type(setting) not in _NEVER_UNSET:
                    public.append((setting, value))
        for values in filter(None, steps):
            Tarry(journal.store).execute(Settle(values))
            journal.refresh()


_NEVER_UNSET = (MonsterSetting, NameSetting)


def _edits(plan: Plan, numbers: Numbers, keep: str) -> Iterator[tuple[str, _Edit]]:
    """Each with this copy's key for its setting. A reveal only repeats what hidden steps did."""
    for change in plan.changes(keep):
        kinds, theirs = change.step.kinds, change.by == THEIRS
        if Revealed in kinds or kinds.isdisjoint(CHANGING):
            continue
        for entry in (plan.theirs if theirs else plan.mine).opened(change.step):
            here = entry
            if theirs and type(entry.fact) in (Counted, Tracked):
                here = entry._replace(fact=renumbered(entry.fact, numbers))
            elif theirs:
                here = entry._replace(stream=numbers.stream(entry.stream))
            for setting, ours in zip(settings_of(entry), settings_of(here), strict=True):
                yield ours.key, _Edit(setting, entry, change)


class _CountChanges(NamedTuple):
    """What one copy did to a count: what it last set it to, and what it added after that."""

    set: bool = False
    to: Figure | None = None  # None if it was dropped, or a setting was taken back
    moved: int = 0

    @classmethod
    def of(cls, edits: list[_Edit]) -> "_CountChanges":
        so_far = cls()
        for _, entry, change in edits:
            fact = as_counted(cast("Counted | Tracked", entry.fact))
            if not change.added:
                so_far = cls(True) if fact.exact else so_far
            elif fact.exact or change.repeated:
                so_far = cls(True, None if fact.after is None else (fact.after, fact.size))
            else:
                so_far = so_far._replace(moved=so_far.moved + fact.change)
        return so_far

    def plus(self, other: "_CountChanges", setting: CountSetting) -> Figure | None:
        amount, size = self.to or (0, None)
        amount = setting.kept._replace(size=size).held(amount + self.moved + other.moved)
        return None if not amount and setting.kept.kind == GEAR else (amount, size)
