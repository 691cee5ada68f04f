"""Templates, and what they may call. All that they print is escaped, but for prose's own HTML."""

import os
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from tarry.journal.service import request
from tarry.journal.service.look import CHOICES, Line
from tarry.journal.service.markup import both_scales, listed, other_scale, percent, prose_html
from tarry.journal.service.vocabulary import Mark, Span, brief, inert
from tarry.web.pages import assets
from tarry.web.pages.forms import as_json
from tarry.web.pages.visit import PageResponse, Visit


def _span(span: Span) -> str:
    text = str(escape(inert(span.text)))
    if span.mark is Mark.NAME:
        return f"<bdi>{text}</bdi>"
    if span.mark is Mark.WORDS:
        return f'<bdi class="words">{text}</bdi>'
    text = text.replace(" -&gt; ", "&nbsp;&rarr;&nbsp;")
    if "█" in text or "░" in text:
        return f'<span class="bar {span.mark.value}" aria-hidden="true">{text}</span>'
    return text if span.mark is Mark.PLAIN else f'<span class="m-{span.mark.value}">{text}</span>'


def spans(line: Iterable[Span]) -> Markup:
    return Markup("".join(map(_span, line)))


def prose(text: str) -> Markup:
    return Markup(prose_html(text))


def _told(line: Line, home: str, mend: bool) -> Markup:
    lines: Any = templates().get_template("lines.html").module
    return Markup(lines.one(line, home, mend))


_told_lately = lru_cache(maxsize=6_000)(_told)


def told_before(line: Line, home: str, mend: bool) -> Markup:
    """A line's HTML, which is remembered. Most of a page's lines were on the page before it."""
    short = len(line.text) + sum(len(span.text) for span in line.spans) < 2_000
    return (_told_lately if short else _told)(line, home, mend)


def qr_code(link: str) -> Markup:
    import segno

    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="The link, as a QR code"))


@cache
def templates() -> Environment:
    made = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (spans, prose, qr_code, as_json, percent, listed, brief, both_scales, other_scale)
    made.filters.update({one.__name__: one for one in filters})
    made.globals.update(request=request, choices=CHOICES, asset=assets.address)
    made.globals.update(told_before=told_before)
    return made


def render(template: str, visit: Visit, status: int = 200, **values: object) -> PageResponse:
    usual: dict[str, object] = {
        "visit": visit,
        "token": visit.guest.form_token,
        "once": os.urandom(8).hex(),
        "look": None,
        "place": None,
        "problem": None,
        "draft": {},
        "guise": "",
    }
    html = templates().get_template(f"{template}.html").render(usual | values)
    return PageResponse(html.encode(errors="replace"), status)
