"""The same odds by other means."""

from functools import cache

import icepool
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Terms
from tarry.rules.creatures.creature import Creature, Side, Troop

from tests.support.table import Scripted


def icepool_skirmish(ours, we_need, theirs, they_need):
    """The chance that so many one-HD fighters beat so many."""
    we_hit, they_hit = icepool.d20 >= we_need, icepool.d20 >= they_need

    @cache
    def wins(us, them):
        if us <= 0 or them <= 0:
            return icepool.Die([us > 0])

        def after(dealt, taken):
            return (
                wins(max(0, us - taken), max(0, them - dealt)) if dealt or taken else icepool.Reroll
            )

        return icepool.map(after, us @ we_hit, them @ they_hit).simplify()

    return float(wins(ours, theirs).probability(True))


def ranks_of_one_hd(ours, our_ac, theirs, their_ac):
    troops = (
        Troop(Creature("Guard", 1, ac=our_ac), str(ours), side=Side.PARTY),
        Troop(Creature("Orc", 1, ac=their_ac), str(theirs)),
    )
    return referee.begin(referee.start(Terms("Ranks", "skirmish", troops), [], Scripted())[0])
