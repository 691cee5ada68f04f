"""Spoiling text, JSON and exports at random."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from random import Random
from typing import Any

from tarry.journal.store.chain import empty_head, link

NUMBERS = (0, 1, -1, 2, 7, 20, 101, 1001, 10**6, 10**9, 10**12, 2**63, -(2**63) - 1, 10**400)
MARKS = (
    *"()[]{}<>|*_`#^~\\/\"':;,.=+-%!@&$ \t\n\r\0²½٣１İßǅ龍—−→\u0301\u200b\u2028\x85\x1b\ud800",
    "{{", "}}", "[[", "]]", "```", "---", "\n\n", "> ", "- ", "<b>", "&#", "1d", "d0", "/0",
    "1e999", "nan", "9" * 5000,
)  # fmt: skip
VALUES = (None, True, False, "", " ", "x", [], {}, [[]], [None], [{}], 0.5, 1e308, float("nan"))
_WAS = "was"  # a hash before the spoiling, by which other events may name it

Place = tuple[Any, Any]  # a list or an object, and a key of it


def spoil_text(text: str, others: Sequence[str], luck: Random) -> str:
    at = luck.randint(0, len(text))
    end = at + luck.choice((0, 1, 1, 2, 4, 12, 60))
    match luck.randrange(20):
        case 0 | 1 | 2:
            new = ""
        case 3 | 4 | 5 | 6 | 7 if digits := list(re.finditer(r"\d+", text[:20_000])):
            (at, end), new = luck.choice(digits).span(), str(luck.choice((*NUMBERS, *MARKS[-3:])))
        case 8 | 9 | 10 | 11:
            other = luck.choice(others)
            new = other[luck.randint(0, len(other)) :][: luck.choice((3, 10, 40, 400))]
        case 12 | 13:  # a long run shows a pattern that backtracks
            unit = luck.choice((text[at:end], luck.choice(MARKS))) or " "
            new = unit * (luck.choice((10, 150, 400, 3000, 40_000)) // len(unit) + 2)
        case 14:
            lines = text.split("\n")
            lines.insert(luck.randrange(len(lines)), luck.choice(lines))
            return "\n".join(lines)
        case 15:
            return text[:at]
        case _:
            new = luck.choice(MARKS)
    return text[:at] + new + text[end:]


def _places(tree: Any) -> Iterator[Place]:
    if isinstance(tree, dict | list):
        for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
            if key not in (_WAS, "hash"):
                yield tree, key
                yield from _places(tree[key])


def spoil_value(tree: Any, luck: Random) -> None:
    """In place. Mostly it keeps a value's type, so as to get past the first checks."""
    if not (places := list(_places(tree))):
        return
    holder, key = luck.choice(places)
    old, roll = holder[key], luck.random()
    alike = [one[k] for one, k in places if type(one[k]) is type(old)]
    if roll < 0.1:
        del holder[key]
        return
    if roll < 0.2:
        new = luck.choice((*VALUES, *NUMBERS))
    elif type(old) is int:
        new = luck.choice((*NUMBERS, old + 1, old - 1, -old, luck.choice(alike)))
    elif type(old) is str and roll < 0.7:
        new = spoil_text(old, alike, luck)
    elif type(old) is list:
        new = luck.choice(([], old * 2, old[::-1], old[1:], old + luck.choice(alike)))
    elif type(old) is dict and roll < 0.6:
        new = luck.choice([one for one in alike if one.keys() & old.keys()] or alike) | old
    else:
        new = luck.choice(alike)
    # What is changed wherever it is repeated still agrees with itself.
    repeats = [(one, k) for one, k in places if k == key and one[k] == old]
    for one, k in repeats if luck.random() < 0.4 else [(holder, key)]:
        one[k] = json.loads(json.dumps(new))


def spoil_json(text: str, luck: Random) -> str:
    tree = json.loads(text)
    for _ in range(luck.choice((1, 1, 2, 4))):
        spoil_value(tree, luck)
    return json.dumps(tree)


def _nested(record: dict[str, Any]) -> set[str]:
    """The keys whose strings hold JSON."""
    keys = record.keys() & ({"facts", "state"} if "hash" in record else {"facts"})
    return {key for key in keys if record[key] != ""}  # a stub's reveal has no facts


def unpacked(export: str) -> list[Any]:
    """An export's lines, with the JSON inside their strings opened."""

    def opened(record: dict[str, Any]) -> dict[str, Any]:
        if record.get("salt"):
            record[_WAS] = _digest(f"{record['salt']}\n{record['facts']}")
        return record | {
            key: json.loads(record[key], object_hook=opened) for key in _nested(record)
        }

    return [json.loads(line, object_hook=opened) for line in export.splitlines()]


def packed(lines: list[Any]) -> str:
    """With every number, digest, receipt and hash made right again, as a careful forger would."""
    renamed: dict[str, str] = {}
    for _ in range(3):  # a joined step names a row that is held only later, beside its merge
        header, *rows = (_closed(line, renamed) for line in lines)
        chain, versions = empty_head(header["id"]).hash, dict[str, int]()
        for n, row in enumerate(rows, 1):
            versions[row["stream"]] = versions.get(row["stream"], 0) + 1
            row |= {"n": n, "version": versions[row["stream"]]}
            if "held" in row:
                _hold(row, renamed)
            chain = _link(row, chain, renamed)
    header |= {"events": len(rows), "head": chain}
    return "".join(f"{json.dumps(line)}\n" for line in (header, *rows))


def _closed(value: Any, renamed: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_closed(one, renamed) for one in value]
    if not isinstance(value, dict):
        return value
    record = {key: _closed(one, renamed) for key, one in value.items()}
    for key in record.keys() & ("digest", "from", "receipt"):
        step, hyphen, code = str(record[key]).rpartition("-")
        record[key] = step + hyphen + renamed[code] if code in renamed else record[key]
    for key in _nested(record):
        record[key] = json.dumps(record[key], separators=(",", ":"))
    if was := record.pop(_WAS, None):
        renamed[was] = _digest(f"{record.get('salt')}\n{record.get('facts')}")
    return record


def _hold(merge: dict[str, Any], renamed: dict[str, str]) -> None:
    for one in merge["held"]:
        one["previous"] = renamed.get(one["previous"], one["previous"])
        _link(one["row"], one["previous"], renamed)
    state = json.loads(merge["state"])
    rows = "".join(f"{one['row']['n']} {one['row']['hash']}\n" for one in merge["held"])
    state["fact"]["digest"] = _digest(rows)
    merge["state"] = json.dumps(state, separators=(",", ":"))


def _link(row: dict[str, Any], previous: str, renamed: dict[str, str]) -> str:
    new = link(previous, row["stream"], row["version"], row["type"], row["state"])
    renamed |= {row["hash"]: new, row["hash"][:20]: new[:20]}
    row["hash"] = new
    return new


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "replace")).hexdigest()
