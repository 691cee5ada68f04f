"""Markdown that suits Obsidian, where #tags, [[links]], ==marks==, %% and $ are live too."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.exports.narrative.account import account
from tarry.journal.exports.narrative.cast import Cast, description_of
from tarry.journal.exports.narrative.mechanics import MechanicsLine, mechanics_lines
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
from tarry.journal.exports.plain_text import laid_out, one_line, paragraphs
from tarry.journal.narration import Mark, Span, links
from tarry.journal.narration.prose import Runs, marked

FRONT_MATTER = "---\ntags: [tarry]\n---\n"

_LIVE = re.compile(r"[\\`*_\[\]#|~^$%]|=(?==)|(?<==)=|:(?=\w+:)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", "@": "&#64;"})
# What could hide the rest of the page, or pass for one of its headings or rolls.
_NEVER_KEPT = re.compile(r"[<$]|%%+|```+|~~~+|(?<=\]):|\\")
_KEPT_BLOCK = re.compile(r"^((?:(?:[-+*]|\d+[.)]) +)*)(>|#+(?= |$)|[-=]+$)")
_BREAK = "  \n"  # two spaces keep one
_BOLD = (Mark.GOOD, Mark.BAD, Mark.STRONG)


def escaped(text: str) -> str:
    """Text that Markdown will show as it is, on one line."""
    return links.around(one_line(text), links.WEB, _words, _autolink, stops=None)


def _words(text: str) -> str:
    return _LIVE.sub(r"\\\g<0>", text).translate(_ENTITIES)


def _autolink(link: str) -> str:
    return "<" + links.encoded(link, r"[\[\]|\\]|%(?=%)") + ">"


def _no_block(text: str) -> str:
    """Text that cannot open a list, a quote, a rule or a heading of its own."""
    return re.sub(r"^(\d*)([-+>.)=])", r"\1\\\2", text)


def _kept(line: str) -> str:
    """A writer's own markup, within the paragraph that it is in."""
    line = links.around(line, links.WEB, _kept_words, str, stops=None)
    return _KEPT_BLOCK.sub(r"\1\\\2", line)


def _kept_words(text: str) -> str:
    return _NEVER_KEPT.sub(lambda marks: "\\" + "\\".join(marks[0]), text)


def prose(text: str, *, keep_markup: bool = False, struck: bool = False) -> str:
    """Someone's own paragraphs and lines. None can open the quotation that rolls are told in."""
    if keep_markup:
        return "\n\n".join(_BREAK.join(map(_kept, lines)) for lines in paragraphs(text))
    mark = "~~" * struck
    return laid_out(text, "    ", _BREAK, lambda line: f"{mark}{_no_block(_runs(line))}{mark}")


def as_typed(text: str) -> str:
    """Text with even its emphasis and lists escaped, so that a log reads back as it was."""
    escaped_lines = ((_no_block(escaped(line)) for line in lines) for lines in paragraphs(text))
    return "\n\n".join(map(_BREAK.join, escaped_lines))


def _runs(line: Runs) -> str:
    out = ""
    for run in line:
        text = escaped(run.text)
        if run.link:  # after an exclamation mark, it would fetch a picture
            out, text = re.sub(r"!\Z", "&#33;", out), f"[{_words(run.text)}]({_autolink(run.link)})"
        out += marked(run, text, ("*", "*"), ("**", "**"))
    return out.strip()


def note(part: Prose, *, keep_markup: bool) -> str:
    text = prose(part.text, keep_markup=keep_markup and not part.undone, struck=part.undone)
    if part.writer:
        gap = "\n\n" if re.match(r"(-|\d+\.) ", text) else " "
        text = f"**{escaped(part.writer)}:**{gap}{text}"
    return f"{text} *{part.remark}*" if part.remark else text


def _span(span: Span) -> str:
    text = escaped(span.text)
    if span.mark not in (Mark.NAME, Mark.WORDS):
        text = text.replace(" -> ", " → ")
    if span.mark not in _BOLD or not text[:1].isalnum():
        return text
    words = text.rstrip(".")
    return f"**{words}**{text[len(words) :]}" if words[-1].isalnum() else text


