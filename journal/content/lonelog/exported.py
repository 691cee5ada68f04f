"""Reading a log that Tarry exported, which says more than the notation can.

Lonelog has no escapes, card text, renaming or closed people. The export has look-alikes and asides
for them, which would be misread in anyone else's log.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from tarry.journal.content.lonelog.layout import LogLine
from tarry.journal.content.lonelog.marks import ROLL
from tarry.rules import limits
from tarry.rules.solo.facts import FROM_A_LOG, FROM_AN_EXPORT
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import CLOCK, GEAR, THREAD
from tarry.rules.story.tags.clocks import ClockTag
from tarry.rules.story.tags.finding import Found
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.items import Item
from tarry.rules.typed import as_name, as_text, fold

# The first line of a fence of imported notes, by their source.
IMPORTED_HEADERS = {
    FROM_A_LOG: "(note: imported from another log; nothing in this block was rolled here)",
    FROM_AN_EXPORT: "(note: imported from an export; nothing in this block was rolled here)",
}
IMPORTED_ASIDE = "(imported note:"
LOOK_ALIKES = dict(zip("[]|`<@", "⟦⟧¦ˋ‹＠", strict=True))  # for the notation's marks, in words
SIGNS = {"+": "＋", "-": "‐"}
IN_A_NAME = {**SIGNS, "×": "✕", "x": "ｘ"}  # before the number that ends it

_CREDIT = re.compile(r"\*In Lonelog [\d.]+ and .*, a notation by Roberto Bisceglie\.\*")
_LOOK_ALIKES = str.maketrans({"⇒": "=>", **{alike: mark for mark, alike in LOOK_ALIKES.items()}})
_SIGNS = {alike: sign for sign, alike in SIGNS.items()}
_IN_A_TITLE = str.maketrans("∗＼＿～＝％＄＃＆", "*\\_~=%$#&")
_ESCAPE = re.compile(r"\\([!-/:-@^-`{-~\\])|&(amp|lt|#(?:[4-9]\d|1[01]\d));")
_SESSION = re.compile(r"## Session \d+")
# Play before the first scene, a scene taken up again, and a story that keeps none.
_NO_SCENE = re.compile(r"### S(?:0|\d+\.\d+|\d+(?= \*Between fights\*)) \*(.*)\*")
_ASIDE = re.compile(r"(?: \(note: ?(.*)\))?$", re.M)
_HEADING = re.compile(r"#|===|\S+ \*")


def is_exported(lines: list[str]) -> bool:
    return any(_CREDIT.fullmatch(line.strip()) for line in lines[:20])


def restored(text: str) -> str:
    return text.translate(_LOOK_ALIKES).replace("‐>", "->")


def _restored_name(text: str) -> str:
    for mark, look_alike in IN_A_NAME.items():
        text = re.sub(rf"{look_alike}(?= ?\d+$)", mark, text)
    return as_name(restored(text))


def restored_title(text: str) -> str:
    return restored(text).translate(_IN_A_TITLE)[: limits.NAME].strip()


def as_plain_log(lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """A session's title joins its heading, and the writer's prose loses Markdown's escapes."""
    rows, taken = list(_with_imports(lines)), -1
    for index, line in enumerate(rows):
        below = rows[index + 2].text if index + 2 < len(rows) and rows[index + 1].text else ""
        if index == taken:
            continue
        if _SESSION.fullmatch(line.text) and re.fullmatch(r"\*\*.+\*\*", below):
            taken = index + 2
            yield line._replace(text=f"{line.text}: {below}")
        elif not line.fenced and (heading := _NO_SCENE.fullmatch(line.text)):
            yield line._replace(text=heading[1], prose=True)
        elif line.fenced or _HEADING.match(line.text) or line.text.startswith("*Date:"):
            yield line
        else:
            yield line._replace(text=_ESCAPE.sub(_unescaped, line.text), prose=True)


