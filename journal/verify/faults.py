"""Saying that an event is wrong, and the one check that fights and sheets share."""

from tarry.rules.characters.edits import hp_change, require_alive
from tarry.rules.characters.facts import Cause, Damage, Healing, SheetChanged
from tarry.rules.characters.sheet import Sheet, Status, changes
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact


class Unsound(Exception):
    """Says what is wrong with the event that is being looked at."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unsound(otherwise)


def by_hand(old: Sheet, fact: Fact, rolls: list[Roll]) -> Damage | Healing | SheetChanged:
    if isinstance(fact, Damage | Healing) and fact.by_hand:
        amount = max(1, rolls[0].total or 0) if rolls else fact.amount
        return hp_change(old, amount, fact.why, heal=isinstance(fact, Healing))
    if isinstance(fact, SheetChanged) and fact.cause in (Cause.EDIT, Cause.RETIREMENT):
        new = fact.sheet._replace(number=old.number)
        if fact.cause is Cause.RETIREMENT:
            require_alive(old)
            new = old._replace(status=Status.RETIRED)
        return SheetChanged(new, fact.cause, changes(old, new), why=fact.why)
    raise Unsound("follows from no choice or roll")
