"""Plain text. The mechanics are set behind a bar, where no line of a note can be."""

import re
from collections.abc import Iterator

from tarry.journal import clock
from tarry.journal.exports.narrative.account import account
from tarry.journal.exports.narrative.cast import Cast, description_of
from tarry.journal.exports.narrative.mechanics import mechanics_lines
from tarry.journal.exports.narrative.parts import (
    Chapter,
    FightSection,
    Mechanics,
    Narrative,
    Part,
    Prose,
    Scene,
    Summary,
)
from tarry.journal.exports.narrative.story import as_told
from tarry.journal.exports.plain_text import laid_out, one_line
from tarry.journal.narration import text_of
from tarry.journal.narration.prose import Runs, could_pass_for_ours, unmarked

_BAR = "    | "
_A_BAR_OF_ITS_OWN = re.compile(r"^(\W*?)\|")


def render(narrative: Narrative) -> Iterator[str]:
    last = ""
    if narrative.title:
        yield (last := _underlined(narrative.title, "#"))
    cast = Cast()
    for part in narrative.parts:
        if narrative.story:
            cast.follow(part)
        blocks = (block for told in as_told(part, narrative) for block in _blocks(told))
        if narrative.story and isinstance(part, Chapter):
            blocks = (_underlined(title, "=") for title in [part.in_a_book])
        for block in filter(None, blocks):
            runs_on = last.startswith(_BAR) and block.startswith(_BAR)
            yield block if runs_on or not last else f"\n{block}"
            last = "end" if isinstance(part, FightSection) else block
    if members := cast.in_a_story():
        yield "\n" + _underlined("The cast", "=")
    for member in members:
        name = ", ".join(filter(None, (member.figure.name, description_of(member, story=True))))
        yield "\n" + "\n".join(filter(None, [_words(one_line(name)), _prose(member.about)])) + "\n"


def _blocks(part: Part | str) -> Iterator[str]:
    match part:
        case Chapter():
            yield _underlined(part.heading, "=") + f"{clock.day(part.date)}\n"
        case Scene():
            yield _underlined(part.heading, "-")
        case FightSection():
            told = account(part)
            yield f"* {one_line(part.heading)} *\n"
            yield from (block for passage in told.story for block in _blocks(passage))
            yield f"{_BAR}{told.label}:\n" + "".join(map(_mechanics, told.rolls))
        case Mechanics():
            yield _mechanics(part)
        case Prose():
            before = ["[undone]" * part.undone, part.writer and _words(f"{one_line(part.writer)}:")]
            after = ["[a picture]" * bool(part.image), part.remark]
            yield " ".join(filter(None, [*before, _prose(part.text), *after])) + "\n"
        case Summary():
            yield f"* {one_line(part.title)} *\n" * bool(part.title)
            yield _words(one_line(part.text)) + "\n" if part.text else ""
        case str():
            yield _words(one_line(part).strip()) + "\n"


def _prose(text: str) -> str:
    return laid_out(text, "  ", "\n", _line)


def _line(runs: Runs) -> str:
    return "Note: " * could_pass_for_ours(runs) + _words(unmarked(runs))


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
