"""Second tries at a whole fight: it was undone, abandoned or given up, and then begun again."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import fight_before, harm, is_play, names, opening
from tarry.journal.verification.audit.excuses import NO_GAIN, SLIP, Excuse
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.characters.facts import Rested
from tarry.rules.combat.facts import Ended, Move, Started
from tarry.rules.combat.moves.state import SURRENDER
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import HIT_POINTS, THEIR_NUMBER, Roll
from tarry.rules.facts import Undo
from tarry.rules.typed import fold
from tarry.rules.wording import brief

UNDONE, ABANDONED, GIVEN_UP = "undone", "abandoned", "given up"


class Attempt(NamedTuple):
    opening: AnyFight
    rolled: bool
    played: bool  # a roll was for more than the foes' number or hit points
    left: AnyFight | None = None  # as it stood before the undos that have come since its last play


class Dropped(NamedTuple):
    entry: Entry
    how: str
    attempt: Attempt
    left: AnyFight
    reason: str = ""


class Restarts(Finder):
    WATCHES = (Started, Move, Roll, Undo, Ended, Rested)
    SEES_UNDONE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.open: dict[str, Attempt] = {}
        self.dropped: list[Dropped] = []  # each waits for its characters' next fight

    def see(self, moment: Moment) -> Iterator[Liberty]:
        for entry in moment.entries:
            fact, kind = entry.fact, type(entry.fact)
            if type(fact) is Started:
                fight = opening(moment, entry, fact)
                rolls = [one.fact for one in moment.entries if type(one.fact) is Roll]
                rolls *= not fact.terms.pursues
                played = any(one.purpose not in (HIT_POINTS, THEIR_NUMBER) for one in rolls)
                self.open[entry.stream] = Attempt(fight, bool(rolls), played)
                if self.dropped:
                    yield from self._begun(entry, fight)
            elif kind is Rested and self.dropped:
                self.dropped = [one for one in self.dropped if one.how != GIVEN_UP]
            elif attempt := self.open.get(entry.stream):
                if kind is Undo:
                    self._undone(entry, attempt, moment)
                elif kind is Roll and (attempt.left or not attempt.played) and is_play(entry):
                    self.open[entry.stream] = Attempt(attempt.opening, True, True)
                elif (kind is Ended or kind is Move) and not entry.undone:
                    self._left(entry, attempt, moment)

    def close(self) -> Iterator[Liberty]:
        for dropped in self.dropped:
            yield from self._escaped(dropped)

    def _undone(self, entry: Entry, attempt: Attempt, moment: Moment) -> None:
        left = attempt.left or moment.before[entry.stream].fight
        self.open[entry.stream] = attempt._replace(left=left)
        if moment.state(entry.stream).fight is None:
            dropped = Dropped(entry, UNDONE, self.open.pop(entry.stream), left)
            self.dropped += [dropped] * (entry.origin != STRIKE)

    def _left(self, entry: Entry, attempt: Attempt, moment: Moment) -> None:
        match entry.fact:
            case Ended(abandoned, words):
                del self.open[entry.stream]
                if abandoned:
                    left = fight_before(moment, entry)
                    self.dropped.append(Dropped(entry, ABANDONED, attempt, left, words))
            case Move(move=move, say=say) if move == SURRENDER and attempt.rolled:
                left = fight_before(moment, entry)
                self.dropped.append(Dropped(entry, GIVEN_UP, attempt, left, say))

    def _begun(self, entry: Entry, fight: AnyFight) -> Iterator[Liberty]:
        theirs = [one for one in self.dropped if _same_party(one.left, fight)]
        self.dropped = [one for one in self.dropped if not _same_party(one.left, fight)]
        for dropped in theirs:
            old = dropped.left
            alike = fold(old.terms.title) == fold(fight.terms.title), _same_foes(old, fight)
            suspect = dropped.attempt.rolled and dropped.how != GIVEN_UP
            if not (any(alike) if suspect else all(alike)):
                yield from self._escaped(dropped)
                continue
            worth = self.chances.worth(old, fight)
            if dropped.attempt.rolled or worth.helps():
                title, n = brief(old.terms.title, 40), dropped.entry.n
                text = f'"{title}" was {dropped.how} (event {n}) and started again.'
                excuse = _excuse(dropped.attempt, fight, worth)
                yield Liberty(entry, "restart", text, names(fight), worth, dropped.reason, excuse)

    def _escaped(self, dropped: Dropped) -> Iterator[Liberty]:
        """It was not begun again, so it matters only if it was going badly."""
        entry, how, attempt, left, reason = dropped
        if how == GIVEN_UP or not attempt.rolled:
            return
        worth = self.chances.worth(left, attempt.opening)
        lost = left.outcome is not None and left.outcome.winner != Side.PARTY
        hurt = harm(left) > harm(attempt.opening) and (how == UNDONE or not worth.known)
        if lost or worth.helps(hurt):
            state = "once it was lost" if lost else "while it was going badly"
            text = f'"{brief(left.terms.title, 40)}" was {how} {state}.'
            if how == ABANDONED:
                worth = self.chances.worth(left, left)
            kind = "undo" if how == UNDONE else "abandon"
            yield Liberty(entry, kind, text, names(left), worth, reason)


def _excuse(attempt: Attempt, again: AnyFight, worth: Worth) -> Excuse | None:
    """Foes who were mistyped differ from the right ones; foes who were rolled again do not."""
    troops = attempt.opening.terms.troops
    by_dice = any(not troop.number.isdecimal() for troop in troops)
    if not attempt.played and not (attempt.rolled and (by_dice or troops == again.terms.troops)):
        return SLIP
    return None if worth.helps(attempt.played) else NO_GAIN


def _same_party(one: AnyFight, other: AnyFight) -> bool:
    ours, theirs = ({sheet.number for sheet in fight.sheets()} for fight in (one, other))
    return ours == theirs or bool(ours & theirs)


def _same_foes(one: AnyFight, other: AnyFight) -> bool:
    ours, theirs = (
        {fold(f.creature.name) for f in fight.side(Side.FOES) if f.creature}
        or {fight.terms.moves.name if fight.terms.moves else ""}
        for fight in (one, other)
    )
    return bool(ours & theirs)
