"""JSON that someone else wrote, in which any value may be of any type."""

import json
import re
from typing import Any, TypeAlias

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief, inert

MOST_DEPTH = 64
_DEPTH = "levels of nesting in a file"
_SPACE = re.compile(r"\s*")

Object: TypeAlias = dict[str, Any]


def documents(text: str) -> list[Any]:
    """One value, or one to a line as in a compendium's .db file."""
    found, at, decoder = [], len(text) - len(text.lstrip()), json.JSONDecoder()
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            found.append(value)
            at = space.end() if (space := _SPACE.match(text, at)) else at
    except json.JSONDecodeError as error:
        cut = "Unterminated" in error.msg or not re.search(r"[\]}]", text[error.pos :])
        cause = "is cut off" if cut else f"is not valid JSON: {error.msg.lower()}"
        message = f"That file {cause}, at line {error.lineno}, column {error.colno}."
        raise Refusal("bad_file", message, "Export or download it again.") from None
    except RecursionError:
        limits.at_most(MOST_DEPTH + 1, MOST_DEPTH, _DEPTH)
    except ValueError:
        raise Refusal("bad_file", "That file has a number too long to read.") from None
    _check_depth(found)
    return found


def _check_depth(level: list[Any]) -> None:
    depth = 0
    while level := [one for one in level if isinstance(one, dict | list)]:
        limits.at_most(depth := depth + 1, MOST_DEPTH, _DEPTH)
        level = [x for one in level for x in (one.values() if isinstance(one, dict) else one)]


def text_of(holder: Object, *keys: str) -> str:
    """The first of those keys that holds any text."""
    for key in keys:
        value = holder.get(key)
        if isinstance(value, dict | list) and value:
            raise Refusal("bad_table", f'Its "{key}" is not text.')
        if type(value) in (str, int, float) and (text := str(value).strip()):
            limits.at_most(len(text), limits.TEXT, "characters in a text")
            return inert(text)
    return ""


def object_of(holder: Object, *keys: str) -> Object:
    return next((holder[key] for key in keys if isinstance(holder.get(key), dict)), {})


def objects(value: Any, what: str) -> list[Object]:
    if not isinstance(value, list) or not all(isinstance(one, dict) for one in value):
        raise Refusal("bad_table", f"Its {what} are not a list of objects.")
    return value


def whole_of(value: Any) -> int:
    if not re.fullmatch(r"-?[0-9]{1,12}(\.0+)?", text := str(value).strip()):
        raise Refusal("bad_table", f'"{brief(inert(text))}" is not a whole number.')
    return int(text.partition(".")[0])


def span_of(low: Any, high: Any) -> tuple[int, int]:
    if low is None or high is None:
        raise Refusal("bad_table", "Its range lacks one end.")
    low, high = whole_of(low), whole_of(high)
    if low > high:
        raise Refusal("bad_table", f"The range {low}-{high} runs backwards.")
    return low, high
