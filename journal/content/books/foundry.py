"""Reading Foundry VTT's RollTables, from the first versions to v13."""

import re
from itertools import accumulate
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
from tarry.journal.content.books.markup import as_row, from_html
from tarry.journal.content.books.names import distinct, usable
from tarry.journal.content.files import naming_the_place
from tarry.rules.refusal import Refusal
from tarry.rules.solo.random_table import Row
from tarry.rules.solo.references import escaped, is_dice
from tarry.rules.wording import brief

_ENRICHED = re.compile(
    r"(?:\[\[(?P<roll>(?:[^\[\]]|\[[^\[\]]*\]){1,500})\]\]"
    r"|(?:@|&amp;|&)(?P<kind>[A-Z]\w{0,30})\[(?P<target>(?:[^\[\]]|\[[^\[\]]*\]){1,500})\])"
    r"(?:\{(?P<label>[^{}]*)\})?"
)
_ROLL_COMMAND = re.compile(r"^/(?:r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll) ")
_PRIVATE_ROLL = re.compile(r"/(?:gm|b|blind|s|self)r(?:oll)? ")
_CREDITING = re.compile(
    r"\b(sources?|credits?|authors?):|\b(copyright|licen[cs]ed?|(made|created|written) by)\b|©",
    re.I,
)


def is_roll_table(value: Any) -> bool:
    """A page of a web API has `results` too, but neither a name nor a formula."""
    return isinstance(value, dict) and "results" in value and bool({"name", "formula"} & {*value})


def read_foundry(tables: list[Object]) -> Book:
    check_size(len(tables), sum(len(_results(table)) for table in tables))
    builder = BookBuilder()
    titles = [[_title(table, number, builder)] for number, table in enumerate(tables, 1)]
    names = distinct(titles, builder.assumed)
    ids = [text_of(table, "_id", "id") for table in tables]
    reading = _Reading(builder, {key: name for key, name in zip(ids, names, strict=True) if key})
    for table, name in zip(tables, names, strict=True):
        rows = reading.rows(_results(table), name)
        with naming_the_place(name):
            about = builder.public(text_of(table, "description"), f"the description of {name}")
            credit = _credit(table, from_html(about))
            builder.add_ranged(name, reading.dice(table, rows, name), rows, credit)
            if rows and table.get("replacement") is False:
                builder.tables[-1] = builder.tables[-1]._replace(deck=True)
                if any(row.high - row.low != rows[0].high - rows[0].low for row in rows):
                    builder.assumed.append(f"{name} is a deck, in which each row is one card")
    return builder.book()


def _results(table: Object) -> list[Object]:
    with naming_the_place(brief(text_of(table, "name")) or "A table"):
        return objects(table["results"], "results")


def _title(table: Object, number: int, builder: BookBuilder) -> str:
    title = text_of(table, "name")
    public = builder.public(title, f"the name of table {number}")
    return title if public == title else from_html(public)


def _credit(table: Object, about: str) -> str:
    """A RollTable has no field for its author, so this is what it says of where it is from."""
    if _CREDITING.search(about):
        return brief(about, 1000)
    stats, flags = object_of(table, "_stats"), object_of(table, "flags")
    origin = object_of(stats, "exportSource") or object_of(flags, "exportSource")
    world = text_of(origin, "world", "worldId")
    system = text_of(origin, "system", "systemId") or text_of(stats, "systemId")
    parts = [f"{what} {name}" for what, name in (("world", world), ("system", system)) if name]
    return brief(", ".join(["Foundry VTT", *parts]), 1000) if parts else ""


def _notation(formula: str) -> str:
    """In Foundry `x` explodes, `r` rerolls once, and `d66` has 66 sides."""
    formula = re.sub(r"(?<=\d)x(?!o)", "!", formula.lower())
    formula = re.sub(r"(?<=\d)(rr?)(?=[<>=\d])", lambda r: "ro" if r[1] == "r" else "r", formula)
    return re.sub(r"\bd66\b", "1d66", formula).replace("floor(", "(").strip()


