"""A random table, and rolling one of its rows."""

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
    nested: bool = False  # whether braces in its rows are references, or only braces
    credit: str = ""
    counted: bool = False  # whether {1d4 x gem} is that many gems, or the name of a table
    deck: bool = False  # a roll on it is a draw

    @property
    def purpose(self) -> str:
        """The purpose of a roll on it."""
        return f"the {self.name} table"

    def covering(self, total: int) -> list[Row]:
        return [row for row in self.rows if row.low <= total <= row.high]

    def roll(self, who: str, dice: Dice) -> tuple[Roll, Row]:
        # Every command loads this module, and few need the millisecond that dice notation costs.
        from tarry.rules.dice.expression import roll_expression

        roll = roll_expression(self.dice, who, self.purpose, dice)
        total = roll.total or 0
        return roll, next((row for row in self.rows if total <= row.high), self.rows[-1])


class Edition(NamedTuple):
    """As much of a shipped table as a result used, since a later release may not have it."""

    table: str
    hash: str
    dice: str
    rows: tuple[Row, ...]
