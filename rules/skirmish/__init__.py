"""The hit-dice skirmish: a d20 for each hit die, and a hit die lost for each hit."""

from rules.skirmish.decide import decide, default, settle, wounds_due
from rules.skirmish.odds import odds, odds_are_quick
from rules.skirmish.options import options, stage
from rules.skirmish.state import begin, evolve
from rules.skirmish.tables import equip, targets

NAME = "skirmish"
NEEDS_HP = False

__all__ = [
    "NAME", "NEEDS_HP", "begin", "decide", "default", "equip", "evolve", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
