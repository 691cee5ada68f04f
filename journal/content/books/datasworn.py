"""The oracles of a Datasworn package. Ids, ranges and keys differ from version to version."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from tarry.journal.content.books.book import Book, BookBuilder, check_size
from tarry.journal.content.books.json_values import (
    Object,
    object_of,
    objects,
    span_of,
    text_of,
    whole_of,
)
from tarry.journal.content.books.markup import as_row, from_markdown
from tarry.journal.content.books.names import distinct, usable
from tarry.journal.content.files import naming_the_place
from tarry.rules import limits
from tarry.rules.solo.drawing import JOINER, MOST_ROLLS
from tarry.rules.solo.random_table import Row
from tarry.rules.solo.references import escaped
from tarry.rules.typed import fold
from tarry.rules.wording import brief, listed

_CELLS = (("text", "result"), ("text2", "detail", "summary"), ("text3", "description"))
_OTHER_ROLLS = ("options", "denizens", "features", "dangers", "rows")
_REFERENCE = re.compile(
    r"\{\{\w+[:>](?P<embedded>[^{}]+)\}\}|\[(?P<label>[^\[\]]*)\]\((?P<link>[^()\s\[]+)\)"
)


class _Oracle(NamedTuple):
    node: Object
    path: tuple[str, ...]
    source: Object


def is_datasworn(value: Any) -> bool:
    return isinstance(value, dict) and (
        "datasworn_version" in value
        or isinstance(value.get("oracles"), dict)
        or value.get("type") in ("oracle_rollable", "oracle_collection")
    )


def read_datasworn(package: Object) -> Book:
    builder = BookBuilder()
    oracles = list(_oracles(package, (), package, builder.left_out, in_oracles=False))
    check_size(len(oracles), sum(len(_rows(oracle)) for oracle in oracles))
    names = distinct([oracle.path for oracle in oracles], builder.assumed)
    ids = [text_of(oracle.node, "_id", "id") for oracle in oracles]
    reading = _Reading(builder, _by_id(ids, names), set(map(fold, names)))
    for oracle, name in zip(oracles, names, strict=True):
        rows = []
        for number, row in enumerate(_rows(oracle), 1):
            with naming_the_place(f"{name}, row {number}"):
                ends, text = object_of(row, "roll") or row, reading.text(row, name)
                if ends.get("min") is None and ends.get("max") is None:
                    builder.left_out.append(f'{name}, a row with no range: "{brief(text)}"')
                else:
                    rows.append(Row(*span_of(ends.get("min"), ends.get("max")), text or "-"))
        with naming_the_place(name):
            dice = text_of(oracle.node, "dice") or "1d100"
            builder.add_ranged(name, dice, rows, _credit(oracle.source))
    return builder.book()


def _oracles(
    node: Any, path: tuple[str, ...], source: Object, left_out: list[str], *, in_oracles: bool
) -> Iterator[_Oracle]:
    """Early versions give no `type`, so there a table is whatever has rows under `oracles`."""
    if isinstance(node, list):
        for item in node:
            yield from _oracles(item, path, source, left_out, in_oracles=in_oracles)
    if not isinstance(node, dict):
        return
    source = object_of(node, "_source", "source") or source
    if isinstance(name := node.get("name"), str):
        path = (*path, from_markdown(text_of(node, "name")))
    has_rows = any(isinstance(node.get(key), list) for key in ("rows", "table"))
    if node.get("type") == "oracle_rollable" or (
        in_oracles and has_rows and "contents" not in node
    ):
        yield _Oracle(node, path or ("",), source)
        return
    if name and any(_is_ranged(node.get(key)) for key in _OTHER_ROLLS):
        left_out.append(f'"{brief(text_of(node, "name"))}", which has rolls but is no oracle')
    for key, inner in node.items():
        yield from _oracles(
            inner, path, source, left_out, in_oracles=in_oracles or key == "oracles"
        )


def _by_id(ids: list[str], names: list[str]) -> dict[str, str]:
    """Published packages have links that leave out the last collection of a table's id."""
    short = [re.sub(r"/[^/]*(/[^/]*)$", r"\1", key) for key in ids]
    uses = Counter(short)
    sure = {key: name for key, name in zip(short, names, strict=True) if uses[key] == 1}
    return sure | dict(zip(ids, names, strict=True))


def _is_ranged(rows: Any) -> bool:
    first = rows[0] if isinstance(rows, list) and rows else None
    return isinstance(first, dict) and ("roll" in first or "min" in first)


def _rows(oracle: _Oracle) -> list[Object]:
    with naming_the_place(oracle.path[-1]):
        return objects(oracle.node.get("rows", oracle.node.get("table")), "rows")


def _credit(source: Object) -> str:
    authors = source.get("authors")
    names = [
        text_of(one if isinstance(one, dict) else {"name": one}, "name")
        for one in (authors if isinstance(authors, list) else ())
    ]
    by = f"by {listed(names)}" if names else ""
    parts = text_of(source, "title"), by, text_of(source, "url"), text_of(source, "license")
    return brief(", ".join(filter(None, parts)), 1000)


class _Reading(NamedTuple):
    builder: BookBuilder
    names: dict[str, str]  # by id
    taken: set[str]

    def text(self, row: Object, table: str) -> str:
        """An automatic roll takes the place of its link. Any other follows the row's words."""
        owed = list(self._rolls(row, table))

        def ours(found: re.Match[str]) -> str:
            link = found["embedded"] or re.sub("^(id|datasworn):", "", found["link"])
            name = self._name(link.strip())
            settled = [one for one in owed if one[0] == name and (one[1] or found["embedded"])]
            if not settled and not found["embedded"]:
                return escaped(from_markdown(found["label"]))
            if settled:
                owed.remove(settled[0])
            return f"{{{name}}}"

        template = object_of(row, "template")
        cells = [text_of(template, *keys) or text_of(row, *keys) for keys in _CELLS]
        told = [as_row(cell, _REFERENCE, ours, from_markdown) for cell in cells if cell]
        words = JOINER.join(filter(None, told))
        if words and owed:
            words += " " if words.endswith((*".,:!?",)) else JOINER if words[-1] == "}" else ": "
        return words + JOINER.join(f"{{{name}}}" for name, _ in owed)

    def _rolls(self, row: Object, table: str) -> Iterator[tuple[str, bool]]:
        """Each table that the row rolls, and whether it says to do so at once."""
        named = set()
        for roll in objects(row.get("oracle_rolls") or [], "oracle_rolls"):
            name = self._name(link) if (link := text_of(roll, "oracle")) else table
            times = whole_of(text_of(roll, "number_of_rolls", "times") or 1)
            limits.at_most(times, MOST_ROLLS, "rolls in one step")
            if dice := text_of(roll, "dice"):
                self.builder.assumed.append(f"{table} rolls {name} with its own dice, not {dice}")
            if times > 1 and roll.get("duplicates") == "reroll":
                self.builder.assumed.append("a row that rolls a table twice may draw one row twice")
            named.add(name)
            yield from [(name, bool(roll.get("auto")))] * times
        if (link := text_of(row, "embed_table")) and self._name(link) not in named:
            yield self._name(link), False

    def _name(self, link: str) -> str:
        """A table of another package is named from its id, and never as one of this package."""
        if link in self.names:
            return self.names[link]
        steps = re.split(r"[/.]", link.rpartition(":")[2].replace("_", " ").title())
        names = (usable(" ".join(steps[-depth:])) for depth in (1, 2, 3))
        return next((name for name in names if fold(name) not in self.taken), usable(link))
