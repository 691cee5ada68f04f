"""Rolling on tables. Play and `verify` both do it from here."""

from typing import Any

from tarry.journal.domain.aggregate import Place
from tarry.rules.dice.rolls import PLAYER, Dice
from tarry.rules.solo.facts import TableResult
from tarry.rules.solo.random_table import RandomTable


def roll_table(place: Place[Any], table: RandomTable, dice: Dice) -> None:
    made, row = table.roll(PLAYER, dice)
    place.record(made, TableResult(table.name, row.text))
