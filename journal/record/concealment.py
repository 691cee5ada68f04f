"""Hiding, as a part of every step: no command has a case for it.

While a step is decided, its aggregates are the holder's, hidden cards and clocks included. If it
changes one of those, or was asked to be hidden, only digests of its facts go into the chain.
"""

from functools import reduce
from typing import Any

from tarry.journal.domain.aggregate import Aggregate, Triggered
from tarry.journal.domain.hiding import Secret, Told, concealed, subject_of
from tarry.journal.domain.ids import CAMPAIGN, CARD, HIDDEN, kind_of
from tarry.journal.domain.streams import Streams
from tarry.journal.record.journal import Journal
from tarry.journal.store.secrets import secret_from
from tarry.rules.facts import Hidden, Revealed, Undo
from tarry.rules.story.counts import Counts, count_of, counts_after
from tarry.rules.story.facts import CardSecret


def hidden_clocks(journal: Journal) -> Counts:
    """The hidden clocks, as the holder knows them.

    After a merge, the players may know one at an earlier figure.
    """
    changes = journal.views.hidden_clocks.changes()
    keys = [count_of(change).key for change in changes]
    known = journal.public_counts() if changes else {}
    counts = reduce(counts_after, changes, known)
    return {key: counts[key] for key in keys if key in counts}


class Concealment:
    def __init__(self, journal: Journal, asked: bool) -> None:
        self.journal, self.asked = journal, asked
        self.partly = False  # whether only its changes to hidden things are to be hidden
        self.streams = Streams(self._load)
        self._hidden: set[str] = set()  # subjects
        self._public: set[str] = set()

    def _load(self, stream: str) -> Aggregate[Any]:
        journal = self.journal
        aggregate = journal.load_newest(stream)
        if stream == CAMPAIGN:
            world, clocks = aggregate.state, hidden_clocks(journal)
            self._public.update(world.counts)
            self._hidden.update(clocks)
            aggregate.state = world._replace(counts={**world.counts, **clocks})
        elif kind_of(stream) == CARD and (filed := journal.views.cards.of(stream)):
            (self._hidden if filed.hidden else self._public).add(stream)
            aggregate.state = filed.card
        return aggregate

    def collect(self) -> tuple[list[Triggered], list[Secret]]:
        """The events for the chain, and the secrets of those at its end that are hidden."""
        events = self.streams.collect()
        told: list[Told] = [(event.originator_id, event.fact) for event in events]
        touches = any(
            stream == HIDDEN or subject_of(stream, fact) in self._hidden for stream, fact in told
        )
        if sides := {subject_of(*one) for one in told if type(one[1]) is CardSecret}:
            self.partly |= not (self.asked or touches)
            self._hidden, touches = self._hidden | sides, True
        if not told or isinstance(told[0][1], Undo | Revealed) or not (self.asked or touches):
            return events, []
        journal, hidden = self.journal, []
        chain = Streams(journal.load_newest)
        for stream, fact in told:
            if self.partly and subject_of(stream, fact) not in self._hidden:
                chain[stream].record(fact)
            else:
                hidden.append((stream, fact))
        secrets = list(
            map(secret_from, concealed(hidden, (self._public - self._hidden).__contains__))
        )
        chain[HIDDEN].record(*(Hidden(secret.digest) for secret in secrets))
        return chain.collect(), secrets
