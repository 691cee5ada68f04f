"""The hit-dice skirmish: a d20 for each hit die, and a hit die lost for each hit."""

from tarry.rules.combat.skirmish.decide import decide, default, settle, wounds_due
from tarry.rules.combat.skirmish.odds import odds, odds_are_quick
from tarry.rules.combat.skirmish.options import options, stage
from tarry.rules.combat.skirmish.state import begin, evolve
from tarry.rules.combat.skirmish.tables import equip, targets

NAME = "skirmish"
NEEDS_HP = False

__all__ = [
    "NAME", "NEEDS_HP", "begin", "decide", "default", "equip", "evolve", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
