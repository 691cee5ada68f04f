"""Notes that came from a Lonelog log, written out again as they were.

They go in a fence of their own, whose first line says that Tarry rolled none of it.
"""

import re
from typing import NamedTuple

from tarry.journal.content.lonelog.exported import IMPORTED_ASIDE, IMPORTED_HEADERS
from tarry.journal.content.lonelog.marks import ROLL, has_marks
from tarry.journal.exports.narrative.parts import Prose
from tarry.journal.exports.plain_text import full_width
from tarry.rules.solo.facts import Note
from tarry.rules.typed import inert, visible

_WOULD_BE_ESCAPED = re.compile(r"[*_\[|`\\]|^ *[#>-]", re.M)
# What would end the fence, or be a play session or a scene to the Obsidian plugin.
_FRAMING = re.compile(r"`(?=``)|~(?=~~)|#(?=#* *(?:Session|S\d|T\d))")


class Imported(NamedTuple):
    header: str
    text: str


def as_imported(prose: Prose, *, keep_markup: bool) -> Imported | None:
    """The note as its log had it. None if it is from no log, is plain prose or was changed."""
    note = prose.entries[0].fact
    header = IMPORTED_HEADERS.get(note.source) if isinstance(note, Note) else None
    if not header or prose.undone or prose.remark:
        return None
    text = visible(inert(prose.text))
    if not (has_marks(text) or (not keep_markup and _WOULD_BE_ESCAPED.search(text))):
        return None
    return Imported(header, "\n".join(map(_line, text.split("\n"))))


def _line(line: str) -> str:
    """Tarry's own rolls end in a `(note: …)` that says who rolled, so no other may."""
    line = full_width(line, _FRAMING)
    return line.replace("(note:", IMPORTED_ASIDE) if ROLL.search(line) else line