def _with_imports(lines: Iterable[LogLine]) -> Iterator[LogLine]:
    """Put back as they were the lines that the journal had itself imported, less their header."""
    for fenced, run in groupby(lines, lambda line: line.fenced):
        first, *rest = run
        if not (fenced and first.text in IMPORTED_HEADERS.values()):
            yield from (first, *rest)
            continue
        foreign = first.text == IMPORTED_HEADERS[FROM_A_LOG]
        for line in rest:
            rolls = ROLL.search(line.text)
            text = line.text.replace(IMPORTED_ASIDE, "(note:") if rolls else line.text
            yield line._replace(text=text, prose=True, foreign=foreign)


def _unescaped(found: re.Match[str]) -> str:
    return found[1] or {"amp": "&", "lt": "<"}.get(found[2]) or chr(int(found[2][1:]))


class CardLine(NamedTuple):
    """A tag on a line of its own. Its aside is the card's text, after any `was NAME; `."""

    kind: str
    name: str
    parts: tuple[str, ...]
    aside: str | None

    def former(self, exists: Callable[[str], bool]) -> tuple[str, "CardLine"]:
        """The card's name until now, and the line without it."""
        if self.aside and self.aside.startswith("was "):
            for end in list(re.finditer("; |$", self.aside))[:10]:
                was = self.aside[4 : end.start()]
                if exists(was) and (fold(was) == fold(self.name) or not exists(self.name)):
                    return was, self._replace(aside=self.aside[end.end() :] if end[0] else None)
        return self.name, self

    def is_exact(self, *, whole: bool) -> bool:
        """Whether the export would have written just this line.

        Of a card that is there already, the export writes only states and signed tags.
        """
        return whole or all(part[0] in "+-" or part in ("Open", "Closed") for part in self.parts)

    def onto(self, card: Card, *, whole: bool) -> Card:
        parts, tags, closed = list(self.parts), [] if whole else list(card.tags), card.closed
        states = {"Closed": True, "Open" if self.kind == THREAD else "-Closed": False}
        if parts and parts[0] in states and (parts[0] != "-Closed" or closed):
            closed = states[parts.pop(0)]
        elif whole:
            closed = False
        for part in parts:
            tag = _tag(part[1:] if part[0] in "+-" else part)
            tags = [one for one in tags if fold(one) != fold(tag)] + [tag] * (part[0] != "-")
        text = card.text if self.aside is None else as_text(self.aside.replace("↵", "\n"))
        name = self.name if whole else card.name
        return Card(self.kind, name, text, tuple(tags), closed, card.aliases, card.image)


def _tag(part: str) -> str:
    text = restored(part.replace("›", ">")).replace("⇢", "→")
    return as_name(_SIGNS.get(text[:1], text[:1]) + text[1:], "tag")


def read_line(found: Found, text: str) -> CardLine | ClockTag | GearTag | None:
    """A tag in that text, to the letter. Nothing if the export would not have written it so."""
    begins = found.start == 0 or text[found.start - 1] == "\n"
    if not (found.kind and found.body and begins and (ending := _ASIDE.match(text, found.end))):
        return None
    (name, *parts), aside = found.body.split("|"), ending[1]
    why = restored(aside or "")
    if found.kind == GEAR:
        counted = len(parts) == 1 and re.fullmatch(r"\d{1,18}", parts[0])
        return GearTag((Item(_restored_name(name), Decimal(parts[0])),)) if counted else None
    if found.kind == CLOCK and parts == ["Dropped"]:
        return ClockTag(as_name(restored(name)), None, why=why or parts[0])
    if found.kind == CLOCK and (fill := re.fullmatch(r"([^|→]+) (\d{1,9})/(\d{1,9})", found.body)):
        return ClockTag(as_name(restored(fill[1])), Decimal(fill[2]), int(fill[3]), why=why)
    if found.kind == CLOCK or not all(parts) or re.search("→|->|\n", "|".join(parts)):
        return None
    return CardLine(found.kind, _restored_name(name), tuple(parts), aside and why)
