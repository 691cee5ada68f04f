"""How two copies stand to each other, and making this one hold all that both do."""

from functools import cached_property
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.checks.verify import Problem
from tarry.journal.domain.ids import MERGES
from tarry.journal.domain.references import EVENT
from tarry.journal.exchange.merge import reissue, telling
from tarry.journal.exchange.merge.lines import Line, both_lines, fork_of, held_since
from tarry.journal.exchange.merge.marks import carried
from tarry.journal.exchange.merge.numbers import Numbers
from tarry.journal.exchange.merge.plan import MINE, Bring, Plan, Strike
from tarry.journal.exchange.secrets import Secrets
from tarry.journal.posts.travel import Posted, posted_in, remember
from tarry.journal.record import Journal
from tarry.journal.store.chain import empty_head
from tarry.journal.store.held import Held, digest_of
from tarry.rules.facts import Merged
from tarry.rules.refusal import Refusal

AS_ITS_OWN = "Nothing was written. To keep that copy as a journal of its own, add --as NAME."


class Terms(NamedTuple):
    merge: bool = False
    keep: str | None = None
    dry_run: bool = False


class Imported(NamedTuple):
    """Its fields are the JSON."""

    events: int = 0
    steps: int = 0
    receipt: str | None = None
    warnings: tuple[Problem, ...] = ()
    hidden: int = 0  # entries whose facts this copy lacked
    merged: bool = False
    joining: tuple[str, ...] = ()  # in words
    struck: int = 0  # steps of the line that lost
    clashes: tuple[telling.Clash, ...] = ()


