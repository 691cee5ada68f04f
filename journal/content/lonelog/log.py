"""What a log is read into."""

from typing import NamedTuple, TypeAlias

from tarry.rules.solo.facts import FROM_A_LOG, FROM_AN_EXPORT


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
