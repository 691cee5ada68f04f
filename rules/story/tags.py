"""Lonelog's tags in a line of text, such as `[N:Marrow|wary]` and `[Clock:Ritual 2/6]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CLOCK, NPC, PLACE, THREAD
from tarry.rules.typed import as_name, brief, fold, plain

_KINDS = {
    "n": NPC, "npc": NPC, "l": PLACE, "thread": THREAD,
    "clock": CLOCK, "e": CLOCK, "track": CLOCK, "timer": CLOCK,
}  # fmt: skip
_TAG = re.compile(rf"(?<!\[)\[ *({'|'.join(_KINDS)}) *[:：]([^\[\]]*)\](?![(\]])", re.I)
_FILL = re.compile(
    r"(.*?)[ :|]*(?:(?:\d+ ?/ ?\d+ ?(?:->|→) ?)?(\d{1,9}) ?/ ?(\d{1,9})|(?<=[ :|])([+-]?\d{1,9}))"
)
_CLOSED = ("closed", "resolved", "abandoned", "done", "complete", "completed")


class CardTag(NamedTuple):
    kind: str
    name: str
    parts: tuple[str, ...] = ()

    def onto(self, card: Card) -> Card:
        """Tags persist. A figure, such as `HP 4`, takes the place of the last of its name."""
        tags, closed = list(card.tags), card.closed
        for part in self.parts:
            old, _, new = re.sub("->", "→", part).rpartition("→")
            if part[0] in "+-−" and part[1:2].isalpha():
                old, new = ("", part[1:]) if part[0] == "+" else (part[1:], "")
            old, new = old.strip(), new.strip()
            if self.kind == THREAD and fold(new) in ("open", *_CLOSED):
                closed = fold(new) != "open"
            else:
                gone = {_subject(tag) for tag in (old, new) if tag}
                kept = [tag for tag in tags if _subject(tag) not in gone or tag == new]
                tags = [*kept, as_name(new, "tag")] if new and new not in kept else kept
        return card._replace(tags=tuple(tags), closed=closed)


class ClockTag(NamedTuple):
    name: str
    amount: int
    size: int | None = None
    relative: bool = False
    timer: bool = False  # the amount is what is left


def _subject(tag: str) -> str:
    return re.sub(r"^(\D+?)[ :]*\d+(/\d+)?$", r"\1 #", fold(tag))


def read_tags(text: str) -> Iterator[CardTag | ClockTag]:
    """A mention, such as `[#N:Marrow]`, changes nothing and so is none of them."""
    for found in _TAG.finditer(text):
        yield read_tag(found[1], found[2])


def read_tag(label: str, body: str) -> CardTag | ClockTag:
    kind = _KINDS[label.lower()]
    if kind != CLOCK:
        name, *parts = (" ".join(part.split()) for part in body.split("|"))
        return CardTag(kind, as_name(name), tuple(filter(None, parts)))
    if not (fill := _FILL.fullmatch(plain(body))):
        hint = "Write it as [Clock:Ritual 2/6], or [Clock:Ritual +1]."
        raise Refusal(
            "bad_tag", f'The tag "[{label}:{brief(body)}]" does not say how full it is.', hint
        )
    name, relative = as_name(fill[1]), (fill[4] or "0")[0] in "+-"
    if fill[3]:
        return ClockTag(name, int(fill[2]), int(fill[3]))
    return ClockTag(name, int(fill[4]), None, relative, label.lower() == "timer")
