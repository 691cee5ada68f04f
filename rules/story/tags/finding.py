"""Finding the tags in a text, and splitting one into its fields."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.story.cards import MOST_TAGS
from tarry.rules.story.facts import CLOCK, GEAR, NPC, PLACE, THREAD
from tarry.rules.typed import as_name

KINDS = {
    "n": NPC, "npc": NPC, "l": PLACE, "location": PLACE, "thread": THREAD, "inv": GEAR,
    "clock": CLOCK, "e": CLOCK, "event": CLOCK, "track": CLOCK, "timer": CLOCK,
}  # fmt: skip
_ONLY_TEXT = ("pc", "f", "r", "wealth", "unit", "force", "scenario", "deck", "party")
_KNOWN = rf"(?ai:{'|'.join((*KINDS, *_ONLY_TEXT))})"
# Anyone may make up a label. `[power: sly]` is a roll's context, and `[https://…]` an address.
_MADE_UP = r"[^\W\d_a-z][^\W\d_]{0,19}|[a-z]{1,20}(?=:[^\s/])"
OPENING = re.compile(rf"(?<!\[)\[ *+(#?) *+({_KNOWN}) *[:：]")
_ANY_OPENING = re.compile(rf"(?<!\[)\[ *+(#?) *+(?:({_KNOWN})|({_MADE_UP})) *[:：]")
_BODY = re.compile(r"((?:[^\[\]]|\[\[[^\[\]]*+\]\])*+)\](?![(\]])")  # it may hold a wiki link
_LINK = re.compile(r"[^\[\]]*+\]\(")


class Found(NamedTuple):
    line: int
    start: int
    written: str
    label: str
    body: str | None  # what follows the colon; None if it is never closed, or is escaped
    mention: bool = False  # as `[#N:Marrow]` is

    @property
    def kind(self) -> str | None:
        """What it changes, if Tarry keeps such things."""
        return None if self.mention else KINDS.get(self.label.lower())

    @property
    def end(self) -> int:
        return self.start + len(self.written)


def find_tags(text: str, line: int = 1) -> Iterator[Found]:
    """Every tag but the mentions that give only a name. The text begins on `line`."""
    reached = 0
    for opening in _ANY_OPENING.finditer(text):
        start, (mention, known, made_up) = opening.start(), opening.groups()
        if _LINK.match(text, opening.end()):
            continue
        closed = None if text[start - 1 : start] == "\\" else _BODY.match(text, opening.end())
        if (made_up and not closed) or (mention and not (closed and "|" in closed[1])):
            continue
        line, reached = line + text.count("\n", reached, start), start
        written = text[start : closed.end()] if closed else text[start : start + 60].split("\n")[0]
        yield Found(line, start, written, known or made_up, closed and closed[1], bool(mention))


def fields(body: str) -> list[str]:
    """A tag's name and its parts. An indented line begins a part, as a bar does."""
    limits.at_most(len(body), limits.NAME * MOST_TAGS, "characters in a tag")
    unlinked = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1", body)
    name, *parts = (" ".join(part.split()) for part in re.split(r"\\?\||\n[ \t]", unlinked))
    return [as_name(name), *filter(None, parts)]
