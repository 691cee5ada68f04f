"""One step: the lock, its dice, its events in order, and the commit. Or else nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple, Self

from tarry.journal import clock
from tarry.journal.dice import seals
from tarry.journal.dice.roller import Chance, Roller, Rolling, StepDice, system_chance
from tarry.journal.dice.step_seals import StepSeals
from tarry.journal.digest import sha256
from tarry.journal.domain import fighting
from tarry.journal.domain.character import InAFight
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CAMPAIGN, HIDDEN
from tarry.journal.record.concealment import Concealment
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import Visible, for_seat
from tarry.journal.staleness import CHECKS, Subject, acted_on, has_changed
from tarry.journal.store import file
from tarry.journal.store.pictures import keep_picture
from tarry.journal.store.rows import Store
from tarry.journal.store.secrets import attach_secret
from tarry.rules import REVISION
from tarry.rules.combat.facts import Ended
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Undo
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.request import request
from tarry.rules.seats import runs_the_game
from tarry.rules.story.facts import Check

_JUST_ENDED, _TAPS = "sealed and just ended", "taps"
_MOST_TAPS = 250


class Circumstances(NamedTuple):
    """What a step is taken with, whichever command it is."""

    rolling: Rolling = Rolling()
    seen: datetime | None = None  # when the player last looked
    chance: Chance = system_chance
    hidden: bool = False
    expected: str | None = None  # the receipt that the journal must still be at
    last_kept: int | None = None  # the last event, before the command waited for its turn
    seat: str | None = None
    once: str = ""  # the key of a tap
    seals_are_shown: bool = False


def stale(expected: str | None, journal: Journal) -> Refusal:
    now = journal.receipt_or_none()
    message = f"The journal has moved on from receipt {expected}: it is at {now}."
    return Refusal("stale", message, "Nothing was done.", request("resume"))


def _take_once(journal: Journal, key: str) -> None:
    """The key is kept in the step's own transaction, so that no crash can part them."""
    taken, key = (journal.local.recall(_TAPS) or "").split(), sha256(key)[:12]
    if key in taken:
        raise Refusal("repeat", "That has been done already.")
    journal.local.remember(_TAPS, " ".join([*taken[-_MOST_TAPS:], key]))


