"""Rests. The kind is always named, since the editions heal differently."""

from tarry.rules.characters.conditions import after_a_rest
from tarry.rules.characters.sheet import STRONG, Rest, Sheet
from tarry.rules.dice.rolls import Ask, Dice, Roll, summed


def rested(sheet: Sheet, kind: Rest, days: int, dice: Dice) -> tuple[Sheet, Roll | None]:
    """The sheet after the rest, and the healing roll of a wounded character who rested days."""
    sheet = after_a_rest(sheet, kind)
    if kind is Rest.SHORT:
        returns = {attack.name: attack.rest for attack in sheet.attacks}
        returns[STRONG] = sheet.strong_rest
        spent = {use: n for use, n in sheet.spent.items() if returns.get(use) is not Rest.SHORT}
        return sheet._replace(spent=spent), None
    sheet = sheet._replace(spent={}, hd_lost=0)
    if kind is Rest.LONG:
        return sheet._replace(hp=sheet.max_hp), None
    if kind is Rest.NIGHT or sheet.hp == sheet.max_hp:
        return sheet, None
    roll = summed(dice, Ask(sheet.name, "healing", days, 3))
    return sheet._replace(hp=min(sheet.max_hp, sheet.hp + sum(roll.faces))), roll
