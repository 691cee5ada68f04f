"""One step: the lock, its dice, its events in order, and the commit. Or else nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple, Self

from tarry.journal import clock
from tarry.journal.dice import seals
from tarry.journal.dice.roller import Chance, Roller, Rolling, StepDice, system_chance
from tarry.journal.domain.character import InAFight
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CAMPAIGN, HIDDEN
from tarry.journal.record.concealment import Concealment
from tarry.journal.record.journal import Journal
from tarry.journal.store import file
from tarry.journal.store.rows import Store
from tarry.journal.store.secrets import attach_secret
from tarry.rules import REVISION
from tarry.rules.combat.facts import Ended
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Undo
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.request import request
from tarry.rules.story.facts import Check

_JUST_ENDED = "sealed and just ended"


class Circumstances(NamedTuple):
    """What a step is taken with, whichever command it is."""

    rolling: Rolling = Rolling()
    seen: datetime | None = None  # when the player last looked
    chance: Chance = system_chance
    hidden: bool = False
    expected: str | None = None  # the receipt that the journal must still be at
    last_kept: int | None = None  # the last event, before the command waited for its turn


class UnitOfWork:
    """It is the domain's `Step`, for a step that is being played."""

    revision = REVISION

    def __init__(self, journal: Journal, given: Circumstances) -> None:
        self._concealment = Concealment(journal, given.hidden)
        self.journal, self.views, self._plain = journal, journal.views, journal.streams
        self.streams = journal.streams = self._concealment.streams  # until the commit
        if given.expected is not None and given.expected != (now := journal.receipt() or "none"):
            message = f"The journal has moved on from receipt {given.expected}: it is at {now}."
            raise Refusal("stale", message, "Nothing was done.", request("resume"))
        last = journal.entries.last()
        if last and last.revision > REVISION:
            message = "This journal was last played with a newer Tarry, whose rules differ."
            raise Refusal("newer", message, "It can be read. Upgrade Tarry to play on.")
        self.number = last.step + 1 if last else 1
        self.at = clock.now()
        self.rolling, self.seen = given.rolling, given.seen or self.at
        self.last_kept = journal.head.n if given.last_kept is None else given.last_kept
        self._step_dice = StepDice(given.rolling, self.views.owed, given.chance)
        self._new_secrets: list[str] = []
        self._spent_seals: list[str] = []

    @classmethod
    @contextmanager
    def begin(
        cls, store: Store, journal: Callable[[], Journal], given: Circumstances
    ) -> Iterator[Self]:
        with file.locked(store):
            work = cls(journal(), given)
            try:
                yield work
            except InAFight as refusal:
                title = work.streams.encounter(refusal.number).fight.terms.title
                raise refusal.titled(title) from None
            for secret in work._new_secrets if store.path else ():
                seals.keep(secret)
        for seal in work._spent_seals if store.path else ():
            seals.discard(seal)

    def dice(
        self, stream: str, secret: Callable[[], str | None] | None = None, *, unsealed: bool = False
    ) -> Roller:
        return Roller(
            self._step_dice, HIDDEN if self._concealment.asked else stream, secret, unsealed
        )

    def next_encounter(self) -> Encounter:
        return self.streams.encounter(self.views.encounters.next_number())

    def new_seal(self) -> str:
        self._new_secrets.append(seals.new_secret())
        return seals.seal_of(self._new_secrets[-1])

    def secret_of(self, seal: str, encounter: int | None) -> str | None:
        rolling, secret = self.rolling, seals.find(seal, self.journal.local)
        secret = secret or (None if encounter else self._out(seal))
        if secret is None:
            if not rolling.unsealing:
                rest = ": the rest of the encounter uses ordinary dice" if encounter else ""
                raise Refusal("no_secret", seals.NOT_HERE, f"A roll here drops the seal{rest}.")
        elif rolling.faces is not None or rolling.total is not None or rolling.reroll:
            message = (
                f"These dice are sealed, so the roll takes no {the_options('dice total reroll')}."
            )
            raise Refusal(
                "sealed", message, f"Pass on the player's word: {the_option('word')} WORD"
            )
        elif seal not in seals.posted(self.journal.local):
            message = (
                "The player has not been sent this seal, so a roll under it would prove nothing."
            )
            raise Refusal(
                "unposted",
                message,
                action=request("post", encounter=encounter),
            )
        return secret

    def _out(self, seal: str) -> str | None:
        """A check whose roll was undone gets its faces back under the secret that it showed."""
        facts = (entry.fact for entry in self.journal.entries.backwards(CAMPAIGN))
        since = takewhile(lambda fact: getattr(fact, "seal", None) != seal, facts)
        shown = (fact.origin.secret for fact in since if isinstance(fact, Roll))
        return next((secret for secret in shown if secret and seals.seal_of(secret) == seal), None)

    def commit(self, save: Callable[..., object]) -> list[Entry]:
        """Chain the events and project them. They are on disk when the unit of work ends."""
        self._step_dice.close()
        journal, at = self.journal, clock.stamp(self.at)
        before, (events, secrets) = journal.head.n, self._concealment.collect()
        journal.streams = self._plain
        stamped = Entry(0, "", 0, self.number, at, REVISION, (), zone=clock.zone(self.at))
        save(
            *(
                stamped._replace(
                    n=n, stream=e.originator_id, version=e.originator_version, fact=e.fact
                )
                for n, e in enumerate(events, before + 1)
            )
        )
        for n, secret in enumerate(secrets, before + 1):
            attach_secret(journal.store, n, secret)
        journal.catch_up(before, journal.store.head())
        entries = journal.entries.of_step(self.number)
        self._spent_seals = self._no_longer_needed(entries)
        return entries

    def _no_longer_needed(self, entries: list[Entry]) -> list[str]:
        """A fight's last secret outlives it by one step, for an undo. A later one seals it anew."""
        local, encounter = self.journal.local, self.journal.streams.encounter
        out = {e.fact.origin.secret for e in entries if isinstance(e.fact, Roll)}
        waiting = [int(number) for number in (local.recall(_JUST_ENDED) or "").split()]
        undone = [e.encounter for e in entries if isinstance(e.fact, Undo) and e.encounter]
        ended = [e.encounter for e in entries if isinstance(e.fact, Ended) and e.encounter]
        ended = [number for number in ended if encounter(number).seal]
        if ended or waiting:
            local.remember(_JUST_ENDED, " ".join(map(str, ended)))
        first = entries[0].fact
        taken_back = self.journal.entries.of_step(first.step) if isinstance(first, Undo) else []
        unused = [e.fact.seal for e in taken_back if isinstance(e.fact, Check) and e.fact.seal]
        over = [one for one in map(encounter, waiting + undone) if one.finished(one.state)]
        return (
            unused
            + [seals.seal_of(secret) for secret in out if secret]
            + [e.seal for e in over if e.seal]
        )
