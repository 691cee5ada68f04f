"""Monsters from a file: stat lines, a spreadsheet's rows, or 5e JSON."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from tarry.journal.content.files import SEPARATORS, documents, naming_the_place, rows
from tarry.journal.content.monster_lines import stat_texts
from tarry.journal.content.monster_rows import column, creature_from
from tarry.rules.creatures.creature import Creature, Dialect
from tarry.rules.creatures.statline import read_troop
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold
from tarry.rules.wording import brief

_HEADER_WITHIN = 30  # rows

Placed = tuple[str, Creature]


class MonstersRead(NamedTuple):
    creatures: list[Creature]
    passed_over: list[str]  # lines with no figures, such as headings


def read_monsters(text: str, dialect: Dialect | None) -> MonstersRead:
    passed_over: list[str] = []
    if re.match(r"\s*(\{(?!\{)|\[\s*[{\]])", text):
        placed = list(_from_json(text, dialect))
    else:
        placed = _from_rows(text, dialect, passed_over)
        placed = placed or list(_from_lines(text, dialect, passed_over))
    found: dict[str, Placed] = {}
    for place, creature in placed:
        first, same = found.setdefault(fold(creature.name), (place, creature))
        if same != creature:
            message = f"{first} and {place.lower()} give different figures for {creature.name}."
            raise Refusal("bad_file", message, "Give one of them another name.")
    if not found:
        hint = (
            'It may hold stat lines ("Goblin: AC 6, HD 1"), 5e JSON, or CSV with a header that '
            "has a Name column and HD, AC or CR."
        )
        raise Refusal("bad_file", "There are no monsters in that file.", hint)
    return MonstersRead([creature for _, creature in found.values()], passed_over)


def read_monster(line: str, dialect: Dialect | None) -> Creature:
    troop = read_troop(line, dialect)
    creature = troop.creature
    if creature.hd is None and creature.cr is None:
        hint = f'Give a stat line: "{creature.name}: AC 6, HD 1"'
        raise Refusal("bad_statline", f"{creature.name} has neither HD nor CR.", hint)
    return creature


def _from_json(text: str, dialect: Dialect | None) -> Iterator[Placed]:
    for number, record in enumerate(chain.from_iterable(map(_records, documents(text))), 1):
        with naming_the_place(f"Monster {number}"):
            if not isinstance(record, dict):
                raise Refusal("bad_file", "It is not a JSON object.")
            inner = [v for k, v in record.items() if fold(k) == "fields" and isinstance(v, dict)]
            fields = {column(key): value for key, value in (inner or [record])[0].items()}
            cells = {key: _cell(key, value) for key, value in fields.items() if key}
            yield f"Monster {number}", creature_from(cells, dialect)


def _records(data: Any) -> list[Any]:
    """A list of monsters, an object that holds one, or a single monster."""
    if isinstance(data, dict):
        lists = [value for key, value in data.items() if fold(key) in ("results", "monsters")]
        data = lists[0] if lists and isinstance(lists[0], list) else data
    return data if isinstance(data, list) else [data]


def _cell(key: str, value: Any) -> str:
    if key == "ac" and isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        value = {fold(name): inner for name, inner in value.items()}
        value = value.get("value", value.get("as_string", value))
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value).strip()


def _from_rows(text: str, dialect: Dialect | None, passed_over: list[str]) -> list[Placed]:
    top = "\n".join([line for line in text[:100_000].split("\n") if line.strip()][:_HEADER_WITHIN])
    for separator in SEPARATORS:
        if any(_is_header(cells) for _, cells in rows(top, separator)):
            return list(_under_header(rows(text, separator), dialect, passed_over))
    return []


def _is_header(cells: list[str]) -> bool:
    columns = set(map(column, cells))
    return "name" in columns and bool(columns & {"hd", "ac", "aac", "cr"})


def _under_header(
    table: Iterator[tuple[int, list[str]]], dialect: Dialect | None, passed_over: list[str]
) -> Iterator[Placed]:
    header = next((cells for _, cells in table if _is_header(cells)), [])
    columns = list(map(column, header))
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        raise Refusal("bad_file", f"The header has two columns for {twice[0]}.")
    for number, cells in table:
        with naming_the_place(f"Line {number}"):
            if any(cells[len(columns) :]):
                hint = "Put quotes round any cell that holds the separator."
                raise Refusal("bad_file", "It has more cells than the header.", hint)
            if sum(map(bool, cells)) == 1 or fold(cells[0]) == "total":
                passed_over.append(brief(" ".join(cells)))
            elif not _is_header(cells):
                record = {key: cell for key, cell in zip(columns, cells, strict=False) if key}
                yield f"Line {number}", creature_from(record, dialect)


def _from_lines(text: str, dialect: Dialect | None, passed_over: list[str]) -> Iterator[Placed]:
    for number, line in stat_texts(text, passed_over):
        with naming_the_place(f"Line {number}"):
            yield f"Line {number}", read_monster(line, dialect)
