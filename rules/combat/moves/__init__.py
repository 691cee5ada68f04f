"""Two-move combat: one character, DCs declared up front, and at most two rolls."""

from tarry.rules.combat.moves.decide import decide, settle, wounds_due
from tarry.rules.combat.moves.odds import default, odds, odds_are_quick
from tarry.rules.combat.moves.options import options, stage
from tarry.rules.combat.moves.setup import equip, targets
from tarry.rules.combat.moves.state import begin, evolve

NAME = "two-move fight"
NEEDS_HP = False

__all__ = [
    "NAME", "NEEDS_HP", "begin", "decide", "default", "equip", "evolve", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
