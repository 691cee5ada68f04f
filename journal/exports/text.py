"""Plain text. The mechanics are set behind a bar, where no line of a note can be."""

import re
from collections.abc import Iterator

from tarry.journal import clock
from tarry.journal.exports.narrative.account import account
from tarry.journal.exports.narrative.mechanics import mechanics_lines
from tarry.journal.exports.narrative.parts import (
    Chapter,
    Fight,
    Mechanics,
    Narrative,
    Part,
    Prose,
    Scene,
)
from tarry.journal.exports.pages import one_line, paragraphs
from tarry.journal.narration import text_of

_BAR = "    | "
_A_BAR_OF_ITS_OWN = re.compile(r"^(\W*?)\|")


def render(narrative: Narrative) -> Iterator[str]:
    last = ""
    if narrative.title:
        yield (last := _underlined(narrative.title, "#"))
    for part in narrative.parts:
        for block in filter(None, _blocks(part)):
            runs_on = last.startswith(_BAR) and block.startswith(_BAR)
            yield block if runs_on or not last else f"\n{block}"
            last = "end" if isinstance(part, Fight) else block


def _blocks(part: Part | str) -> Iterator[str]:
    match part:
        case Chapter():
            yield _underlined(part.heading, "=") + f"{clock.day(part.date)}\n"
        case Scene():
            yield _underlined(part.heading, "-")
        case Fight():
            told = account(part)
            yield f"* {one_line(part.heading)} *\n"
            yield from (block for passage in told.story for block in _blocks(passage))
            yield f"{_BAR}{told.label}:\n" + "".join(map(_mechanics, told.rolls))
        case Mechanics():
            yield _mechanics(part)
        case Prose():
            text = "\n\n".join("\n".join(map(_words, lines)) for lines in paragraphs(part.text))
            yield " ".join(filter(None, ["[undone]" * part.undone, text, part.remark])) + "\n"
        case str():
            yield _words(one_line(part).strip()) + "\n"


def _words(line: str) -> str:
    return _A_BAR_OF_ITS_OWN.sub(r"\1¦", line) if "|" in line else line


def _underlined(title: str, rule: str) -> str:
    title = _words(one_line(title).strip())
    return f"{title}\n{rule * min(len(title), 72)}\n"


def _mechanics(mechanics: Mechanics) -> str:
    lead, out = _BAR + "[undone] " * mechanics.undone, []
    for line in mechanics_lines(mechanics):
        out.append(f"{lead}{one_line(text_of(line.spans))}\n")
        if line.details:
            out += [f"{_BAR}  {one_line(detail)}\n" for detail in line.details]
    return "".join(out)
