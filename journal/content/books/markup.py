"""HTML and Markdown as plain text, with a format's own references turned into ours."""

import html
import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from tarry.rules.solo.references import escaped
from tarry.rules.typed import inert

_BREAKS = "br|p|div|li|[uod]l|d[td]|h[1-6r]|t[rdh]|table|tbody|thead|blockquote|section"
_INLINE = "[abiusq]|em|strong|span|su[bp]|small|big|font|img|code|mark|del|ins|strike|center|kbd"
_BREAK = re.compile(rf"</?(?:{_BREAKS})(?![\w-])[^<>]*>", re.I)
_KNOWN = re.compile(rf"</?(?:{_INLINE})(?![\w-])[^<>]*>|<!--[^<>]*-->", re.I)
_HIDDEN = re.compile(r"<(script|style)\b[^<>]*>[^<]*</\1>|</?[a-z][^<>]*>|<!--[^<>]*-->", re.I)
_WIKILINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_HELD = re.compile("\x02([0-9]+)\x03")


def from_html(text: str) -> str:
    text = _HIDDEN.sub("", _BREAK.sub("\n", text.replace("\n", " ")))
    return _one_line(without_entities(text))


def without_entities(text: str) -> str:
    """The text with `&amp;` and the like read. One with thousands of digits would raise."""
    return html.unescape(re.sub(r"&#[0-9]{9,}", "", text))


def from_markdown(text: str) -> str:
    if re.search(r"[*_`\[<&\\~=\n]", text):
        text = re.sub(r"(?m)^[ \t]*(?:[*+-]|#+|>) ", "", text) if "\n" in text else text
        text = re.sub(r"==(\S[^=]*)==", r"\1", _WIKILINK.sub(r"\1", text))
        pieces = []
        for token in _parser().parseInline(text)[0].children or ():
            if token.type == "html_inline":  # but "<name>" is somebody's blank to fill in
                pieces.append(_KNOWN.sub("", _BREAK.sub("\n", token.content)))
            else:
                pieces.append("\n" if token.type.endswith("break") else token.content)
        text = "".join(pieces)
    return _one_line(text)


def as_row(
    text: str,
    references: re.Pattern[str],
    ours: Callable[[re.Match[str]], str],
    as_plain: Callable[[str], str],
) -> str:
    """What `ours` makes of each reference is held aside, so that it is not taken for markup."""
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        held.append(ours(found))
        return f"\x02{len(held) - 1}\x03"

    words = escaped(as_plain(references.sub(hold, inert(text))))
    kept = {str(at): one for at, one in enumerate(held)}
    return " ".join(_HELD.sub(lambda found: kept.get(found[1], ""), words).split())


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _one_line(text: str) -> str:
    lines = [line for raw in text.split("\n") if (line := " ".join(raw.split()))]
    ended = [line if line.endswith((*".,:;!?",)) else f"{line};" for line in lines[:-1]]
    return " ".join(ended + lines[-1:])
