"""The functions that the referee calls to run a two-move encounter."""

from tarry.rules.combat.moves.dcs import equip, targets
from tarry.rules.combat.moves.decide import decide, settle, wounds_due
from tarry.rules.combat.moves.odds import dangers, default, odds, odds_are_quick
from tarry.rules.combat.moves.options import options, stage

NAME = "two-move fight"
NEEDS_HP = False

__all__ = [
    "NAME", "NEEDS_HP", "dangers", "decide", "default", "equip", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
