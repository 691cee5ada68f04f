"""Gear as it is written within an `[Inv:]` tag: `Torch×3`, `Arrow-1`, `Rope, Flint`."""

import re
from decimal import Decimal
from typing import NamedTuple

from tarry.rules.names import singular
from tarry.rules.refusal import Refusal
from tarry.rules.story.tags.amounts import ARROW, Amount, final_amount
from tarry.rules.typed import as_name, fold

_GONE = ("depleted", "gone", "lost", "dropped", "sold", "consumed", "used up", "none")
_MEASURES = r"(?i:ft|f(?:oo|ee)t|m|met(?:er|re)s?|yards?|lbs?|pounds?|kg|oz|slots?)\b"
_COMMA = re.compile(r"(?:;|(?<!\d),|,(?!\d))(?![^()]*\))")
_TIMES = re.compile(r"(.*?)[ (]*(?:(?:[×✕*]|(?<![^ (])[xX]) ?|(?<=[^\W\d])x|(?<=[a-z])X)")
_ENDS_IN_X = re.compile(r"(?:box|wax|flax|onyx|lynx|sphinx|codex|index|fix|\b(?:[fh]?[aeo]|mi)x)$")
_COUNT_FIRST = re.compile(rf"(\d{{1,9}})( ?[×x] | ?×| (?!{_MEASURES}))(\D.*)")
_AFTER_A_COUNT = re.compile(r"(.*(?:×| x) ?[+-]?\d+) (\(.*\)|[^\W\d][^\d→>]*)")


class Item(NamedTuple):
    name: str
    amount: Decimal | None = None  # None when it is only said to be carried
    relative: bool = False
    written: str = ""  # with its number, which may be a part of its name after all
    doubtful: bool = False  # it could fairly be read in another way
    words: str = ""  # that follow its count


def read_items(text: str, *, bonuses: bool) -> list[Item]:
    """A list of gear. With `bonuses`, the `+1` of `Sword +1` is a part of its name."""
    pieces = [as_name(piece) for piece in _COMMA.split(text) if piece.strip()] or [as_name(text)]
    items = [item for piece in pieces for item in _changed(piece, bonuses)]
    if len(pieces) == 2 and items[0].amount is None and _qualifies(*pieces):  # `Rations, iron`
        return [_item(as_name(text), bonuses)._replace(doubtful=True)]
    return items


def read_quantity(part: str) -> Amount | None:
    """A part that is only a quantity: `3`, `×-1`, `3→2`, `qty 3`."""
    amount = final_amount(re.sub(r"(?<=\d) ?[x×]$", "", as_name(part, "tag")))
    return amount if amount and fold(amount.name) in ("", "x", "×", "qty", "quantity") else None


def read_measure(part: str) -> Amount | None:
    """A quantity with its unit, as `5 days` is. `50 ft` is a length, and no quantity."""
    measured = re.match(rf"(\S*\d) (?!{_MEASURES})[^\W\d]", part)
    return read_quantity(measured[1]) if measured else None


def says_gone(part: str) -> bool:
    """Whether it says that the thing is used up.

    `depleted` does, and `3→depleted`. `battery d4→depleted` is about the battery.
    """
    return fold(re.sub(rf"^(?:[^\s→>]*? ?{ARROW}|(?i:status):) ?", "", part)) in _GONE


def _qualifies(first: str, second: str) -> bool:
    return first[0].isupper() and (second[0].islower() or bool(re.match(r"\d+ ?[a-z']", second)))


def _changed(text: str, bonuses: bool) -> list[Item]:
    """`+Rope` is one more, `-Rope` is none, and `Rope→Chain` is a swap."""
    if len(sides := re.split(rf" ?{ARROW} ?(?![×x]?\d)", text)) == 2 and all(sides):
        gone = _item(sides[0], bonuses)._replace(amount=Decimal(0), relative=False)
        emptied = says_gone(sides[1]) or fold(sides[1]) == "empty"
        return [gone] if emptied else [gone, _item(sides[1], bonuses)]
    if not (signed := re.fullmatch(r"([+\-−–]) ?(\w.*)", text)):
        return [_item(text, bonuses)]
    item = _item(signed[2], bonuses=True)
    if signed[2][0].isdecimal() and signed[1] == "+":  # `+1 Sword`, but `+2 Arrows` may be either
        return [Item(item.name, item.amount, True, text, True) if item.amount else Item(text)]
    if signed[1] == "+":
        return [Item(item.name, item.amount or Decimal(1), True)]
    return [Item(item.name, -item.amount, True) if item.amount else Item(item.name, Decimal(0))]


def _item(text: str, bonuses: bool) -> Item:
    if followed := _AFTER_A_COUNT.fullmatch(text):
        return _item(followed[1], bonuses)._replace(words=followed[2])
    if (amount := final_amount(text)) and (item := _counted(text, amount, bonuses)):
        return item
    first = _COUNT_FIRST.fullmatch(text)
    if first and (first[2].strip() or singular(first[3]) != first[3]):
        return Item(as_name(first[3]), Decimal(first[1]), written=text)
    return Item(as_name(text))


def _counted(text: str, amount: Amount, bonuses: bool) -> Item | None:
    """The item, if the number that ends the text counts it."""
    times = None if _ENDS_IN_X.search(amount.lead.lower()) else _TIMES.fullmatch(amount.lead)
    name, apart = times[1] if times else amount.name, amount.lead.endswith(" ")
    if not name.strip() or (name == amount.lead and not amount.relative):
        return None
    if not times and apart and amount.sign == "- ":
        message = f'"{text}" could be how many there are, or how many go.'
        raise Refusal("bad_tag", f"{message} Write {name}|{-amount.value} or {name}{amount.value}.")
    bonus = not times and apart and amount.sign.startswith("+")
    if (bonus and bonuses) or (amount.relative and amount.lead.endswith("(")):
        return None
    bare = amount.lead == f"{name} " and not (amount.relative or amount.restated)
    return Item(as_name(name), amount.value, amount.relative, text, bonus or bare)
