"""Conditions. Any word is one; those of SRD 5.1 that give disadvantage do so here."""

import re

from tarry.rules import limits
from tarry.rules.characters.sheet import Condition, Rest, Sheet
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold

_ON_CHECKS = ("poisoned", "frightened")
_ON_ATTACKS = (*_ON_CHECKS, "blinded", "prone", "restrained")
KNOWN = (
    *_ON_ATTACKS, "charmed", "deafened", "exhaustion", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "stunned", "unconscious",
)  # fmt: skip
MOST_CONDITIONS = 20
_EXHAUSTION = r"exhaust(?:ion|ed) ?(\d?)"


def _exhaustion(sheet: Sheet) -> int:
    found = (re.fullmatch(_EXHAUSTION, fold(one.name)) for one in sheet.conditions)
    return max((int(one[1] or 1) for one in found if one), default=0)


def _has(sheet: Sheet, *names: str) -> bool:
    return any(fold(one.name) in names for one in sheet.conditions)


def hinders_checks(sheet: Sheet) -> bool:
    return bool(sheet.conditions) and (_has(sheet, *_ON_CHECKS) or _exhaustion(sheet) >= 1)


def hinders_attacks(sheet: Sheet) -> bool:
    return bool(sheet.conditions) and (_has(sheet, *_ON_ATTACKS) or _exhaustion(sheet) >= 3)


def hinders_save(sheet: Sheet, ability: str) -> bool:
    return (ability == "DEX" and _has(sheet, "restrained")) or _exhaustion(sheet) >= 3


def _kind(name: str) -> str:
    """One level of exhaustion takes the place of another."""
    return "exhaustion" if re.fullmatch(_EXHAUSTION, fold(name)) else fold(name)


def with_condition(sheet: Sheet, new: Condition) -> Sheet:
    kept = (one for one in sheet.conditions if _kind(one.name) != _kind(new.name))
    if new in sheet.conditions:
        raise Refusal("no_change", f"{sheet.name} is {new} already.")
    limits.at_most(len(conditions := (*kept, new)), MOST_CONDITIONS, "conditions")
    return sheet._replace(conditions=conditions)


def without_condition(sheet: Sheet, name: str) -> Sheet:
    gone = pick(name, [one.name for one in sheet.conditions], f"condition on {sheet.name}")
    return sheet._replace(conditions=tuple(one for one in sheet.conditions if one.name != gone))


def after_a_rest(sheet: Sheet, kind: Rest) -> Sheet:
    ended = (Rest.SHORT,) if kind is Rest.SHORT else (Rest.SHORT, Rest.LONG)
    return sheet._replace(conditions=tuple(c for c in sheet.conditions if c.until not in ended))
