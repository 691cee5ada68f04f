"""The functions that the referee calls to run a skirmish."""

from tarry.rules.combat.skirmish.decide import decide, default, settle, wounds_due
from tarry.rules.combat.skirmish.odds import dangers, odds, odds_are_quick
from tarry.rules.combat.skirmish.options import options, stage
from tarry.rules.combat.skirmish.tables import equip, targets

NAME = "skirmish"
NEEDS_HP = False

__all__ = [
    "NAME", "NEEDS_HP", "dangers", "decide", "default", "equip", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
