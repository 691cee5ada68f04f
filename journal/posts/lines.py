"""What a post says, before it is put into any medium's markup.

People's own words come first, as prose. Tarry's mechanics follow as a quotation, which no prose
can open; and a line of prose that reads like one of Tarry's is marked as a note.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.narration.prose import (
    Run,
    Runs,
    could_pass_for_ours,
    joined,
    read_prose,
    spelt_out,
    unmarked,
)
from tarry.rules.typed import inert

PROSE, TITLE, MECHANICS, PLAIN = "prose", "title", "mechanics", "plain"
QUOTE = "> "


class Said(NamedTuple):
    kind: str
    text: str
    lead: str = ""  # for prose that is not simply the GM's: whose it is, or what it is about


class PostLine(NamedTuple):
    runs: Runs
    mark: str = ""  # a bullet or QUOTE, which is not escaped


GAP = PostLine([])


def plain(*texts: str) -> list[Said]:
    return [Said(PLAIN, text) for text in texts]


def laid_out(said: Iterable[Said]) -> Iterator[PostLine]:
    """The lines, with a gap between paragraphs, and between one kind of line and another."""
    last = ""
    for kind, text, lead in said:
        yield from [GAP] if kind != last or kind in (PROSE, TITLE) else ()
        last, line = kind, " / ".join(filter(None, inert(text).split("\n")))
        if kind == PROSE:
            yield from _prose(text, inert(lead))
        elif kind == TITLE:
            yield _of_a_person([Run(line, strong=True)], "", "")
        elif kind == PLAIN and line.startswith("- "):
            yield PostLine([Run(line[2:])], "- ")
        else:
            yield PostLine([Run(line)], QUOTE * (kind == MECHANICS))


def _prose(text: str, lead: str) -> Iterator[PostLine]:
    """A player's name is on every line of theirs, so that none is taken for the GM's."""
    in_a_list = False
    for at, (lines, depth, bullet) in enumerate(read_prose(text)):
        yield from [GAP] if at and not (depth and in_a_list) else ()
        in_a_list, indent = bool(depth), "  " * (depth - 1)
        for line in lines:
            yield _of_a_person(spelt_out(line), lead, f"{indent}{bullet or ' '} " * bool(depth))
            bullet = ""


def _of_a_person(runs: Runs, lead: str, mark: str) -> PostLine:
    if could_pass_for_ours([Run(f"{lead} "), *runs]):
        return PostLine([Run(" ".join(filter(None, ["Note:", lead, unmarked(runs)])))])
    if not lead:
        return PostLine(runs, mark)
    return PostLine(joined([Run(lead, strong=True), Run(f" {mark.lstrip()}"), *runs]))
