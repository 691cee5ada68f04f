"""A yes/no oracle of our own design.

A d20 answers the question. A d6 beside it adds a twist: on a 1 the answer is softened ("but"),
and on a 6 it goes further ("and"). So the odds move the answer and never the twist.
"""

import re
from typing import NamedTuple

from tarry.rules import REVISION
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import ORACLE, Ask, Dice, Roll
from tarry.rules.solo.facts import Answer
from tarry.rules.typed import fold

YES_ON = {
    "almost-certain": 3,
    "likely": 6,
    "even": 11,
    "unlikely": 16,
    "almost-impossible": 19,
}
_TWISTS = {1: ", but", 6: ", and"}


class _About(NamedTuple):
    dice: Dice
    subject: str

    def roll(self, ask: Ask) -> Roll:
        return self.dice.roll(ask._replace(about=self.subject))

    def goes_on(self) -> bool:
        return self.dice.goes_on()


def percent_yes(odds: str) -> int:
    return 5 * (21 - YES_ON[odds])


def subject(question: str, revision: int) -> str:
    """Undone faces are owed to the same question, however it is spelt, and to no other."""
    return " ".join(re.findall(r"\w+", fold(question).replace("'", ""))) if revision > 1 else ""


def dice_for_question(question: str, dice: Dice, revision: int) -> Dice:
    return _About(dice, subject(question, revision))


def consult(
    question: str, odds: str, dice: Dice, revision: int = REVISION
) -> tuple[Roll, Roll, Answer]:
    dice = dice_for_question(question, dice, revision)
    answer = roll_expression("d20", ORACLE, "an answer", dice)
    yes = answer.faces[0] >= YES_ON[odds]
    twist = roll_expression("d6", ORACLE, "a twist", dice)
    said = ("yes" if yes else "no") + _TWISTS.get(twist.faces[0], "")
    return answer._replace(target=YES_ON[odds], success=yes), twist, Answer(question, odds, said)
