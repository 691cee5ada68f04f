"""Markdown that suits Obsidian, where #tags, [[links]], ==marks==, %% and $ are live too."""

import re
from collections.abc import Iterable, Iterator

from journal.formats.pages import days, one_line, subtitle
from journal.history import Chapter
from journal.narration import Line, Mark, Span
from rules.typed import inert

_LIVE = re.compile(r"[\\`*_\[\]#|~^$%]|=(?==)|(?<==)=|:(?=\w+:)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", "@": "&#64;"})
_BOLD = (Mark.GOOD, Mark.BAD, Mark.STRONG)


def escaped(text: str) -> str:
    return _LIVE.sub(r"\\\g<0>", inert(text)).translate(_ENTITIES).replace("\n", "<br>│ ")


def _item(text: str) -> str:
    """A list item whose text cannot open a list, a quote or a rule of its own."""
    return "- " + re.sub(r"^(\d*)([-+>.)])", r"\1\\\2", text)


def _span(span: Span) -> str:
    text = escaped(span.text)
    return (
        f"**{text}**" if span.mark in _BOLD and text[0].isalnum() and text[-1].isalnum() else text
    )


def _line(line: Line) -> list[str]:
    text = "".join(map(_span, line.spans))
    details = [f"    {_item(escaped(one_line(detail)))}" for detail in line.details]
    return [f"- ~~{text}~~ (undone)" if line.entry.undone else _item(text), *details]


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    yield "---\ntags: [tarry]\n---\n"
    for chapter in chapters:
        out = ["", f"## {escaped(one_line(chapter.title))}"]
        if chapter.started:
            out += ["", f"*{subtitle(chapter)}*"]
        for day, lines in days(chapter):
            out += ["", f"### {day}", "", *(text for line in lines for text in _line(line))]
        yield "\n".join(out) + "\n"
