"""A yes/no oracle of our own design.

A d20 answers the question. A d6 beside it adds a twist: on a 1 the answer is softened ("but"),
and on a 6 it goes further ("and"). So the odds move the answer and never the twist.
"""

from rules.dice import ORACLE, Dice, Roll
from rules.expression import roll_expression
from rules.facts import Answer

YES_ON = {
    "almost-certain": 3,
    "likely": 6,
    "even": 11,
    "unlikely": 16,
    "almost-impossible": 19,
}
_TWISTS = {1: ", but", 6: ", and"}


def consult(question: str, odds: str, dice: Dice) -> tuple[Roll, Roll, Answer]:
    answer = roll_expression("d20", ORACLE, "an answer", dice)
    yes = answer.faces[0] >= YES_ON[odds]
    twist = roll_expression("d6", ORACLE, "a twist", dice)
    said = ("yes" if yes else "no") + _TWISTS.get(twist.faces[0], "")
    return answer._replace(target=YES_ON[odds], success=yes), twist, Answer(question, odds, said)
