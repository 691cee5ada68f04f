"""The tags of people, places and threads, and what each does to its card."""

import re
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.story.cards import MOST_TAGS, Card
from tarry.rules.story.facts import NPC, THREAD
from tarry.rules.story.tags.amounts import ARROW
from tarry.rules.typed import as_name, fold, plain

ENDED = ("closed", "resolved", "abandoned", "done", "complete", "completed")
_CATEGORY = re.compile(r"([^\W\d][^:→,]{0,40}: ?)(.+)")
_FIGURE = re.compile(r"(\D+?)[ :]*([+-]?\d{1,18})(/\d+)?")
_FIGURE_FIRST = re.compile(r"\d{1,18} (\D+)")
_SHIFT = re.compile(r"(\D+?)([ :]*)([+-]\d{1,18})")
# Older logs put a group's number, or hit points, in the name.
_IN_A_NAME = re.compile(rf"(.+?) ?((?:×|(?<= )x) ?[+-]?\d+(?:{ARROW}\d+)?|(?<= )HP ?[+-]?\d+)")


class CardTag(NamedTuple):
    kind: str
    name: str
    parts: tuple[str, ...] = ()

    def onto(self, card: Card) -> tuple[Card, list[str]]:
        """The card as it then stands, and a sentence for each part that missed its aim.

        Tags add up. But `HP 4` replaces `HP 8`, and `mood:calm` any other mood.
        """
        restated = {_category(part) for part in self.parts if _is_a_state(part)} - {""}
        tags = [tag for tag in card.tags if tag in self.parts or _category(tag) not in restated]
        closed, misses = card.closed, []
        for part in self.parts:
            old, new, miss = _change(part, tags)
            if self.kind == THREAD and (state := _value(fold(new))) in ("open", *ENDED):
                new, closed = "", state != "open"
            elif self.kind == THREAD and _value(fold(old)) in ENDED:
                closed, miss = False, ""
            kept = [tag for tag in tags if tag == new or not _gives_way(tag, old, new)]
            tags = [*kept, as_name(new, "tag")] if new and new not in kept else kept
            misses += [f"{card.name} {miss}."] if miss else []
        return card._replace(tags=tuple(tags), closed=closed), misses


def read_card(kind: str, name: str, parts: list[str]) -> CardTag:
    if kind == NPC and (named := _IN_A_NAME.fullmatch(name)):
        name, parts = as_name(named[1]), [named[2], *parts]
    values = [as_name(value, "tag") for part in parts for value in _values(_tidied(part))]
    limits.at_most(len(values), 2 * MOST_TAGS, "changes in a tag")
    return CardTag(kind, name, tuple(values))


def _tidied(part: str) -> str:
    """With one way to write an arrow, and one to write a count."""
    return re.sub(r"^[x×] ?(?=[+-]?\d)", "×", re.sub(rf"(?<=[^-=<]){ARROW}", "→", part))


def _values(part: str) -> list[str]:
    """Each of a category's values is a tag of its own, which keeps the category's name."""
    if not (category := _CATEGORY.fullmatch(part)):
        return [part]
    values = list(filter(None, map(str.strip, re.split(r",(?!\d{3}\b)", category[2]))))
    adding = "+" if any(map(_is_signed, values)) else ""
    return [
        value[0] + category[1] + value[1:] if _is_signed(value) else adding + category[1] + value
        for value in values
    ]


def _is_signed(part: str) -> bool:
    return part[0] in "+-−" and part[1:2].isalpha()


def _is_a_state(part: str) -> bool:
    """Whether it says how things stand, and not how they change."""
    return not (_is_signed(part) or "→" in part or _SHIFT.fullmatch(plain(part)))


def _change(part: str, tags: list[str]) -> tuple[str, str, str]:
    """The tag that goes, the tag that comes, and what was amiss. Any may be empty."""
    if _is_signed(part) and part[0] == "+":
        return "", part[1:], ""
    if _is_signed(part):
        had = any(_gives_way(tag, part[1:], "") for tag in tags)
        return part[1:], "", "" if had else f'has no tag "{part[1:]}" to take off'
    if shift := _SHIFT.fullmatch(plain(part)):
        return "", *_shifted(part, shift, tags)
    *earlier, new = (side.strip() for side in part.split("→"))
    old = earlier[0] if earlier else ""
    if (figure := _FIGURE.fullmatch(old)) and new[:1].isdecimal():
        return old, old[: figure.start(2)] + new, ""
    if (category := _CATEGORY.fullmatch(old)) and new and ":" not in new:
        return old, category[1] + new, ""
    return old, new, ""


def _shifted(part: str, shift: re.Match[str], tags: list[str]) -> tuple[str, str]:
    """The figure after `HP-2`, and what was amiss. `Will +4` may be a figure itself."""
    what, gap, by = shift.groups()
    for had in filter(None, map(_FIGURE.fullmatch, tags)):
        if fold(what) not in (fold(had[1]), _value(fold(had[1]))):
            continue
        lead, amount = had[0][: had.start(2)], int(had[2]) + int(by)
        if had[2][0] not in "+-":
            miss = f'had only "{had[0]}", so "{part}" stops at 0' if amount < 0 else ""
            return f"{lead}{max(0, amount)}{had[3] or ''}", miss
        if lead.endswith(" ") and not gap:
            return f"{lead}{amount:+}", ""
    return part, "" if gap else f'has no figure "{what}" to change, so "{part}" is kept as a tag'


def _gives_way(tag: str, old: str, new: str) -> bool:
    named = {_subject(one) for one in (old, new) if one}
    return _subject(tag) in named or _value(fold(tag)) == fold(old)


def _subject(tag: str) -> str:
    folded = fold(tag).replace(": ", ":")
    figure = _FIGURE.fullmatch(folded) or _FIGURE_FIRST.fullmatch(folded)
    return f"{figure[1]} #" if figure else folded


def _category(tag: str) -> str:
    category = _CATEGORY.fullmatch(tag)
    return fold(category[1]) if category else ""


def _value(tag: str) -> str:
    category = _CATEGORY.fullmatch(tag)
    return category[2] if category else tag
