"""The lines that open a play session or a scene, in Markdown or as in a notebook."""

import re
from typing import NamedTuple

from tarry.rules.typed import NUMBER_WORDS

_LONGEST = 2_000  # a longer line is prose, and would slow the patterns
_FRAME = re.compile(r"(#{2,6}|#(?= )|={2,}|-{2,}) ?(.*?)(?: #+| ?={2,}| -{2,})?")
_SESSION = re.compile(
    r"(?:session|sessione|sesi[oó]n|sess[aã]o|s[ée]ance|sitzung)"
    rf"(?: ?#?(\d{{1,9}}(?:\.\d+|[a-z])?|(?<= )(?:(?-i:[IVXL]+)|zero|{'|'.join(NUMBER_WORDS)})))?"
    r"\b(?: ?([:.,|–—-]+))? ?(.*)",
    re.I,
)
_ABOUT_A_SESSION = re.compile(
    r"\W*(end(s|ed)?|recap|summary|notes|complete|wrap.?up|cont(inued|'?d)?|fin|fine)\W*", re.I
)
_SCENE = re.compile(
    r"((?:T\d+(?:\+T\d+)*[-–])?(?:S|(?i:sc[eè]ne|scena|escena) )\d+[a-z]?(?:\.\d+[a-z]?)*)\b"
    r"(?: ?([:.–—-]+)(?!>))? ?(.*)"
)
_NOTATION = re.compile(r"[@?>\[]|d:|=>|->")
_AMONG_PLAY = re.compile(r"((?:\[[^\[\]]*\] ?)*)([*_])(.+?)\2(?: ((?:[@?>\[(]|d:|=>).*))?")
_STRESSED = re.compile(r"(\*{1,3}|_{1,3})(.+)\1")


class SessionLine(NamedTuple):
    number: str
    title: str


class SceneLine(NamedTuple):
    label: str
    title: str
    rest: str  # the play or the tags that share its line


def read_heading(line: str, session: str, *, apart: bool) -> SessionLine | SceneLine | None:
    """The session or scene that a line opens, if any.

    `session` is the number of the open one. A line is `apart` if it begins a paragraph.
    """
    if len(line) > _LONGEST:
        return None
    text = " ".join(line.split())
    frame = _FRAME.fullmatch(text)
    text = frame[2] if frame else text
    # `**S1** *The mill*` is a heading, but `**Session 1:** we met` is a recap.
    text = re.sub(r"^\*\*(.+?)\*\*" + ("" if frame else "(?= [*_])"), r"\1", text)
    text = unstressed(text)
    if found := _SESSION.fullmatch(text):
        return _session(found, session, framed=bool(frame), apart=apart)
    if found := _SCENE.fullmatch(text):
        return _scene(found, framed=bool(frame), apart=apart)
    return None


def unstressed(text: str) -> str:
    found = _STRESSED.fullmatch(text)
    return found[2].strip() if found else text


def _session(found: re.Match[str], last: str, *, framed: bool, apart: bool) -> SessionLine | None:
    number, separator, title = found[1] or "", found[2], unstressed(found[3])
    if _ABOUT_A_SESSION.fullmatch(title) and (not separator or number == last):
        return None
    if framed:
        opens = number or separator == ":" or not title
    else:
        named = apart and (separator or title[:1] == "(") and _like_a_title(title)
        opens = number and (named or not (title or separator))
    return SessionLine(number, title) if opens else None


def _scene(found: re.Match[str], *, framed: bool, apart: bool) -> SceneLine | None:
    label, separator, text = found.groups("")
    if _STRESSED.fullmatch(text) and not re.search(r"[*_] (?:[@?\[]|d:|=>)", text):
        return SceneLine(label, unstressed(text), "")
    if inner := _AMONG_PLAY.fullmatch(text):
        return SceneLine(label, inner[3].strip(), f"{inner[1]}{inner[4] or ''}".strip())
    if _NOTATION.match(text):
        return SceneLine(label, "", text)
    named = apart and (separator or not text[:1].islower()) and _like_a_title(text)
    if framed or named or text[:1] == "*" or not (text or separator):
        return SceneLine(label, text, "")
    return None


def _like_a_title(text: str) -> bool:
    return 0 < len(text) <= 80 and not text.endswith((".", '"', ","))
