"""The exact odds of a battle."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from tarry.rules.combat.battle.decide import outcome_of
from tarry.rules.combat.battle.flight import dex_check, gets_away
from tarry.rules.combat.battle.state import DAMAGE, FLEE, ROLL, Battle, waiting_for
from tarry.rules.combat.battle.tables import VICTORIES, victory_margin
from tarry.rules.combat.facts import Outcome
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.system import Figures
from tarry.rules.creatures.creature import Side
from tarry.rules.typed import percent


class BattleOdds(NamedTuple):
    win: float
    lose: float
    tie: float  # that the next roll is tied, and made again
    margins: dict[str, dict[str, float]]
    damage: dict[str, float]  # hp that each side can expect to take, if it wins
    escape: dict[str, float | None]  # for each who flees a loss; None for a sheet with no DEX

    def summary(self) -> str:
        if self.win in (0, 1) and not any(self.damage.values()):
            return ""
        cost = f", at a cost of about {self.damage[Side.PARTY]:.0f} hp" if self.win else ""
        return f"The party has {percent(self.win)} to win{cost}."

    def tables(self) -> list[Figures]:
        tables = [
            Figures(
                f"The {side} to win: {percent(sum(margins.values()))}, "
                f"taking {self.damage[side]:.1f} hp on average",
                ("chance",),
                [(name, chance, ()) for name, chance in margins.items() if chance],
            )
            for side, margins in self.margins.items()
            if any(margins.values())
        ]
        rows: list[tuple[str, float, tuple[str, ...]]] = [
            (name, chance, ()) for name, chance in self.escape.items() if chance is not None
        ]
        return tables + ([Figures("Getting away, if beaten", ("chance",), rows)] if rows else [])


def odds(fight: Battle) -> BattleOdds:
    lead = fight.targets.lead()
    leads = Counter(lead + ours - theirs for ours, theirs in product(range(1, 7), repeat=2))
    ties = leads.pop(0, 0)
    outcomes = [(ways / (36 - ties), outcome_of(fight, lead)) for lead, ways in leads.items()]
    if fight.outcome:
        outcomes, ties = [(1.0, fight.outcome)], 0
    waiting = "" if fight.ended else waiting_for(fight)
    margins, damage, wins = {}, {}, {}
    escape: dict[str, float | None] = {}
    for side in Side:
        won = [(chance, outcome) for chance, outcome in outcomes if outcome.winner == side]
        wins[side] = 1.0 if len(won) == len(outcomes) else sum(chance for chance, _ in won)
        given = [(chance / wins[side], outcome) for chance, outcome in won]
        margins[side.value] = {
            victory.name: sum(chance for chance, outcome in won if outcome.victory == victory.name)
            for victory in VICTORIES
        }
        due = given if waiting in (ROLL, DAMAGE) else []
        damage[side.value] = sum(chance * _mean_damage(outcome) for chance, outcome in due)
        if given and waiting in (ROLL, DAMAGE, FLEE):
            escape |= {f.name: _escape(fight, f, given) for f in fight.standing(side.other)}
    return BattleOdds(wins[Side.PARTY], wins[Side.FOES], ties / 36, margins, damage, escape)


def odds_are_quick(fight: Battle) -> bool:
    return not fight.outcome


def _mean_damage(outcome: Outcome) -> float:
    return 3.5 * (outcome.damage_dice or 0) + (outcome.damage_points or 0)


def _escape(fight: Battle, fighter: Fighter, losses: list[tuple[float, Outcome]]) -> float | None:
    if (check := dex_check(fight, fighter)) is None:
        return None
    survives = sum(
        chance * _below(victory_margin(outcome.margin or 1).flight_dice, fighter.hp or 0)
        for chance, outcome in losses
    )
    return survives * sum(gets_away(face, check) for face in range(1, 21)) / 20


@cache
def _below(d6s: int, hp: int) -> float:
    if not d6s:
        return float(hp > 0)
    return sum(_below(d6s - 1, hp - face) for face in range(1, 7)) / 6
