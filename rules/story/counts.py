"""Tracks, clocks, gear, the day, the tension and spent spell slots, which are all counts."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from tarry.rules import limits
from tarry.rules.facts import often_changed
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.facts import CLOCK, DAY, GEAR, TENSION, TRACK, Counted
from tarry.rules.typed import fold, within

MOST_SEGMENTS = 1_000


@often_changed
class Count(NamedTuple):
    kind: str
    name: str
    amount: int = 0
    size: int | None = None
    character: int | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.character or 0}:{fold(self.name)}"

    def held(self, amount: int) -> int:
        """The amount, within what this count can be.

        Only a track goes below nothing, and a clock stops when it is full.
        """
        least = int(self.kind == TENSION)
        return amount if self.kind == TRACK else max(least, min(amount, self.size or amount))


THE_TENSION = Count(TENSION, "Tension", size=6)
Counts: TypeAlias = Mapping[str, Count]


def as_counted(fact: Counted | Tracked) -> Counted:
    """A track's event gives its change as a before and an after."""
    if isinstance(fact, Counted):
        return fact
    change = (fact.after or 0) - fact.before
    name, _, after, character, who, why, exact = fact
    return Counted(TRACK, name, change, after, None, character, who, why, exact)


def count_of(change: Counted) -> Count:
    """The one that is changed, as yet at nothing."""
    return Count(change.kind, change.name, 0, change.size, change.character)


def counts_after(counts: Counts, fact: Counted | Tracked) -> Counts:
    fact = as_counted(fact)
    count = count_of(fact)
    before = counts.get(count.key, count).amount
    if fact.after is None:
        return {key: kept for key, kept in counts.items() if key != count.key}
    amount = fact.after if fact.exact else count.held(before + fact.change)
    return {**counts, count.key: count._replace(amount=amount)}


def combined(first: Counted, then: Counted) -> Counted:
    """One change that does what two changes to the same count do."""
    if then.exact or then.after is None:
        return then
    if first.exact or first.after is None:
        after = count_of(then).held((first.after or 0) + then.change)
        return then._replace(after=after, exact=True)
    return then._replace(change=first.change + then.change)


def carried_over(counts: Counts, fact: Counted | Tracked) -> tuple[Counted | Tracked, Counts]:
    """The same change, made to counts that stand otherwise. Gives what they then are, too."""
    change = as_counted(fact)
    count = count_of(change)
    before = counts.get(count.key, count).amount
    after = change.after if change.exact else count.held(before + change.change)
    if not after if change.kind == GEAR else change.after is None:
        after = None
    fact = fact._replace(after=after)
    if isinstance(fact, Tracked):
        fact = fact._replace(before=before)
    elif fact.exact:
        fact = fact._replace(change=(after or 0) - before)
    return fact, counts_after(counts, fact)


def recount(
    counts: Counts, count: Count, amount: int | None, who: str, why: str, *, relative: bool
) -> Counted | Tracked:
    """What changing a count comes to. With no amount, it is no longer kept."""
    old = counts.get(count.key)
    before, owner = old.amount if old else 0, who or "The party"
    if old is None and count.kind == TENSION and (amount is None or relative):
        raise Refusal("not_found", "No tension is set.", action=request(TENSION, 3))
    if old is None and (amount is None or (relative and (amount < 0 or count.kind == CLOCK))):
        lacks = f'{owner} has no "{count.name}"' + " on track" * (count.kind == TRACK)
        if count.kind in (CLOCK, DAY):
            lacks = "No day is set" if count.kind == DAY else f'There is no clock "{count.name}"'
        raise Refusal("not_found", f"{lacks}.", action=request(count.kind))
    if old:
        count = count._replace(name=old.name, size=count.size or old.size)
    if amount is not None:
        amount = _reached(count, before, amount + before * relative, owner, relative=relative)
    kind, name, _, size, character = count
    if kind == TRACK:
        return Tracked(name, before, amount, character, who, why, not relative)
    if amount == 0 and count.kind == GEAR:
        amount = None
    if (old and (amount, count.size) == (before, old.size)) or (not old and amount is None):
        stands = f"{before}/{count.size}" if count.size else f"{before:,}"
        raise Refusal("no_change", f"{count.name} is at {stands} already.")
    change = (amount or 0) - before
    return Counted(kind, name, change, amount, size, character, who, why, not relative)


def _reached(count: Count, before: int, amount: int, owner: str, *, relative: bool) -> int:
    if count.kind == TENSION:
        return count.held(amount) if relative else within(amount, count.name, 1, count.size or 1)
    if count.kind == CLOCK:
        if count.size is None:
            action = request(CLOCK, count.name, f"{amount}/6")
            raise Refusal("needs_figure", "A new clock needs its size.", action=action)
        size = within(count.size, "A clock's size", 1, MOST_SEGMENTS)
        return count.held(amount) if relative else within(amount, count.name, 0, size)
    if count.kind == GEAR and amount < 0:
        raise Refusal("not_enough", f"{owner} has only {before:,} of {count.name}.")
    return within(amount, count.name, -limits.NUMBER if count.kind == TRACK else 0, limits.NUMBER)
