"""The party's exact chance to win, so that a fight can be set beside its counterpart."""

from collections.abc import Hashable
from itertools import islice
from typing import NamedTuple

from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move
from tarry.rules.combat.moves.state import hero, move_set
from tarry.rules.combat.moveset import Author
from tarry.rules.combat.referee import AnyFight
from tarry.rules.combat.skirmish.next_round import ends_of_round
from tarry.rules.combat.skirmish.odds import MOST_STATES, states
from tarry.rules.combat.skirmish.state import ROUND
from tarry.rules.creatures.creature import Side

MOST_ROUND_STATES = 200_000  # the ways that a round can end, times the states of the skirmish
_MOST_WAYS = 5_000
_MOST_REMEMBERED = 2_000
_ROUNDING = 1e-9


class Worth(NamedTuple):
    """The chance to win without a liberty, and with it. None is past the odds' limits."""

    before: float | None
    after: float | None

    @property
    def known(self) -> bool:
        return self.before is not None and self.after is not None

    @property
    def gain(self) -> float | None:
        return None if self.before is None or self.after is None else self.after - self.before

    def helps(self, otherwise: bool = False, by: float = _ROUNDING) -> bool:
        """Whether it raised the chance to win.

        `otherwise` decides where the odds cannot: they are unknown, or the same.
        """
        if self.before is None or self.after is None or abs(self.after - self.before) < _ROUNDING:
            return otherwise
        return self.after - self.before > by


class WinChances:
    """Fights that are alike in all that matters share one calculation."""

    def __init__(self) -> None:
        self._known: dict[Hashable, float] = {}

    def worth(self, by_the_book: AnyFight, as_played: AnyFight) -> Worth:
        return Worth(self.win(by_the_book), self.win(as_played))

    def win(self, fight: AnyFight) -> float | None:
        if fight.outcome:
            return float(fight.outcome.winner == Side.PARTY)
        if fight.terms.system == "skirmish" and states(fight) > MOST_STATES:
            return None
        key = _what_matters(fight)
        if (win := self._known.pop(key, None)) is None:
            win = min(1.0, float(referee.system(fight).odds(fight).win))
            if len(self._known) >= _MOST_REMEMBERED:
                del self._known[next(iter(self._known))]
        self._known[key] = win
        return win

    def win_by(self, fight: AnyFight, move: Move) -> float | None:
        """The chance to win, with the move chosen, and its dice not yet rolled."""
        if move.move != ROUND or fight.terms.system != "skirmish" or not move.orders:
            return self.win(referee.evolve(fight, move))
        if (size := states(fight)) > MOST_STATES:
            return None
        most, win = min(_MOST_WAYS, MOST_ROUND_STATES // max(1, size)), 0.0
        ends = list(islice(ends_of_round(fight, move.orders), most + 1))
        for chance, end in ends:
            if len(ends) > most or (then := self.win(end)) is None:
                return None
            win += chance * then
        return min(1.0, win)


def _what_matters(fight: AnyFight) -> Hashable:
    house = fight.terms.house
    if fight.terms.system == "battle":
        return fight.targets.lead()
    if fight.terms.system == "skirmish":
        ranks = [(f.side, f.ac, f.standing and (f.hd, f.to_hit)) for f in fight.fighters]
        return house.skirmish_order, house.attack_dice, *ranks
    moves, sheet, unrolled = move_set(fight), hero(fight), fight.progress.unrolled
    return (
        repr(moves) if moves.author is Author.USER else moves.name,
        tuple((dc.move, dc.dc) for dc in fight.targets.dcs),
        house.natural_one,
        fight.progress.failed,
        unrolled and unrolled._replace(who="", say=""),
        (sheet.hp, sheet.max_hp, sheet.attacks, sheet.strong_uses, sheet.conditions),
        tuple(sheet.modifiers.items()),
        tuple(sheet.spent.items()),
    )
