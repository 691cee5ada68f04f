"""Appending the other copy's steps to this chain, under this copy's numbers."""

from collections.abc import Iterable

from tarry.journal.domain.entry import STRIKE, Damaged, Entry, streams_of
from tarry.journal.domain.ids import MERGES
from tarry.journal.domain.references import STEP, renumbered
from tarry.journal.domain.replay import Replay
from tarry.journal.exchange.merge.branches import Branch
from tarry.journal.exchange.merge.chains import from_a_seat
from tarry.journal.exchange.merge.numbers import Numbers
from tarry.journal.exchange.merge.plan import Bring, Strike
from tarry.journal.exchange.secrets import LearntSecrets
from tarry.journal.record.journal import Journal
from tarry.journal.store.held import Held, hold
from tarry.journal.store.recorder import append
from tarry.journal.verification.causes import examine
from tarry.rules import REVISION
from tarry.rules.facts import Fact, Merged, Revealed, Undo
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import carried_over
from tarry.rules.story.facts import CardChanged, Counted


class Reissue:
    def __init__(self, journal: Journal, theirs: Branch, numbers: Numbers) -> None:
        self._journal, self._theirs, self._numbers = journal, theirs, numbers

    def take(self, action: Bring | Strike, secrets: LearntSecrets) -> range:
        """Append what the action calls for, and give those events."""
        journal, before = self._journal, self._journal.head.n
        made = self._strike(action.id) if isinstance(action, Strike) else self._brought(action)
        entries = _numbered(journal, made)
        if not isinstance(entries[0].fact, Undo):
            self._check(entries)
        append(journal.store, entries)
        secrets.attach(journal.store, entries)
        journal.catch_up(before, journal.store.head())
        if isinstance(action, Bring):
            self._numbers.placed(action.step, entries[0].step, entries[0].n)
        return range(before + 1, journal.head.n + 1)

    def _strike(self, id: str) -> list[Entry]:
        """It has the time of the step that it takes back, and so follows it in the story."""
        step = self._journal.entries.of_step(self._numbers.step_of(id))
        return [
            Entry(0, stream, 0, 0, step[0].at, REVISION, Undo(step[0].step, at > 0), origin=STRIKE)
            for at, stream in enumerate(streams_of(step))
        ]

    def _brought(self, action: Bring) -> list[Entry]:
        numbers, entries = self._numbers, self._theirs.entries(action.step)
        if any(entry.withheld for entry in entries):
            raise from_a_seat()
        fixed = action.aside or isinstance(entries[0].fact, Revealed)
        counts, brought = None, []
        for entry in entries:
            fact: Fact = renumbered(entry.fact, numbers)
            if isinstance(fact, Counted | Tracked) and not fixed:
                counts = self._journal.streams.campaign().state.counts if counts is None else counts
                fact, counts = carried_over(counts, fact)
            elif isinstance(fact, CardChanged) and entry.stream in numbers.twins:
                fact = fact._replace(new=False)
            stream, origin = numbers.stream(entry.stream), action.step.id
            entry = entry._replace(redoes=entry.redoes and numbers(STEP, entry.redoes))
            brought.append(
                entry._replace(stream=stream, fact=fact, origin=origin, aside=action.aside)
            )
        return brought

    def _check(self, entries: list[Entry]) -> None:
        """As `verify` will, so that a merge never leaves a journal that fails it."""
        journal = self._journal
        replay = Replay((), lambda stream, _: journal.streams[stream].state)
        try:
            examine(replay.take(entries), journal, journal.views)
        except Damaged as fault:
            message = f"The other copy's step {entries[0].origin} cannot be joined. {fault.message}"
            raise Refusal("diverged", message, "Nothing was written.") from None


def close(journal: Journal, merged: Merged, held: list[Held], at: str) -> None:
    before = journal.head.n
    append(journal.store, _numbered(journal, [Entry(0, MERGES, 0, 0, at, REVISION, merged)]))
    hold(journal.store, before + 1, held)
    journal.catch_up(before, journal.store.head())


def _numbered(journal: Journal, step: Iterable[Entry]) -> list[Entry]:
    number, versions, entries = journal.last_step() + 1, dict[str, int](), []
    for n, entry in enumerate(step, journal.head.n + 1):
        stream = entry.stream
        versions[stream] = (versions.get(stream) or journal.store.version(stream)) + 1
        entries.append(entry._replace(n=n, step=number, version=versions[stream]))
    return entries
