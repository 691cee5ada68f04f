"""The single-round battle: two Combat Strengths, one roll each, and the price of victory."""

from tarry.rules.combat.battle.decide import decide, default, settle, wounds_due
from tarry.rules.combat.battle.odds import odds, odds_are_quick
from tarry.rules.combat.battle.options import options, stage
from tarry.rules.combat.battle.state import begin, evolve
from tarry.rules.combat.battle.strength import equip, targets

NAME = "battle"
NEEDS_HP = True

__all__ = [
    "NAME", "NEEDS_HP", "begin", "decide", "default", "equip", "evolve", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
