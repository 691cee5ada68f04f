"""What foes are worth, by SRD 5.1's experience for each challenge rating."""

from typing import Any

from tarry.rules.combat.fight import Fight
from tarry.rules.creatures.creature import CHALLENGE_RATINGS, Creature, Side

_XP = (
    10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000,
    11500, 13000, 15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000,
    105000, 120000, 135000, 155000,
)  # fmt: skip
XP_BY_CR = dict(zip(CHALLENGE_RATINGS, _XP, strict=True))


def xp_for(creature: Creature) -> int:
    """One with no CR is rated by its HD: 1/8 for less than one, then 1/4, 1/2, and half its HD."""
    if creature.cr in XP_BY_CR or not creature.hd:
        return XP_BY_CR.get(creature.cr or "", 0)
    hd = int(creature.hd)
    return XP_BY_CR[("1/8", "1/4", "1/2")[hd] if hd < 3 else str(min(30, hd // 2))]


def xp_won(fight: Fight[Any]) -> int | None:
    """The worth of the foes whom the party beat, and did not merely get away from; or None."""
    if not fight.outcome or fight.outcome.winner != Side.PARTY:
        return None
    return sum(xp_for(f.creature) for f in fight.side(Side.FOES) if f.creature and not f.standing)
