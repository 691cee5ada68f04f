"""Second tries within a fight: dice were seen and undone, and something else took their place."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import (
    fight_before,
    harm,
    is_play,
    names,
    on_trust,
    shown,
)
from tarry.journal.verification.audit.excuses import NO_GAIN, RETYPED
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.so_far import SoFar
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.combat.facts import Ended, Move
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Undo

Play = Move | Roll


class TakenBack(NamedTuple):
    undo: Entry
    left: AnyFight  # as the furthest undone step had left it
    back_to: AnyFight
    plays: list[Play]  # those that have not been made again, in order


class Undos(Finder):
    """The same choices made again, with the same faces, are no second try."""

    WATCHES = (Move, Roll, Undo, Ended, SealLost)
    SEES_UNDONE = True

    def __init__(self, so_far: SoFar) -> None:
        super().__init__(so_far)
        self.doomed: dict[tuple[int, str], list[Play]] = {}  # by step and stream, until the undo
        self.taken_back: dict[str, TakenBack] = {}

    def see(self, moment: Moment) -> Iterator[Liberty]:
        first = moment.entries[0]
        if type(first.fact) is Undo:
            self._undone(first.fact.step, moment)
            return
        choice = None
        for entry in moment.entries:
            fact, stream = entry.fact, entry.stream
            if type(fact) is SealLost:
                yield self._unsealed(entry, moment)
            elif not entry.undone and stream not in self.taken_back:
                continue
            elif type(fact) is Ended and stream in self.taken_back and not entry.undone:
                yield from self._never_made_again(self.taken_back.pop(stream))
            elif isinstance(fact, Move | Roll) and is_play(entry):
                choice = entry if type(fact) is Move else choice
                if entry.undone:
                    self.doomed.setdefault((entry.step, stream), []).append(fact)
                if stream in self.taken_back:
                    yield from self._played(fact, choice or entry, moment)

    def close(self) -> Iterator[Liberty]:
        for taken in self.taken_back.values():
            yield from self._never_made_again(taken)

    def _undone(self, step: int, moment: Moment) -> None:
        for entry in moment.entries:
            if type(entry.fact) is Undo and entry.encounter:
                stream = entry.stream
                plays = self.doomed.pop((step, stream), [])
                later = self.taken_back.pop(stream, None)
                plays += later.plays if later else []
                left = later.left if later else moment.before[stream].fight
                back_to = moment.state(stream).fight
                if back_to and _has_dice(plays) and entry.origin != STRIKE:
                    undo = later.undo if later else entry
                    self.taken_back[stream] = TakenBack(undo, left, back_to, plays)

    def _played(self, play: Play, choice: Entry, moment: Moment) -> Iterator[Liberty]:
        taken = self.taken_back.pop(choice.stream)
        was, *rest = taken.plays
        if _essence(play) == _essence(was):
            if _has_dice(rest):
                self.taken_back[choice.stream] = taken._replace(plays=rest)
            return
        fight, move = fight_before(moment, choice), choice.fact
        after = self.chances.win_by(fight, move) if type(move) is Move else self.chances.win(fight)
        worth = Worth(self.chances.win(taken.left), after)
        undo, kind = f"An undo (event {taken.undo.n})", "undo"
        excuse = None if worth.helps(True) else NO_GAIN
        if isinstance(play, Roll) and isinstance(was, Roll):
            kind = "reroll"
            excuse = excuse or (RETYPED if on_trust(was) and on_trust(play) else None)
            text = f"{undo} and a new roll for {play.purpose}: {shown(was)}, then {shown(play)}."
        elif _name(was) == _name(play):
            text = f"{undo}, and {_name(play)} made another way."
        else:
            text = f"{undo} and a change of move: {_name(was)}, then {_name(play)}."
        reason = move.say if type(move) is Move else ""
        yield Liberty(choice, kind, text, names(fight), worth, reason, excuse)

    def _never_made_again(self, taken: TakenBack) -> Iterator[Liberty]:
        worth = self.chances.worth(taken.left, taken.back_to)
        if worth.helps(not worth.known or harm(taken.left) > harm(taken.back_to)):
            roll = next(play for play in taken.plays if isinstance(play, Roll))
            text = f"A roll for {roll.purpose} ({shown(roll)}) was undone, and not made again."
            yield Liberty(taken.undo, "undo", text, names(taken.left), worth)

    def _unsealed(self, entry: Entry, moment: Moment) -> Liberty:
        text = "A seal's secret was lost, so ordinary dice took the place of the sealed ones."
        if not entry.encounter:
            return Liberty(entry, "lost_seal", text)
        fight = fight_before(moment, entry)
        return Liberty(entry, "lost_seal", text, names(fight), self.chances.worth(fight, fight))


def _has_dice(plays: list[Play]) -> bool:
    return any(type(play) is Roll for play in plays)


def _name(play: Play) -> str:
    return (play.move if isinstance(play, Move) else play.purpose).capitalize()


def _essence(play: Play) -> tuple[object, ...]:
    if isinstance(play, Roll):
        return play.purpose, play.faces, play.total, play.target, play.hits
    orders = [order._replace(source="") for order in play.orders]
    manner = play.power, play.attack, play.modifier, play.advantage, play.disadvantage
    return play.move, manner, play.choice, orders, None if play.is_a_round else play.names
