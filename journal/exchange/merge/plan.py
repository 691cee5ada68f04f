"""Which steps will stand, and what must be appended to this chain to make it so."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import STRIKE
from tarry.journal.exchange.merge.lines import SECRET, Line, Taken
from tarry.rules.facts import Revealed

MINE, THEIRS = SIDES = ("mine", "theirs")


class Change(NamedTuple):
    """A step that stands in one copy alone: it is new there, or the other has taken it back."""

    by: str  # the side that made the difference
    step: Taken  # as that side has it
    added: bool
    subjects: frozenset[str]


class Bring(NamedTuple):
    step: Taken  # of theirs
    aside: bool = False


class Strike(NamedTuple):
    id: str  # of a step that by then stands here


class Plan:
    def __init__(self, mine: Line, theirs: Line, stream: Callable[[str], str]) -> None:
        """`stream` gives our name for one of theirs."""
        self.mine, self.theirs, self._stream = mine, theirs, stream
        self._changes = [*self._made(MINE, mine, theirs), *self._made(THEIRS, theirs, mine)]
        self._contested = [
            group for group in _connected(self._changes) if len({one.by for one in group}) > 1
        ]
        self.clashes = [group for group in self._contested if not _only_secrets(group)]

    @property
    def alike(self) -> bool:
        """Whether the copies differ only in the order in which they came by their steps."""
        return not self._changes and self.mine.known.keys() == self.theirs.known.keys()

    def _subjects(self, line: Line, step: Taken) -> frozenset[str]:
        step = line.numbered.get(step.undoes or 0, step)
        return frozenset(map(self._stream, step.subjects)) if line is self.theirs else step.subjects

    def _made(self, by: str, line: Line, other: Line) -> Iterator[Change]:
        for id, step in line.known.items():
            stands = id in line.standing
            if id not in other.known if stands else id in other.standing:
                yield Change(by, step, stands, self._subjects(line, step))

    def _to_stand(self, keep: str) -> set[str]:
        stand = self.mine.standing | self.theirs.standing
        stand -= {change.step.id for change in self._changes if not change.added}
        for group in self._contested:
            side = self._revealer(group) if _only_secrets(group) else keep
            ids = {change.step.id for change in group}
            stand = stand - ids | ids & (self.theirs if side == THEIRS else self.mine).standing
        return stand

    def _revealer(self, group: list[Change]) -> str:
        """What either copy has told the players stays told."""
        for side, line in zip(SIDES, (self.mine, self.theirs), strict=True):
            steps = (line.known[one.step.id] for one in group if one.step.id in line.standing)
            if any(isinstance(line.entries(step)[0].fact, Revealed) for step in steps):
                return side
        return MINE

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

    def _takes_back(self, undo: Taken, standing: set[str], wanted: set[str]) -> str | None:
        """The step that an undo of theirs is to cancel here too."""
        target = None if undo.aside else self.theirs.numbered.get(undo.undoes or 0)
        return target.id if target and target.id in standing and target.id not in wanted else None


def _only_secrets(group: list[Change]) -> bool:
    return all(subject.startswith(SECRET) for change in group for subject in change.subjects)


def _connected(changes: list[Change]) -> Iterator[list[Change]]:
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
