"""What may be done now in a battle."""

from tarry.rules.combat.battle.flight import dex_check, flight_dice, would_flee
from tarry.rules.combat.battle.sharing import combatants, shares
from tarry.rules.combat.battle.state import (
    DAMAGE,
    FLEE,
    PURSUE,
    ROLL,
    Battle,
    at_mercy,
    can_pursue,
    escapees,
    losers,
    owed,
    victor,
    waiting_for,
)
from tarry.rules.combat.facts import Move
from tarry.rules.combat.fate import FATE, FATES, IGNORED, fate_options
from tarry.rules.combat.fight import headcount, label
from tarry.rules.combat.system import Option, Pick
from tarry.rules.creatures.creature import Side
from tarry.rules.wording import listed


def stage(fight: Battle) -> str:
    winner = victor(fight)
    return {
        ROLL: "The battle roll comes next.",
        DAMAGE: f"The {winner} won, and must share {_damage(fight, owed(fight))} of damage.",
        FLEE: f"The {winner.other} lost, and each may try to flee.",
        FATE: f"Waiting for a fate: {listed(label(at_mercy(fight), fight.fighters))}.",
    }.get(waiting_for(fight), "The battle is over.")


def _damage(fight: Battle, amount: int) -> str:
    return f"{amount}d6" if fight.outcome and fight.outcome.damage_dice else f"{amount} hp"


def options(fight: Battle) -> list[Option]:
    waiting = "" if fight.ended else waiting_for(fight)
    if waiting == ROLL:
        party, foes = (fight.targets.strength(side) for side in Side)
        stakes = f"d6 {party:+} for the party against d6 {foes:+} for the foes"
        return [Option(ROLL, "Battle roll", Move(ROLL), stakes, rolls=True, chooser=None)]
    if waiting == DAMAGE:
        return [_share(fight)._replace(chooser=victor(fight))]
    if waiting == FLEE:
        return [option._replace(chooser=victor(fight).other) for option in _flight(fight)]
    found = []
    if waiting == FATE:
        fates = FATES if fight.standing(victor(fight)) else (IGNORED,)
        found = fate_options(at_mercy(fight), fates, save=True)
    if can_pursue(fight) and not (fight.ended and fight.ended.abandoned):
        stakes = f"the victors chase {listed(headcount(escapees(fight)))} into a new battle"
        if found:
            stakes += "; the rest are ignored"
        chase = Option(PURSUE, "Pursue", Move(PURSUE), stakes, rolls=bool(found))
        found.append(chase._replace(chooser=victor(fight)))
    return found


def _share(fight: Battle) -> Option:
    share = [f"{name} {_damage(fight, n)}" for name, n in shares(fight, {}).items()]
    stakes = "by default " + ", ".join(share[:8] + (["..."] if len(share) > 8 else []))
    names = tuple(fighter.name for fighter in combatants(fight))
    picks = (Pick("take", "Declare a combatant's share", names, dice=True),) if names else ()
    rolls = bool(fight.outcome and fight.outcome.damage_dice)
    return Option(DAMAGE, "Share the damage", Move(DAMAGE), stakes, rolls=rolls, picks=picks)


def _flight(fight: Battle) -> list[Option]:
    able = [fighter for fighter in losers(fight) if dex_check(fight, fighter) is not None]
    stay = Option("stay", "Nobody flees", Move(FLEE, names=()), "the victors choose their fates")
    if unable := [fighter.name for fighter in losers(fight) if fighter not in able]:
        why = f"{listed(unable)} cannot, with no Dexterity on the sheet"
        stay = stay._replace(stakes=f"{stay.stakes}; {why}")
    if not able:
        return [stay]
    names = tuple(label(would_flee(fight) or able, fight.fighters))
    stakes = f"each takes {flight_dice(fight)}d6, then makes a DEX check"
    picks = (Pick("", "Choose who flees", tuple(fighter.name for fighter in able)),)
    run = Option(FLEE, "Flee", Move(FLEE, names=names), stakes, rolls=True, picks=picks)
    return [run, stay] if would_flee(fight) else [stay, run]
