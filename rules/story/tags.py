"""Lonelog's tags in a line of text, such as `[N:Marrow|wary]` and `[Clock:Ritual 2/6]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import MOST_TAGS, Card
from tarry.rules.story.facts import CLOCK, NPC, PLACE, THREAD
from tarry.rules.typed import as_name, brief, fold, plain

KINDS = {
    "n": NPC, "npc": NPC, "l": PLACE, "location": PLACE, "thread": THREAD,
    "clock": CLOCK, "e": CLOCK, "event": CLOCK, "track": CLOCK, "timer": CLOCK,
}  # fmt: skip
# What follows a tag's colon. It may hold a wiki link, and is no tag if it is a link itself.
BODY = r"((?:[^\[\]]|\[\[[^\[\]]*+\]\])*+)\](?![(\]])"
_TAG = re.compile(rf"(?<![\[\\])\[ *({'|'.join(KINDS)}) *[:：]{BODY}", re.I | re.A)
_FILL = re.compile(
    r"(.*?)[ :]*(?:(?:\d+(?: ?/ ?\d+)? ?(?:→|->) ?)?"
    r"(?<!\d)(\d{1,9})(?: ?/ ?(\d{1,9}))?|([+-] ?\d{1,9}))"
)
_CATEGORY = re.compile(r"([^\W\d][^:→,]{0,40}: ?)(.+)")
_FIGURE = re.compile(r"(\D+?)[ :]*(\d{1,18})(/\d+)?")
_SHIFT = re.compile(r"(\D+?)[ :]*([+-]\d{1,18})")
_CLOSED = ("closed", "resolved", "abandoned", "done", "complete", "completed")


class CardTag(NamedTuple):
    kind: str
    name: str
    parts: tuple[str, ...] = ()

    def onto(self, card: Card) -> Card:
        """Tags persist. A figure, such as `HP 4`, takes the place of the last of its name."""
        tags, closed = list(card.tags), card.closed
        for part in self.parts:
            old, new = _change(part, tags)
            if self.kind == THREAD and (state := _value(fold(new))) in ("open", *_CLOSED):
                new, closed = "", state != "open"
            kept = [tag for tag in tags if tag == new or not _gives_way(tag, old, new)]
            tags = [*kept, as_name(new, "tag")] if new and new not in kept else kept
        return card._replace(tags=tuple(tags), closed=closed)


class ClockTag(NamedTuple):
    name: str
    amount: int | None  # None when it has ended
    size: int | None = None
    relative: bool = False
    timer: bool = False  # the amount is what is left
    why: str = ""


class GearTag(NamedTuple):
    name: str
    amount: int | None  # None when it is only said to be carried
    relative: bool = False


Tag: TypeAlias = CardTag | ClockTag | GearTag


def _change(part: str, tags: list[str]) -> tuple[str, str]:
    """The tag that goes and the tag that comes. Either may be empty."""
    if part[0] in "+-−" and part[1:2].isalpha():
        return ("", part[1:]) if part[0] == "+" else (part[1:], "")
    if shift := _SHIFT.fullmatch(plain(part)):
        for had in filter(None, map(_FIGURE.fullmatch, tags)):
            if fold(had[1]) == fold(shift[1]):
                amount = max(0, int(had[2]) + int(shift[2]))
                return "", f"{had[0][: had.start(2)]}{amount}{had[3] or ''}"
    *earlier, new = (side.strip() for side in part.replace("->", "→").split("→"))
    old = earlier[0] if earlier else ""
    if (figure := _FIGURE.fullmatch(old)) and new[:1].isdecimal():
        return old, old[: figure.start(2)] + new
    if (category := _CATEGORY.fullmatch(old)) and new and ":" not in new:
        return old, category[1] + new
    return old, new


def _gives_way(tag: str, old: str, new: str) -> bool:
    named = {_subject(one) for one in (old, new) if one}
    return _subject(tag) in named or _value(fold(tag)) == fold(old)


def _subject(tag: str) -> str:
    figure = _FIGURE.fullmatch(folded := fold(tag))
    return f"{figure[1]} #" if figure else folded.replace(": ", ":")


def _value(tag: str) -> str:
    category = _CATEGORY.fullmatch(tag)
    return category[2] if category else tag


def read_tags(text: str) -> Iterator[CardTag | ClockTag]:
    """A mention, such as `[#N:Marrow]`, changes nothing and so is none of them."""
    for found in _TAG.finditer(text):
        yield read_tag(found[1], found[2])


def as_prose(text: str) -> str:
    """A tag within a sentence reads as its name. Those that follow a sentence are left out."""
    parts, at = [""], 0
    for found in _TAG.finditer(text):
        parts[-1] += text[at : found.start()]
        at, before = found.end(), parts[-1].rstrip(" ")
        name = re.split(r"\\?\|", found[2])[0].strip()
        if before[-1:] in '.!?"”\n' and text[at : at + 20].lstrip(" ")[:1] in "[\n":
            parts[-1] = before
        elif KINDS[found[1].lower()] == CLOCK or "[" in found[2]:
            parts.append(found[0])
        else:
            parts.append(name)
    return ("".join(parts) + text[at:]).strip() or text


def fields(body: str) -> list[str]:
    """A tag's name and its parts. An indented line begins a part, as a bar does."""
    limits.at_most(len(body), limits.NAME * MOST_TAGS, "characters in a tag")
    unlinked = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", body)
    name, *parts = (" ".join(part.split()) for part in re.split(r"\\?\||\n[ \t]", unlinked))
    return [as_name(name), *filter(None, parts)]


