"""What a log is read into: its pieces, and remarks on what was kept only as text."""

from enum import Enum
from typing import NamedTuple, TypeAlias

from tarry.rules.names import listed_briefly
from tarry.rules.solo.facts import FROM_A_LOG, FROM_AN_EXPORT
from tarry.rules.wording import brief


class SessionHeading(NamedTuple):
    line: int
    title: str
    started: str = ""


class SceneHeading(NamedTuple):
    line: int
    title: str


class Passage(NamedTuple):
    """A paragraph of prose or a run of notation, as it was written, tags and all."""

    line: int
    text: str


Piece: TypeAlias = SessionHeading | SceneHeading | Passage


class Remark(NamedTuple):
    line: int
    text: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}"


class Log(NamedTuple):
    pieces: list[Piece]
    left_out: list[Remark]
    assumed: list[Remark]
    exported: bool = False  # by Tarry
    foreign: frozenset[int] = frozenset()  # the lines of an export that Tarry had imported

    def source(self, passage: Passage) -> str:
        """Whether Tarry wrote the passage, or someone else."""
        return FROM_AN_EXPORT if self.exported and passage.line not in self.foreign else FROM_A_LOG


class AsText(Enum):
    """What is sound in Lonelog, but has no place in a journal. Each is said once."""

    KINDS = "{} tags stay as text, and change nothing."
    EVENTS = "An event with no count stays as text: {}."
    MENTIONS = "A tag with a # is a mention, and changes nothing: {}."
    PROPERTIES = "Gear and clocks keep only a name and a count, so the rest stays as text: {}."
    FRACTIONS = "A count is rounded to a whole number, so its fraction stays as text: {}."
    SLOTS = "A slot that names no gear, and had none here, stays as text: {}."
    ROLLS = "Rolls, draws and tables stay as text, and `audit` does not count them."
    BLOCKS = "A notebook's status block stays as text, but for any tags in square brackets."


class Remarks:
    def __init__(self) -> None:
        self._single: list[Remark] = []
        self._as_text: dict[AsText, tuple[int, dict[str, None]]] = {}

    def add(self, line: int, text: str) -> None:
        self._single.append(Remark(line, text))

    def as_text(self, line: int, kind: AsText, example: str = "") -> None:
        """Add an example to the one remark of its kind, which is at the line of the first."""
        self._as_text.setdefault(kind, (line, {}))[1][brief(example)] = None

    def all(self) -> list[Remark]:
        """Every remark, in the order of their lines."""
        gathered = [
            Remark(line, kind.value.format(listed_briefly(list(examples), "and")))
            for kind, (line, examples) in self._as_text.items()
        ]
        return sorted(self._single + gathered, key=lambda remark: remark.line)
