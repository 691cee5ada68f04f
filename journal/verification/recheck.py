"""Taking a recorded step again: the same aggregates' methods, with the recorded dice."""

from collections.abc import Callable
from typing import Any

from tarry.journal.dice import seals
from tarry.journal.dice.roller import Roller, Rolling, StepDice
from tarry.journal.domain.aggregate import Aggregate, SealedDice
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.domain.streams import Streams, aggregate_of
from tarry.journal.narration.facts import sentence
from tarry.journal.projections.views import Views
from tarry.journal.record.journal import Journal
from tarry.rules.characters.facts import Damage, Healing
from tarry.rules.combat.facts import Outcome, Targets
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Ask, Origin, Roll, Source
from tarry.rules.facts import Fact
from tarry.rules.solo.facts import Happened, Tracked
from tarry.rules.story.facts import Counted
from tarry.rules.wording import brief

_ORDINARY, _AT_RANDOM = Origin(), Rolling()
_UNREVEALED = "unrevealed"  # stands for the secret in a step that only reuses faces


class Unsound(Exception):
    """Says what is wrong with the event that is being looked at."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unsound(otherwise)


class Recheck:
    """One recorded step, as it is taken again.

    It is the domain's `Step`, for a step that is on the record.
    """

    def __init__(self, moment: Moment, journal: Journal, views: Views) -> None:
        self.moment, self.journal, self.views = moment, journal, views
        self.entries, self.revision = moment.entries, moment.entries[0].revision
        self.matched = 0  # how many of the entries have been decided again
        self.rolls = [entry.fact for entry in self.entries if type(entry.fact) is Roll]

        self._step_dice: StepDice | None = None

        self.streams = Streams(self._load)

    def close(self) -> None:
        """What it holds points back at it, and would otherwise wait for the garbage collector."""
        del self.streams, self._step_dice

    def _load(self, stream: str) -> Aggregate[Any]:
        before = self.moment.before
        state = before[stream] if stream in before else self.moment.state(stream)
        return aggregate_of(stream).witnessed(stream, state, self._match)

    def _rolling(self) -> Rolling:
        """How the step must have asked for its dice, to get the sources that it records."""
        if all(roll.origin == _ORDINARY for roll in self.rolls):
            return _AT_RANDOM
        sources = {roll.origin.source for roll in self.rolls}
        if Source.REPORTED in sources:
            return Rolling(self._faces or None, self.rolls[0].total)
        if Source.TYPED in sources:
            return Rolling(self._faces)
        return Rolling(reroll=any(roll.origin.instead_of for roll in self.rolls), word=self._word())

    def _word(self) -> str | None:
        return next((roll.origin.word for roll in self.rolls if roll.origin.word), None)

    def _recorded(self, ask: Ask, position: int) -> int:
        if position >= len(self._faces):
            raise Unsound(f"lacks a {ask.die} for {ask.who}")
        return self._faces[position]

    def dice(
        self, stream: str, secret: Callable[[], str | None] | None = None, *, unsealed: bool = False
    ) -> SealedDice:
        if self._step_dice is None:
            self._faces = tuple([face for roll in self.rolls for face in roll.faces])
            self._step_dice = StepDice(self._rolling(), self.views.owed, self._recorded)
        return Roller(self._step_dice, stream, secret, unsealed)

    def next_encounter(self) -> Encounter:
        return self.streams.encounter(self.views.encounters.next_number())

    def new_seal(self) -> str:
        seal = next((e.fact for e in self.rest() if type(e.fact) is Seal), None)
        require(seal, "ends a sealed roll, and no new seal follows")
        return seal.seal if seal else ""

    def secret_of(self, seal: str, encounter: int | None) -> str | None:
        if self.holds(SealLost):
            return None
        secret = next((roll.origin.secret for roll in self.rolls if roll.origin.secret), None)
        if secret is None:
            reused = [r.origin.source is Source.REUSED and not r.origin.fresh for r in self.rolls]
            require(all(reused), "rolls ordinary dice in a sealed fight")
            return _UNREVEALED
        word = self._rolling().word or ""
        require(seals.seal_of(secret) == seal, "reveals a secret that does not match its seal")
        require(word == seals.as_word(word), "has a word that is not in its plain form")
        return secret

    def holds(self, *kinds: type[Fact]) -> Any:
        """The step's first fact of those kinds."""
        for entry in () if self.moment.kinds.isdisjoint(kinds) else self.entries:
            if type(entry.fact) in kinds:
                return entry.fact
        return None

    def rest(self) -> list[Entry]:
        """The entries that are still to be accounted for."""
        return self.entries[self.matched :]

    def _match(self, aggregate: Aggregate[Any], fact: Fact) -> Any:
        """It must be the next on the record, so the replay has the state that it leads to."""
        at, entries = self.matched, self.entries
        if at == len(entries) or (entry := entries[at]).stream != aggregate.id:
            wrong = "should be followed by" if at else "is on another stream than"
            raise Damaged(entries[max(0, at - 1)].n, f'{wrong} "{_said(fact)}"', "rules")
        if entry.fact != fact and self._gist(entry.fact) != self._gist(fact):
            said, right = _said(entry.fact), _said(fact)
            differs = f'says "{said}", where the rules and dice give "{right}"'
            alike = f'differs in detail from "{right}"'
            raise Damaged(entry.n, differs if said != right else alike, "rules")
        after = self.moment.after
        state = after[entry.n] if entry.n in after else aggregate.evolve(aggregate.state, fact, 0)
        self.matched += 1
        return state

    def _gist(self, fact: Fact) -> Fact:
        return _unworded(fact)


def _unworded(fact: Fact) -> Fact:
    """Without the explanations, which a later Tarry may word better, and how it was asked for."""
    match fact:
        case Counted() | Tracked():
            return fact._replace(exact=False) if fact.exact else fact
        case Targets():
            dcs = tuple(dc._replace(reason="") for dc in fact.dcs)
            return fact._replace(dcs=dcs, to_hit=tuple(row._replace(who="") for row in fact.to_hit))
        case Happened():
            return fact._replace(text="")
        case Outcome() | Damage() | Healing():
            return fact._replace(why="")
    return fact


def _said(fact: Fact) -> str:
    return brief(sentence(fact).rstrip("."), 200)
