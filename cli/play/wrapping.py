"""Wrapping prose between words as it is typed. By itself, prompt_toolkit breaks them anywhere."""

from bisect import bisect_right
from itertools import pairwise

from prompt_toolkit.document import Document
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.utils import get_cwidth

MARGIN = 2  # the prompt's own width


def _spaced(text: str) -> str:
    """A pasted tab would be drawn as ^I."""
    return text.replace("\t", " ")


def row_starts(line: str, room: int) -> list[int]:
    starts, used, word = [0], 0, 0
    for at, letter in enumerate(line):
        if used + get_cwidth(letter) > room:
            starts.append(word if word > starts[-1] else at)
            used = get_cwidth(line[starts[-1] : at])
        used += get_cwidth(letter)
        if letter == " ":
            word = at + 1
    return starts


def a_row_away(document: Document, columns: int, step: int) -> int | None:
    """The place a row above or below the cursor, as the screen has it, if there is such a row."""
    starts, offset = [], 0
    for line in document.lines:
        starts += [offset + start for start in row_starts(_spaced(line), columns - MARGIN)]
        offset += len(line) + 1
    row = bisect_right(starts, document.cursor_position) - 1
    if not 0 <= row + step < len(starts):
        return None
    last = [*starts, offset][row + step + 1] - 1
    return min(starts[row + step] + document.cursor_position - starts[row], last)


class WordWrap(Processor):
    """Pads each row to the edge, on the screen only, so that the break falls after a word."""

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        styled = [(part[0], letter) for part in given.fragments for letter in _spaced(part[1])]
        line, room = "".join(letter for _, letter in styled), given.width - MARGIN
        starts = row_starts(line, room)
        if len(starts) == 1:
            return Transformation(list(styled))
        shown: list[tuple[str, str]] = []
        places: list[int] = []
        for start, end in pairwise([*starts, len(line)]):
            places += range(len(shown), len(shown) + end - start)
            shown += styled[start:end]
            if end < len(line):
                shown += [("", " ")] * (room - get_cwidth(line[start:end]))
        places.append(len(shown))
        return Transformation(
            list(shown),
            lambda at: places[min(at, len(line))],
            lambda at: bisect_right(places, at) - 1,
        )
