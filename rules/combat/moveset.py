"""A set of moves is data: its moves, their follow-ups, boons and damage."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Cost(NamedTuple):
    """Damage as a percentage of maximum hp."""

    success: int
    failure: int


class MoveRule(NamedTuple):
    name: str
    success: str  # what a success gets you, to follow "to": "talk them round"
    follow_ups: tuple[str, ...] = ()
    at_disadvantage: tuple[str, ...] = ()  # further follow-ups
    boons: tuple[str, ...] = ()
    damage: Mapping[str, Cost] = {}  # by power, or under "" for a move that has no powers
    foes: str = ""  # what becomes of them on a success
    attack: bool = False  # slays or knocks out, takes named attacks, and fails on a natural 1
    escape: bool = False
    single_foe: bool = False
    dc: int | None = None  # used when no DCs are given

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def powers(self) -> tuple[str, ...]:
        return tuple(power for power in self.damage if power)


class Author(StrEnum):
    POST = "post"
    TARRY = "tarry"
    USER = "user"


class MoveSet(NamedTuple):
    name: str
    moves: tuple[MoveRule, ...]
    about: str = ""
    fate: bool = True  # whether a loss leaves the character at the foes' mercy
    author: Author = Author.USER

    def rule(self, name: str) -> MoveRule:
        return {rule.name: rule for rule in self.moves}[name]
