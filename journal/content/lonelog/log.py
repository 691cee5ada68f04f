"""What a log is read into."""

from typing import NamedTuple, TypeAlias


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
