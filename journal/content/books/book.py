"""Collecting a file's tables into a book, within the limits that every format shares."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.books.secrets import without_secrets
from tarry.journal.content.tables.draft import MOST_ROWS
from tarry.rules import limits
from tarry.rules.dice.reach import reach
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal
from tarry.rules.solo.random_table import RandomTable, Row
from tarry.rules.solo.references import with_references
from tarry.rules.typed import as_text

MOST_TABLES = 2_000
MOST_AT_ONCE = 200


class Book(NamedTuple):
    tables: tuple[RandomTable, ...]
    left_out: list[str]
    assumed: list[str]


class BookBuilder:
    """A book that is being read."""

    def __init__(self) -> None:
        self.tables: list[RandomTable] = []
        self.left_out: list[str] = []
        self.assumed: list[str] = []

    def public(self, text: str, place: str, *, markdown: bool = False) -> str:
        """The text less its secrets. The report says where they were, and does not quote them."""
        text, had_secret = without_secrets(text, markdown=markdown)
        if had_secret:
            self.left_out.append(f"{place}, text that is marked as secret")
        return text

    def add(self, table: RandomTable) -> None:
        for row in table.rows:
            as_text(row.text)
        self.tables.append(with_references(table))

    def add_ranged(self, name: str, dice: str, rows: list[Row], credit: str) -> None:
        """Rows may be unsorted, overlap or leave gaps. On a gap the table is rolled again."""
        if not rows:
            self.left_out.append(f"{name}, which has no row to roll")
            return
        low, high = reach(dice)
        if not any(row.low <= high and low <= row.high for row in rows):
            raise Refusal("bad_table", f"{dice} gives {low} to {high}, and no row covers those.")
        if gaps := [Row(*gap, f"{{{name}}}") for gap in _gaps(rows, low, high)]:
            told = listed_briefly([f"{a}" if a == b else f"{a}-{b}" for a, b, _ in gaps])
            self.assumed.append(f"{name} has no row for {told}, so it is then rolled again")
        if beyond := [row for row in rows if row.high < low or high < row.low]:
            self.assumed.append(f"{name} keeps its row for {beyond[0].low}, out of reach of {dice}")
        at_once = _most_at_once(rows)
        limits.at_most(at_once, MOST_AT_ONCE, "rows on one number")
        if at_once > 1:
            self.assumed.append(f"rows of {name} overlap, so every match is drawn")
        # The order of rows that are drawn together is the order of their words.
        ordered = rows + gaps if at_once > 1 else sorted(rows + gaps)
        self.add(RandomTable(name, dice, tuple(ordered), credit=credit))

    def book(self) -> Book:
        if not self.tables:
            raise Refusal("bad_file", "That file has no table with a row to roll.")
        left_out, assumed = dict.fromkeys(self.left_out), dict.fromkeys(self.assumed)
        return Book(tuple(self.tables), list(left_out), list(assumed))


def check_size(tables: int, rows: int) -> None:
    limits.at_most(tables, MOST_TABLES, "tables in a file")
    limits.at_most(rows, MOST_ROWS, "rows in a file")


def _gaps(rows: list[Row], low: int, high: int) -> Iterator[tuple[int, int]]:
    for row in sorted(rows):
        if low < row.low and low <= high:
            yield low, min(high, row.low - 1)
        low = max(low, row.high + 1)
    if low <= high:
        yield low, high


def _most_at_once(rows: list[Row]) -> int:
    most = now = 0
    for _, change in sorted([(r.low, 1) for r in rows] + [(r.high + 1, -1) for r in rows]):
        now += change
        most = max(most, now)
    return most
