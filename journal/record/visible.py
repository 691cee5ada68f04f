"""The journal as one seat may see it. Every read for a seat goes through here.

Entries pass its gate, and states are loaded without their secrets. Of the views, it has only
those that are named here, so a new view shows a seat nothing until it is given a place.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tarry.journal.domain.aggregate import Aggregate
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CAMPAIGN, ENCOUNTER, stream_of
from tarry.journal.domain.replay import cancelled
from tarry.journal.domain.stubs import WITHHELD
from tarry.journal.projections.cards import PublicCards
from tarry.journal.projections.encounters import Encounters, Listing
from tarry.journal.projections.hidden_clocks import HiddenClocks
from tarry.journal.projections.notes import Notes
from tarry.journal.projections.search import Search, words_of
from tarry.journal.projections.secrets import HiddenEvent, Secrets
from tarry.journal.projections.views import Views
from tarry.journal.record.gate import SeatGate, TakenBackGate
from tarry.journal.record.journal import Journal
from tarry.rules.names import unknown
from tarry.rules.seats import PLAYERS, Seat, seat_called
from tarry.rules.story.facts import Counted
from tarry.rules.typed import fold


def for_seat(journal: Journal, name: str | None) -> Journal:
    """The journal as the seat of that name sees it. With no name, the holder's."""
    if name is None:
        return journal
    seats = () if fold(name) == PLAYERS.name else journal.world.seats
    if (seat := seat_called(name, seats)) is None:
        raise unknown(name, [one.name for one in seats], "seat")
    if seat.sees_everything:
        journal.seat = seat
        return journal
    return Visible(journal, seat)


def for_readers(journal: Journal, *, taken_back: bool = False) -> "Visible":
    """What goes out, in a post or an export. From the holder or a GM, it goes to every player."""
    if isinstance(journal, Visible):
        return journal
    return Visible(journal, PLAYERS, taken_back=taken_back)


class Visible(Journal):
    seat: Seat
    gate: SeatGate

    def __init__(self, journal: Journal, seat: Seat, *, taken_back: bool = False) -> None:
        super().__init__(journal.store, journal._repository, journal.head)
        self._whole, self.seat, self.local = journal, seat, journal.local
        self.gate = SeatGate(journal, seat, taken_back=taken_back)

    @property
    def whole(self) -> Journal:
        return self._whole

    @cached_property
    def views(self) -> Views:
        return _SeenViews(self)

    def as_of(self, n: int) -> "Visible":
        return Visible(self._whole.as_of(n), self.seat)

    def for_an_audit(self) -> Journal:
        audited = Journal(self.store, self._repository, self.head)
        audited.gate = TakenBackGate(self.gate)
        return audited

    def load(self, stream: str, version: int) -> Aggregate[Any]:
        aggregate = super().load(stream, version)
        if stream == CAMPAIGN:
            aggregate.state = aggregate.state._replace(tables={}, monsters=())
        return aggregate

    def _replayed(self, stream: str, state: Any, entries: list[Entry]) -> Any:
        known = [entry for entry in entries if not self.gate.is_for_the_foes(entry)]
        steps = {entry.step for entry in entries} - {entry.step for entry in known}
        return super()._replayed(stream, state, [e for e in known if not cancelled([e]) & steps])


class _SeenViews(Views):
    def __init__(self, journal: Visible) -> None:
        views, db = journal.whole.views, journal.store.db
        self.steps, self.names, self.owed = views.steps, views.names, views.owed
        self.sessions, self.scenes, self.pictures = views.sessions, views.scenes, views.pictures
        self.cards, self.notes = PublicCards(db), Notes(db)
        self.notes.reader = journal.seat.name
        self.encounters, self.search = _SeenEncounters(journal), _SeenSearch(journal)
        self.secrets, self.hidden_clocks = _Whispers(journal), _NoHiddenClocks(db)


class _SeenEncounters(Encounters):
    """A fight was last played when the seat last saw it move. Their own fights come first."""

    def __init__(self, journal: Visible) -> None:
        super().__init__(journal.store.db)
        self._journal = journal

    def _listings(self, where: str, *values: object) -> list[Listing]:
        return list(map(self._as_seen, super()._listings(where, *values)))

    def _as_seen(self, one: Listing) -> Listing:
        if one.void:
            one = one._replace(title=WITHHELD, who="")
        seen = self._journal.entries.backwards(stream_of(ENCOUNTER, one.number))
        last = next((entry for entry in seen if entry.n <= one.last_n), None)
        return (
            one._replace(last_n=last.n, last_at=last.at) if last and last.n != one.last_n else one
        )

    def open(self) -> list[Listing]:
        own = self._journal.seat.characters
        return sorted(
            super().open(), key=lambda one: (not self.has_any_of(one.number, own), -one.last_n)
        )

    def last_played(self) -> Listing | None:
        if (newest := super().last_played()) is None:
            return None
        rivals = self._listings("WHERE NOT void AND last_n > ?", newest.last_n)
        return max([newest, *rivals], key=lambda one: one.last_n)


class _SeenSearch(Search):
    def __init__(self, journal: Visible) -> None:
        super().__init__(journal.store.db)
        self._journal = journal

    def _matching(self, phrases: str) -> Iterator[int]:
        """An event is found only if the seat may see every word that it could be found by."""
        for n in super()._matching(phrases):
            seen, whole = (j.entries.all_at(n) for j in (self._journal, self._journal.whole))
            if seen and list(map(words_of, seen)) == list(map(words_of, whole)):
                yield n


class _Whispers(Secrets):
    def __init__(self, journal: Visible) -> None:
        super().__init__(journal.store.db)
        self._journal = journal

    def at(self, n: int) -> HiddenEvent | None:
        return super().at(n) if self._journal.entries.all_at(n) else None

    def about(self, subject: str, *, any_such: bool = False) -> list[int]:
        return []

    def unrevealed(self, first: int, last: int) -> int:
        return 0


class _NoHiddenClocks(HiddenClocks):
    def changes(self) -> list[Counted]:
        return []
