"""Cutting out the text that a row's author meant only the GM to see."""

import re

# A quoted value may hold a ">". A tag that is never finished still counts, so it hides no less.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"""|<(?P<end>/?)(?P<name>[a-z][\w-]*)(?P<rest>(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+)>?""",
    re.I | re.S,
)
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*("[^"]*"?|'[^']*'?|[“”‘’][^=]*|\S*))?""")
# Foundry's own mark is the class "secret". Game systems and modules add the others.
_MARKS = {
    "class": re.compile(r"(?<![\w-])(secrets?(-block)?|[gd]m[-_]?(only|notes?|secret))(?![\w-])"),
    "data-visibility": re.compile(r"\b(gm|owner|none)\b"),
    "style": re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden"),
    "hidden": re.compile(""),
}
_OBSIDIAN_COMMENT = re.compile("%%.*?%%")
_EMPTY_ELEMENTS = ("br", "hr", "img", "input")


def without_secrets(text: str, *, markdown: bool) -> tuple[str, bool]:
    """The text less what is hidden in it, and whether anything was marked as secret."""
    text, found = _without_elements(text)
    text, comments = _OBSIDIAN_COMMENT.subn("", text) if markdown else (text, 0)
    return text, found or bool(comments)


def _without_elements(text: str) -> tuple[str, bool]:
    """The HTML less its comments and secret elements, and whether it had any such element.

    One that is never closed runs to the end of the text.
    """
    kept, at = [], 0
    secret, depth = "", 0  # the last secret's element, and how many of that name are open
    for tag in _TAG.finditer(text):
        name = (tag["name"] or "").lower()
        if depth:
            if name == secret:
                depth += -1 if tag["end"] else 1
            at = tag.end()
        elif not name:
            kept.append(text[at : tag.start()])
            at = tag.end()
        elif not tag["end"] and _is_secret(name, tag["rest"]):
            kept += [text[at : tag.start()], "" if name == "span" else " "]
            secret, depth, at = name, int(name not in _EMPTY_ELEMENTS), tag.end()
    return "".join(kept) + ("" if depth else text[at:]), bool(secret)


def _is_secret(name: str, attributes: str) -> bool:
    return name == "secret-block" or any(
        key in _MARKS and _MARKS[key].search(value)
        for key, value in _ATTRIBUTE.findall(attributes.lower())
    )
