"""A check: a d20 against a DC, or under a score. The total decides, whatever the face."""

from tarry.rules.characters.sheet import ABILITIES, Sheet, ability_modifier
from tarry.rules.dice.rolls import A_CHECK, Ask, Dice, Roll
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.story.facts import Check
from tarry.rules.typed import fold, one_of


def read_ability(text: str) -> str:
    names = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
    short = dict(zip(names, ABILITIES, strict=True))
    return one_of(short.get(fold(text), text), ABILITIES, "The ability")


def from_sheet(check: Check, sheet: Sheet | None) -> Check:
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
    """To roll under, the modifier raises the number, and advantage keeps the lower die."""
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
