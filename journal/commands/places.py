"""Where a note or a roll goes: in a fight, or between them."""

from typing import Any

from tarry.journal.domain.aggregate import Place
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork


def place_of(work: UnitOfWork, query: str | None) -> Place[Any]:
    """The encounter named, or the only open one, or else the campaign."""
    if query is not None:
        return work.streams.encounter(finding.standing_encounter(work.journal, query).number)
    unfinished = finding.open_to(work.journal)
    if len(unfinished) == 1:
        return work.streams.encounter(unfinished[0].number)
    return work.streams.campaign()
