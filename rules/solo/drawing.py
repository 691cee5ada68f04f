"""Drawing finished results from tables, whose rows may roll dice and other tables."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import PLAYER, Dice, Roll
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import TableResult
from tarry.rules.solo.random_table import Edition, RandomTable, Row
from tarry.rules.solo.references import Kind, Part, parts
from tarry.rules.typed import fold

MOST_ROLLS = 100
JOINER = "; "
_NO_RESULTS = "nothing"


class FoundTable(NamedTuple):
    table: RandomTable
    edition: str = ""  # the hash of a shipped table


Find = Callable[[str], FoundTable | None]


class Manner(NamedTuple):
    """How the named tables are rolled. Those that their rows name are rolled as usual."""

    shift: int = 0
    unique: bool = False
    drawn: Mapping[str, tuple[int, ...]] = {}  # by folded name, each deck's rows that are out


USUAL = Manner()


def draw(
    names: Iterable[str], find: Find, dice: Dice, manner: Manner = USUAL, who: str = PLAYER
) -> list[Fact]:
    """Roll on tables. For each name, its rolls in reading order and then its result."""
    facts: list[Fact] = []
    out = {name: set(rows) for name, rows in manner.drawn.items()}
    for results, name in enumerate(names):
        if not (source := find(name)):
            raise Refusal("not_found", f'There is no table called "{name}".')
        drawing, key = _Drawing(find, dice, who, len(facts) - results), fold(source.table.name)
        cards: tuple[int, ...] = ()
        if manner.unique or key in manner.drawn:
            card, text = drawing.card(source, out.setdefault(key, set()), key in manner.drawn)
            cards = (card,) if key in manner.drawn else ()
        else:
            text = drawing.table(source, manner.shift)
        shipped, missing = tuple(drawing.editions.values()), tuple(dict.fromkeys(drawing.missing))
        result = TableResult(
            source.table.name, text, shipped, missing, manner.shift, manner.unique, cards
        )
        facts += [*drawing.rolls, result]
    return facts


def cards_in(table: RandomTable) -> list[int]:
    """The places of its rows, but for those that only say to roll again."""
    return [at for at, row in enumerate(table.rows) if row.text != f"{{{table.name}}}"]


class _Drawing:
    def __init__(self, find: Find, dice: Dice, who: str, spent: int) -> None:
        self.find, self.dice, self.who, self.spent = find, dice, who, spent
        self.rolls: list[Roll] = []
        self.editions: dict[str, Edition] = {}
        self.missing: list[str] = []

    def table(self, source: FoundTable, shift: int = 0) -> str:
        table = source.table
        self._make_room()
        roll, nearest = table.roll(self.who, self.dice)
        self.rolls.append(roll)
        total = roll.total or 0
        if shift:
            ends = min(row.low for row in table.rows), max(row.high for row in table.rows)
            total = min(max(total + shift, ends[0]), ends[1])
            nearest = next(row for row in table.rows if total <= row.high)
        rows = table.covering(total)
        if source.edition:
            self._keep(source, list(table.rows) if shift else rows)
        return JOINER.join([self._row(table, row) for row in rows or [nearest]])

    def card(self, source: FoundTable, out: set[int], evenly: bool) -> tuple[int, str]:
        """One of the rows that are not out: each as likely, or else as likely as it is wide."""
        table = source.table
        if not (left := [at for at in cards_in(table) if at not in out]):
            hint = request("table shuffle", table.name) if evenly else None
            raise Refusal("empty", f"The {table.name} table has no more rows to give.", action=hint)
        widths = (1 if evenly else table.rows[at].high - table.rows[at].low + 1 for at in left)
        edges = list(accumulate(widths))
        self._make_room()
        self.rolls.append(roll_expression(f"1d{edges[-1]}", self.who, table.purpose, self.dice))
        out.add(card := left[bisect_left(edges, self.rolls[-1].faces[0])])
        if source.edition:
            self._keep(source, list(table.rows))
        return card, self._row(table, table.rows[card])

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
        self.rolls.append(roll_expression(dice, self.who, purpose, self.dice))
        return self.rolls[-1].total or 0

    def _make_room(self) -> None:
        limits.at_most(self.spent + len(self.rolls) + 1, MOST_ROLLS, "rolls in one step")

    def _keep(self, source: FoundTable, rows: list[Row]) -> None:
        name = source.table.name
        earlier = self.editions[name].rows if name in self.editions else ()
        drawn = tuple(sorted({*earlier, *rows}))
        self.editions[name] = Edition(name, source.edition, source.table.dice, drawn)
