"""Two-move combat: one character, DCs declared up front, and at most two rolls."""

from rules.moves.decide import decide, settle, wounds_due
from rules.moves.odds import default, odds, odds_are_quick
from rules.moves.options import options, stage
from rules.moves.setup import equip, targets
from rules.moves.state import begin, evolve

NAME = "two-move fight"
NEEDS_HP = False

__all__ = [
    "NAME", "NEEDS_HP", "begin", "decide", "default", "equip", "evolve", "odds", "odds_are_quick",
    "options", "settle", "stage", "targets", "wounds_due",
]  # fmt: skip
