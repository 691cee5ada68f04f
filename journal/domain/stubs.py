"""What is left of a fact for a reader who may not see its words: the dice and the moves."""

import re

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT, type_of
from tarry.journal.domain.hiding import unopened
from tarry.rules.characters.facts import Cause, Damage, Healing, Rested, SheetChanged
from tarry.rules.combat.facts import (
    Ended,
    Fate,
    HouseRuleSet,
    Move,
    Ordered,
    Outcome,
    Started,
    Targets,
    Tie,
    UseSpent,
)
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import (
    CHANCE,
    GM,
    HARM,
    HEALING,
    HIT_POINTS,
    ORACLE,
    PLAYER,
    THEIR_NUMBER,
    UNLABELLED,
    Roll,
)
from tarry.rules.facts import Fact, Hidden, Merged, Revealed, Undo, Withheld
from tarry.rules.solo.facts import Answer, Note, SceneTested
from tarry.rules.story.facts import Check

WITHHELD = "(withheld)"
_HAVE_NO_WORDS = frozenset(
    [
        Outcome,
        UseSpent,
        Tie,
        Targets,
        Seal,
        SealLost,
        Rested,
        SceneTested,
        HouseRuleSet,
        Undo,
        Hidden,
        Merged,
        Withheld,
    ]
)
_SHOWN_AFRESH = (Roll, Targets, Answer, Check)
_ABOUT_A_FIGHTER = (HIT_POINTS, THEIR_NUMBER, HARM, HEALING)


def nothing_of(fact: Fact) -> Withheld:
    return fact if type(fact) is Withheld else Withheld(BY_FACT[type(fact)].topic)


def wordless(fact: Fact) -> Fact:
    """A fact without its words. Of a kind that is not named here, nothing is left."""
    match fact:
        case Roll():
            return _unlabelled(fact)
        case Note():
            return Note(WITHHELD, fact.amends)
        case Ordered() if fact.foes:
            return nothing_of(fact)
        case Move() | Ordered():
            return fact._replace(say="") if fact.say else fact
        case Damage() | Healing():
            return fact._replace(why="") if fact.by_hand else fact
        case Fate() | Ended():
            return fact._replace(words="") if fact.words else fact
        case Answer():
            return fact._replace(question=WITHHELD)
        case Check():
            return fact._replace(what=WITHHELD)
        case Revealed():
            return unopened(fact)
        case SheetChanged() if fact.cause is not Cause.EDIT and not fact.why:
            return fact
    return fact if type(fact) in _HAVE_NO_WORDS else nothing_of(fact)


def _unlabelled(roll: Roll) -> Roll:
    if roll.check:
        return roll._replace(purpose=UNLABELLED)
    if (
        not roll.expression
        or roll.who == ORACLE
        or (roll.who == CHANCE and "table" not in roll.purpose)
    ):
        return roll
    if "[" in roll.expression:  # as in 2d6[poison]
        terms = tuple(term._replace(text=_untagged(term.text)) for term in roll.terms)
        roll = roll._replace(expression=_untagged(roll.expression), terms=terms)
    if roll.purpose in _ABOUT_A_FIGHTER:
        return roll
    return roll._replace(purpose=UNLABELLED, who=roll.who if roll.who in (GM, CHANCE) else PLAYER)


def _untagged(dice: str) -> str:
    return re.sub(r"\[[^\]]*\]", "", dice)


class Stubs:
    """Follows events in order, and gives each one's stub.

    A reveal, or the start of a fight, shows things that may have been a secret. If it is taken
    back they are one again, dice and all.
    """

    def __init__(self) -> None:
        self._showing = 0  # the step, until its first move

    def of(self, entry: Entry) -> Fact:
        kind = type_of(entry.fact)
        if kind is Revealed or kind is Started or kind is Move:
            self._showing = 0 if kind is Move else entry.step
        if entry.step == self._showing and kind in _SHOWN_AFRESH:
            return nothing_of(entry.fact)
        return wordless(entry.fact)
