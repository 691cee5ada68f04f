"""Bringing back the step last undone.

Its facts are recorded again, as a new step with the same dice, which the story tells in the old
one's place. That step must then pass `verify` as any other would.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tarry.journal.commands.undo import require_free
from tarry.journal.domain.entry import MISFIT, NONSENSE, STRIKE, Damaged, Entry, steps_of
from tarry.journal.domain.events import type_of
from tarry.journal.domain.hiding import unopened
from tarry.journal.domain.ids import CAMPAIGN, CHARACTER, number_of, stream_of
from tarry.journal.domain.references import EVENT, referred_to, renumbered
from tarry.journal.domain.replay import Replay
from tarry.journal.narration import sentence
from tarry.journal.record.journal import Journal
from tarry.journal.store.entries import read_entry
from tarry.journal.store.secrets import secret_at
from tarry.journal.unit_of_work import UnitOfWork
from tarry.journal.verification.causes import examine
from tarry.rules.characters.facts import Created
from tarry.rules.combat.facts import Started
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.dice.rolls import Origin, Roll, Source
from tarry.rules.facts import Hidden, Revealed
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import carried_over
from tarry.rules.story.facts import CardChanged, CardSecret, Check, Counted, Retitled
from tarry.rules.typed import fold
from tarry.rules.wording import brief


class BringBack(NamedTuple):
    def handle(self, work: UnitOfWork) -> None:
        journal = work.journal.whole
        step = journal.entries.of_step(self.step_meant(work))
        if any(
            entry.withheld or (type(entry.fact) is Hidden and not entry.hidden) for entry in step
        ):
            raise Refusal("not_here", "This copy of the journal lacks some of that step.")
        require_free(work.journal, step, "redone")
        work.redoing(step)
        told = list(_Copy(work, step).facts())
        try:
            _require_sound(work, told)
        except (Damaged, *NONSENSE):
            message = f'Too much has changed to bring back "{brief(sentence(step[0]), 100)}"'
            raise Refusal("later_step", message, "Take the step afresh.") from None
        for entry in told:
            work.streams[entry.stream].record(entry.fact)

    def step_meant(self, work: UnitOfWork) -> int:
        """The last that was undone and is not back yet. A player's seat has only its own undos."""
        journal = work.journal.whole
        back, upto = set[int](), journal.head.n
        for step, n in journal.views.steps.last_undone():
            back |= {entry.redoes for entry in _redone(journal, n, upto) if not entry.aside}
            upto = n
            undo = read_entry(journal.entries.row(n))
            theirs = not work.is_a_players or fold(undo.by) == fold(work.by)
            if theirs and step not in back and not undo.aside and undo.origin != STRIKE:
                return step
        raise Refusal("nothing_to_redo", "There is nothing to redo.")


def _redone(journal: Journal, after: int, upto: int) -> list[Entry]:
    later = takewhile(lambda row: row.n > after, journal.store.redos(upto))
    return list(map(read_entry, later))[::-1]


class _Copy:
    """An undone step's entries, as they would be now.

    What they point at may have been undone and brought back too, under another number.
    """

    def __init__(self, work: UnitOfWork, step: list[Entry]) -> None:
        self._work, self._step, self._journal = work, step, work.journal.whole
        self._events: dict[int, int] = {}
        self._streams: dict[str, str] = {}
        store, views = self._journal.store, self._journal.views
        redos = _redone(self._journal, step[0].n, self._journal.head.n)
        for again in (one for one in steps_of(redos) if one[0].redoes and not one[0].aside):
            was = map(read_entry, store.rows(*views.steps.span(again[0].redoes)))
            for old, new in zip(_without_seals(was), _without_seals(again), strict=False):
                self._events[old.n] = new.n
                self._streams |= {old.stream: new.stream} if old.stream != new.stream else {}
        for entry in step:  # a number is never used twice
            if type(entry.fact) is Started:
                self._streams[entry.stream] = work.next_encounter().id
            elif type(entry.fact) is Created:
                self._streams[entry.stream] = stream_of(CHARACTER, views.names.next_number())

    def _stream(self, stream: str) -> str:
        while stream in self._streams:
            stream = self._streams[stream]
        return stream

    def _number(self, kind: str, number: int) -> int:
        if kind != EVENT:
            return number_of(self._stream(stream_of(kind, number)), kind) or number
        while number in self._events:
            number = self._events[number]
        return number

    def facts(self) -> Iterator[Entry]:
        work, reveals = self._work, type(self._step[0].fact) is Revealed
        counts = work.streams.campaign().state.counts
        for entry in self._step:
            fact, stream = renumbered(entry.fact, self._number), self._stream(entry.stream)
            match fact:
                case Hidden() | SealLost():
                    continue
                case Seal() if entry.stream not in self._started():
                    continue  # an undo leaves a fight's seal as it is
                case Seal() | Check() if fact.seal:
                    fact = fact._replace(seal=work.new_seal())
                case Roll() if not reveals or entry.encounter:
                    fact = _reused(fact)
                case Revealed():
                    fact = self._revealed(fact)
                case Counted() | Tracked() if not reveals:
                    (fact, counts), stream = carried_over(counts, fact), CAMPAIGN
            yield entry._replace(stream=stream, fact=fact, undone=False, origin="")

    def _started(self) -> set[str]:
        return {entry.stream for entry in self._step if type(entry.fact) is Started}

    def _revealed(self, fact: Revealed) -> Revealed:
        """A hidden step that was brought back has another salt."""
        hidden = self._journal.entries.all_at(fact.event)[0]
        secret = secret_at(hidden, self._journal.store)
        now = secret and Revealed(fact.event, hidden.at, secret.salt, secret.facts)
        return fact if now is None else unopened(now) if fact.digest else now


def _without_seals(entries: Iterable[Entry]) -> Iterator[Entry]:
    return (entry for entry in entries if type_of(entry.fact) not in (Seal, SealLost))


def _reused(roll: Roll) -> Roll:
    origin = roll.origin
    if roll.expression and not roll.faces:
        return roll
    again = Origin(Source.REUSED, under_seal=origin.under_seal, unsealed=origin.unsealed)
    return roll._replace(origin=again)


def _require_sound(work: UnitOfWork, told: list[Entry]) -> None:
    journal = work.journal.whole
    for entry in told:
        for n in referred_to(entry.fact, EVENT):
            _require(not journal.entries.all_at(n)[0].undone or type(entry.fact) is Retitled, n)
        if type(entry.fact) is CardSecret or (
            type(entry.fact) is CardChanged and not entry.fact.new
        ):
            made = any(one.stream == entry.stream and getattr(one.fact, "new", 0) for one in told)
            _require(made or work.streams.card(entry.stream).state.kind, entry.n)
    public = [entry for entry in told if not entry.hidden]
    step = [
        entry._replace(n=n, step=work.number, version=1, revision=work.revision, redoes=entry.step)
        for n, entry in enumerate(public, journal.head.n + 1)
    ]
    if step:
        replay = Replay((), lambda stream, _: journal.load_newest(stream).state)
        examine(replay.take(step), journal, journal.views)


def _require(condition: object, n: int) -> None:
    if not condition:
        raise Damaged(n, MISFIT)
