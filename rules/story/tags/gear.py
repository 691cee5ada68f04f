"""The resource add-on's `[Inv:]` tag: some gear, or what a slot or a pack holds."""

import re
from decimal import Decimal
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.story.cards import MOST_TAGS
from tarry.rules.story.tags.items import Item, read_items, read_measure, read_quantity, says_gone
from tarry.rules.typed import as_name, fold

_HOLDER = (
    r"(?:slot|(?:back)?pack|(?:saddle)?bag|sack|pouch|belt|pocket|quiver|chest|satchel|container"
    r"|hand|body)s?"
)
_NUMBERED = r"(?: ?#?\d+(?: ?[-–] ?\d+)?| [a-z])"
_HAND = r"(?:left|right|main|off)[ -]?hand"
_SLOT = re.compile(rf"(?:.* )?{_HOLDER}{_NUMBERED}|{_HAND}")
_A_HOLDER = re.compile(rf"(?:.* )?{_HOLDER}")
_FOR_ONE_THING = re.compile(rf"(?:.* )?(?:slot|hand){_NUMBERED}|{_HAND}")
_CONTENTS = re.compile(r"[^:]*[^\W\d] ?(?:×|x(?= ?\d)) ?[+-]?\d.*|[+\-−] ?[^\W\d_a-z].*")


class GearTag(NamedTuple):
    items: tuple[Item, ...]
    slot: str = ""  # or pack, that they are in
    clears: bool = False  # whatever else the slot held is gone
    words: tuple[str, ...] = ()  # properties, for which gear has no place


def read_gear(name: str, parts: list[str]) -> GearTag:
    if _is_a_slot(name, parts):
        tag = _slot(name, parts)
    else:
        items, words = _with_parts(name, parts, bonuses=bool(parts))
        tag = GearTag(tuple(items), words=tuple(words))
    limits.at_most(len(tag.items), 2 * MOST_TAGS, "things in a tag")
    return tag._replace(words=(*(item.words for item in tag.items if item.words), *tag.words))


def _is_a_slot(name: str, parts: list[str]) -> bool:
    """`[Inv:Pack 1|3]` is three packs, and `[Inv:Mule 1|Oats×3]` is what the mule carries."""
    folded = fold(name)
    if not parts:
        return folded.startswith("slot") and bool(_SLOT.fullmatch(folded))
    first, *others = (part[: limits.NAME] for part in parts)
    if read_quantity(first):
        return False
    named, contents = first[0].isupper() and ":" not in first, bool(_CONTENTS.fullmatch(first))
    if _SLOT.fullmatch(folded):
        return True
    if _A_HOLDER.fullmatch(folded):
        return contents or (named and any(map(read_quantity, others)))
    return bool(re.fullmatch(r".* \d+", folded)) and (contents or named or fold(first) == "empty")


def _slot(name: str, parts: list[str]) -> GearTag:
    first, *others = parts or ["occupied"]
    if fold(first) in ("empty", "occupied") or says_gone(first):
        return GearTag((), name, fold(first) != "occupied", tuple(others))
    more = [part for part in others if _CONTENTS.fullmatch(part)]
    items, words = _with_parts(first, [part for part in others if part not in more], bonuses=True)
    items += [item for part in more for item in read_items(part, bonuses=True)]
    stated = not any(item.relative or item.amount == 0 for item in items)
    clears = stated and bool(_FOR_ONE_THING.fullmatch(fold(name)))
    return GearTag(tuple(items), name, clears, tuple(words))


def _with_parts(text: str, parts: list[str], *, bonuses: bool) -> tuple[list[Item], list[str]]:
    """The gear, and the parts that are only words. Beside a quantity, the text is all name."""
    short = [part for part in parts if len(part) <= limits.NAME]
    for part in short:
        if amount := read_quantity(part):
            others = [other for other in parts if other != part]
            a_list = bool(re.search(r"×|, ?[A-Z]", text))
            return [Item(as_name(text), amount.value, amount.relative, doubtful=a_list)], others
    items = read_items(text, bonuses=bonuses)
    if gone := next(filter(says_gone, short), None):
        items = [item._replace(amount=Decimal(0), relative=False) for item in items]
        return items, [part for part in parts if part != gone]
    if short and len(items) == 1 and items[0].amount is None and (amount := read_measure(short[0])):
        return [items[0]._replace(amount=amount.value, relative=amount.relative)], parts
    return items, parts
