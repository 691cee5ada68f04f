"""One self-contained page with no scripts, to read on a phone."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain

from tarry.journal.exports.chart import HitPoints
from tarry.journal.exports.pages import days, one_line, subtitle
from tarry.journal.narration import Line, Mark, Span
from tarry.journal.queries.history import Chapter
from tarry.rules.typed import inert

_STYLE = """
:root { color-scheme: light dark; --paper: #fbf8f1; --ink: #26221c; --faint: #6b6457;
  --rule: #ddd5c4; --good: #1d6b3a; --bad: #a52a1f; --line: #2f5f9e; }
@media (prefers-color-scheme: dark) { :root { --paper: #1b1a18; --ink: #e8e3d8; --faint: #a39c8e;
  --rule: #3b3832; --good: #7fcf97; --bad: #f2917f; --line: #8ab4f0; } }
body { background: var(--paper); color: var(--ink); font: 1.05rem/1.55 Georgia, serif;
  max-width: 42rem; margin: 0 auto; padding: 1rem 1.1rem 3rem; overflow-wrap: anywhere; }
h1, h2 { line-height: 1.2; margin: 2rem 0 .2rem; }
h1 { font-size: 1rem; color: var(--faint); font-weight: normal; margin-top: 1rem; }
h3, .sub, .aside, small, figcaption { font-family: system-ui, sans-serif; color: var(--faint); }
h3 { font-size: .8rem; letter-spacing: .06em; text-transform: uppercase; margin: 1.2rem 0 .4rem;
  border-bottom: 1px solid var(--rule); }
p { margin: .4rem 0; } a { color: var(--line); }
.sub, .aside, small, figcaption { font-size: .85rem; } .sub { margin: 0; }
small { display: block; margin-left: 1rem; }
.words { font-style: italic; white-space: pre-wrap; }
.long { display: block; border-left: 3px solid var(--rule); padding-left: .7rem; }
.good, .bad, .strong { font-weight: bold; }
.good { color: var(--good); } .bad { color: var(--bad); }
del { opacity: .65; } figure { margin: 1rem 0; } figcaption b { color: var(--ink); }
svg { display: block; width: 100%; height: 5rem; margin-top: .3rem; overflow: visible;
  border-bottom: 1px solid var(--faint); }
path { fill: none; vector-effect: non-scaling-stroke; }
.hp { stroke: var(--line); stroke-width: 2; } .area { fill: var(--line); opacity: .15; }
.most { stroke: var(--faint); stroke-dasharray: 3 4; }
"""
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<body>
<h1>A Tarry journal &middot; <a href="#hp">hit points</a></h1>
"""


def render(chapters: Iterable[Chapter]) -> Iterator[str]:
    rest = iter(chapters)
    first = next(rest, None)
    title = first.title if first and first.started else "A Tarry journal"
    yield _HEAD.format(title=escape(one_line(title)), style=_STYLE)
    chart = HitPoints()
    for chapter in chain(filter(None, [first]), rest):
        chart.follow(chapter)
        out = [f"<section>\n<h2>{escape(one_line(chapter.title))}</h2>"]
        if chapter.started:
            out.append(f'<p class="sub">{subtitle(chapter)}</p>')
        for day, lines in days(chapter):
            out += [f"<h3>{day}</h3>", *map(_line, lines)]
        yield "\n".join([*out, "</section>\n"])
    yield '<section id="hp">\n<h2>Hit points over the story</h2>\n'
    yield from chart.figures()
    yield "</section>\n</body>\n</html>\n"


def _line(line: Line) -> str:
    text = "".join(map(_span, line.spans))
    text += "".join(f"<small>{escape(one_line(detail))}</small>" for detail in line.details)
    return f"<p><del>{text}</del></p>" if line.entry.undone else f"<p>{text}</p>"


def _span(span: Span) -> str:
    text = escape(inert(span.text))
    if span.mark not in (Mark.NAME, Mark.WORDS):
        text = text.replace(" -&gt; ", "&nbsp;&rarr;&nbsp;")
    if span.mark is Mark.PLAIN:
        return text
    if span.mark is Mark.NAME:
        return f"<bdi>{text}</bdi>"
    long = " long" if "\n" in text else ""
    return f'<span class="{span.mark.value}{long}">{text}</span>'
