"""Parting a text of stat lines and stat blocks into its creatures."""

import re
from collections.abc import Iterator

from tarry.rules.creatures.statblock import keys, opens_creature, rated_end, tidy_lines
from tarry.rules.creatures.stats import FIRST_STAT
from tarry.rules.creatures.titles import TYPE_LINE, is_type_line, name_at, unmarked
from tarry.rules.wording import brief

_GOES_ON = re.compile(
    r"[a-z\d(\[+×#]|(?i:att?|atk|attacks?|dam|damage|dmg|thac0|mv|move|sv|save|ml|al|xp|cl)\b"
)
# The rows of an old-school block that is set one figure to a line.
_ROW = re.compile(
    r"(?:attacks?|no\.? of attacks|damage|thac0|move(?:ment)?|sav(?:es?|ing throws?)|morale"
    r"|alignment|xp|(?:number|no\.?) appearing|treasure(?: type)?|languages?|str|dex|int)\b"
    r"(?! \w+$)|(?:morale|xp|save|dex|int|languages?) \w+$",
    re.I,
)


def stat_texts(text: str, passed_over: list[str]) -> Iterator[tuple[int, str]]:
    """Each creature's name and figures, with the number of the line where the figures begin."""
    lines = tidy_lines(text)
    above: list[str] = []
    at, among_traits = 0, False
    while at < len(lines):
        stat = FIRST_STAT.search(lines[at])
        if not stat or (among_traits and not opens_creature(lines, at)):
            above.append(lines[at])
            at += 1
            continue
        rated = rated_end(lines, at)
        end = rated or _old_school_end(lines, at)
        head = unmarked(lines[at][: stat.start()]).strip(" -")
        sentence = head.endswith(".") and head.count(" ") > 1
        nameless = not head or sentence or TYPE_LINE.match(head) or head.startswith("Init")
        named = name_at(above) if nameless else None
        name = [] if named is None else [above.pop(named)]
        passed_over += [brief(line) for line in above if line and not is_type_line(line)]
        yield at + 1, "\n".join([*name, *lines[at:end]])
        above, at, among_traits = [], end, bool(rated) and end > at + 1
    passed_over += [brief(line) for line in above if line]


def _old_school_end(lines: list[str], start: int) -> int:
    """A paste may break a stat line anywhere."""
    end, last, seen = start + 1, lines[start], keys(lines[start])
    for at in range(start + 1, len(lines)):
        if not (line := lines[at]):
            continue
        stat = FIRST_STAT.search(line)
        head = line[: stat.start()].strip(" *_-") if stat else line
        unfinished = re.search(r"(?i)([,;:(]|\b(a?ac|hd|hp|cr|sv))[*_]*$", last)
        named = stat and head.endswith(":") and not _GOES_ON.match(line)
        goes_on = unfinished or (stat and not head) or _GOES_ON.match(line)
        if keys(line) & seen or named or _heads_next(lines, at, seen):
            break
        if not goes_on and not _ROW.match(unmarked(line)):
            break
        end, last = at + 1, line
        seen |= keys(line)
    return end


def _heads_next(lines: list[str], at: int, seen: set[str]) -> bool:
    """A heading, or a name in lower case or with a count, would pass for more of the last line."""
    line = lines[at]
    if re.match(r"#+ ", line):
        return True
    following = next((unmarked(one) for one in lines[at + 1 : at + 4] if one), "")
    is_name = not lines[at - 1] and re.fullmatch(r"(?:\W?\d+\W? )?[^\d:,;]+:?", line)
    return bool(is_name and FIRST_STAT.match(following) and keys(following) & seen)
