"""One self-contained page with no scripts, to read on a phone."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from html import escape

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.exports.chart import HitPoints
from tarry.journal.exports.narrative.account import account
from tarry.journal.exports.narrative.cast import Cast, standing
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
from tarry.journal.exports.pages import UNTITLED, one_line, temporary_text
from tarry.journal.exports.stylesheet import STYLE
from tarry.journal.narration import Mark, Span
from tarry.journal.verification.audit.liberty import Found
from tarry.rules.story.cards import Card
from tarry.rules.typed import counted, inert

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<body>
<h1>{title}</h1>
<nav>
<h2>Contents</h2>
<ol>
"""
_PIECE = 65_536


def render(narrative: Narrative) -> Iterator[str]:
    page, cast, chart = (
        _Page(narrative.findings.undos if narrative.findings else {}),
        Cast(),
        HitPoints(),
    )
    yield _HEAD.format(title=_text(narrative.title or UNTITLED), style=STYLE)
    with temporary_text() as body:
        for part in narrative.parts:
            cast.follow(part)
            chart.follow(part)
            body.write("".join(page.blocks(part)))
            if isinstance(part, Chapter):
                yield _listed(page.heading, part.heading)
            elif isinstance(part, Scene) or (isinstance(part, Fight) and not page.in_a_scene):
                yield _listed(page.heading, part.heading, ' class="within"')
        yield _listed("cast", "The cast") * bool(cast.members)
        found = narrative.findings.weightiest_first() if narrative.findings else []
        yield _listed("hp", "Hit points") + _listed("audit", "The audit") * bool(found)
        yield "</ol>\n</nav>\n<main>\n"
        body.seek(0)
        yield from iter(partial(body.read, _PIECE), "")
    yield "</main>\n"
    yield from _cast(cast)
    yield '<section id="hp">\n<h2>Hit points over the story</h2>\n'
    yield from chart.figures(found)
    yield "</section>\n"
    yield from _audit(found, page)
    yield "</body>\n</html>\n"


def _text(text: str) -> str:
    return escape(one_line(text))


def _listed(anchor: str, title: str, attributes: str = "") -> str:
    return f'<li{attributes}><a href="#{anchor}">{_text(title)}</a></li>\n'


class _Page:
    def __init__(self, undos: dict[int, int]) -> None:
        """`undos` has the event that undoes each step."""
        self.heading, self.in_a_scene = "", False  # the anchor of the latest
        self._headings = 0
        self._undos = dict(undos)
        self._anchored = bytearray()  # by event

    def blocks(self, part: Part | str) -> Iterator[str]:
        match part:
            case Chapter():
                self.heading, session = f"session-{part.number}", f"Session {part.number}"
                over = f"{session} &middot; " * bool(part.title) + clock.day(part.date)
                yield f'<h2 id="{self.heading}">{self._anchors(part.entries)}<small>{over}</small> '
                yield f"{_text(part.title or session)}</h2>\n"
            case Scene():
                self.in_a_scene = True
                yield self._heading("h3", self._anchors(part.entries) + _text(part.heading))
            case Fight():
                told = account(part)
                yield '<section class="fight">\n'
                yield self._heading("h4" if self.in_a_scene else "h3", _text(part.heading))
                yield from (block for passage in told.story for block in self.blocks(passage))
                yield f"<details>\n<summary>{told.label}</summary>\n"
                yield from (block for step in told.rolls for block in self.blocks(step))
                yield "</details>\n</section>\n"
            case Mechanics():
                yield "".join(self._mechanics(part)) or self._anchors(part.entries)
            case Prose():
                yield from self._prose(part)
            case str():
                yield f"<p>{_text(part)}</p>\n"

    def _heading(self, level: str, text: str) -> str:
        self._headings += 1
        self.heading = f"part-{self._headings}"
        return f'<{level} id="{self.heading}">{text}</{level}>\n'

    def _anchors(self, entries: Iterable[Entry]) -> str:
        """The entries of a hidden step share a number, which only the first may have."""
        out = []
        for entry in entries:
            if not entry.echo:
                out.append(self.anchor(entry.n))
            if entry.undone and entry.step in self._undos:
                out.append(self.anchor(self._undos.pop(entry.step)))
        return "".join(out)

    def anchor(self, n: int) -> str:
        """Nothing, if the page has it already."""
        if n >= len(self._anchored):
            self._anchored += bytes(n + 1)
        elif self._anchored[n]:
            return ""
        self._anchored[n] = True
        return f'<span id="e{n}"></span>'

    def _mechanics(self, step: Mechanics) -> Iterator[str]:
        for line in mechanics_lines(step):
            text = "".join(map(_span, line.spans))
            text += "".join(f"<small>{_text(detail)}</small>" for detail in line.details)
            text = f"<del>{text}</del> (undone)" if line.undone else text
            yield f'<p class="quiet">{self._anchors(line.entries)}{text}</p>\n'

    def _prose(self, prose: Prose) -> Iterator[str]:
        texts = [escape(text) for text in re.split(r"\n\s*\n", inert(prose.text).strip())]
        texts = [f"<del>{text}</del>" for text in texts] if prose.undone else texts
        texts[0] = self._anchors(prose.entries) + texts[0]
        texts[-1] += f" <small>{prose.remark}</small>" if prose.remark else ""
        yield from (f'<p class="note" dir="auto">{text}</p>\n' for text in texts)


def _span(span: Span) -> str:
    text = _text(span.text)
    if span.mark not in (Mark.NAME, Mark.WORDS):
        text = text.replace(" -&gt; ", "&nbsp;&rarr;&nbsp;")
    if span.mark is Mark.PLAIN:
        return text
    if span.mark is Mark.NAME:
        return f"<bdi>{text}</bdi>"
    return f'<span class="{span.mark.value}">{text}</span>'


def _audit(found: list[Found], page: _Page) -> Iterator[str]:
    """An event that the story leaves out, such as a saved table, has its place here."""
    if not found:
        return
    number = counted(len(found), "irregularity", "irregularities")
    yield f'<details id="audit">\n<summary>The audit: {number} to ask about</summary>\n<ol>\n'
    for one, _, _ in found:
        worth = f" <b>Chance to win {_text(one.worth)}.</b>" if one.worth else ""
        yield f'<li>{page.anchor(one.n)}<a href="#e{one.n}">Event {one.n}</a>: '
        yield f"<bdi>{_text(one.text)}</bdi>{worth}</li>\n"
    yield "</ol>\n</details>\n"


def _cast(cast: Cast) -> Iterator[str]:
    if not cast.members:
        return
    yield '<section id="cast">\n<h2>The cast</h2>\n'
    for group, members in cast.groups().items():
        yield f"<h3>{group}</h3>\n<dl>\n"
        for member in members:
            figure = member.figure
            about = escape(inert(figure.text if isinstance(figure, Card) else figure.scars))
            yield f"<dt><b><bdi>{_text(figure.name)}</bdi></b> "
            yield f"<small>{_text(standing(member))}</small></dt><dd>{about}</dd>\n"
        yield "</dl>\n"
    yield "</section>\n"
