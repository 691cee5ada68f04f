"""Markdown that suits Obsidian, where #tags, [[links]], ==marks==, %% and $ are live too."""

import re
from collections.abc import Iterable, Iterator

from tarry.journal.exports.pages import days, one_line, subtitle
from tarry.journal.narration import Line, Mark, Span, Spans, links
from tarry.journal.queries.history import Chapter
from tarry.rules.typed import inert

_LIVE = re.compile(r"[\\`*_\[\]#|~^$%]|=(?==)|(?<==)=|:(?=\w+:)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", "@": "&#64;"})
_BOLD = (Mark.GOOD, Mark.BAD, Mark.STRONG)


def escaped(text: str) -> str:
    """On one line."""
    return links.around(one_line(text), links.WEB, _words, _autolink, stops=None)


def _words(text: str) -> str:
    return _LIVE.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _autolink(link: str) -> str:
    return "<" + links.encoded(link, r"[\[\]|\\]|%(?=%)") + ">"


def _no_block(text: str) -> str:
    """Text that cannot open a list, a quote, a rule or a heading of its own."""
    return re.sub(r"^(\d*)([-+>.)=])", r"\1\\\2", text)


def _item(text: str) -> str:
    return f"- {_no_block(text)}"


def quotation(text: str, *, struck: bool = False) -> list[str]:
    """Someone's own paragraphs and lines, behind the bar that no roll is ever told behind."""
    out: list[str] = []
    for paragraph in re.split(r"\n\s*\n", inert(text).strip()):
        lines = [_no_block(escaped(line.strip())) for line in paragraph.split("\n")]
        lines = [f"> ~~{line}~~" if struck else f"> {line}" for line in lines]
        out += [">", *(f"{line}  " for line in lines[:-1]), lines[-1]]  # two spaces keep a break
    return out[1:]


def _span(span: Span) -> str:
    text = escaped(span.text)
    return (
        f"**{text}**" if span.mark in _BOLD and text[0].isalnum() and text[-1].isalnum() else text
    )


def _text(spans: Spans) -> str:
    return "".join(map(_span, spans)).strip()


def _around_long_words(spans: Spans) -> tuple[Spans, str, Spans]:
    """A block quote takes the place of their quotation marks."""
    for at, span in enumerate(spans):
        if at and span.mark is Mark.WORDS and "\n" in inert(span.text).strip():
            lead = spans[at - 1]._replace(text=spans[at - 1].text.removesuffix('"'))
            after = spans[at + 1 :]
            return (*spans[: at - 1], lead), span.text, after[after[:1] == (Span('"'),) :]
    return spans, "", ()


def _line(line: Line) -> list[str]:
    before, words, after = _around_long_words(line.spans)
    undone = line.entry.undone
    inside = quotation(words, struck=undone) if words else []
    if rest := _text(after):
        inside += ["", f"~~{rest}~~" if undone else _no_block(rest)]
    inside += [_item(escaped(detail)) for detail in line.details]
    opening = f"- ~~{_text(before)}~~ (undone)" if undone else _item(_text(before))
    return [opening, *(text and f"    {text}" for text in inside)]


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    yield "---\ntags: [tarry]\n---\n"
    for chapter in chapters:
        out = ["", f"## {escaped(chapter.title)}"]
        if chapter.started:
            out += ["", f"*{subtitle(chapter)}*"]
        for day, lines in days(chapter):
            out += ["", f"### {day}", "", *(text for line in lines for text in _line(line))]
        yield "\n".join(out) + "\n"