class UnitOfWork:
    """One step in the making. It is the domain's `Step`, for a step that is being played."""

    revision = REVISION

    def __init__(self, journal: Journal, given: Circumstances, secrets: StepSeals) -> None:
        """Names are looked up in `journal` and `views`, which have only what the seat may see."""
        self.concealment, self._whole, self._plain = (
            Concealment(journal, given.hidden),
            journal,
            journal.streams,
        )
        self.journal = for_seat(journal, given.seat)
        self.seat, self.views = self.journal.seat, self.journal.views
        self.streams = self.journal.streams = self.concealment.streams  # until the commit
        if given.once:
            _take_once(journal, given.once)
        self._expected = None if given.expected == journal.receipt_or_none() else given.expected
        # Others play while the holder's buttons are on show, so a tap is judged as a seat's is.
        if self._expected and self.seat is None and not given.once:
            raise stale(self._expected, journal)
        last = journal.entries.last()
        if last and last.revision > REVISION:
            message = "This journal was last played with a newer Tarry, whose rules differ."
            raise Refusal("newer", message, "It can be read. Upgrade Tarry to play on.")
        self.number = last.step + 1 if last else 1
        self.at = clock.now()
        self._seals_are_known = given.seals_are_shown or self.is_a_players
        self.rolling, self.seen = given.rolling, given.seen or self.at
        self.last_kept = journal.head.n if given.last_kept is None else given.last_kept
        self._step_dice = StepDice(given.rolling, self.views.owed, given.chance)
        self.by, self._redoes = self.seat.name if self.seat else "", 0
        self._secrets = secrets

    @classmethod
    @contextmanager
    def begin(
        cls, store: Store, journal: Callable[[], Journal], given: Circumstances
    ) -> Iterator[Self]:
        secrets = StepSeals(on_disk=bool(store.path))
        with secrets.tidied(), file.locked(store):
            work = cls(journal(), given, secrets)
            try:
                yield work
            except Refusal as refusal:
                raise work._explained(refusal) from None

    def _explained(self, refusal: Refusal) -> Refusal:
        """A request that no longer makes sense is most likely stale, and should be told so."""
        if self._expected and refusal.code != "forbidden":
            at_hand = [(stream, "") for stream in self.streams.loaded]
            self._require_fresh([*at_hand, *[(CHECKS, "")] * (refusal.code == "not_sealed")])
        if isinstance(refusal, InAFight):
            return refusal.titled(self.streams.encounter(refusal.number).fight.terms.title)
        return refusal

    def _require_fresh(self, subjects: Iterable[Subject]) -> None:
        expected, self._expected = self._expected, None
        if expected and has_changed(self.journal, expected, subjects):
            raise stale(expected, self.journal)

    @property
    def is_a_players(self) -> bool:
        return not runs_the_game(self.seat)

    def redoing(self, step: list[Entry]) -> None:
        """Make this step bring that one back, as hidden as it was, and as the same seat's."""
        self.by, self._redoes = step[0].by, step[0].step
        self.concealment.asked = step[0].hidden
        self.concealment.partly = step[-1].hidden and not step[0].hidden

    def dice(
        self, stream: str, secret: Callable[[], str | None] | None = None, *, unsealed: bool = False
    ) -> Roller:
        return Roller(
            self._step_dice, HIDDEN if self.concealment.asked else stream, secret, unsealed
        )

    def keep_picture(self, data: bytes) -> str:
        """Store a picture, and give its hash for a fact to hold. No picture has an empty one."""
        return keep_picture(self._whole.store, data) if data else ""

    def next_encounter(self) -> Encounter:
        return self.streams.encounter(self.views.encounters.next_number())

    def new_seal(self) -> str:
        return self._secrets.new()

    def secret_of(self, seal: str, encounter: int | None) -> str | None:
        rolling, secret = self.rolling, seals.find(seal, self.journal.local)
        secret = secret or (None if encounter else self._out(seal))
        if secret is None:
            if not rolling.unsealing or self.is_a_players:
                rest = ": the rest of the encounter uses ordinary dice" if encounter else ""
                raise Refusal("no_secret", seals.NOT_HERE, f"A roll here drops the seal{rest}.")
        elif rolling.faces is not None or rolling.total is not None or rolling.reroll:
            message = (
                f"These dice are sealed, so the roll takes no {the_options('dice total reroll')}."
            )
            raise Refusal(
                "sealed", message, f"Pass on the player's word: {the_option('word')} WORD"
            )
        elif not self._seals_are_known and seal not in seals.posted(self.journal.local):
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
        facts = (entry.fact for entry in self._whole.entries.backwards(CAMPAIGN))
        since = takewhile(lambda fact: getattr(fact, "seal", None) != seal, facts)
        shown = (fact.origin.secret for fact in since if isinstance(fact, Roll))
        return next((secret for secret in shown if secret and seals.seal_of(secret) == seal), None)

    def commit(self, save: Callable[..., object]) -> list[Entry]:
        """Chain the events and project them. They are on disk when the unit of work ends."""
        self._step_dice.close()
        if not self._redoes:
            fighting.drop_checks_of_the_gone(self.streams)
        journal, at = self._whole, clock.stamp(self.at)
        before, (events, secrets) = journal.head.n, self.concealment.collect()
        self._require_fresh(
            subject for e in events for subject in acted_on(self.journal, e.originator_id, e.fact)
        )
        journal.streams = self._plain
        stamped = Entry(0, "", 0, self.number, at, REVISION, (), zone=clock.zone(self.at))
        stamped = stamped._replace(by=self.by, redoes=self._redoes)
        save(
            *(
                stamped._replace(
                    n=n, stream=e.originator_id, version=e.originator_version, fact=e.fact
                )
                for n, e in enumerate(events, before + 1)
            )
        )
        for n, secret in enumerate(secrets, before + len(events) - len(secrets) + 1):
            attach_secret(journal.store, n, secret)
        journal.catch_up(before, journal.store.head())
        entries = journal.entries.of_step(self.number)
        self._secrets.spent = self._no_longer_needed(entries)
        self._secrets.keep()
        if self.seat is None or self.seat.sees_everything:
            return entries
        self.journal = seen = Visible(journal, self.seat)
        seen.gate.known = before
        return seen.entries.of_step(self.number)

    def _no_longer_needed(self, entries: list[Entry]) -> list[str]:
        """A fight's last secret outlives it by one step, for an undo. A later one seals it anew."""
        local, encounter = self._whole.local, self._whole.streams.encounter
        out = {e.fact.origin.secret for e in entries if isinstance(e.fact, Roll)}
        waiting = [int(number) for number in (local.recall(_JUST_ENDED) or "").split()]
        undone = [e.encounter for e in entries if isinstance(e.fact, Undo) and e.encounter]
        ended = [e.encounter for e in entries if isinstance(e.fact, Ended) and e.encounter]
        ended = [number for number in ended if encounter(number).seal]
        if ended or waiting:
            local.remember(_JUST_ENDED, " ".join(map(str, ended)))
        first = entries[0].fact
        taken_back = self._whole.entries.of_step(first.step) if isinstance(first, Undo) else []
        unused = [e.fact.seal for e in taken_back if isinstance(e.fact, Check) and e.fact.seal]
        over = [one for one in map(encounter, waiting + undone) if one.finished(one.state)]
        return (
            unused
            + [seals.seal_of(secret) for secret in out if secret]
            + [e.seal for e in over if e.seal]
        )
