"""Where things stand: what resume, replay, posts and JSON all show."""

from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.domain.entry import Entry, steps_of
from tarry.journal.domain.events import HEADLINES
from tarry.journal.domain.ids import ENCOUNTER, stream_of
from tarry.journal.projections.encounters import Listing
from tarry.journal.queries import finding
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.story import OwnedCount, Story, counts, where_it_stands
from tarry.journal.record.journal import Journal
from tarry.rules.characters.sheet import Sheet, Status, unfit
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.story.counts import Counts
from tarry.rules.story.facts import TRACK

RECENT_STEPS = 4
LAST_NOTES = 3


class Situation(NamedTuple):
    encounter: EncounterView | None
    last: Listing | None  # the encounter last played, open or not
    others: list[Listing]  # that are open
    recent: list[Entry]
    party: list[Sheet]
    tracks: list[OwnedCount]
    at: str | None  # when it was last played
    receipt: str | None
    ended: EncounterView | None = None  # between fights: the last one, which may have a sequel
    story: Story | None = None
    counts: Counts = {}  # for the party's slots and experience
    dying: tuple[str, ...] = ()
    everyone: tuple[Sheet, ...] = ()  # who is in play, in the fight or not
    able: tuple[Sheet, ...] = ()  # those of them who could start a fight

    @property
    def captives(self) -> list[Sheet]:
        return [sheet for sheet in self.party if sheet.status is Status.CAPTURED]


def resume(journal: Journal, query: str | None = None, *, with_cards: bool = True) -> Situation:
    party = finding.party(journal)
    return _where(journal, query, where_it_stands(journal, with_cards=with_cards))._replace(
        counts=journal.public_counts(),
        dying=tuple(one.sheet.name for one in party if one.state.dying),
        everyone=tuple(one.sheet for one in party),
        able=tuple(one.sheet for one in party if not one.encounter and not unfit(one.sheet)),
    )


def _where(journal: Journal, query: str | None, story: Story) -> Situation:
    views = journal.views
    unfinished = views.encounters.open()
    last = finding.to_read(journal, query)
    shown = (
        finding.require_started(last)
        if last and query is not None
        else next(iter(unfinished), None)
    )
    others = [listing for listing in unfinished if listing != shown]
    tracks, receipt = counts(journal, TRACK), journal.receipt()
    if shown:
        now = EncounterView(journal, shown.number)
        recent = _recent(journal, stream_of(ENCOUNTER, shown.number))
        since = [n for n in views.notes.last(Note, LAST_NOTES) if n > recent[0].n]
        noted = map(journal.entries.at, since)
        recent = sorted(recent + [e for e in noted if not e.encounter], key=attrgetter("at", "n"))
        party = now.fight.sheets()
        return Situation(
            now, last, others, recent, party, tracks, shown.last_at, receipt, None, story
        )
    notes = _lately(journal)
    party = [character.sheet for character in finding.party(journal)]
    at = newest.at if (newest := journal.entries.last()) else None
    ended = EncounterView(journal, last.number) if last else None
    return Situation(None, last, others, notes, party, tracks, at, receipt, ended, story)


def _lately(journal: Journal) -> list[Entry]:
    """The last notes, and any headlines among them."""
    view = journal.views.notes
    notes = view.last(Note, LAST_NOTES)
    since = view.first_of(notes[0]) if len(notes) == LAST_NOTES else 0
    news = sorted(n for kind in HEADLINES for n in view.last(kind, LAST_NOTES) if n > since)
    told = sorted(notes + news[-LAST_NOTES:], key=view.first_of) if news else notes
    return list(map(journal.entries.at, told))


def _recent(journal: Journal, stream: str) -> list[Entry]:
    steps = steps_of(journal.entries.standing(stream))
    return [entry for step in islice(steps, RECENT_STEPS) for entry in step][::-1]


def as_it_was(journal: Journal, n: int, query: str | None) -> Situation:
    """Just after an event. A step that was undone only later still stands."""
    past = journal.as_of(n)
    entry = past.entries.at(n)
    named = None if query is None else finding.encounter(journal, query)
    number = named.number if named else past.entries.last_encounter()
    then, last = None, journal.views.steps.span(entry.step)[1]
    if number and past.streams.encounter(number).state.fight:
        rest = journal.entries.unmarked(n, last)
        then = EncounterView(past, number, settled=all(later.encounter != number for later in rest))
    if then and entry.encounter == number:
        party = then.fight.sheets()
    else:
        numbers = range(1, journal.views.names.next_number())
        lives = [past.streams.character(one).state for one in numbers]
        party = [life.sheet for life in lives if life.sheet]
    receipt = past.receipt() if last == n else None
    return Situation(
        then, None, [], [entry], party, [], entry.at, receipt, counts=past.public_counts()
    )


def in_play(journal: Journal, query: str | None) -> EncounterView:
    if (listing := finding.in_play(journal, query)) is None:
        raise Refusal("no_encounter", "There is no encounter yet.", action=request("resume"))
    return EncounterView(journal, listing.number)
