"""Finding how much of a log a journal has already, so that only the rest is imported.

An import is one step, which holds one stretch of the log. So the steps that spell out the log's
beginning, one after another, are what is known of it. Spacing and line ends are not compared.
"""

from bisect import bisect_right
from itertools import accumulate

from tarry.journal.content.lonelog.log import Passage, Piece, SceneHeading, SessionHeading
from tarry.journal.content.lonelog.marks import has_marks
from tarry.rules.refusal import Refusal, the_option

_ALIKE = 0.6  # the share of an earlier import's text that makes it a version of this log
_LEAST_ALIKE = 3  # lines


def new_part(pieces: list[Piece], steps: list[list[Piece]]) -> list[Piece]:
    """The pieces of a log that the journal lacks. `steps` are those that stand, oldest first."""
    spelled = [_spelling(step) for step in steps]
    orders = (_session_first(pieces), pieces)
    known = [_known(_spelling(order), steps, spelled) for order in orders]
    length, used = max(known, key=lambda one: one[0])
    order = orders[known.index((length, used))]
    if rest := _after(order, length):
        _require_unedited(rest, [step for n, step in enumerate(steps) if n not in used])
    return rest


def _session_first(pieces: list[Piece]) -> list[Piece]:
    """A preface belongs to the first play session. Left before it, it would make one more."""
    for index, piece in enumerate(pieces):
        if isinstance(piece, SessionHeading):
            return [piece, *pieces[:index], *pieces[index + 1 :]]
        if isinstance(piece, SceneHeading):
            break
    return pieces


def _spelling(pieces: list[Piece]) -> str:
    return "".join(map(_spelled, pieces))


def _spelled(piece: Piece) -> str:
    """No text holds the marks around a title, as Python counts them as space."""
    if isinstance(piece, Passage):
        return "".join(piece.text.split())
    return ("\x1c" if isinstance(piece, SessionHeading) else "\x1d") + piece.title + "\x1e"


def _known(log: str, steps: list[list[Piece]], spelled: list[str]) -> tuple[int, set[int]]:
    """How many of its characters are known, and from which steps."""
    length, used = 0, set[int]()
    for number, (step, text) in enumerate(zip(steps, spelled, strict=True)):
        # An older save of a log holds less than was imported.
        if len(log) - length < len(text) and text.startswith(log[length:]):
            return len(log), used
        if log.startswith(text, length) and (
            length or _may_begin_a_log(step, newest=step is steps[-1])
        ):
            length += len(text)
            used.add(number)
    return length, used


def _may_begin_a_log(step: list[Piece], *, newest: bool) -> bool:
    """A word noted at the table, or a session opened long ago, is alike only by chance."""
    if len(step) > 1:
        return True
    return has_marks(step[0].text) if isinstance(step[0], Passage) else newest


def _after(pieces: list[Piece], length: int) -> list[Piece]:
    starts = list(accumulate((len(_spelled(piece)) for piece in pieces), initial=0))
    index = bisect_right(starts, length) - 1
    rest, known = pieces[index:], length - starts[index]
    if known and isinstance(grown := rest[0], Passage):
        cut = [at for at, letter in enumerate(grown.text) if not letter.isspace()][known]
        rest[0] = Passage(grown.line + grown.text.count("\n", 0, cut), grown.text[cut:])
    return rest


def _require_unedited(pieces: list[Piece], steps: list[list[Piece]]) -> None:
    """Taking an edited log as a new one would put nearly all of it in the journal twice."""
    ours = _lines(pieces)
    for step in steps:
        theirs = _lines(step)
        shared = ours.keys() & theirs.keys()
        alike = sum(map(len, shared)) > _ALIKE * sum(map(len, theirs))
        if len(shared) >= _LEAST_ALIKE and alike:
            line = next((n for text, n in ours.items() if text not in shared), pieces[0].line)
            raise Refusal(
                "diverged",
                f"This log was imported before, and has changed above its end: see line {line}.",
                "Undo that import first, put what is new in a file of its own, "
                f"or add {the_option('as')} NAME.",
            )


def _lines(pieces: list[Piece]) -> dict[str, int]:
    lines: dict[str, int] = {}
    for piece in pieces:
        if isinstance(piece, Passage):
            for number, text in enumerate(piece.text.split("\n"), piece.line):
                lines.setdefault("".join(text.split()), number)
    return lines
