"""Liberties in a two-move roll: a modifier above the sheet's, advantage, or too high a total."""

from collections.abc import Iterator

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import (
    beyond_the_die,
    fight_before,
    modifier_needed,
    names,
)
from tarry.journal.verification.audit.excuses import A_BLESSING, REASONED, by_its_gain
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.journal.verification.audit.weighing import Worth
from tarry.rules.combat.facts import Move
from tarry.rules.combat.moves.attempt import hindered, sheet_modifier
from tarry.rules.combat.moves.state import hero, move_set
from tarry.rules.combat.referee import AnyFight
from tarry.rules.dice.rolls import Roll, Source


class Moves(Finder):
    WATCHES = (Move, Roll)

    def see(self, moment: Moment) -> Iterator[Liberty]:
        first = moment.entries[0]
        # Only a step's first move is chosen: any more are the defaults of `finish`.
        if type(first.fact) is Move and first.fact.modifier is not None:
            yield from self._chosen(first, first.fact, moment.before[first.stream].fight)
        for entry in moment.entries[:3]:
            roll = entry.fact
            if type(roll) is Roll and not roll.check and _on_their_word(roll):
                yield from self._reported(entry, roll, fight_before(moment, entry))

    def _chosen(self, entry: Entry, move: Move, fight: AnyFight) -> Iterator[Liberty]:
        modifier, usual = move.modifier or 0, sheet_modifier(hero(fight), move)
        if modifier <= usual and not move.advantage:
            return
        hindrance = hindered(fight, move_set(fight).rule(move.move))
        plain = move._replace(modifier=usual, advantage=False, disadvantage=hindrance)
        worth = Worth(self.chances.win_by(fight, plain), self.chances.win_by(fight, move))
        if worth.helps(modifier >= usual and move.disadvantage == hindrance):
            text = f"{move.who} made {move.move.capitalize()}" + " with advantage" * move.advantage
            if modifier > usual:
                text += f" at {modifier:+}; the sheet says {usual:+}"
            kind = "modifier" if modifier > usual else "advantage"
            # Advantage is an everyday ruling, whatever hangs on the roll.
            usual_edge = kind == "advantage" and move.say
            modest = modifier - usual <= A_BLESSING
            excuse = by_its_gain(worth.gain, reasoned=bool(move.say)) if modest else None
            excuse = excuse or (REASONED if usual_edge else None)
            yield Liberty(entry, kind, f"{text}.", names(fight), worth, move.say, excuse)

    def _reported(self, entry: Entry, roll: Roll, fight: AnyFight) -> Iterator[Liberty]:
        move: Move = fight.progress.unrolled
        declared, needed = move.modifier or 0, modifier_needed(roll)
        if needed > declared:
            inflated = move._replace(modifier=needed)
            worth = Worth(self.chances.win(fight), self.chances.win_by(fight, inflated))
            text = beyond_the_die(roll, declared)
            yield Liberty(entry, "total", text, names(fight), worth, move.say)


def _on_their_word(roll: Roll) -> bool:
    reused_total = roll.origin.source is Source.REUSED and not roll.faces and not roll.expression
    return roll.origin.source is Source.REPORTED or reused_total
