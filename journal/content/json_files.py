"""JSON that someone else wrote, within limits. What is wrong with it is named."""

import json
import re
from typing import Any

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief, inert

DEPTH = 100
AGAIN = "Save, export or download it again."
_LEVELS = "levels of nesting in a file"
_SPACE = re.compile(r"\s*")


def documents(text: str, most_values: int = limits.FILE_BYTES) -> list[Any]:
    """One value, or one to a line as in a compendium's .db file."""
    found, at, decoder = [], len(text) - len(text.lstrip()), json.JSONDecoder()
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            found.append(value)
            at = space.end() if (space := _SPACE.match(text, at)) else at
    except json.JSONDecodeError as error:
        limits.at_most(_levels_open(text[at : error.pos]), DEPTH, _LEVELS)
        raise Refusal("bad_file", f"That file {_fault(error)}.", AGAIN) from None
    except RecursionError:
        limits.at_most(DEPTH + 1, DEPTH, _LEVELS)
    except ValueError:
        raise Refusal("bad_file", "That file has a number too long to read.") from None
    if not found:
        raise Refusal("bad_file", "That file is empty.", AGAIN)
    _require_modest(found, most_values)
    return found


def _levels_open(start: str) -> int:
    """How deep a parser had gone. Whether it gives up by itself depends on the Python."""
    bare = re.sub(r'"(?:[^"\\]++|\\.)*+"', "", start)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _fault(error: json.JSONDecodeError) -> str:
    if (opening := error.doc.lstrip()[:99])[0] not in "{[":
        return f'is not JSON: it begins "{brief(inert(opening), 30)}"'
    if error.msg.startswith("Unterminated") or not re.search(r"[\]}]", error.doc[error.pos :]):
        return f"is cut off at line {error.lineno:,}"
    return f"is not valid JSON at line {error.lineno:,}, column {error.colno:,}: {error.msg}"


def _require_modest(level: list[Any], most_values: int) -> None:
    depth = values = 0
    while level := [one for one in level if isinstance(one, dict | list)]:
        limits.at_most(depth := depth + 1, DEPTH, _LEVELS)
        limits.at_most(values := values + sum(map(len, level)), most_values, "values in a file")
        level = [x for one in level for x in (one.values() if isinstance(one, dict) else one)]
