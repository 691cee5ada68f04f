"""The exact odds of every plan, for any set of moves."""

from typing import NamedTuple

from tarry.rules.characters.sheet import STRONG
from tarry.rules.combat.facts import Move, UseSpent
from tarry.rules.combat.fate import FATE, IGNORED
from tarry.rules.combat.fight import Fight, evolve_shared
from tarry.rules.combat.moves.attempt import attack_of, chances, cost, legal_moves, uses_spent
from tarry.rules.combat.moves.options import plan_name
from tarry.rules.combat.moves.state import BOON, NEXT, Encounter, Progress, hero
from tarry.rules.combat.system import Figures, Option
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import percent


class Plan(NamedTuple):
    moves: tuple[str, ...]
    win: float
    hp_lost: float
    zero_hp: float
    natural_20: float

    def __str__(self) -> str:
        ways = [move.partition(":") for move in self.moves]
        return ", then ".join(
            f"{move.capitalize()}{f' ({way})' if way else ''}" for move, _, way in ways
        )


class MovesOdds(NamedTuple):
    win: float
    plans: tuple[Plan, ...]

    def summary(self) -> str:
        return f"Best plan: {self.plans[0]}: {percent(self.win)} to win." if self.plans else ""

    def tables(self) -> list[Figures]:
        rows = [(str(p), p.win, (f"{p.hp_lost:.1f}", percent(p.zero_hp))) for p in self.plans]
        return [Figures("Plans, best first", ("win", "hp lost", "0 hp"), rows)] if rows else []


def odds(fight: Encounter) -> MovesOdds:
    if fight.outcome:
        return MovesOdds(float(fight.outcome.winner == Side.PARTY), ())
    plans = tuple(plan for plan, _ in _ranked(fight))
    return MovesOdds(plans[0].win if plans else 0.0, plans)


def odds_are_quick(fight: Encounter) -> bool:
    return True


def default(fight: Encounter) -> Move:
    """The first move of the best plan."""
    if fight.progress.boons:
        return Move(BOON, choice="1")
    if fight.outcome:
        return Move(FATE, choice=IGNORED)
    return Move(NEXT) if fight.progress.unrolled else _ranked(fight)[0][1]


def _ranked(fight: Encounter) -> list[tuple[Plan, Move]]:
    first = [fight.progress.unrolled] if fight.progress.unrolled else legal_moves(fight)
    plans = [(plan, move) for move in first for plan in _plans(fight, move)]
    return sorted(plans, key=lambda p: (-round(p[0].win, 9), round(p[0].hp_lost, 9), p[0].zero_hp))


def _plans(fight: Encounter, move: Move) -> list[Plan]:
    hp, rows = hero(fight).hp, chances(fight, move)
    alone = Plan(
        (plan_name(move),),
        sum(chance for chance, _, result in rows if result.success),
        sum(chance * min(hp, result.damage) for chance, _, result in rows),
        sum(chance for chance, _, result in rows if result.damage >= hp),
        sum(chance for chance, face, _ in rows if face == 20),
    )
    fails = sum(chance for chance, _, result in rows if not result.success)
    after = _after_failing(fight, move)
    seconds = legal_moves(after) if fails and hero(after).hp else []
    return [
        Plan(
            alone.moves + then.moves,
            alone.win + fails * then.win,
            alone.hp_lost + fails * then.hp_lost,
            alone.zero_hp + fails * then.zero_hp,
            alone.natural_20 + fails * then.natural_20,
        )
        for second in seconds
        for then in _plans(after, second)
    ] or [alone]


def _after_failing(fight: Encounter, move: Move) -> Encounter:
    sheet = hero(fight)
    hurt = fight.fighters[0].with_hp(max(0, sheet.hp - cost(fight, move)[1]))
    progress = Progress((*fight.progress.failed, move.move))
    fight = fight._replace(fighters=(hurt, *fight.fighters[1:]), progress=progress)
    for limited in uses_spent(fight, attack_of(sheet, move), move.power):
        fight = evolve_shared(fight, UseSpent(sheet.name, limited.name if limited else STRONG, 0))
    return fight


def dangers(fight: Fight[Progress], option: Option) -> dict[str, float]:
    """Always empty: a move's stakes give its dangers."""
    return {}
