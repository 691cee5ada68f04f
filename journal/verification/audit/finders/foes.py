"""A home-made foe whose name, or whose HD, promise far more than its figures give."""

from collections.abc import Iterator

from tarry.journal.domain.replay import Moment
from tarry.journal.verification.audit.evidence import names, opening
from tarry.journal.verification.audit.home_made import as_fought, home_made, promised_hd
from tarry.journal.verification.audit.liberty import Finder, Liberty
from tarry.rules.combat.experience import xp_for
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Creature
from tarry.rules.wording import brief

LEAST_PROMISE = 4  # HD
FAR_LESS = 4  # times, in experience
EASY_DC = 10  # for a foe that has no figures but its DCs


class Foes(Finder):
    WATCHES = (Started,)

    def see(self, moment: Moment) -> Iterator[Liberty]:
        bundled = self.so_far.book.bundled
        for entry in moment.entries:
            if type(entry.fact) is not Started or entry.fact.terms.pursues:
                continue
            if all(bundled.exactly(troop.creature.name) for troop in entry.fact.terms.troops):
                continue
            for foe in home_made(fight := opening(moment, entry, entry.fact), bundled):
                promise = max(promised_hd(foe.name, bundled), foe.hd or 0)
                if promise >= LEAST_PROMISE and (has := _falls_short(foe, promise, fight)):
                    text = f'"{brief(foe.name, 40)}" has {has}; such a foe has {promise:g}+ HD.'
                    yield Liberty(entry, "foe", text, names(fight), weight=0.8)


def _falls_short(foe: Creature, promise: float, fight: AnyFight) -> str:
    """Its figures, if they do."""
    if foe.hd or foe.cr:
        weak = FAR_LESS * xp_for(as_fought(foe, fight)) < xp_for(Creature("", hd=promise))
        return foe.figures() * weak
    dcs = [dc.dc for dc in fight.targets.dcs if dc.move == "slay" and dc.dc]
    return "".join(f"a Slay DC of {dc}" for dc in dcs if dc <= EASY_DC)
