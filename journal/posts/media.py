"""The media that posts are pasted into: what is live in each, and how long a message may be."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tarry.journal.narration import links
from tarry.journal.narration.prose import Run, joined, marked
from tarry.journal.posts.lines import QUOTE, PostLine
from tarry.rules.typed import plain

# GSM 03.38. One character outside it sends the whole message as UCS-2, which holds far fewer.
GSM = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
GSM_DOUBLE = frozenset("^{}\\[~]|€")
_GSM_PART, _UCS2_PART = 153, 67  # what one segment of a joined message holds
_MORE = "(more) "
_NUMBERING = 130  # room for a part's first and last lines, even in UCS-2
_MOST_STYLES = 200  # changes of emphasis in one line of a message. With more, it has none
_BREAK = "\u200b"  # unseen, and it stops a mention or a tag from being one


class Medium(NamedTuple):
    limit: int
    escape: Callable[[str], str]
    size: Callable[[str], int]
    opening: Callable[[str], str]  # for what is markup only at the start of a line
    em: tuple[str, str] = ("", "")
    strong: tuple[str, str] = ("", "")
    terse: bool = False  # it has no emphasis, and no empty lines

    def written(self, line: PostLine) -> str:
        """An address is never inside or against a mark, which would become part of it."""
        bare = self.terse or len(line.runs) > _MOST_STYLES
        plain = (Run(run.text) if bare or links.ANY.search(run.text) else run for run in line.runs)
        out, searched = "", 0
        for run in joined(plain):
            if run.em or run.strong:
                word = out[max(0, searched - links.LONGEST_START) :].rpartition(" ")[2]
                out, searched = out + " " * bool(links.ANY.search(word)), len(out)
            out += marked(run, self.escape(run.text), self.em, self.strong)
        return line.mark + self.opening(out)


def _utf16(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _sms_size(text: str) -> int:
    """In GSM characters: ten joined parts hold 1,530 of those, or 670 of UCS-2."""
    if set(text) <= GSM | GSM_DOUBLE:
        return _packed((1 + (letter in GSM_DOUBLE) for letter in text), _GSM_PART)
    units = _packed((1 + (letter > "\uffff") for letter in text), _UCS2_PART)
    return -(-units * _GSM_PART // _UCS2_PART)


def _packed(widths: Iterable[int], part: int) -> int:
    """An escape pair or a surrogate pair is never split, so one at an edge wastes a unit."""
    used = 0
    for width in widths:
        used += width + (used % part + width > part)
    return used


def _sms(line: str) -> str:
    def words(text: str) -> str:
        text = re.sub(r"\S+", lambda word: plain(word[0]), text)
        return text.replace("…", "...").replace("×", "x").replace("`", "'")

    return " ".join(links.around(line, links.ANY, words, str).split())


def _discord(line: str) -> str:
    """It links only what has a scheme, and reads no markup and no escapes inside a link."""

    def words(text: str) -> str:
        return re.sub(r"[\\*_~|`\[\]<]|:(?=\S+:)", r"\\\g<0>", text).replace("@", f"@{_BREAK}")

    def link(text: str) -> str:
        return links.encoded(text, r"[|\[\]]")

    return links.around(line, links.WEB, words, link, stops=".,:;'\")")


def _whatsapp(line: str) -> str:
    """It has no escapes, so its marks give way to look-alikes."""

    def words(text: str) -> str:
        return text.translate(str.maketrans("*_~`", "∗＿∼ˋ")).replace("@", f"@{_BREAK}")

    opens_a_pair = r"(?<![^\W_])([*_~])(?=.+\1(?![^\W_]))"
    return links.around(line, links.ANY, words, lambda link: links.encoded(link, opens_a_pair))


def _bbcode(line: str) -> str:
    def words(text: str) -> str:
        return re.sub(r"[@<]", rf"\g<0>{_BREAK}", text.translate(str.maketrans("[]", "［］")))

    return links.around(line, links.ANY, words, lambda link: links.encoded(link, r"[\[\]]"))


def _no_quote(line: str) -> str:
    return re.sub(r"^(?=[\s\u200b]*[>＞])", "'", line)


def _no_discord_block(line: str) -> str:
    return re.sub(r"^(\s*\d*)([-+>#.])", r"\1\\\2", _no_quote(line))


def _no_whatsapp_block(line: str) -> str:
    return re.sub(r"^(?=-|\d+\.)", _BREAK, _no_quote(line))


MEDIA = {
    "sms": Medium(1530, _sms, _sms_size, _no_quote, terse=True),
    "discord": Medium(2000, _discord, _utf16, _no_discord_block, ("*", "*"), ("**", "**")),
    "whatsapp": Medium(4096, _whatsapp, _utf16, _no_whatsapp_block, ("_", "_"), ("*", "*")),
    "bbcode": Medium(10_000, _bbcode, _utf16, _no_quote, ("[i]", "[/i]"), ("[b]", "[/b]")),
}


def messages(lines: Iterable[PostLine], medium: Medium) -> list[str]:
    """As few messages as will hold the lines, split between lines."""
    found: list[str] = []
    joint = "\n"
    for line in lines:
        for piece in _pieces(line, medium) if line.runs else ():
            if found and medium.size(found[-1] + joint + piece) <= medium.limit:
                found[-1] += joint + piece
            else:
                found.append(piece)
            joint = "\n"
        joint = joint if line.runs or medium.terse else "\n\n"
    return found


def numbered(lines: list[PostLine], medium: Medium, post: str) -> list[str]:
    """Sealed dice are counted in order, so the messages that share them say where they belong."""
    if len(whole := messages(lines, medium)) == 1:
        return whole
    parts = messages(lines, medium._replace(limit=medium.limit - _NUMBERING))
    return [
        f"Post {post}, part {at} of {len(parts)}\n{part}" + "\n(continues)" * (at < len(parts))
        for at, part in enumerate(parts, 1)
    ]


def _pieces(line: PostLine, medium: Medium) -> Iterator[str]:
    """A line too long for one message is cut between words, and marked where it goes on."""
    while True:
        text = "".join(run.text for run in line.runs)
        cut = min(len(text), medium.limit)
        while medium.size(medium.written(_part(line, 0, cut))) > medium.limit:
            cut = cut * 9 // 10
        if cut == len(text):
            yield medium.written(line)
            return
        cut = _break_before(cut, text, line, medium)
        yield medium.written(_part(line, 0, len(text[:cut].rstrip())))
        if not (rest := text[cut:].lstrip()):
            return
        runs = _part(line, len(text) - len(rest), len(text)).runs
        line = PostLine(joined([Run(_MORE), *runs]), QUOTE * (line.mark == QUOTE))


def _part(line: PostLine, start: int, end: int) -> PostLine:
    runs = []
    for run in line.runs:
        runs += [run._replace(text=text)] if (text := run.text[max(0, start) : max(0, end)]) else []
        start, end = start - len(run.text), end - len(run.text)
    return line._replace(runs=runs)


def _break_before(cut: int, text: str, line: PostLine, medium: Medium) -> int:
    """A link is cut only if no message could hold it."""
    for start, end in links.find(text[: 2 * medium.limit], links.ANY):
        if start < cut < end:
            if medium.size(medium.written(_part(line, 0, end))) <= medium.limit:
                return end
            if start > len(_MORE):
                return start
    space = text.rfind(" ", cut // 2, cut)
    return cut if space < 0 else space
