"""Every journal in the data folder, at a glance."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tarry.journal.application import reading
from tarry.journal.domain.ids import CAMPAIGN, ENCOUNTER, stream_of
from tarry.journal.posts.marks import Marks
from tarry.journal.queries import finding
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.history import History
from tarry.journal.record.journal import Journal
from tarry.journal.store.places import journals
from tarry.rules.combat.facts import Ordered
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note
from tarry.rules.typed import listed

MOST_UNPOSTED = 999


class Standing(NamedTuple):
    """Its fields are the JSON."""

    name: str
    where: str = ""
    waiting_for: tuple[str, ...] = ()
    since: str | None = None
    unposted: int = 0  # steps
    error: Mapping[str, str] | None = None


def games() -> Iterator[Standing]:
    for path in journals():
        try:
            with reading(path, still=True) as journal:
                found = _standing(path.stem, journal)
        except Refusal as refusal:
            found = Standing(path.stem, error={"code": refusal.code, "message": refusal.message})
        yield found


def _standing(name: str, journal: Journal) -> Standing:
    views, last = journal.views, journal.entries.last()
    if last is None:
        return Standing(name, "empty")
    History(journal, first=last.n, undone=set()).require_whole()
    fights = views.encounters.open()
    waiting = [who for one in fights for who in EncounterView(journal, one.number).waiting_for()]
    checks = journal.streams.campaign().state.checks
    waiting += [check.who for check in checks]
    asked = [_last_moved(journal, one.number) for one in fights]
    if checks:
        asked.append(next(e.at for e in journal.entries.backwards(CAMPAIGN) if e.fact == checks[0]))
    where = [one.title for one in fights] or [one.title for one in views.scenes.newest(1)]
    return Standing(
        name,
        listed(where or ["between fights"]),
        tuple(dict.fromkeys(waiting)),
        min(asked, default=last.at),
        Marks(journal).unposted(finding.in_play(journal, None), MOST_UNPOSTED),
    )


def _last_moved(journal: Journal, number: int) -> str:
    """One player's order, or a note, does not restart the wait for the others."""
    entries = journal.entries.standing(stream_of(ENCOUNTER, number))
    return next(entry.at for entry in entries if not isinstance(entry.fact, Ordered | Note))
