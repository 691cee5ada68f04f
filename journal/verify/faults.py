"""Saying that an event is wrong, and the one check that fights and sheets share."""

from tarry.rules import facts
from tarry.rules.dice import Roll
from tarry.rules.edits import hp_change, require_alive
from tarry.rules.facts import Cause, Fact
from tarry.rules.sheet import Sheet, Status, changes


class Unsound(Exception):
    """Says what is wrong with the event that is being looked at."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unsound(otherwise)


def by_hand(
    old: Sheet, fact: Fact, rolls: list[Roll]
) -> facts.Damage | facts.Healing | facts.SheetChanged:
    if isinstance(fact, facts.Damage | facts.Healing) and fact.by_hand:
        amount = max(1, rolls[0].total or 0) if rolls else fact.amount
        return hp_change(old, amount, fact.why, heal=isinstance(fact, facts.Healing))
    if isinstance(fact, facts.SheetChanged) and fact.cause in (Cause.EDIT, Cause.RETIREMENT):
        new = fact.sheet._replace(number=old.number)
        if fact.cause is Cause.RETIREMENT:
            require_alive(old)
            new = old._replace(status=Status.RETIRED)
        return facts.SheetChanged(new, fact.cause, changes(old, new), why=fact.why)
    raise Unsound("follows from no choice or roll")
