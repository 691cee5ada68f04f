"""Saying that an event is wrong, and the one check that fights and sheets share."""

from rules import facts
from rules.edits import hp_change
from rules.facts import BY_HAND, Cause, Fact
from rules.sheet import Sheet, changes


class Unsound(Exception):
    """Says what is wrong with the event that is being looked at."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unsound(otherwise)


def by_hand(old: Sheet, fact: Fact) -> facts.Damage | facts.Healing | facts.SheetChanged:
    if isinstance(fact, facts.Damage | facts.Healing) and fact.why.startswith(BY_HAND):
        why = fact.why.removeprefix(BY_HAND).removeprefix(": ")
        return hp_change(old, fact.amount, why, heal=isinstance(fact, facts.Healing))
    if isinstance(fact, facts.SheetChanged) and fact.cause in (Cause.EDIT, Cause.RETIREMENT):
        new = fact.sheet._replace(number=old.number)
        if fact.cause is Cause.RETIREMENT:
            new = old._replace(status=fact.sheet.status)
        return facts.SheetChanged(new, fact.cause, changes(old, new))
    raise Unsound("follows from no choice or roll")
