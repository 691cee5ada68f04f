"""A note as prose: paragraphs, emphasis, lists and web links. Nothing else in it is markup."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

from tarry.journal.narration import links
from tarry.rules.typed import fold, inert

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MAY_BE_MARKED = re.compile(r"[*_\[<\\]|^ *(?:[-+]|\d+[.)])(?: |$)", re.M)
_DEEPEST = 12  # tokens within tokens. The parser drops whatever is far deeper
_BREAK = "* * *"
# As Tarry words a roll, a wound, a seal or a receipt, and as the players' checker reads them.
# An atomic group takes only the first likely start, so that a long note is read once.
_OURS = (
    r"(?:(?<!\S)(?>\S*?d[\d%f])|d [\d%f])\S* ?\(-?\d"
    r"|\ba total of -?\d|\bvs dc \d|\d ?(->|→) ?\d|\((sealed|continues|more)\)"
    r"|\breceipt \d|\bseal [0-9a-f]{8}|^(?>.*?\bword: ).*secret|\bpost \d+, part|\brevealed, as"
    r"|\brolls \d|^(?>.*?\brolls for )(?>.*?: ).*\d|\bfingerprint [0-9a-f]{8}|\bproof: "
)


class Run(NamedTuple):
    """A stretch of a line that is all in one style."""

    text: str
    em: bool = False
    strong: bool = False
    link: str = ""  # where it leads. A bare address is only text


Runs = list[Run]


class Paragraph(NamedTuple):
    lines: list[Runs]
    depth: int = 0  # how many lists it is in
    bullet: str = ""  # `-`, or a number and a full stop, if it begins an item


def read_prose(text: str) -> list[Paragraph]:
    text = inert(text).strip()
    if not _MAY_BE_MARKED.search(text):
        parts = filter(None, re.split(r"\n\s*\n", text))
        return [Paragraph([[Run(line.strip())] for line in part.split("\n")]) for part in parts]
    text = links.around(
        re.sub(r"<(https?://[^\s<>]+)>", r"\1", text), links.WEB, _sums, _whole, stops=None
    )
    tokens = _parser(lists=True).parse(text)
    if any(token.level > _DEEPEST for token in tokens) or _has_two_bullets_in_a_row(tokens):
        tokens = _parser(lists=False).parse(text)
    return list(_paragraphs(tokens))


def _has_two_bullets_in_a_row(tokens: "list[Token]") -> bool:
    """`3. 2. 1. Go!` is no list of lists, and none of its numbers may be lost."""
    pairs = pairwise(token.type for token in tokens)
    return any(one == "list_item_open" and then.endswith("list_open") for one, then in pairs)


def _sums(text: str) -> str:
    """`2*3*4` has no emphasis."""
    return re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text)


def _whole(address: str) -> str:
    return re.sub(r"[*_\\\[\]]", r"\\\g<0>", address)


@cache
def _parser(*, lists: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["newline", "escape", "emphasis", "link", "hr"])
    parser.validateLink = lambda url: bool(links.WEB.fullmatch(url))  # type: ignore[method-assign]
    return parser.enable("list") if lists else parser


def _paragraphs(tokens: "list[Token]") -> Iterator[Paragraph]:
    numbers: list[int | None] = []  # for each open list, its next item's
    bullet = ""
    for token in tokens:
        if token.type.endswith("list_open"):
            ordered = token.type == "ordered_list_open"
            numbers.append(int(token.attrs.get("start", 1)) if ordered else None)
        elif token.type.endswith("list_close"):
            numbers.pop()
        elif token.type == "list_item_open":
            bullet = "-" if numbers[-1] is None else f"{token.info}."
        elif token.type in ("inline", "hr") or (token.type == "list_item_close" and bullet):
            lines = _lines(token.children or ()) if token.type == "inline" else []
            if lines or token.type == "hr":
                yield Paragraph(lines or [[Run(_BREAK)]], len(numbers), bullet)
            else:  # an item with nothing in it is only its number
                yield Paragraph([[Run(bullet)]], len(numbers) - 1)
            bullet = ""


def _lines(tokens: "Iterable[Token]") -> list[Runs]:
    lines: list[Runs] = [[]]
    em, strong, link = 0, 0, ""
    for token in tokens:
        if token.type.endswith("break"):
            lines.append([])
        elif token.type.startswith("link"):
            link = str(token.attrs.get("href", ""))
            if link and not links.WEB.fullmatch(link):
                link = ""
        elif token.type.startswith("em_"):
            em += token.nesting
        elif token.type.startswith("strong_"):
            strong += token.nesting
        elif token.content:
            lines[-1].append(Run(token.content, em > 0, strong > 0, link))
    return [joined(line) for line in lines if line]


def joined(runs: Iterable[Run]) -> Runs:
    """The runs, with neighbours of one style as one."""
    alike = groupby(runs, lambda run: run[1:])
    return [Run("".join(run.text for run in same), *style) for style, same in alike]


def spelt_out(runs: Runs) -> Runs:
    """The runs with each link followed by its address, for a medium whose links have no labels."""
    out = []
    for run in runs:
        out += [run._replace(link="")] if run.text != run.link else []
        out += [Run(run.link if run.text == run.link else f" ({run.link})")] if run.link else []
    return joined(out)


def unmarked(runs: Runs) -> str:
    return "".join(run.text for run in spelt_out(runs))


def marked(run: Run, text: str, em: tuple[str, str], strong: tuple[str, str]) -> str:
    """The run's text, once it is escaped, inside the marks of its style. Spaces stay outside."""
    if not (words := text.strip()) or not (run.em or run.strong):
        return text
    before, after = text.split(words, 1)
    for opening, closing in [em] * run.em + [strong] * run.strong:
        words = opening + words + closing
    return before + words + after


def could_pass_for_ours(runs: Runs) -> bool:
    return bool(re.search(_OURS, fold("".join(run.text for run in runs))))
