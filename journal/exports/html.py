"""One self-contained page with no scripts, to read on a phone."""

from collections.abc import Iterable, Iterator
from functools import partial
from html import escape

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.exports.chart import HitPoints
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
from tarry.journal.exports.plain_text import UNTITLED, one_line, temporary_text
from tarry.journal.exports.stylesheet import STYLE
from tarry.journal.narration import Mark, Span
from tarry.journal.narration.as_html import prose_html
from tarry.journal.verification.audit.liberty import Found
from tarry.rules.wording import brief, counted

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{style}</style>
<body{kind}>
<h1 id="top">{title}</h1>
<nav>
<h2>Contents</h2>
<ol>
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_TO_THE_TOP = '<a class="top" href="#top" aria-label="Back to the top">&uarr;</a>\n'
_PIECE = 65_536


def render(narrative: Narrative) -> Iterator[str]:
    page, cast, chart, story = _Page(narrative), Cast(), HitPoints(), narrative.story
    title, kind = _text(narrative.title or UNTITLED), ' class="book"' * story
    yield _HEAD.format(title=title, style=STYLE, policy=_POLICY, kind=kind)
    with temporary_text() as body:
        for whole in narrative.parts:
            cast.follow(whole)
            chart.follow(whole)
            for part in as_told(whole, narrative):
                body.write("".join(page.blocks(part)))
                if isinstance(part, Chapter):
                    yield _listed(page.heading, part.in_a_book if story else part.heading)
                elif isinstance(part, Scene) or (
                    isinstance(part, FightSection) and not page.in_a_scene
                ):
                    yield _listed(page.heading, part.heading, ' class="within"')
        yield _listed("cast", "The cast") * bool(cast.groups(story=story))
        found = narrative.findings.weightiest_first() if narrative.findings else []
        yield _listed("hp", "Hit points") * (not story) + _listed("audit", "The audit") * bool(
            found
        )
        yield "</ol>\n</nav>\n<main>\n"
        body.seek(0)
        yield from iter(partial(body.read, _PIECE), "")
    yield "</main>\n"
    yield from _cast(cast, narrative)
    if not story:
        yield '<section id="hp">\n<h2>Hit points over the story</h2>\n'
        yield from chart.figures(found)
        yield "</section>\n"
        yield from _audit(found, page)
    yield f"{_TO_THE_TOP}</body>\n</html>\n"


def _picture(image: str, about: str, narrative: Narrative) -> str:
    found = image and narrative.picture(image)
    return f'<img src="{found.data_uri}" alt="{_text(brief(about, 120))}">\n' if found else ""


def _text(text: str) -> str:
    return escape(one_line(text))


def _listed(anchor: str, title: str, attributes: str = "") -> str:
    return f'<li{attributes}><a href="#{anchor}">{_text(title)}</a></li>\n'


class _Page:
    def __init__(self, narrative: Narrative) -> None:
        self._narrative = narrative
        self.heading, self.in_a_scene = "", False  # the anchor of the latest
        self._headings = 0
        self._undos = dict(narrative.findings.undos if narrative.findings else {})  # by step
        self._anchored = bytearray()  # by event

    def blocks(self, part: Part | str) -> Iterator[str]:
        match part:
            case Chapter() if self._narrative.story:
                self.heading = f"session-{part.number}"
                yield f'<h2 id="{self.heading}">{_text(part.in_a_book)}</h2>\n'
            case Summary():
                title = f"<b><bdi>{_text(part.title)}</bdi></b> " * bool(part.title)
                yield f'<p class="aside" dir="auto">{title}{_text(part.text)}</p>\n'
            case Chapter():
                self.heading, session = f"session-{part.number}", f"Session {part.number}"
                over = f"{session} &middot; " * bool(part.title) + clock.day(part.date)
                yield f'<h2 id="{self.heading}">{self._anchors(part.entries)}<small>{over}</small> '
                yield f"{_text(part.title or session)}</h2>\n"
            case Scene():
                self.in_a_scene = True
                yield self._heading("h3", self._anchors(part.entries) + _text(part.heading))
            case FightSection():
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
        """An event's anchor; or nothing, if the page has it already."""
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
        writer = f"<b><bdi>{_text(prose.writer)}</bdi>:</b> " * bool(prose.writer)
        remark = f" <small>{prose.remark}</small>" * bool(prose.remark)
        text = prose_html(prose.text, self._anchors(prose.entries) + writer, remark)
        yield f"<del>{text}</del>" if prose.undone else text
        yield _picture(prose.image, prose.text or "A picture", self._narrative)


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
    asked = sum(bool(one.irregularity.ask) for one in found)
    summary = f"The audit: {number}, {f'{asked:,} to ask about' if asked else 'all explained'}"
    yield f'<details id="audit">\n<summary>{summary}</summary>\n<ol>\n'
    for one, *_ in found:
        worth = f" <b>Chance to win {_text(one.worth)}.</b>" if one.worth else ""
        yield f'<li>{page.anchor(one.n)}<a href="#e{one.n}">Event {one.n}</a>: '
        yield f"<bdi>{_text(one.text)}</bdi>{worth} <i>{one.ask or one.explanation}</i></li>\n"
    yield "</ol>\n</details>\n"


def _cast(cast: Cast, narrative: Narrative) -> Iterator[str]:
    if not (groups := cast.groups(story=narrative.story)):
        return
    yield '<section id="cast">\n<h2>The cast</h2>\n'
    for group, members in groups.items():
        yield f"<h3>{group}</h3>\n" * (not narrative.story) + "<dl>\n"
        for member in members:
            name, state = member.figure.name, description_of(member, story=narrative.story)
            about = _picture(member.image, name, narrative) + prose_html(member.about)
            yield f"<dt><b><bdi>{_text(name)}</bdi></b> "
            yield f"<small>{_text(state)}</small></dt><dd>{about}</dd>\n"
        yield "</dl>\n"
    yield "</section>\n"
