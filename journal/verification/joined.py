"""Taking again a step that a merge brought, or a redo.

Its fights and sheets must follow from the record as strictly as any. But it was taken with the
tables, cards, counts, house rules and undone dice of another copy or an earlier time.
"""

from collections.abc import Callable
from typing import Any

from tarry.journal.dice.seals import seal_of, sealed_face
from tarry.journal.domain.aggregate import Aggregate, SealedDice
from tarry.journal.domain.campaign import World
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.domain.replay import Moment
from tarry.journal.projections.views import Views
from tarry.journal.record.journal import Journal
from tarry.journal.store.entries import read_entry
from tarry.journal.verification.recheck import Recheck, require
from tarry.journal.verification.recorded import Recorded, sourceless
from tarry.rules.characters.facts import SpellCast
from tarry.rules.combat.facts import HouseRuleSet, Started
from tarry.rules.combat.house import House
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.facts import Fact, Revealed
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import CardRolled, Happened, SceneTested, TableResult, Tracked
from tarry.rules.story.facts import CardChanged, CardPicked, Check, CheckCancelled, Counted

_SEALS = (Seal, SealLost)
_OF_ITS_OWN_COPY = (
    *_SEALS,
    TableResult,
    CardPicked,
    CardChanged,
    Counted,
    Tracked,
    HouseRuleSet,
    Seated,
    CheckCancelled,
    SceneTested,
    Happened,
    CardRolled,
    SpellCast,
)


class JoinedRecheck(Recheck):
    def __init__(self, moment: Moment, journal: Journal, views: Views) -> None:
        super().__init__(moment, journal, views)
        self._given = _SEALS if self.holds(Revealed) else _OF_ITS_OWN_COPY
        self.entries = [e for e in moment.entries if not isinstance(e.fact, self._given)]
        self._dice = Recorded(self.rolls)
        start, campaign = self.holds(Started), self.streams.campaign()
        waiting = () if self.holds(Check) else campaign.state.checks
        campaign.state = World(start.terms.house if start else House(), checks=waiting)

    def dice(
        self, stream: str, secret: Callable[[], str | None] | None = None, *, unsealed: bool = False
    ) -> SealedDice:
        if secret and self.rolls:
            self._check_seal(stream)
        return self._dice

    def _check_seal(self, stream: str) -> None:
        """It may be any that the stream has had, since this copy may have opened one too."""
        earlier: list[Fact] = list(self.streams.campaign().state.checks)
        if stream != CAMPAIGN:
            rows = self.journal.store.stream(stream)
            earlier = [read_entry(row).fact for row in rows if row.n < self.moment.entries[0].n]
        facts = earlier + [entry.fact for entry in self.moment.entries]
        lost = any(isinstance(fact, SealLost) for fact in facts)
        seals = {fact.seal for fact in earlier if isinstance(fact, Seal | Check)}
        for roll in self.rolls:
            require(
                lost or roll.origin.under_seal or not roll.faces, "rolls ordinary dice under a seal"
            )
            if secret := roll.origin.secret:
                require(seal_of(secret) in seals, "reveals a secret that does not match its seal")
                require(_from_its_seal(roll), "has faces that its seal does not give")

    def next_encounter(self) -> Encounter:
        start: Entry = next(e for e in self.entries if isinstance(e.fact, Started))
        return self.streams.encounter(start.encounter or 0)

    def new_seal(self) -> str:
        return ""

    def _match(self, aggregate: Aggregate[Any], fact: Fact) -> Any:
        """Its campaign is not the one that the replay has."""
        state = aggregate.evolve(aggregate.state, fact, 0)
        if not isinstance(fact, self._given):
            super()._match(aggregate, fact)
        return state

    def _gist(self, fact: Fact) -> Fact:
        return sourceless(super()._gist(fact))


def _from_its_seal(roll: Roll) -> bool:
    origin = roll.origin
    dice = [(pool, face) for pool in roll.pools() for face in pool.faces]
    fresh = dice[-origin.fresh :] if origin.source is Source.REUSED else dice
    return all(
        face == sealed_face(origin.secret or "", origin.word or "", k, pool.sides) + pool.lowest - 1
        for k, (pool, face) in enumerate(fresh, origin.k or 1)
    )
