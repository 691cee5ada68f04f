"""Reading text and numbers as people really type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.wording import brief, listed

Word = TypeVar("Word", bound=str)

THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+(?!\d)"  # a number with commas in it
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict.fromkeys("‘’‚‛ʼ′´", "'")
    | dict.fromkeys("“”„″", '"')
    | {"＋": "+", "：": ":", "，": ","}
)
# These are compiled only when text calls for them, as that would slow every command.
# Marks of direction and line breaking, which a paste brings along unseen.
_UNSEEN = "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
# Joiners, selectors and tags are as invisible, but emoji and some scripts are spelled with them.
_SHAPING = "[\u034f\u180b-\u180f\u200c\u200d\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e01ef]"
_ESCAPE_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
_CONTROL = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def plain(text: str) -> str:
    """One line, with ASCII dashes and quotes and single spaces."""
    return " ".join(visible(text).translate(_LOOK_ALIKES).split())


def visible(text: str) -> str:
    return text if text.isascii() else re.sub(_UNSEEN, "", text)


def inert(text: str) -> str:
    """Text that cannot steer a terminal. Every kind of line break becomes a newline."""
    if text.isprintable():
        return text
    lines = "\n".join((text + ".").splitlines())[:-1]
    return re.sub(_CONTROL, "", re.sub(_ESCAPE_SEQUENCE, "", lines).replace("\t", " "))


def as_name(text: str, what: str = "name") -> str:
    limits.at_most(len(text.strip()), limits.NAME, f"characters in a {what}")
    name = " ".join(visible(inert(as_text(text))).split())
    if not re.sub(_SHAPING, "", name).strip():
        raise Refusal("empty", f"The {what} is empty.")
    return name


def as_text(text: str) -> str:
    limits.at_most(len(text), limits.TEXT, "characters in a text")
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise Refusal("bad_text", "That text is not valid Unicode.", "Set your terminal to UTF-8.")
    return text.strip()


def whole(text: str, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    """A whole number such as `+5`, `−2` or `1,200`."""
    digits = re.sub(r"^([+-]) ", r"\1", plain(text))
    if not re.fullmatch(r"[+-]?(\d{1,18}|[1-9]\d{0,2}(,\d{3}){1,5})", digits):
        raise Refusal("bad_number", f'{what} must be a whole number, not "{brief(text)}".')
    return within(int(digits.replace(",", "")), what, low, high)


def as_number(text: str) -> int | None:
    """What is only digits, as an event's number or a menu's is; or None."""
    return int(text) if text.isdecimal() and len(text) < 10 else None


def within(number: int, what: str, low: int, high: int) -> int:
    if not low <= number <= high:
        unbounded = high == limits.NUMBER and number < low
        allowed = f"{low:,} or more" if unbounded else f"from {low:,} to {high:,}"
        raise Refusal("bad_number", f"{what} must be {allowed}, not {number:,}.")
    return number


@lru_cache(maxsize=256)
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, unseen marks or kind of quote."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", plain(re.sub(_SHAPING, "", text))).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.translate(str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}))


def one_of(text: str, words: Iterable[Word], what: str) -> Word:
    """One of a fixed set of words, whatever its case and however its parts are joined."""
    by_key = {re.sub(r"[-_ ]", "", fold(word)): word for word in words}
    key = re.sub(r"[-_ ]", "", fold(text))
    if key not in by_key:
        allowed = listed(by_key.values(), "or")
        raise Refusal("bad_choice", f'{what} must be {allowed}, not "{brief(text)}".')
    return by_key[key]


def as_nonempty_text(text: str, what: str) -> str:
    if not (words := as_text(text)):
        raise Refusal("empty", f"The {what} is empty.")
    return words
