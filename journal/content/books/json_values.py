"""Taking text, numbers and lists out of JSON in which any value may be of any type."""

import re
from typing import Any, TypeAlias

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import inert
from tarry.rules.wording import brief

Object: TypeAlias = dict[str, Any]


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