class _Reading(NamedTuple):
    builder: BookBuilder
    names: dict[str, str]  # by id

    def dice(self, table: Object, rows: list[Row], name: str) -> str:
        if not (formula := text_of(table, "formula")):
            formula = f"1d{max([1, *(row.high for row in rows)])}"
            self.builder.assumed.append(f"{name} has no formula, and its ranges give {formula}")
        for found in re.findall(r"@[\w.]+", formula):
            self.builder.assumed.append(f"{found} is 0 in the formula of {name}")
        return _notation(re.sub(r"@[\w.]+", "0", formula))

    def rows(self, results: list[Object], name: str) -> list[Row]:
        """Foundry rolls by the ranges. It uses the weights only to make ranges."""
        ranges = [result.get("range") for result in results]
        if results and not any(ranges):
            self.builder.assumed.append(f"{name} has no ranges, so its weights give them")
            with naming_the_place(name):
                weights = [whole_of(text_of(result, "weight") or 1) for result in results]
            ends = zip(weights, accumulate(weights), strict=True)
            ranges = [[end - weight + 1, end] if weight else None for weight, end in ends]
        rows = []
        for number, (result, span) in enumerate(zip(results, ranges, strict=True), 1):
            with naming_the_place(place := f"{name}, result {number}"):
                text = self._text(result, place)
                if not span or span == [None, None]:
                    self.builder.left_out.append(f'{name}, a row with no range: "{brief(text)}"')
                elif isinstance(span, list) and len(span) == 2:
                    rows.append(Row(*span_of(*span), text or "-"))
                else:
                    raise Refusal("bad_table", "Its range is not two numbers.")
        return rows

    def _text(self, result: Object, place: str) -> str:
        title = self.builder.public(text_of(result, "name", "text"), place)
        about = self.builder.public(text_of(result, "description"), place)
        collection = text_of(result, "documentCollection", "collection")
        key = text_of(result, "documentId", "resultId")
        link = text_of(result, "documentUuid") or f"{collection}.{key}"
        # A result that was changed back to text keeps its old link.
        linked = text_of(result, "type") not in ("", "0", "text")
        if linked and (table := self._table(link, from_html(title))):
            return table
        cells = (as_row(cell, _ENRICHED, self._ours, from_html) for cell in (title, about))
        return ": ".join(dict.fromkeys(filter(None, cells)))

    def _table(self, link: str, label: str) -> str | None:
        """Before v11 a link into a compendium does not say what kind of document it is."""
        *places, key = link.split(".")
        if key in self.names or "RollTable" in places:
            return f"{{{self.names.get(key) or usable(label or key)}}}"
        pack = places[1:] if places[:1] == ["Compendium"] else places
        if len(pack) == 2 and re.search(r"(?<![a-z])(roll)?tables?\b", pack[1], re.I):
            self.builder.assumed.append(f"the compendium {'.'.join(pack)} holds tables")
            return f"{{{usable(label or key)}}}"
        return None

    def _ours(self, found: re.Match[str]) -> str:
        label = from_html(found["label"] or "")
        if found["roll"]:
            return self._roll(from_html(found["roll"]), label)
        target = (
            found["target"] if found["kind"] == "UUID" else f"{found['kind']}.{found['target']}"
        )
        bare = found["target"].rpartition(".")[2]
        return self._table(target, label) or escaped(label or bare)

    def _roll(self, roll: str, label: str) -> str:
        formula = _ROLL_COMMAND.sub("", roll).partition("#")[0].strip()
        if not is_dice(dice := _notation(formula)) or {*"{}"} & {*dice}:
            self.builder.assumed.append(f'"{brief(roll)}" is text, as Tarry cannot roll it')
            return escaped(label or formula.removeprefix("/"))
        if _PRIVATE_ROLL.match(roll):
            self.builder.assumed.append(f"the private roll of {brief(formula)} is made in the open")
        if formula in label:
            return escaped(label).replace(formula, f"{{{dice}}}", 1)
        return f"{{{dice}}}" + (f" ({escaped(label)})" if label and not is_dice(label) else "")