def read_tag(label: str, body: str) -> CardTag | ClockTag:
    kind, (name, *parts) = KINDS[label.lower()], fields(body)
    if kind != CLOCK:
        values = [as_name(value, "tag") for part in parts for value in _values(part)]
        limits.at_most(len(values), 2 * MOST_TAGS, "changes in a tag")
        return CardTag(kind, name, tuple(values))
    if clock := _clock(name, parts, timer=label.lower() == "timer"):
        return clock
    hint = "Write it as [Clock:Ritual 2/6], or [Clock:Ritual +1]."
    raise Refusal(
        "bad_tag", f'The tag "[{label}:{brief(body)}]" does not say how full it is.', hint
    )


def _values(part: str) -> list[str]:
    """Each of a category's values is a tag of its own, which keeps the category's name."""
    if not (category := _CATEGORY.fullmatch(part)):
        return [part]
    values = filter(None, map(str.strip, re.split(r",(?!\d{3}\b)", category[2])))
    return [
        value[0] + category[1] + value[1:]
        if value[0] in "+-−" and value[1:2].isalpha()
        else category[1] + value
        for value in values
    ]


def _clock(name: str, parts: list[str], *, timer: bool) -> ClockTag | None:
    for part in parts:
        if (fill := _fill(as_name(part, "tag"))) and not fill[1]:
            return _filled(name, fill, timer=timer)
    if (fill := _fill(name)) and fill[1]:
        # `B12` is all name, and so is `Cell 9` in `[Clock:Cell 9|Opened]`.
        bare = fill.end(1) < fill.start(2) and (timer or not parts)
        if fill[3] or fill[4] or bare:
            return _filled(name[: fill.end(1)], fill, timer=timer)
    if parts and not any(letter.isdecimal() for letter in parts[0]):
        return ClockTag(name, None, why=", ".join(parts))
    return None


def _fill(text: str) -> re.Match[str] | None:
    return _FILL.fullmatch(re.sub("[−–]", "-", text))


def _filled(name: str, fill: re.Match[str], *, timer: bool) -> ClockTag:
    if fill[4]:
        return ClockTag(name, int(fill[4].replace(" ", "")), None, True, timer)
    return ClockTag(name, int(fill[2]), int(fill[3]) if fill[3] else None, False, timer)
