"""Telling a creature's name from the headings and descriptions that stand above its figures."""

import html
import re

from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold
from tarry.rules.wording import brief

_SIZE = r"(?:tiny|small|medium|large|huge|gargantuan)"
_TYPE = (
    r"(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid"
    rf"|monstrosity|ooze|plant|undead|swarm of {_SIZE} \w+)"
)
_KIND = rf"{_SIZE}(?: or (?:{_SIZE}|smaller))? {_TYPE}(?: or {_TYPE})?(?: ?\([^()]*\))?"
_ALIGNMENT = r",? (?:typically |usually )?(?:lawful|neutral|chaotic|unaligned|any)\b"
# With no alignment, "Large Dragon" is as likely a name.
TYPE_LINE = re.compile(rf"{_KIND}{_ALIGNMENT}|{_SIZE} [\w ()-]{{1,40}}(?=,){_ALIGNMENT}", re.I)
# These two are bounded or anchored, or a long run of marks would be tried from each of them.
EMPHASIS = r"\*+|(?<!\w)_+|(?<!_)_++(?!\w)"
_RUN_ON_TYPE = re.compile(rf"(?<=\S)[ ,:(*_–—-]{{1,20}}+{_KIND}{_ALIGNMENT}", re.I)
_SECTION = re.compile(r"(new |wandering )?(monsters|creatures|foes|npcs|bestiary):?", re.I)
# Labyrinth Lord and some modules put other figures ahead of AC and HD.
OTHER_STAT = r"(?:AL|Alignment|MV|Move(?:ment)?|No\.? (?:Enc|App)\w*|Init(?:iative)?|Size|SZ)\b"
_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|p|div|br|h\d)\b[^<>]*>", re.I)
_SMALL_WORDS = {"of", "the", "in", "and", "a", "on", "from", "de", "von", "with", "or"}


def untagged(text: str) -> str:
    """The text without the HTML that a copy from a web page leaves in."""
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), _TAG.sub("", text))


def unmarked(line: str) -> str:
    """The line without Markdown's bullets, headings and emphasis."""
    return " ".join(re.sub(rf"^(?:[-*•#]+ )+|{EMPHASIS}", "", line).split())


def _is_prose(line: str) -> bool:
    text = unmarked(line)
    if line.startswith("#"):
        return False
    sentence = re.search(r"[.!?][\"'’”)]?$|,$", text) and not text.istitle()
    figure = re.match(rf"{OTHER_STAT}(?:\.?:| [-+\d]| [A-Z]{{1,2}}$)", text)
    return bool(sentence or figure or TYPE_LINE.match(text) or len(text.split()) > 8 or not text)


def _is_title(line: str) -> bool:
    words = [word for word in unmarked(line).split() if word not in _SMALL_WORDS]
    capitals = not any(word[0].islower() for word in words)
    return not _is_prose(line) and (capitals or line.startswith(("#", "**")))


def _describes(line: str, above: str) -> bool:
    """Whether a line says more about the one above it, and so is no name itself."""
    if _is_prose(line):
        return True
    if above and re.match(r"An? [a-z]", unmarked(line)):
        return True
    if not above or line.startswith(("#", "**")) or above.endswith(":"):
        return False
    text = unmarked(line)
    aside = re.fullmatch(rf"[*_][^*_].*[*_]|\(.*\)|{_KIND}", line, re.I)
    if aside or _is_title(line):
        return bool(aside)
    return len(text.split()) > 3 or bool(re.match(r"(?i)an? |.*,", text))


def name_at(above: list[str]) -> int | None:
    """Which of the lines above some figures names them. Earlier ones are headings or prose."""
    filled = [at for at, line in enumerate(above) if line]
    for at, before in reversed(list(zip(filled, [None, *filled], strict=False))):
        line, previous = above[at], "" if before is None else above[before]
        if re.fullmatch(r"(?i)(bonus |legendary |re)?actions|traits", unmarked(line)):
            break
        under_title = before == at - 1 and _is_title(previous) and previous[-1] != ":"
        subtitle = under_title and not _is_title(line) and not previous.startswith("# ")
        subtitle = subtitle and not _SECTION.fullmatch(unmarked(previous))
        if not _describes(line, previous) and not subtitle:
            return at
    return None


def only_name(above: list[str], head: str) -> str:
    """The name in a paste of one creature. `head` is what shares a line with the first figure."""
    above = [line for line in above if not _SECTION.fullmatch(unmarked(line))]
    beside = unmarked(head).strip(" :([")
    if above and beside and not _is_prose(head) and not re.match(OTHER_STAT, beside):
        above, head = [], " ".join([*above, head])
    if not above:
        typed = _RUN_ON_TYPE.search(head)
        return f"{head[: typed.start()]}: " if typed else head
    names = [
        line
        for line, previous in zip(above, ["", *above], strict=False)
        if not _describes(line, previous)
        and (not previous or _is_title(line) or line[0].isdigit() or previous.startswith("# "))
    ]
    if len(names) > 1 and (names[0].endswith(":") or any(map(is_type_line, above))):
        typed_at = next((at for at, line in enumerate(above) if is_type_line(line)), len(above))
        names = [line for line in names if line in above[:typed_at]][-1:]
    if len({fold(unmarked(name)) for name in names}) > 1:
        first, second = (brief(unmarked(name)) for name in (names[0], names[-1]))
        message = f'The name could be "{first}" or "{second}".'
        raise Refusal("bad_statline", message, "Leave only the name above the figures.")
    name = (names or [line for line in above if not is_type_line(line)] or [""])[0]
    return only_name([], f"{name.rstrip(':')}: ")


def is_type_line(line: str) -> bool:
    return bool(TYPE_LINE.match(unmarked(line)))
