"""Every journal in the data folder, at a glance."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tarry.journal.application import reading
from tarry.journal.posts.marks import Marks
from tarry.journal.queries import finding
from tarry.journal.queries.history import History
from tarry.journal.queries.waiting import everyone_in, waits
from tarry.journal.record.journal import Journal
from tarry.journal.store.locations import journals
from tarry.rules.refusal import Refusal
from tarry.rules.wording import listed

MOST_UNPOSTED = 999


class GameSummary(NamedTuple):
    """One journal at a glance. Its fields are the JSON."""

    name: str
    where: str = ""
    waiting_for: tuple[str, ...] = ()
    since: str | None = None
    unposted: int = 0  # steps
    error: Mapping[str, str] | None = None


def games() -> Iterator[GameSummary]:
    return map(summary_at, journals())


def summary_at(path: Path, seat: str | None = None) -> GameSummary:
    try:
        with reading(path, seat, still=True) as journal:
            return _summary(path.stem, journal)
    except Refusal as refusal:
        return GameSummary(path.stem, error={"code": refusal.code, "message": refusal.message})


def _summary(name: str, journal: Journal) -> GameSummary:
    views, last = journal.views, journal.entries.last()
    if last is None:
        return GameSummary(name, "empty")
    History(journal, first=last.n, undone=set()).require_whole()
    fights = views.encounters.open()
    waiting = waits(journal, [one.number for one in fights])
    where = [one.title for one in fights] or [one.title for one in views.scenes.newest(1)]
    return GameSummary(
        name,
        listed(where or ["between fights"]),
        tuple(everyone_in(waiting)),
        min((wait.since for wait in waiting), default=last.at),
        Marks(journal).unposted(finding.in_play(journal, None), MOST_UNPOSTED),
    )
