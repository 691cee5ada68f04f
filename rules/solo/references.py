"""What braces in a row mean: `{2d6}` is dice, `{weather}` a table, and `{{` or `}}` a brace."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from tarry.rules.dice.notation import parse
from tarry.rules.refusal import Refusal
from tarry.rules.solo.random_table import RandomTable, Row
from tarry.rules.typed import fold

BRACES = re.compile(r"\{\{|\}\}|\{(?!\s*\})([^{}]{1,500})\}")


class Kind(Enum):
    WORDS = "words"
    DICE = "dice"
    TABLE = "table"


class Part(NamedTuple):
    kind: Kind
    text: str


def is_dice(text: str) -> bool:
    if not re.search(r"d ?[\d%f]", text, re.I):
        return False
    try:
        parse(text)
    except Refusal:
        return False
    return True


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def parts(table: RandomTable, row: Row) -> list[Part]:
    return list(_parts(row.text)) if table.nested else [Part(Kind.WORDS, row.text)]


def _parts(text: str) -> Iterator[Part]:
    at = 0
    for found in BRACES.finditer(text):
        yield Part(Kind.WORDS, text[at : found.start()])
        if found[1]:
            inner = " ".join(found[1].split())
            yield Part(Kind.DICE if is_dice(inner) else Kind.TABLE, inner)
        else:
            yield Part(Kind.WORDS, found[0][0])
        at = found.end()
    yield Part(Kind.WORDS, text[at:])


def with_references(table: RandomTable) -> RandomTable:
    """A table as it was written. One that refers to nothing is kept as plain text."""
    if any(found[1] for row in table.rows for found in BRACES.finditer(row.text)):
        return table._replace(nested=True)
    rows = (row._replace(text=BRACES.sub(lambda pair: pair[0][0], row.text)) for row in table.rows)
    return table._replace(rows=tuple(rows))


def named_by(table: RandomTable) -> list[str]:
    rows = table.rows if table.nested else ()
    return [part.text for row in rows for part in _parts(row.text) if part.kind is Kind.TABLE]


def named_outside(tables: Sequence[RandomTable]) -> list[str]:
    """The other tables that these roll, each once."""
    inside = {fold(table.name) for table in tables}
    named = {fold(name): name for table in tables for name in named_by(table)}
    return [name for key, name in named.items() if key not in inside]
