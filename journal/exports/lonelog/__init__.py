"""A Lonelog page, as its Obsidian plugin reads one: sessions, scenes, fences and prose."""

import re
from collections.abc import Iterable, Iterator

from tarry.journal.content.lonelog.marks import A_ROLL
from tarry.journal.exports.lonelog.imported import Imported
from tarry.journal.exports.lonelog.lines import Notation
from tarry.journal.exports.lonelog.tags import safe
from tarry.journal.exports.markdown import as_typed, note
from tarry.journal.exports.narrative.parts import (
    Chapter,
    FightSection,
    Narrative,
    Part,
    Prose,
    Scene,
    passages_of,
)
from tarry.journal.exports.plain_text import full_width

_FENCE = "\n```lonelog\n"
_A_MARK_OF_ITS_OWN = re.compile(rf"^(?:[@?]|Rd\d|{A_ROLL}|\(note:)", re.M)
_LIVE_IN_A_TITLE = re.compile(
    r"\\|(?<![^\W_])_|_(?![^\W_])|([~=%])(?=\1)|\$(?=.*\$)|#(?=[^\s\d])|&(?=#?\w+;)"
)


def render(narrative: Narrative) -> Iterator[str]:
    yield f"# {_title(narrative.title)}\n\n" if narrative.title else ""
    yield "*In Lonelog 1.6 and its combat add-on 1.1, a notation by Roberto Bisceglie.*\n"
    opening = ""  # of the fence that is open
    for line in _lines(narrative):
        wanted = _opening(line)
        if wanted != opening:
            yield "```\n" * bool(opening) + wanted
        elif isinstance(line, Imported):
            yield "\n"
        opening = wanted
        if isinstance(line, Prose):
            yield _prose(line, narrative.keep_markup) + "\n"
        else:
            yield (line if isinstance(line, str) else line.text) + "\n"
    yield "```\n" * bool(opening)


def _opening(line: str | Prose | Imported) -> str:
    """How the fence that the line belongs in opens. Prose and headings are in none."""
    if isinstance(line, Imported):
        return f"{_FENCE}{line.header}\n"
    return _FENCE if isinstance(line, str) and not line.startswith("\n") else ""


def _lines(narrative: Narrative) -> Iterator[str | Prose | Imported]:
    """A heading begins with a blank line, as no notation does."""
    notation = Notation(keep_markup=narrative.keep_markup)
    for part in _staged(narrative.parts) if narrative.has_scenes else _by_fights(narrative.parts):
        if isinstance(part, str):
            yield part
        elif isinstance(part, Chapter):
            # The plugin looks for the date on the very next line.
            title = f"\n**{_title(part.title)}**" if part.title else ""
            yield f"\n## Session {part.number}\n*Date: {part.date}*{title}"
        elif isinstance(part, FightSection) and not part.void:
            yield from notation.combat(part)
        else:
            yield from (line for passage in passages_of(part) for line in notation.lines(passage))


def _staged(parts: Iterable[Part]) -> Iterator[Part | str]:
    """The user's scenes, by their own numbers. One that is taken up again is S3.1, then S3.2."""
    number, again, headed = -1, 0, False
    for part in parts:
        if isinstance(part, Chapter):
            headed = False
        elif not headed or isinstance(part, Scene):
            scene = part if isinstance(part, Scene) else Scene(0, "Prologue")
            first = bool(scene.entries) or (not scene.number and number < 0)
            again = 0 if first else again + 1 if scene.number == number else 1
            number, headed = scene.number, True
            if first:
                yield _heading(number, scene.title)
            else:
                yield _heading(f"{number}.{again}", scene.heading)
        yield part


def _by_fights(parts: Iterable[Part]) -> Iterator[Part | str]:
    """Where the user keeps no scenes, each fight is one, and so is the play between."""
    number, between = 0, False
    for part in parts:
        if isinstance(part, FightSection) or not (between or isinstance(part, Chapter)):
            number += 1
            yield _heading(
                number, part.heading if isinstance(part, FightSection) else "Between fights"
            )
        between = not isinstance(part, Chapter | FightSection)
        yield part


def _heading(number: int | str, title: str) -> str:
    return f"\n### S{number} *{_title(title)}*"


def _title(text: str) -> str:
    """The plugin ends a title at any asterisk, and would show an escape as it is written."""
    text = safe(text).strip().replace("*", "∗")
    return full_width(text, _LIVE_IN_A_TITLE)


def _prose(prose: Prose, keep_markup: bool) -> str:
    """The plugin reads tags and rounds outside the fences too, and heeds no backslash."""
    text = as_typed(prose.text)
    if prose.undone or keep_markup:
        text = (
            note(prose._replace(writer=""), keep_markup=keep_markup) + " *(undone)*" * prose.undone
        )
    elif prose.remark:
        text += f" *{prose.remark}*"
    if prose.undone or not keep_markup:
        text = text.replace(r"\[", "⟦").replace(r"\]", "⟧")
    return "\n" + _A_MARK_OF_ITS_OWN.sub(lambda mark: f"&#{ord(mark[0][0])};{mark[0][1:]}", text)
