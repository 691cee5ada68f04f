"""A check: a d20 against a DC, or under a score. The total decides, whatever the face."""

from tarry.rules.characters.conditions import hinders_checks, hinders_save
from tarry.rules.characters.sheet import Sheet, ability_modifier
from tarry.rules.characters.skills import SAVE, ability_for, bonus_named, listed_bonus
from tarry.rules.dice.rolls import A_CHECK, Ask, Dice, Roll
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.story.facts import Check


def from_sheet(check: Check, sheet: Sheet | None) -> Check:
    """The check, with the sheet's bonus, and with any disadvantage from its conditions."""
    named = "" if check.skill or check.ability or check.under else bonus_named(check.what)
    if sheet and named and listed_bonus(sheet, named) is not None:
        check = check._replace(skill=named)
    if check.skill:
        bonus = listed_bonus(sheet, check.skill) if sheet else None
        by_ability = check._replace(ability=ability_for(check.skill))
        check = (
            _by_ability(by_ability, sheet)
            if bonus is None
            else check._replace(modifier=check.modifier + bonus)
        )
    else:
        check = _by_ability(check, sheet)
    saving = (check.skill or named).endswith(SAVE) and ability_for(check.skill or named)
    hindered = sheet and (hinders_save(sheet, saving) if saving else hinders_checks(sheet))
    return check._replace(disadvantage=True) if hindered else check


def _by_ability(check: Check, sheet: Sheet | None) -> Check:
    """With the modifier of its ability; or, to roll under, with the score as its number."""
    if not check.ability:
        return check
    if sheet is None:
        message = f"An ability is a character's: name one with {the_option('pc')}."
        raise Refusal("needs_figure", message)
    if (score := sheet.scores.get(check.ability)) is None:
        action = request("pc set", sheet.name, **{check.ability.lower(): "N"})
        raise Refusal("needs_figure", f"{sheet.name} has no {check.ability}.", action=action)
    if check.under:
        return check._replace(dc=score)
    return check._replace(modifier=check.modifier + ability_modifier(score))


def roll_check(check: Check, dice: Dice) -> Roll:
    """Roll a check, and say whether it succeeds.

    To roll under, the modifier raises the number, and advantage keeps the lower die.
    """
    number = 1 if check.advantage == check.disadvantage else 2
    roll = dice.roll(Ask(check.who, check.what, number, 20, reportable=True, about=A_CHECK))
    faces, modifier = roll.faces, 0 if check.under else check.modifier
    kept = (max if check.advantage != check.under else min)(faces, default=None)
    dropped = (1 - faces.index(kept),) if len(faces) == 2 else ()
    total = (kept or 0) + modifier if roll.total is None else roll.total
    target = check.dc + check.modifier * check.under
    return roll._replace(
        total=total,
        modifier=modifier if kept is None else total - kept,
        dropped=dropped,
        target=target,
        under=check.under,
        success=total <= target if check.under else total >= target,
        check=True,
    )


def chance_of(check: Check) -> float:
    faces = check.dc + check.modifier if check.under else 21 - check.dc + check.modifier
    one = min(20, max(0, faces)) / 20
    if check.advantage == check.disadvantage:
        return one
    return 1 - (1 - one) ** 2 if check.advantage else one**2
