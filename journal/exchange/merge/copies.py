"""How two copies stand to each other, and making this one hold all that both do."""

from functools import cached_property
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.domain.references import EVENT
from tarry.journal.exchange.merge import chains, reissue, telling
from tarry.journal.exchange.merge.branches import Branch, both_branches
from tarry.journal.exchange.merge.marks import carried
from tarry.journal.exchange.merge.numbers import Numbers
from tarry.journal.exchange.merge.plan import MINE, Bring, Plan, Strike
from tarry.journal.exchange.merge.values import Values
from tarry.journal.exchange.secrets import LearntSecrets
from tarry.journal.posts.travel import Posted, posted_in, remember, rewind_channels
from tarry.journal.record.journal import Journal
from tarry.journal.store.held import digest_of
from tarry.journal.store.pictures import copy_pictures
from tarry.journal.verification.verify import Problem
from tarry.rules.facts import Merged


class ImportOptions(NamedTuple):
    merge: bool = False
    keep: str | None = None
    dry_run: bool = False


class Imported(NamedTuple):
    """What an import did. Its fields are the JSON."""

    events: int = 0
    steps: int = 0
    receipt: str | None = None
    warnings: tuple[Problem, ...] = ()
    hidden: int = 0  # entries whose facts this copy lacked
    merged: bool = False
    joining: tuple[str, ...] = ()  # in words
    struck: int = 0  # steps of the line that lost
    clashes: tuple[telling.Clash, ...] = ()
    seals: int = 0  # whose secrets this device lacked
    filled_in: int = 0  # events that were withheld from this copy
    pictures: int = 0


