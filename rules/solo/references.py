"""Reading the braces in a table's row, which roll dice or draw from another table.

`{2d6}` is dice, `{gem}` a table, `{1d4 x gem}` that many results, and `{{` or `}}` a brace.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from tarry.rules.dice.notation import parse
from tarry.rules.refusal import Refusal
from tarry.rules.solo.random_table import RandomTable, Row
from tarry.rules.typed import fold

BRACES = re.compile(r"\{\{|\}\}|\{(?!\s*\})([^{}]{1,500})\}")
_TIMES = re.compile(r"[x*] |× ?", re.I)


class Kind(Enum):
    WORDS = "words"
    DICE = "dice"
    TABLE = "table"


class Part(NamedTuple):
    kind: Kind
    text: str
    times: str = ""  # the count of a table's results: a whole number or dice


def is_dice(text: str) -> bool:
    if not re.search(r"d ?[\d%f]", text, re.I):
        return False
    try:
        parse(text)
    except Refusal:
        return False
    return True


def split_count(text: str) -> tuple[str, str]:
    """Read `1d4 x gem` as its count and its table. The count of any other text is empty."""
    for sign in reversed(list(_TIMES.finditer(text))):  # the dice may be multiplied too
        count, name = text[: sign.start()].strip(), text[sign.end() :]
        if name and (re.fullmatch("[0-9]{1,9}", count) or is_dice(count)):
            return count, name
    return "", text


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def parts(table: RandomTable, row: Row) -> list[Part]:
    return list(_parts(row.text, table.counted)) if table.nested else [Part(Kind.WORDS, row.text)]


def _parts(text: str, counted: bool) -> Iterator[Part]:
    at = 0
    for found in BRACES.finditer(text):
        yield Part(Kind.WORDS, text[at : found.start()])
        if found[1]:
            yield _reference(" ".join(found[1].split()), counted)
        else:
            yield Part(Kind.WORDS, found[0][0])
        at = found.end()
    yield Part(Kind.WORDS, text[at:])


def _reference(text: str, counted: bool) -> Part:
    if is_dice(text):
        return Part(Kind.DICE, text)
    count, name = split_count(text) if counted else ("", text)
    return Part(Kind.TABLE, name, count)


def with_references(table: RandomTable) -> RandomTable:
    """A table as it was written. One that refers to nothing is kept as plain text."""
    if any(found[1] for row in table.rows for found in BRACES.finditer(row.text)):
        counted = any(part.times for row in table.rows for part in _parts(row.text, True))
        return table._replace(nested=True, counted=counted)
    rows = (row._replace(text=BRACES.sub(lambda pair: pair[0][0], row.text)) for row in table.rows)
    return table._replace(rows=tuple(rows))


def named_by(table: RandomTable) -> list[str]:
    rows = table.rows if table.nested else ()
    return [part.text for row in rows for part in parts(table, row) if part.kind is Kind.TABLE]


def named_outside(tables: Sequence[RandomTable]) -> list[str]:
    """The other tables that these roll, each once."""
    inside = {fold(table.name) for table in tables}
    named = {fold(name): name for table in tables for name in named_by(table)}
    return [name for key, name in named.items() if key not in inside]
