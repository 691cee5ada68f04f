"""Telling the user what was kept only as text."""

from enum import Enum

from tarry.journal.content.lonelog.log import Remark
from tarry.rules.names import some
from tarry.rules.typed import brief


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
        """In the order of their lines."""
        gathered = [
            Remark(line, kind.value.format(some(list(examples), "and")))
            for kind, (line, examples) in self._as_text.items()
        ]
        return sorted(self._single + gathered, key=lambda remark: remark.line)
