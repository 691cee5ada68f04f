"""A file's front matter and code fences, which frame the log and are no part of it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.content.lonelog.log import Remark
from tarry.rules.refusal import Refusal
from tarry.rules.wording import brief

_KEY = re.compile(r"([\w -]{2,40}):(?: (.*)|$)")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)([^`]*)")
_FOR_LOGS = ("", "lonelog", "partylog", "text", "txt", "plaintext", "markdown", "md")


class FrontMatter(NamedTuple):
    lines: int = 0
    fields: tuple[tuple[str, str], ...] = ()


class LogLine(NamedTuple):
    number: int
    text: str
    prose: bool = False  # or another language's code: it is no heading, whatever it looks like
    fenced: bool = False
    foreign: bool = False  # in one of Tarry's exports, it is from someone's own log


def front_matter(lines: list[str]) -> FrontMatter:
    written = ((number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip())
    first, opening = next(written, (0, ""))
    if opening != "---":
        return FrontMatter()
    fields: list[tuple[str, str]] = []
    for number, line in written:
        if line in ("---", "..."):
            return FrontMatter(number, tuple(fields))
        if key := _KEY.fullmatch(line):
            fields.append((key[1].strip(), key[2] or ""))
        elif not (fields and re.match(r"\s|- |# ", line)):
            return FrontMatter()
    if fields:
        raise cut_off(f"the front matter that begins on line {first}", "---")
    return FrontMatter()


def unfenced(lines: list[str], after: int, left_out: list[Remark]) -> Iterator[LogLine]:
    """A fence's own line is given as a blank one, since it ends a passage."""
    fences: list[LogLine] = []
    for number, text in enumerate(lines[after:], after + 1):
        if not (fence := _FENCE.fullmatch(text.strip())):
            yield LogLine(number, text.rstrip(), bool(fences) and fences[-1].prose, bool(fences))
            continue
        marks, label = fence[1], fence[2].strip()
        closed = fences.pop() if fences and marks.startswith(fences[-1].text) else None
        if label or not closed:
            fences.append(LogLine(number, marks, label.lower() not in _FOR_LOGS))
        if label.lower() not in _FOR_LOGS:
            left_out.append(Remark(number, f'the label of a code fence, "{brief(label, 200)}".'))
        yield LogLine(number, "")
    # A row of tildes alone is more often a flourish than a fence.
    if unclosed := [fence for fence in fences if "`" in fence.text]:
        raise cut_off(f"the code fence that opens on line {unclosed[-1].number}", unclosed[-1].text)


def with_documents(lines: Iterable[LogLine]) -> list[LogLine]:
    """Mark as prose what is between `\\---` and `---\\`, which is a text within the story."""
    marked, opened = list(lines), None
    for index, line in enumerate(marked):
        if line.text.strip() == "\\---":
            opened = index + 1
        elif line.text.strip() == "---\\" and opened is not None:
            marked[opened:index] = [one._replace(prose=True) for one in marked[opened:index]]
            opened = None
    return marked


def cut_off(inside: str, closing: str) -> Refusal:
    hint = f"Import the whole file, or close it with {closing}"
    return Refusal("cut_off", f"The log seems cut off: it ends inside {inside}.", hint)
