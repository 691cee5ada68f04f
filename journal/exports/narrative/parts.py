"""What a story is made of. The parts come in order, and a heading holds until the next."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from tarry.journal.domain.entry import Entry
from tarry.journal.store.pictures import Picture
from tarry.rules.combat.referee import AnyFight

if TYPE_CHECKING:
    from tarry.journal.exports.narrative.findings import Findings

HIDDEN = "(hidden)"


class Chapter(NamedTuple):
    """A play session."""

    number: int
    title: str
    date: str  # as 2026-03-04
    entries: tuple[Entry, ...] = ()

    @property
    def heading(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")

    @property
    def in_a_book(self) -> str:
        return self.title or f"Chapter {self.number}"


class Scene(NamedTuple):
    number: int
    title: str
    entries: tuple[Entry, ...] = ()  # none if it goes on from an earlier chapter

    @property
    def heading(self) -> str:
        return self.title if self.entries else f"{self.title}, continued"


class Prose(NamedTuple):
    """A note, as it now stands."""

    text: str
    entries: list[Entry]  # the note, and any amendment whose text this is
    amended: bool = False
    image: str = ""
    writer: str = ""  # if it is a player's

    @property
    def undone(self) -> bool:
        return self.entries[0].undone

    @property
    def remark(self) -> str:
        hidden = any(entry.hidden for entry in self.entries)
        return " ".join(["(amended)"] * self.amended + [HIDDEN] * hidden)


class Mechanics(NamedTuple):
    """A step, less its notes and headings."""

    entries: list[Entry]
    fight: AnyFight | None = None  # as the step left it
    combat: bool = False  # it moves the fight on, as a question to the oracle does not
    tagged_by: str = ""  # the note whose tags made these changes, as it now stands

    @property
    def undone(self) -> bool:
        return self.entries[0].undone


class Summary(NamedTuple):
    """In a story, what stands for a fight or a roll."""

    text: str
    title: str = ""  # of a fight


Passage: TypeAlias = Prose | Mechanics


class FightSection(NamedTuple):
    """As much of an encounter as was played in one scene and at one sitting."""

    number: int
    opening: AnyFight
    continued: bool
    passages: list[Passage]

    @property
    def heading(self) -> str:
        return self.opening.terms.title + ", continued" * self.continued

    @property
    def void(self) -> bool:
        """Whether its start was undone."""
        return not self.continued and self.passages[0].undone


Part: TypeAlias = Chapter | Scene | Prose | Mechanics | FightSection | Summary


class Narrative(NamedTuple):
    parts: Iterator[Part]
    title: str = ""
    has_scenes: bool = False
    keep_markup: bool = False
    findings: "Findings | None" = None
    story: bool = False  # it is for a friend, and has no mechanics
    picture: "Callable[[str], Picture | None]" = lambda _: None


def passages_of(part: Part) -> list[Passage]:
    if isinstance(part, FightSection):
        return part.passages
    return [part] if isinstance(part, Prose | Mechanics) else []
