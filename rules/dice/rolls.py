"""Dice are handed in: a rule asks for them, and whoever runs it answers."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from tarry.rules.facts import fact, often_changed

# Rollers and purposes are stored, and undone faces are owed by them, so they are never reworded.
ORACLE, HIT_POINTS, THEIR_NUMBER = "The oracle", "hit points", "their number"
PLAYER, GM, HEALING, HARM = "The player", "The GM", "healing", "harm"
CHANCE = "Chance"  # who rolls for what the game does by itself
A_CHECK = " (a check)"  # keeps its undone faces from a move of the same name
UNLABELLED = "a free roll"  # one purpose for them all, so respelling the dice is no second try


class Source(StrEnum):
    RANDOM = "random"
    TYPED = "typed"
    REPORTED = "reported"
    SEALED = "sealed"
    REUSED = "reused"


@often_changed
class Ask(NamedTuple):
    who: str
    purpose: str
    dice: int
    sides: int
    lowest: int = 1  # a Fate die runs from -1
    expression: bool = False  # whether they are part of a dice expression
    reportable: bool = False  # whether a total will do in place of the faces
    about: str = ""  # what else tells it from another roll for the same purpose

    @property
    def die(self) -> str:
        return die_name(self.sides, self.lowest)


class Term(NamedTuple):
    """One pool of dice in an expression, such as the `4d6kh3` of `4d6kh3+2`."""

    text: str
    sides: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()  # positions in `faces`
    lowest: int = 1


class Origin(NamedTuple):
    """Where a roll's faces came from."""

    source: Source = Source.RANDOM
    fresh: int = 0  # how many faces of a reused roll are new, as the undone roll had too few
    instead_of: tuple[int, ...] = ()  # the undone faces, or reported total, that it replaced
    secret: str | None = None
    word: str | None = None
    k: int | None = None  # the seal's count at the first sealed face
    under_seal: bool = False  # sealed, or reused from a roll that was
    unsealed: bool = False  # rolled by the command that started a sealed fight


@fact
@often_changed
class Roll(NamedTuple):
    who: str
    purpose: str
    sides: int | None  # None for an expression that mixes dice
    faces: tuple[int, ...]
    origin: Origin = Origin()
    total: int | None = None
    modifier: int = 0
    dropped: tuple[int, ...] = ()  # positions in `faces`
    target: int | None = None
    under: bool = False  # the target is a ceiling
    success: bool | None = None
    hits: int | None = None
    against: str = ""
    expression: str = ""
    terms: tuple[Term, ...] = ()
    check: bool = False  # its purpose is then the user's own words

    def pools(self) -> tuple[Term, ...]:
        if self.expression:
            return self.terms
        return (Term("", self.sides or 0, self.faces, self.dropped),)

    def kept_faces(self) -> list[int]:
        return [face for at, face in enumerate(self.faces) if at not in self.dropped]


class Dice(Protocol):
    def roll(self, ask: Ask) -> Roll:
        """The bare roll, for the rule to complete. Only a reported one has a total already."""

    def goes_on(self) -> bool:
        """Whether more faces can be had now, as for a tie."""


def die_name(sides: int, lowest: int = 1) -> str:
    return "dF" if lowest < 1 else f"d{sides}"


def summed(dice: Dice, ask: Ask, modifier: int = 0) -> Roll:
    roll = dice.roll(ask)
    return roll._replace(modifier=modifier, total=sum(roll.faces) + modifier)


class Lowest:
    """Dice that all show their lowest face, for trying something out."""

    def roll(self, ask: Ask) -> Roll:
        return Roll(ask.who, ask.purpose, ask.sides, (ask.lowest,) * ask.dice)

    def goes_on(self) -> bool:
        return False
