"""Whom the game is waiting for, and since when."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.domain.events import incidental
from tarry.journal.domain.ids import CAMPAIGN, ENCOUNTER, stream_of
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.record.journal import Journal
from tarry.rules.combat.facts import Ordered


class Wait(NamedTuple):
    names: list[str]
    what: str  # as it follows their names
    since: str


def waits(journal: Journal, encounters: Iterable[int]) -> list[Wait]:
    """Who is waited for in those fights, and for checks.

    One player's order does not restart the others' wait.
    """
    found = []
    for view in (EncounterView(journal, number) for number in encounters):
        entries = journal.entries.standing(stream_of(ENCOUNTER, view.number))
        moved = next(e for e in entries if not incidental(e.fact) and type(e.fact) is not Ordered)
        found.append(Wait(view.waiting_for(), f'in "{view.fight.terms.title}"', moved.at))
    for what, alike in groupby(journal.world.checks, attrgetter("what")):
        checks = list(alike)
        asked = next(e for e in journal.entries.standing(CAMPAIGN) if e.fact == checks[0])
        found.append(Wait([check.who for check in checks], f"to roll for {what}", asked.at))
    return found


def everyone_in(found: list[Wait]) -> list[str]:
    return list(dict.fromkeys(name for wait in found for name in wait.names))
