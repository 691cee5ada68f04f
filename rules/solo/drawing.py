"""Drawing finished results from tables, whose rows may roll dice and other tables."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import PLAYER, Dice, Roll
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import TableResult
from tarry.rules.solo.random_table import Edition, RandomTable, Row
from tarry.rules.solo.references import Kind, Part, parts

MOST_ROLLS = 100
JOINER = "; "
_NO_RESULTS = "nothing"


class Source(NamedTuple):
    table: RandomTable
    edition: str = ""  # the hash of a shipped table


Find = Callable[[str], Source | None]


def draw(names: Iterable[str], find: Find, dice: Dice) -> list[Fact]:
    """For each name, its rolls in reading order and then its result."""
    facts: list[Fact] = []
    for results, name in enumerate(names):
        if not (source := find(name)):
            raise Refusal("not_found", f'There is no table called "{name}".')
        drawing = _Drawing(find, dice, spent=len(facts) - results)
        text = drawing.table(source)
        shipped, missing = tuple(drawing.editions.values()), tuple(dict.fromkeys(drawing.missing))
        facts += [*drawing.rolls, TableResult(source.table.name, text, shipped, missing)]
    return facts


class _Drawing:
    def __init__(self, find: Find, dice: Dice, spent: int) -> None:
        self.find, self.dice, self.spent = find, dice, spent
        self.rolls: list[Roll] = []
        self.editions: dict[str, Edition] = {}
        self.missing: list[str] = []

    def table(self, source: Source) -> str:
        table = source.table
        self._make_room()
        roll, nearest = table.roll(PLAYER, self.dice)
        self.rolls.append(roll)
        rows = table.covering(roll.total or 0)
        if source.edition:
            self._keep(source, rows)
        return JOINER.join([self._row(table, row) for row in rows or [nearest]])

    def _row(self, table: RandomTable, row: Row) -> str:
        return "".join([self._part(table, part) for part in parts(table, row)])

    def _part(self, table: RandomTable, part: Part) -> str:
        if part.kind is Kind.DICE:
            return str(self._total(table, part.text))
        if part.kind is Kind.WORDS:
            return part.text
        count = part.times or "1"
        times = int(count) if count.isdecimal() else self._total(table, count)
        if times < 1:
            return _NO_RESULTS
        if source := self.find(part.text):
            return JOINER.join([self.table(source) for _ in range(times)])
        self.missing.append(part.text)
        return f"{times} x {part.text}" if part.times else part.text

    def _total(self, table: RandomTable, dice: str) -> int:
        self._make_room()
        purpose = f"a row of the {table.name} table"
        self.rolls.append(roll_expression(dice, PLAYER, purpose, self.dice))
        return self.rolls[-1].total or 0

    def _make_room(self) -> None:
        limits.at_most(self.spent + len(self.rolls) + 1, MOST_ROLLS, "rolls in one step")

    def _keep(self, source: Source, rows: list[Row]) -> None:
        name = source.table.name
        earlier = self.editions[name].rows if name in self.editions else ()
        drawn = tuple(sorted({*earlier, *rows}))
        self.editions[name] = Edition(name, source.edition, source.table.dice, drawn)
