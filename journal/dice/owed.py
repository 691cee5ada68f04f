"""An undo is not a second try: undone faces go back to their roller.

They are owed to one roller, for one purpose, in one stream. Faces of a dice expression are kept
apart from those of a rule's own roll, and faces rolled under a seal from all others, so that
nobody can plant a face by rolling it under a borrowed label and undoing it.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from tarry.journal.domain.entry import Entry
from tarry.rules.dice.rolls import A_CHECK, GM, PLAYER, Roll, die_name
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Answer

TOTAL = "total"  # in place of a die, for a total that was reported with no faces


class Debt(NamedTuple):
    stream: str
    who: str
    purpose: str
    die: str
    expression: bool
    sealed: bool


class Ledger(Protocol):
    def any_on(self, stream: str) -> bool: ...

    def faces(self, debt: Debt) -> list[int]: ...

    def word_is_used(self, word: str) -> bool: ...


def rolls_of(step: list[Entry]) -> list[tuple[str, Roll]]:
    """A step's rolls, with their streams.

    The oracle's purposes gain the question that its faces are owed to.
    """
    rolls = [(entry.stream, entry.fact) for entry in step if isinstance(entry.fact, Roll)]
    if len(step) < 3 or not isinstance(answer := next(_answers(step), None), Answer):
        return rolls
    from tarry.rules.solo.oracle import subject

    about = subject(answer.question, step[-1].revision)
    return [(stream, roll._replace(purpose=roll.purpose + about)) for stream, roll in rolls]


def _answers(step: list[Entry]) -> Iterator[Fact]:
    """It follows the oracle's two dice, and the start of a hidden or revealed step."""
    return (entry.fact for entry in step[2:4] if type(entry.fact) is Answer)


def _debt(stream: str, roll: Roll, die: str) -> Debt:
    purpose = roll.purpose + A_CHECK * roll.check
    who = roller(roll.who)
    return Debt(stream, who, purpose, die, bool(roll.expression), roll.origin.under_seal)


def roller(who: str) -> str:
    """The holder is one roller, by whichever name."""
    return PLAYER if who == GM else who


def owed_by(stream: str, undone: Roll) -> list[tuple[Debt, list[int]]]:
    if not undone.faces and not undone.expression:
        return [(_debt(stream, undone, TOTAL), [undone.total or 0])]
    pools = undone.pools()
    return [(_debt(stream, undone, die_name(p.sides, p.lowest)), list(p.faces)) for p in pools]


def settled_by(stream: str, roll: Roll) -> list[tuple[Debt, int]]:
    """Whether it reused them or replaced them, a roll settles the undone faces that it met."""
    replaced = 0 if roll.expression else len(roll.origin.instead_of)
    dice = [(die_name(p.sides, p.lowest), max(len(p.faces), replaced)) for p in roll.pools()]
    return [(_debt(stream, roll, die), used) for die, used in [*dice, (TOTAL, 1)]]
