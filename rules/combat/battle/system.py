"""The functions that the referee calls to run a battle."""

from tarry.rules.combat.battle.decide import decide, default, settle, wounds_due
from tarry.rules.combat.battle.odds import dangers, odds, odds_are_quick
from tarry.rules.combat.battle.options import options, stage
from tarry.rules.combat.battle.strength import equip, targets

NAME = "battle"
NEEDS_HP = True

__all__ = [
    "NAME", "NEEDS_HP", "dangers", "decide", "default", "equip", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
