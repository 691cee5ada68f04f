"""Prose as HTML, for the exports and for the table's pages. All of a note's own text is escaped."""

from html import escape

from tarry.journal.narration import links
from tarry.journal.narration.prose import Paragraph, Run, marked, read_prose


def prose_html(text: str, before: str = "", after: str = "") -> str:
    """A note's Markdown as safe HTML, with that HTML `before` and `after` its words."""
    out: list[str] = []
    lists: list[str] = []  # that are open
    paragraphs = read_prose(text) or [Paragraph([])] * bool(before or after)
    for at, (lines, depth, bullet) in enumerate(paragraphs, 1):
        kind = "ul" if bullet == "-" else "ol"
        while len(lists) > depth or (bullet and lists[depth - 1 :] not in ([], [kind])):
            out.append(f"</li></{lists.pop()}>")
        if bullet and len(lists) == depth:
            out.append("</li>")
        while len(lists) < depth:
            lists.append(kind)
            out.append(f"<{kind}>" + "<li>" * (len(lists) < depth or not bullet))
        if bullet:
            out.append("<li>" if kind == "ul" else f'<li value="{int(bullet[:-1])}">')
        words = "<br>\n".join("".join(map(_run, line)) for line in lines)
        words = before * (at == 1) + words + after * (at == len(paragraphs))
        out.append(f'<p class="note" dir="auto">{words}</p>\n')
    return "".join([*out, *(f"</li></{kind}>" for kind in reversed(lists))])


def _run(run: Run) -> str:
    if run.link and not links.ANY.search(run.text):
        text = _link(run.link, run.text)
    elif run.link:  # a label that is itself an address must not lead to another
        text = (
            f"{escape(run.text)} ({_link(run.link)})" if run.text != run.link else _link(run.link)
        )
    else:
        text = links.around(run.text, links.WEB, escape, _link, stops=None)
    return marked(run, text, ("<em>", "</em>"), ("<strong>", "</strong>"))


def _link(address: str, label: str = "") -> str:
    return f'<a href="{escape(address)}" rel="noopener noreferrer">{escape(label or address)}</a>'