def _line(line: MechanicsLine) -> str:
    text = "".join(map(_span, line.spans)).strip()
    return f"~~{text}~~ (undone)" if line.undone else _no_block(text)


def _aside(line: MechanicsLine) -> str:
    return "> " + "  \n> ".join([_line(line), *(_no_block(escaped(d)) for d in line.details)])


def _item(line: MechanicsLine) -> str:
    details = (f"\n>     - {_no_block(escaped(detail))}" for detail in line.details)
    return f"> - {_line(line)}{''.join(details)}"


class Block(NamedTuple):
    text: str
    story: bool = False  # neither a heading nor a fight's rolls
    quiet: bool = False


class Blocks:
    """A page's blocks, each with the gap that goes before it."""

    def __init__(
        self,
        narrative: Narrative,
        picture: Callable[[str], str],
        *,
        chapter: str = "##",
        folded: bool = False,
    ) -> None:
        """`picture` gives the Markdown that shows one."""
        self._narrative, self._picture = narrative, picture
        self._keep_markup, self._chapter, self._folded = narrative.keep_markup, chapter, folded
        self._in_a_scene = self._quiet = False

    def of(self, part: Part) -> Iterator[Block]:
        for block in (one for told in as_told(part, self._narrative) for one in self._blocks(told)):
            gap = ">" if self._quiet and block.quiet else ""
            self._quiet = block.quiet
            yield block._replace(text=f"{gap}\n{block.text}\n")

    def _blocks(self, part: Part | str) -> Iterator[Block]:
        match part:
            case Chapter() if self._narrative.story:
                yield Block(f"{self._chapter} {escaped(part.in_a_book)}")
            case Chapter():
                day = clock.day(part.date)
                yield Block(f"{self._chapter} {escaped(part.heading)}\n\n*{day}*")
            case Scene():
                self._in_a_scene = True
                yield Block(f"{self._chapter}# {escaped(part.heading)}")
            case FightSection():
                told = account(part)
                yield Block(f"{self._chapter}#{'#' * self._in_a_scene} {escaped(part.heading)}")
                yield from (block for passage in told.story for block in self._blocks(passage))
                label = f"[!example]- {told.label}" if self._folded else f"*{told.label}*\n>"
                items = (_item(line) for step in told.rolls for line in mechanics_lines(step))
                yield Block("\n".join([f"> {label}", *items]))
            case Mechanics():
                yield from (Block(_aside(line), True, True) for line in mechanics_lines(part))
            case Prose():
                yield from (
                    [Block(text, True)]
                    if (text := note(part, keep_markup=self._keep_markup))
                    else ()
                )
                yield from (
                    [Block(shown)] if part.image and (shown := self._picture(part.image)) else ()
                )
            case Summary():
                title = f"**{escaped(part.title)}**" * bool(part.title)
                told_briefly = " — ".join(filter(None, [title, escaped(part.text)]))
                yield Block(f"> {_no_block(told_briefly)}", True, True)
            case str():
                yield Block(_no_block(escaped(part.strip())), True)


def render(narrative: Narrative) -> Iterator[str]:
    yield FRONT_MATTER * (not narrative.story) + (
        f"\n# {escaped(narrative.title)}\n" if narrative.title else ""
    )
    shown: dict[str, str] = {}

    def picture(image: str) -> str:
        """A picture's reference. Its data goes at the end, out of the way of the words."""
        if narrative.picture(image) is None:
            return ""
        return f"![][{shown.setdefault(image, f'picture-{len(shown) + 1}')}]"

    blocks, cast = Blocks(narrative, picture), Cast()
    for part in narrative.parts:
        if narrative.story:
            cast.follow(part)
        yield "".join(block.text for block in blocks.of(part))
    if members := cast.in_a_story():
        yield "\n## The cast\n"
    for member in members:
        name = f"**{escaped(member.figure.name)}**"
        name += f", {escaped(who)}" if (who := description_of(member, story=True)) else ""
        about = [name, prose(member.about), member.image and picture(member.image)]
        yield from (f"\n{block}\n" for block in about if block)
    for image, label in shown.items():
        yield from [f"\n[{label}]: {one.data_uri}\n"] if (one := narrative.picture(image)) else ()