class Meeting:
    def __init__(self, ours: Journal, theirs: Journal) -> None:
        self.ours, self.theirs, self.fork = ours, theirs, fork_of(ours, theirs)
        self._secrets, self._was = Secrets(), ours.head
        self._posted = posted_in(ours.local)
        self.changed = False

    @cached_property
    def _lines(self) -> tuple[Line, Line]:
        return both_lines(self.ours, self.theirs, self.fork)

    def settle(self, terms: Terms) -> Imported:
        ours, theirs = self.ours, self.theirs
        if self._holds(ours, theirs):
            done = self._keep_ours(self._numbers(theirs))
        elif self._holds(theirs, ours):
            done = self._take_theirs()
        else:
            done = self._join(terms)
        self.changed |= ours.head != self._was or bool(done.hidden)
        return done._replace(receipt=ours.receipt())

    def _holds(self, one: Journal, other: Journal) -> bool:
        """Whether it has the other's last event, on its chain or in a merge."""
        if other.head.n == self.fork or one.store.version(MERGES) == one.store.version(
            MERGES, self.fork
        ):
            return other.head.n == self.fork
        return any(step[-1].row.hash == other.head.hash for step in held_since(one, self.fork))

    def _numbers(self, source: Journal) -> Numbers | None:
        """From that copy's numbers to the other's. One that is only behind needs none."""
        if source.head.n == self.fork:
            return None
        mine, theirs = self._lines
        return Numbers(mine, theirs) if source is self.ours else Numbers(theirs, mine)

    def _learn(self, journal: Journal, numbers: Numbers | None) -> None:
        self._secrets.learn(journal, lambda n: numbers(EVENT, n) if numbers else n)

    def _keep_ours(self, numbers: Numbers | None) -> Imported:
        self._learn(self.theirs, numbers)
        if filled := self._secrets.fill_in(self.ours.store):
            self.ours.rebuild()
        self._carry(self._posted, posted_in(self.theirs.local), numbers)
        return Imported(hidden=len(filled))

    def _take_theirs(self) -> Imported:
        """Their chain holds all of ours, and takes its place."""
        ours, theirs, fork = self.ours, self.theirs, self.fork
        numbers, store = self._numbers(ours), ours.store
        steps = theirs.last_step() - (ours.entries.at(fork).step if fork else 0)
        known = (
            [s for s in self._lines[1].steps if s.events[0] > fork and s.id in self._lines[0].known]
            if numbers
            else []
        )
        _ = ours.views  # brought up to date before the head moves
        had = sum(1 for _ in store.attachments()) - store.version(MERGES)
        self._learn(theirs, None)
        self._learn(ours, numbers)
        if not ours.head.n:
            store.set_head(empty_head(theirs.head.id))
        store.cut(fork)
        store.extend(theirs.store.rows(fork, theirs.head.n))
        for row in store.stream(MERGES, store.version(MERGES, fork)):
            store.attach(row.n, theirs.store.attached(row.n) or "")
        filled = self._secrets.fill_in(store)
        if numbers or min(filled, default=fork + 1) <= fork:
            ours.head = store.head()
            ours.rebuild()
            ours.streams.loaded.clear()
        else:
            ours.catch_up(fork, store.head())
        self._carry(posted_in(theirs.local), self._posted, numbers)
        gained = sum(1 for _ in store.attachments()) - store.version(MERGES) - had
        events = theirs.head.n - fork - sum(len(step.events) for step in known)
        return Imported(events, steps - len(known), hidden=max(0, gained))

    def _join(self, terms: Terms) -> Imported:
        ours, (mine, theirs) = self.ours, self._lines
        numbers = Numbers(theirs, mine)
        numbers.make_room()
        plan = Plan(mine, theirs, numbers.stream)
        if plan.alike:
            return self._settle_on_one(numbers)
        actions, clashes = list(plan.actions(terms.keep or MINE)), telling.clashes(plan)
        if (actions or clashes) and not terms.merge:
            raise self._diverged()
        if clashes and not terms.keep and not terms.dry_run:
            hint = "Nothing was written. Add --keep mine or --keep theirs: the other line stays on"
            raise Refusal(
                "clash", "\n\n".join(map(str, clashes)), f"{hint} the record, struck through."
            )
        held, steps = self._unheld(ours, self.theirs), ours.last_step()
        self._learn(ours, None)
        self._learn(self.theirs, numbers)
        writer = reissue.Reissue(ours, theirs, numbers)
        for action in actions:
            writer.take(action, self._secrets)
        joined = [a.step for a in actions if isinstance(a, Bring) and not a.aside]
        lost = [a for a in actions if isinstance(a, Strike) or (a.aside and a.step.undoes is None)]
        kept = terms.keep if clashes and terms.keep else ""
        merged = Merged(
            self.fork, self.theirs.receipt() or "", digest_of(held), len(joined), len(lost), kept
        )
        reissue.close(ours, merged, held, clock.stamp(clock.now()))
        return self._keep_ours(numbers)._replace(
            events=ours.head.n - self._was.n,
            steps=ours.last_step() - steps,
            merged=True,
            joining=tuple(telling.told(theirs, [(step, True) for step in joined])),
            struck=len(lost),
            clashes=tuple(clashes),
        )

    def _settle_on_one(self, numbers: Numbers) -> Imported:
        """Both have merged the same steps. Either device, doing this, comes to the same chain."""
        ours, theirs = self.ours, self.theirs
        stays, goes = sorted([ours, theirs], key=lambda journal: journal.head.hash)
        held = self._unheld(stays, goes)
        merged = Merged(self.fork, goes.receipt() or "", digest_of(held))
        at = max(journal.entries.at(journal.head.n).at for journal in (ours, theirs))
        done = self._keep_ours(numbers) if stays is ours else self._take_theirs()
        reissue.close(ours, merged, held, at)
        return done._replace(events=1, steps=1, merged=True)

    def _unheld(self, keeper: Journal, other: Journal) -> list[Held]:
        new = {step[-1].row.hash: step for step in held_since(other, self.fork)}
        for step in held_since(keeper, self.fork):
            new.pop(step[-1].row.hash, None)
        return [held for step in new.values() for held in step]

    def _carry(self, base: Posted, other: Posted, numbers: Numbers | None) -> None:
        """`base` is of the chain that stays. What either copy has posted is not posted again."""
        posted = carried(base, other, self.fork, numbers, self.ours.head.n)
        if posted != self._posted:
            remember(self.ours.local, posted)
            self.changed = True

    def _diverged(self) -> Refusal:
        told = [f"The two copies have diverged, and part at event {self.fork + 1}."]
        for name, line in zip(("This journal", "The file"), self._lines, strict=True):
            steps = [(step, True) for step in line.steps if step.events[0] > self.fork]

            told.append("\n  ".join([f"{name} goes on:", *telling.told(line, steps)]))
        hint = "Nothing was written. To join them, add --merge; to keep that copy apart, --as NAME."
        return Refusal("diverged", "\n".join(told), hint)
