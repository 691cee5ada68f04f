"""The media that posts are pasted into: what is live in each, and how long a message may be."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.typed import plain

# GSM 03.38. One character outside it sends the whole message as UCS-2, which holds far fewer.
GSM = frozenset(
    "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
    "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"
)
GSM_DOUBLE = frozenset("^{}\\[~]|€")
_BREAK = "\u200b"  # unseen, and it stops a mention or a tag from being one


class Medium(NamedTuple):
    limit: int
    escape: Callable[[str], str]
    size: Callable[[str], int]


def _utf16(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _sms_size(text: str) -> int:
    """In GSM characters: ten joined parts hold 1,530 of those, or 670 of UCS-2."""
    if set(text) <= GSM | GSM_DOUBLE:
        return len(text) + sum(letter in GSM_DOUBLE for letter in text)
    return -(-_utf16(text) * 153 // 67)


def _sms(line: str) -> str:
    return plain(line).replace("…", "...").replace("×", "x").replace("`", "'")


def _discord(line: str) -> str:
    line = re.sub(r"[\\*_~|`\[\]<]|:(?=\S+:)", r"\\\g<0>", line).replace("@", f"@{_BREAK}")
    return re.sub(r"^(\d*)([-+>#.])", r"\1\\\2", line)


def _whatsapp(line: str) -> str:
    """It has no escapes, so its marks give way to look-alikes."""
    line = line.translate(str.maketrans("*_~`", "∗＿∼ˋ")).replace("@", f"@{_BREAK}")
    return re.sub(r"^(?=[->]|\d+\.)", _BREAK, line)


def _bbcode(line: str) -> str:
    return re.sub(r"[@<]", rf"\g<0>{_BREAK}", line.translate(str.maketrans("[]", "［］")))


MEDIA = {
    "sms": Medium(1530, _sms, _sms_size),
    "discord": Medium(2000, _discord, _utf16),
    "whatsapp": Medium(4096, _whatsapp, _utf16),
    "bbcode": Medium(10_000, _bbcode, _utf16),
}


def messages(lines: Iterable[str], medium: Medium) -> list[str]:
    """As few as hold the lines, split between lines."""
    found: list[str] = []
    for piece in (piece for line in lines for piece in _pieces(line, medium)):
        if found and medium.size(f"{found[-1]}\n{piece}") <= medium.limit:
            found[-1] += f"\n{piece}"
        else:
            found.append(piece)
    return found


def _pieces(line: str, medium: Medium) -> Iterator[str]:
    """A line too long for one message is cut between words, and marked where it goes on."""
    while True:
        cut = min(len(line), medium.limit)
        while medium.size(medium.escape(line[:cut])) > medium.limit:
            cut = cut * 9 // 10
        if cut == len(line):
            yield medium.escape(line)
            return
        space = line.rfind(" ", cut // 2, cut)
        cut = cut if space < 0 else space
        yield medium.escape(line[:cut])
        line = f"(more) {line[cut:].lstrip()}"
