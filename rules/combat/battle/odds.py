"""The exact odds of a battle."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from tarry.rules.combat.battle.decide import outcome_of
from tarry.rules.combat.battle.flight import dex_check, flight_dice, gets_away
from tarry.rules.combat.battle.sharing import shares
from tarry.rules.combat.battle.state import DAMAGE, FLEE, ROLL, Battle, victor, waiting_for
from tarry.rules.combat.battle.tables import VICTORIES, victory_margin
from tarry.rules.combat.death import chance_to_bear
from tarry.rules.combat.facts import Outcome
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.system import Figures, Option
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import percent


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


def _leads(fight: Battle) -> Counter[int]:
    """How many of the 36 rolls put the party so far ahead."""
    lead = fight.targets.lead()
    return Counter(lead + ours - theirs for ours, theirs in product(range(1, 7), repeat=2))


def _outcomes(fight: Battle) -> list[tuple[float, Outcome]]:
    if fight.outcome:
        return [(1.0, fight.outcome)]
    leads = _leads(fight)
    ties = leads.pop(0, 0)
    return [(ways / (36 - ties), outcome_of(fight, lead)) for lead, ways in leads.items()]


def odds(fight: Battle) -> BattleOdds:
    outcomes, ties = _outcomes(fight), 0 if fight.outcome else _leads(fight)[0]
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
        chance * chance_to_bear(victory_margin(outcome.margin or 1).flight_dice, fighter.hp or 0)
        for chance, outcome in losses
    )
    return survives * sum(gets_away(face, check) for face in range(1, 21)) / 20


def dangers(fight: Battle, option: Option) -> dict[str, float]:
    party = [fighter for fighter in fight.standing(Side.PARTY) if fighter.sheet]
    if option.name == FLEE and victor(fight) is Side.FOES:
        runs = {one.name for name in option.move.names or () for one in fight.named(name)}
        dice = flight_dice(fight)
        return {f.name: 1 - chance_to_bear(dice, f.hp or 0) for f in party if f.name in runs}
    if option.name not in (ROLL, DAMAGE):
        return {}
    falls = dict.fromkeys((fighter.name for fighter in party), 0.0)
    for chance, outcome in _outcomes(fight):
        won = outcome.winner == Side.PARTY
        share = shares(fight._replace(outcome=outcome), {}) if won else {}
        for fighter in party if won or option.name == ROLL else ():
            due, hp = share.get(fighter.name, 0), fighter.hp or 0
            bears = chance_to_bear(due, hp) if outcome.damage_dice else due < hp
            falls[fighter.name] += chance * (1 - bears * won)
    return falls
