"""The tags in a passage: those of cards and clocks, and the resource add-on's `[Inv:]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tarry.journal.content.lonelog.log import Passage
from tarry.rules.refusal import Refusal
from tarry.rules.story.tags import BODY, KINDS, GearTag, Tag, fields, read_tag
from tarry.rules.typed import as_name, fold, plain, whole

_GEAR = "inv"
READ = (*KINDS, _GEAR)
ONLY_TEXT = ("pc", "f", "r", "wealth", "unit", "force", "party")
OPENING = re.compile(
    rf"(?<!\[)\[ *+(#?) *+({'|'.join(READ + ONLY_TEXT)}) *[:：]", re.IGNORECASE | re.ASCII
)
_BODY = re.compile(BODY)
_HASTY = re.compile(r"([^|]+) (HP ?[+-]?\d+)")  # the combat add-on's shorthand has no bar
_ENDING = re.compile(r"(?: \(note: ?(.*)\))?$", re.M)
_LINK = re.compile(r"[^\[\]]*\]\(")
_NUMBER = r"\d[\d,]*"
_QUANTITY = re.compile(rf"(?:[x×] ?)?(?:{_NUMBER} ?(?:→|->) ?)?([+-]? ?{_NUMBER})(?:/\d+)?")
_NAMED = re.compile(rf"(.+?)(?: ?× ?| x ?| |(?=[+-]))((?:\d+ ?(?:→|->) ?)?[+-]?{_NUMBER})")
_GONE = ("depleted", "gone", "lost", "dropped", "sold", "consumed", "used up", "none")


class Found(NamedTuple):
    line: int
    label: str
    body: str | None  # None if it is never closed, or is escaped
    written: str
    alone: bool  # on its line, but for any aside
    aside: str | None

    def read(self) -> Tag | None:
        if self.body is None:
            raise Refusal("bad_tag", "It is not a whole tag.")
        if self.label.lower() == _GEAR:
            return _gear(*fields(self.body))
        hasty = self.label.lower() == "n" and _HASTY.fullmatch(self.body)
        return read_tag(self.label, f"{hasty[1]}|{hasty[2]}" if hasty else self.body)


def find_tags(passage: Passage) -> Iterator[Found]:
    """Without mentions, such as `[#N:Marrow]`, and links."""
    text, line, reached = passage.text, passage.line, 0
    for opening in OPENING.finditer(text):
        start = opening.start()
        if opening[1] or _LINK.match(text, opening.end()):
            continue
        line, reached = line + text.count("\n", reached, start), start
        body = None if text[start - 1 : start] == "\\" else _BODY.match(text, opening.end())
        written = text[start : body.end()] if body else text[start : start + 60].split("\n")[0]
        begins = start == 0 or text[start - 1] == "\n"
        ending = _ENDING.match(text, body.end()) if body and begins else None
        yield Found(line, opening[2], body and body[1], written, bool(ending), ending and ending[1])


def _gear(name: str, *parts: str) -> GearTag | None:
    if re.fullmatch(r"slot [\d–-]+", fold(name)):
        if not parts or fold(parts[0]) in ("empty", "occupied"):
            return None
        return _gear(as_name(parts[0]), *(part for part in parts[1:] if fold(part) in _GONE))
    if parts and (quantity := _QUANTITY.fullmatch(plain(parts[0]))):
        return _so_many(name, quantity[1])
    if named := _NAMED.fullmatch(name.replace("−", "-")):
        return _so_many(named[1].strip(), re.split("→|->", named[2])[-1].strip())
    if any(fold(re.split("→|->", part)[-1]) in _GONE for part in parts[:1]):
        return GearTag(name, 0)
    if parts and (measured := re.match(rf"({_NUMBER}) [^\W\d]", parts[0])):
        return _so_many(name, measured[1])
    return GearTag(name, None)


def _so_many(name: str, amount: str) -> GearTag:
    return GearTag(as_name(name), whole(amount, "Its quantity"), amount[0] in "+-")
