"""Fleeing a lost battle, and pursuing those who escape.

Pursuit is ours: a new battle between the standing victors and those who escaped.
"""

from collections.abc import Callable

from tarry.rules.characters.classes import Role
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.battle.state import Battle, Progress, losers, victor
from tarry.rules.combat.battle.strength import role
from tarry.rules.combat.battle.tables import MONSTER_DEX, NON_COMBATANT_FLIGHT, victory_margin
from tarry.rules.combat.facts import Fate, Terms
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.muster import enlist
from tarry.rules.combat.system import Ruling
from tarry.rules.dice.rolls import Ask, summed
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request


def flight_dice(fight: Battle) -> int:
    return victory_margin((fight.outcome.margin if fight.outcome else 0) or 1).flight_dice


def dex_check(fight: Battle, fighter: Fighter) -> int | None:
    """The most that the d20 may show, or None for a sheet with no DEX."""
    if not fighter.sheet:
        return (fighter.creature.dexterity if fighter.creature else None) or MONSTER_DEX
    dex = fighter.sheet.scores.get("DEX")
    bonus = NON_COMBATANT_FLIGHT if role(fight, fighter) is Role.NON_COMBATANT else 0
    return None if dex is None else dex + bonus


def gets_away(face: int, check: int) -> bool:
    return face == 1 or (face != 20 and face <= check)


def _hardy(fight: Battle) -> list[Fighter]:
    return [fighter for fighter in losers(fight) if (fighter.hp or 0) > 3.5 * flight_dice(fight)]


def would_flee(fight: Battle) -> list[Fighter]:
    """Who flees by default: whoever would survive the average damage."""
    return [fighter for fighter in _hardy(fight) if dex_check(fight, fighter) is not None]


def stranded(fight: Battle) -> list[Fighter]:
    """Those who would flee, had they a DEX. To refuse would hand back a lost battle roll."""
    return [fighter for fighter in _hardy(fight) if dex_check(fight, fighter) is None]


def flee(ruling: Ruling[Progress], fugitives: list[Fighter]) -> None:
    fight = ruling.fight
    checks = {}
    for fugitive in fugitives:
        if (check := dex_check(fight, fugitive)) is None:
            action = request("pc set", fugitive.name, dex="N")
            message = f"{fugitive.name} needs a {the_option('dex')} to flee."
            raise Refusal("needs_figure", message, action=action)
        checks[fugitive.name] = check
    for name, check in checks.items():
        if not ruling.wound_by_dice(name, flight_dice(fight), "flight").hp:
            continue
        roll = summed(ruling.dice, Ask(name, "a DEX check", 1, 20))
        away = gets_away(roll.faces[0], check)
        ruling.record(roll._replace(target=check, under=True, success=away))
        if away:
            ruling.record(Fate(name, "escaped", State.ESCAPED))


def pursuit(
    fight: Battle, number: int, sheet_of: Callable[[int], Sheet]
) -> tuple[Terms, tuple[Fighter, ...]]:
    """Everyone is at current hp, and surprise, missiles and tactics are spent."""
    old = fight.terms
    title = old.title if old.pursues else f"Pursuit: {old.title}"
    terms = Terms(
        title,
        old.system,
        house=old.house,
        death_table=old.death_table,
        sealed=old.sealed,
        pursues=number,
    )
    fighters = [
        enlist(sheet_of(f.sheet.number)) if f.sheet else f._replace(state=State.STANDING, fate="")
        for f in fight.fighters
        if f.state is State.ESCAPED or (f.standing and f.side is victor(fight))
    ]
    return terms, tuple(fighters)
