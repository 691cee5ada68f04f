"""The journal's own people, places, threads, clocks and characters, for a roll to pick among."""

from tarry.journal.projections.views import Views
from tarry.rules.characters.sheet import GONE
from tarry.rules.story.counts import Counts
from tarry.rules.story.facts import CLOCK
from tarry.rules.story.surprises import PC, Own


def own_in(views: Views, counts: Counts) -> Own:
    """The game's own people, places and threads, for tables to name.

    Only what the players know of, so that no roll can give a secret away.
    """

    def names(kind: str) -> list[str]:
        if kind == PC:
            return [one.name for one in views.names.all() if one.status not in GONE]
        if kind == CLOCK:
            return sorted(c.name for c in counts.values() if c.kind == CLOCK and c.amount != c.size)
        return [one.card.name for one in views.cards.to_pick(kind)]

    return names
