"""The odds of a skirmish fought out under default orders."""

from typing import NamedTuple

from tarry.rules.combat.death import chance_to_bear
from tarry.rules.combat.facts import DRAW
from tarry.rules.combat.fighter import State
from tarry.rules.combat.skirmish.chain import Ranks, solve
from tarry.rules.combat.skirmish.state import AFTERMATH, ROUND, Skirmish, hd_lost
from tarry.rules.combat.skirmish.tables import TURNS
from tarry.rules.combat.system import Figures, Option
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import percent

MOST_STATES = 120 * 120
QUICK_STATES = 30 * 30


class SkirmishOdds(NamedTuple):
    win: float
    lose: float
    draw: float
    rounds: float
    falls: dict[str, float]  # each character's chance to be defeated
    estimate: bool = False
    margin: float = 0.0  # of an estimate's chance to win, 19 times in 20

    def summary(self) -> str:
        if not self.rounds:
            return ""
        chance, length = percent(self.win), f"in about {self.rounds:.1f} rounds"
        if not self.estimate:
            return f"The party has {chance} to win, {length}."
        return (
            f"Estimated, as the sides are too large to calculate: the party has {chance} to win, "
            f"give or take {100 * self.margin:.1f} points, {length}."
        )

    def tables(self) -> list[Figures]:
        ends = {"win": self.win, "lose": self.lose, "draw": self.draw}
        parts = {"Under default orders": ends, "Chance to fall": self.falls}
        return [
            Figures(heading, ("chance",), [(name, chance, ()) for name, chance in rows.items()])
            for heading, rows in parts.items()
            if rows
        ]


def states(fight: Skirmish) -> int:
    party, foes = (sum(fighter.hd or 0 for fighter in fight.standing(side)) for side in Side)
    return party * foes


def odds_are_quick(fight: Skirmish) -> bool:
    return states(fight) <= QUICK_STATES


def odds(fight: Skirmish) -> SkirmishOdds:
    unhurt = (State.STANDING, State.WITHDRAWN)
    falls = {f.name: float(f.state not in unhurt) for f in fight.fighters if f.sheet}
    if fight.outcome or not states(fight):
        winner = fight.outcome.winner if fight.outcome else ""
        win, lose, draw = (float(winner == end) for end in (*Side, DRAW))
        return SkirmishOdds(win, lose, draw, 0.0, falls)
    turns = TURNS[fight.terms.house.skirmish_order]
    leader = turns[0][0]
    party, foes = Ranks(fight, Side.PARTY), Ranks(fight, Side.FOES)
    method = solve
    if estimated := states(fight) > MOST_STATES:
        from tarry.rules.combat.skirmish.estimate import estimate  # over 1 ms, for armies alone

        method = estimate
    if leader is Side.PARTY:
        ends, rounds = method(party, foes, len(turns) == 1)
    else:
        ends, rounds = method(foes, party, False)
        ends = {(ours, theirs): chance for (theirs, ours), chance in ends.items()}
    for fighter, falls_at in zip(party.order, party.falls_at, strict=True):
        if fighter.sheet:
            falls[fighter.name] = sum(p for (taken, _), p in ends.items() if taken >= falls_at)
    found = SkirmishOdds(
        sum(chance for (ours, _), chance in ends.items() if ours < party.total),
        sum(chance for (_, theirs), chance in ends.items() if theirs < foes.total),
        ends.get((party.total, foes.total), 0.0),
        rounds,
        falls,
    )
    return _hedged(found, {f.name for f in party.order}, len(turns) == 1) if estimated else found


def _hedged(seen: SkirmishOdds, standing: set[str], may_draw: bool) -> SkirmishOdds:
    """An end that no trial reached is unlikely, and not impossible."""
    from tarry.rules.combat.skirmish.estimate import hedged, margin

    win, lose, *draw = hedged([seen.win, seen.lose, seen.draw][: 2 + may_draw])
    falls = {n: hedged((p, 1 - p))[0] if n in standing else p for n, p in seen.falls.items()}
    return SkirmishOdds(win, lose, sum(draw, 0.0), seen.rounds, falls, True, margin(win))


def dangers(fight: Skirmish, option: Option) -> dict[str, float]:
    if option.name == ROUND:
        standing = {fighter.name for fighter in fight.standing(Side.PARTY)}
        falls = odds(fight).falls if odds_are_quick(fight) else {}
        return {name: chance for name, chance in falls.items() if name in standing}
    lost = hd_lost(fight) if option.move.move == AFTERMATH else {}
    return {name: 1 - chance_to_bear(n, fight.fighter(name).hp or 0) for name, n in lost.items()}
