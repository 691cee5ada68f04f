"""How far the players have been told. Encounters that run side by side each keep their own mark."""

from tarry.journal.domain.events import BY_FACT
from tarry.journal.posts.travel import Posted, marks_in, remember
from tarry.journal.projections.encounters import Listing
from tarry.journal.queries.history import History
from tarry.journal.record.journal import Journal
from tarry.journal.store.local import Local


class Marks:
    def __init__(self, journal: Journal, memory: Local | None = None) -> None:
        self.journal, self.memory = journal, memory or journal.local
        posted = marks_in(self.memory)
        self.last, self.besides = posted.last, set(posted.besides)
        self.apart = {int(number): int(n) for number, n in posted.apart.items()}

    def since(self, listing: Listing | None) -> int:
        """The last event that its players need not be told. A first post skips earlier fights."""
        if listing is None:
            return self.last
        usual = self.last or self.journal.views.encounters.played_before(listing.first_n)
        return self.apart.get(listing.number, usual)

    def advance(self, listing: Listing | None, beside: list[Listing]) -> None:
        head = self.journal.head.n
        apart = self.apart | {other.number: self.since(other) for other in beside}
        apart.pop(listing.number if listing else 0, None)
        self.apart = {
            number: n
            for number, n in apart.items()
            if (one := self.journal.views.encounters.listing(number))
            and not one.void
            and (not one.ended or one.last_n > n)
        }
        self.last = head
        apart_now = {str(number): n for number, n in self.apart.items()}
        besides = tuple(sorted(self.besides)) if self.apart else ()
        remember(self.memory, Posted(head, apart_now, besides))

    def behind(self) -> list[Listing]:
        """The encounters whose players have not been told of something of theirs, or everyone's."""
        return [
            listing
            for number, n in self.apart.items()
            if (listing := self.journal.views.encounters.listing(number))
            and (listing.last_n > n or self._shared_news(n))
        ]

    def _shared_news(self, after: int) -> bool:
        entries = History(self.journal, first=after + 1).entries()
        untold = (e for e in entries if not e.encounter and e.step not in self.besides)
        return any(not BY_FACT[type(e.fact)].bookkeeping for e in untold)

    def unposted(self, listing: Listing | None, most: int) -> int:
        """How many steps someone has not been told of."""
        since = min([self.since(listing), *(self.apart[one.number] for one in self.behind())])
        step = self.journal.entries.step_at(since)
        return self.journal.views.steps.news_after(step, most, self.besides)
