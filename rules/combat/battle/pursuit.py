"""Pursuit, which is ours: a new battle between the standing victors and those who escaped."""

from collections.abc import Callable

from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.battle.state import Battle, victor
from tarry.rules.combat.facts import Terms
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.muster import enlist


def pursuit(
    fight: Battle, number: int, sheet_of: Callable[[int], Sheet]
) -> tuple[Terms, tuple[Fighter, ...]]:
    """Everyone is at current hp, and surprise, missiles and tactics are spent."""
    old = fight.terms
    title = old.title if old.pursues else f"Pursuit: {old.title}"
    terms = Terms(
        title,
        old.system,
        house=old.house,
        death_table=old.death_table,
        sealed=old.sealed,
        pursues=number,
    )
    fighters = [
        enlist(sheet_of(f.sheet.number)) if f.sheet else f._replace(state=State.STANDING, fate="")
        for f in fight.fighters
        if f.state is State.ESCAPED or (f.standing and f.side is victor(fight))
    ]
    return terms, tuple(fighters)