class TwoCopies:
    def __init__(self, ours: Journal, theirs: Journal) -> None:
        self.ours, self.theirs, self.fork = ours, theirs, chains.fork_of(ours, theirs)
        self._secrets, self._was = LearntSecrets(), ours.head
        self._posted = posted_in(ours.local)
        self.changed = False

    @cached_property
    def _branches(self) -> tuple[Branch, Branch]:
        return both_branches(self.ours, self.theirs, self.fork)

    def settle(self, options: ImportOptions) -> Imported:
        ours, theirs = self.ours, self.theirs
        if filled_in := chains.fill_in(ours, theirs, self.fork):
            ours.streams.loaded.clear()
            ours.rebuild()
        if chains.holds(ours, theirs, self.fork):
            done = self._keep_ours(self._numbers(theirs))
        elif chains.holds(theirs, ours, self.fork):
            done = self._take_theirs()
        else:
            done = self._join(options)
        pictures = copy_pictures(theirs.store, ours.store)
        self.changed |= ours.head != self._was or bool(done.hidden or filled_in or pictures)
        return done._replace(receipt=ours.receipt(), filled_in=filled_in, pictures=pictures)

    def _numbers(self, source: Journal) -> Numbers | None:
        """From that copy's numbers to the other's. One that is only behind needs none."""
        if source.head.n == self.fork:
            return None
        mine, theirs = self._branches
        return Numbers(mine, theirs) if source is self.ours else Numbers(theirs, mine)

    def _learn(self, journal: Journal, numbers: Numbers | None) -> int:
        return self._secrets.learn(journal, lambda n: numbers(EVENT, n) if numbers else n)

    def _keep_ours(self, numbers: Numbers | None) -> Imported:
        """Our chain holds all of theirs, which may still know of secrets and posts."""
        self._learn(self.theirs, numbers)
        return self._catch_up(numbers)

    def _catch_up(self, numbers: Numbers | None) -> Imported:
        """With the secrets that have been learnt, and with what they have posted."""
        if filled := self._secrets.fill_in(self.ours.store):
            self.ours.rebuild()
        self._carry(self._posted, posted_in(self.theirs.local), numbers)
        return Imported(hidden=len(filled))

    def _take_theirs(self) -> Imported:
        """Their chain holds all of ours, and takes its place."""
        ours, theirs, fork = self.ours, self.theirs, self.fork
        chains.require_nothing_lost(ours, theirs, fork)
        numbers, new = self._numbers(ours), self._new_in_theirs()
        rewind_channels(ours.local, fork)
        _ = ours.views  # brought up to date before the head moves
        self._learn(ours, numbers)
        hidden = self._learn(theirs, None)
        chains.adopt(ours, theirs, fork)
        filled = self._secrets.fill_in(ours.store)
        if numbers or min(filled, default=fork + 1) <= fork:
            ours.head = ours.store.head()
            ours.rebuild()
        else:
            ours.catch_up(fork, ours.store.head())
        self._carry(posted_in(theirs.local), self._posted, numbers)
        return new._replace(hidden=hidden)

    def _new_in_theirs(self) -> Imported:
        ours, theirs, fork = self.ours, self.theirs, self.fork
        steps = theirs.last_step() - ours.entries.step_at(fork)
        if ours.head.n == fork:
            return Imported(theirs.head.n - fork, steps)
        mine, other = self._branches
        known = [step for step in other.since_the_fork if step.id in mine.known]
        events = theirs.head.n - fork - sum(len(step.events) for step in known)
        return Imported(events, steps - len(known))

    def _join(self, options: ImportOptions) -> Imported:
        numbers = Numbers(*reversed(self._branches))
        numbers.make_room()
        plan = Plan(*self._branches, numbers.stream)
        if plan.alike:
            return self._settle_on_one(numbers)
        actions = list(plan.actions(options.keep or MINE))
        values = Values(plan, numbers, options.keep or MINE)
        clashes = telling.clashes(plan, values.disputes)
        if (actions or clashes) and not options.merge:
            raise telling.diverged(*self._branches)
        if clashes and not options.keep and not options.dry_run:
            raise telling.undecided(clashes)
        steps, before = self.ours.last_step(), telling.Before.of(self.ours)
        done = self._append(actions, numbers, options.keep if clashes and options.keep else "")
        values.settle(self.ours)
        return done._replace(
            events=self.ours.head.n - self._was.n,
            steps=self.ours.last_step() - steps,
            warnings=tuple(telling.surprises(before, self.ours, self.fork, values.guessed)),
            clashes=tuple(clashes),
        )

    def _append(self, actions: list[Bring | Strike], numbers: Numbers, kept: str) -> Imported:
        ours, theirs, branch = self.ours, self.theirs, self._branches[1]
        held = chains.unheld(ours, theirs, self.fork)
        self._learn(ours, None)
        hidden = self._learn(theirs, numbers)
        writer = reissue.Reissue(ours, branch, numbers)
        written = [(action, writer.take(action, self._secrets)) for action in actions]
        joined = [events for one, events in written if isinstance(one, Bring) and not one.aside]
        struck = sum(isinstance(a, Strike) or (a.aside and not a.step.undoes) for a in actions)
        merged = Merged(
            self.fork, theirs.receipt() or "", digest_of(held), len(joined), struck, kept
        )
        reissue.close(ours, merged, held, clock.stamp(clock.now()))
        self._catch_up(numbers)
        return Imported(
            hidden=hidden,
            merged=True,
            joining=tuple(telling.told(ours, [(events, True) for events in joined])),
            struck=struck,
        )

    def _settle_on_one(self, numbers: Numbers) -> Imported:
        """Both have merged the same steps. Either device, doing this, comes to the same chain."""
        ours, theirs = self.ours, self.theirs
        stays, goes = sorted([ours, theirs], key=lambda journal: journal.head.hash)
        held = chains.unheld(stays, goes, self.fork)
        merged = Merged(self.fork, goes.receipt() or "", digest_of(held))
        at = max(journal.entries.at(journal.head.n).at for journal in (ours, theirs))
        done = self._keep_ours(numbers) if stays is ours else self._take_theirs()
        reissue.close(ours, merged, held, at)
        return done._replace(events=1, steps=1, merged=True)

    def _carry(self, base: Posted, other: Posted, numbers: Numbers | None) -> None:
        """`base` is of the chain that stays. What either copy has posted is not posted again."""
        posted = carried(base, other, self.fork, numbers, self.ours.head.n)
        if posted != self._posted:
            remember(self.ours.local, posted)
            self.changed = True
