"""Which steps will stand, and what must be appended to this chain to make it so."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import STRIKE
from tarry.journal.exchange.merge.branches import Branch, StepSummary
from tarry.journal.exchange.merge.subjects import REDO
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.story.facts import LogImported

MINE, THEIRS = SIDES = ("mine", "theirs")
_TELLING = frozenset([Revealed, LogImported])


class OneSidedStep(NamedTuple):
    """A step that stands in one copy alone: it is new there, or the other has taken it back."""

    by: str  # the side that made the difference
    step: StepSummary  # as that side has it
    added: bool
    subjects: frozenset[str]
    repeated: bool = False  # it imports a log that both sides imported
    stands: bool = True  # after the merge


class Bring(NamedTuple):
    step: StepSummary  # of theirs
    aside: bool = False


class Strike(NamedTuple):
    id: str  # of a step that by then stands here


class Plan:
    def __init__(self, mine: Branch, theirs: Branch, stream: Callable[[str], str]) -> None:
        """`stream` gives our name for one of theirs."""
        self.mine, self.theirs, self._stream = mine, theirs, stream
        self._changes = [*self._made(MINE, mine, theirs), *self._made(THEIRS, theirs, mine)]
        self._contested = [
            (group, self._covering(group))
            for group in _connected(self._changes)
            if len({one.by for one in group}) > 1
        ]
        self.clashes = [group for group, covering in self._contested if not covering]

    @property
    def alike(self) -> bool:
        """Whether the copies differ only in the order in which they came by their steps."""
        return not self._changes and self.mine.known.keys() == self.theirs.known.keys()

    def _subjects(self, branch: Branch, step: StepSummary) -> frozenset[str]:
        step = branch.numbered.get(step.undoes or 0, step)
        return (
            frozenset(map(self._stream, step.subjects)) if branch is self.theirs else step.subjects
        )

    def _made(self, by: str, branch: Branch, other: Branch) -> Iterator[OneSidedStep]:
        for id, step in branch.known.items():
            stands = id in branch.standing
            if id not in other.known if stands else id in other.standing:
                yield OneSidedStep(by, step, stands, self._subjects(branch, step))

    def _to_stand(self, keep: str) -> set[str]:
        stand = self.mine.standing | self.theirs.standing
        stand -= {change.step.id for change in self._changes if not change.added}
        for group, covering in self._contested:
            side = covering or keep
            ids = {change.step.id for change in group}
            stand = stand - ids | ids & (self.theirs if side == THEIRS else self.mine).standing
        return stand

    def _covering(self, group: list[OneSidedStep]) -> str | None:
        """The side that has all that the other would lose, so that nobody need be asked.

        It has imported as much of the same log, revealed the same secrets, or redone the same
        step. What either copy has told the players stays told.
        """
        for side in SIDES:
            has, lost = Counter[object](), Counter[object]()
            for by, step, added, *_ in group:
                if by == side:
                    redo = any(subject.startswith(REDO) for subject in step.subjects)
                    has.update(step.content if added and (redo or step.kinds & _TELLING) else ())
                elif step.content and (added or Hidden in step.kinds):
                    lost.update(step.content)
                else:
                    break
            else:
                # A secret is counted by the step that hid it, and again by the one that tells it.
                if all(has[one] >= (1 if type(one) is str else n) for one, n in lost.items()):
                    return side
        return None

    def changes(self, keep: str) -> Iterator[OneSidedStep]:
        """Those that take effect. One that only repeats the other side's import is `repeated`."""
        wanted = self._to_stand(keep)
        covered = {c.step.id for group, covering in self._contested if covering for c in group}
        for change in self._changes:
            repeated = change.step.id in covered and LogImported in change.step.kinds
            if repeated or (change.step.id in wanted) == change.added:
                yield change._replace(repeated=repeated, stands=change.step.id in wanted)

    def actions(self, keep: str = MINE) -> Iterator[Bring | Strike]:
        """Ours that lose are taken back, newest first. Theirs then follow in their own order."""
        mine, theirs, wanted = self.mine, self.theirs, self._to_stand(keep)
        undone_there = {theirs.numbered[n].id for n in theirs.undone if n in theirs.numbered}
        lost = mine.standing - wanted - undone_there
        yield from map(Strike, sorted(lost, key=lambda id: -mine.known[id].number))
        standing = mine.standing - lost
        moved = {one for step in mine.since_the_fork for one in self._subjects(mine, step)}
        for step in theirs.steps:
            subjects = self._subjects(theirs, step)
            new = step.id != STRIKE and step.id not in mine.known
            if step.undoes is None and step is not theirs.known[step.id]:
                continue  # a merge of theirs brought it back later
            if target := self._takes_back(step, standing, wanted):
                standing.remove(target)
                yield Bring(step) if new else Strike(target)
                continue
            # A step that they took back can be replayed only where this copy has not moved on.
            replayable = new and step.number in theirs.undone and not subjects & moved
            if replayable or (step.id in wanted and step.id not in standing):
                standing.add(step.id)
                yield Bring(step)
            elif new:
                moved |= subjects
                yield Bring(step, aside=True)

    def _takes_back(self, undo: StepSummary, standing: set[str], wanted: set[str]) -> str | None:
        """The step that an undo of theirs is to cancel here too."""
        target = None if undo.aside else self.theirs.numbered.get(undo.undoes or 0)
        return target.id if target and target.id in standing and target.id not in wanted else None


def _connected(changes: list[OneSidedStep]) -> Iterator[list[OneSidedStep]]:
    """The groups that share subjects, each in its order."""
    about: dict[str, list[int]] = {}
    for at, change in enumerate(changes):
        for subject in change.subjects:
            about.setdefault(subject, []).append(at)
    while about:
        group, subjects = set[int](), [next(iter(about))]
        while subjects:
            for at in set(about.pop(subjects.pop(), ())) - group:
                group.add(at)
                subjects += changes[at].subjects
        yield [changes[at] for at in sorted(group)]
