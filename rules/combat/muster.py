"""Turning sheets and troops into the participants of a fight."""

from collections import defaultdict
from typing import Any

from tarry.rules import limits
from tarry.rules.characters.sheet import Sheet, unfit
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.system import System
from tarry.rules.creatures.creature import Creature, Side, Troop
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import HIT_POINTS, THEIR_NUMBER, Dice, Roll
from tarry.rules.names import plural
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.typed import fold


def enlist(sheet: Sheet) -> Fighter:
    if refusal := unfit(sheet):
        raise refusal
    return Fighter(sheet.name, Side.PARTY).with_sheet(sheet)


def muster(
    system: System[Any], sheets: list[Sheet], troops: tuple[Troop, ...], dice: Dice
) -> tuple[tuple[Fighter, ...], list[Roll]]:
    """Characters, then allies, then foes. Every number is rolled before any hit points."""
    fighters = [system.equip(enlist(sheet)) for sheet in sheets]
    ordered = sorted(troops, key=lambda troop: troop.side is Side.FOES)
    models = [system.equip(Fighter(t.creature.name, t.side, creature=t.creature)) for t in ordered]
    rolls: list[Roll] = []
    numbers = [_number(troop, dice, rolls) for troop in ordered]
    limits.at_most(len(sheets) + sum(numbers), limits.PARTICIPANTS, "participants")
    namesakes = defaultdict(int, {fold(sheet.name): 1 for sheet in sheets})
    for troop, number in zip(ordered, numbers, strict=True):
        namesakes[fold(troop.creature.name)] += number
    taken = {name for name, number in namesakes.items() if number == 1}
    taken |= {fold(sheet.name) for sheet in sheets}
    for troop, model, number in zip(ordered, models, numbers, strict=True):
        alone = namesakes[fold(model.name)] == 1
        group = "" if number == 1 else _group(troop, ordered)
        for member in range(number):
            name = model.name if alone else _numbered(model.name, taken)
            hp = troop.hit_points[member] if member < len(troop.hit_points) else troop.creature.hp
            if hp is None and system.NEEDS_HP:
                rolls.append(roll_expression(_hp_dice(troop.creature), name, HIT_POINTS, dice))
                hp = max(1, rolls[-1].total or 0)
            fighters.append(model._replace(name=name, group=group, hp=hp, max_hp=hp))
    return tuple(fighters), rolls


def _number(troop: Troop, dice: Dice, rolls: list[Roll]) -> int:
    if troop.number.isdecimal():
        return int(troop.number)
    rolls.append(roll_expression(troop.number, plural(troop.creature.name), THEIR_NUMBER, dice))
    return max(1, rolls[-1].total or 0)


def _group(troop: Troop, troops: list[Troop]) -> str:
    name = plural(troop.group or troop.creature.name)
    foes = {fold(other.creature.name) for other in troops if other.side is Side.FOES}
    clash = troop.side is Side.PARTY and fold(troop.creature.name) in foes
    return f"Allied {name}" if clash else name


def _numbered(name: str, taken: set[str]) -> str:
    key, number = fold(name), 1
    while f"{key} {number}" in taken:
        number += 1
    taken.add(f"{key} {number}")
    return f"{name} {number}"


def _hp_dice(creature: Creature) -> str:
    if creature.hp_dice:
        return creature.hp_dice
    dice = f"{int(creature.hd)}d8" if creature.hd and creature.hd >= 1 else "1d4"
    return dice + (f"{creature.hd_bonus:+}" if creature.hd_bonus else "")


def require(fighter: Fighter, system: str, figures: dict[str, object]) -> None:
    """Refuse a participant that lacks any of the figures, which are keyed by option name."""
    missing = [option for option, figure in figures.items() if figure is None]
    if not missing:
        return
    name = fighter.name
    if fighter.sheet:
        blanks = {option: "combatant" if option == "role" else "N" for option in missing}
        message = f"A {system} needs {' and '.join(map(the_option, missing))} on {name}'s sheet."
        raise Refusal("needs_figure", message, action=request("pc set", name, **blanks))
    side = the_option("foe" if fighter.side is Side.FOES else "ally")
    lacks = " and ".join(map(str.upper, missing))
    hint = f'Give a stat line: {side} "{name}: AC 6, HD 1"'
    raise Refusal("needs_figure", f"{name} has no {lacks}, which a {system} needs.", hint)
