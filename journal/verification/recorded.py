"""Dice that show the faces on the record, for a step that was rolled where the scan cannot see."""

from collections import deque
from collections.abc import Iterable

from tarry.rules.dice.rolls import Ask, Origin, Roll, Source
from tarry.rules.facts import Fact


class Recorded:
    opened = False

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self._rolls = deque(roll for roll in rolls if roll.faces or not roll.expression)
        self._given = 0  # an expression's faces are asked for a term at a time

    def roll(self, ask: Ask) -> Roll:
        roll = self._rolls[0]
        faces = roll.faces[self._given : self._given + ask.dice]
        self._given += ask.dice
        if self._given >= len(roll.faces):
            self._rolls.popleft()
            self._given = 0
        reported = ask.reportable and (not faces or roll.origin.source is Source.REPORTED)
        if len(faces) < ask.dice and not reported:
            raise ValueError("too few faces")
        return Roll(ask.who, ask.purpose, ask.sides, faces, total=roll.total if reported else None)

    def goes_on(self) -> bool:
        return bool(self._rolls)


def sourceless(fact: Fact) -> Fact:
    return fact._replace(origin=Origin()) if isinstance(fact, Roll) else fact
