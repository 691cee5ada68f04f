"""Random tables."""

from typing import NamedTuple

from tarry.rules.dice.rolls import Dice, Roll


class Row(NamedTuple):
    low: int
    high: int
    text: str


class RandomTable(NamedTuple):
    name: str
    dice: str
    rows: tuple[Row, ...]

    def roll(self, who: str, dice: Dice) -> tuple[Roll, Row]:
        from tarry.rules.dice.expression import roll_expression

        roll = roll_expression(self.dice, who, f"the {self.name} table", dice)
        total = roll.total or 0
        return roll, next((row for row in self.rows if total <= row.high), self.rows[-1])
