"""The later steps that rest on an earlier one."""

from collections.abc import Iterator
from typing import cast

from tarry.journal.domain.campaign import THE_DAY
from tarry.journal.domain.dependence import (
    COUNT,
    SELF_CONTAINED,
    changed_by,
    changed_by_step,
    needed_by,
)
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import BY_FACT
from tarry.journal.record.journal import Journal
from tarry.journal.store.entries import read_entry
from tarry.journal.store.secrets import with_hidden_facts
from tarry.rules import FORMAT_3
from tarry.rules.characters.facts import Rested
from tarry.rules.dice.facts import Seal
from tarry.rules.facts import Merged, Revealed, Undo
from tarry.rules.solo.facts import Tracked
from tarry.rules.story.counts import as_counted, count_of
from tarry.rules.story.facts import GEAR, SLOT, Counted

_OF_NO_CONCERN = frozenset(BY_FACT[kind].topic for kind in SELF_CONTAINED)


def dependants(journal: Journal, step: list[Entry]) -> Iterator[Entry]:
    """What rests on a step.

    Of each such step that stands, the entry that rests on it. The journal is the holder's.
    """
    changed = changed_by_step(step)
    shifts = _shifts(step)
    if COUNT + THE_DAY.key in changed - shifts.keys():
        changed.add(BY_FACT[Rested].topic)  # a rest moves the day on only if one is set
    if any(type(entry.fact) is Counted and entry.fact.kind == SLOT for entry in step):
        shifts = {}  # which slot a later spell took depended on it
    later_counts: dict[str, list[Entry]] = {key: [] for key in shifts}
    last = 0
    for entry in _later(journal, step) if changed else ():
        met = changed.intersection([entry.type, *changed_by(entry), *needed_by(entry)])
        for key in met & shifts.keys():
            later_counts[key].append(entry)
        if met - shifts.keys() and last != (last := entry.step):
            yield entry
    for key, entries in later_counts.items():
        yield from _spoiled(journal, shifts[key] * (1 if step[0].undone else -1), entries)


def _later(journal: Journal, step: list[Entry]) -> Iterator[Entry]:
    """Those that stand. A redo of an older step is as old as that step."""
    store, number, streams = journal.store, step[0].step, {entry.stream for entry in step}
    undone = journal.views.steps.undone(number, journal.last_step(), journal.head.n)
    rows = store.rows(step[-1].n, journal.head.n)
    wanted = (row for row in rows if row.type not in _OF_NO_CONCERN or row.stream in streams)
    age = _first_taken(journal, step[0])
    for entry in with_hidden_facts(map(read_entry, wanted), store):
        stands = entry.step not in undone and not entry.aside
        older = entry.redoes and _first_taken(journal, entry) < age
        if stands and not older and type(entry.fact) not in (Undo, Seal, Merged):
            yield entry


def _first_taken(journal: Journal, entry: Entry) -> int:
    while entry.redoes:
        entry = read_entry(journal.entries.row(journal.views.steps.span(entry.redoes)[1]))
    return entry.step


def _shifts(step: list[Entry]) -> dict[str, int]:
    """What it added to each count that it did not set, make, use up or hide."""
    shifts: dict[str, int] = {}
    fixed = set()
    for entry in (entry for entry in step if isinstance(entry.fact, Counted | Tracked)):
        change = as_counted(cast("Counted | Tracked", entry.fact))
        key = COUNT + count_of(change).key
        shifts[key] = shifts.get(key, 0) + change.change
        if _is_more_than_a_change(entry, change) or type(step[0].fact) is Revealed:
            fixed.add(key)
    return {key: shift for key, shift in shifts.items() if key not in fixed}


def _is_more_than_a_change(entry: Entry, change: Counted) -> bool:
    """Before format 3, a count's event did not say whether it was set."""
    return change.exact or change.after is None or entry.hidden or entry.revision < FORMAT_3


def _spoiled(journal: Journal, shift: int, later: list[Entry]) -> Iterator[Entry]:
    """A later change stands by itself if it would come out the same once the count is shifted."""
    changes = [as_counted(cast("Counted | Tracked", entry.fact)) for entry in later]
    if not changes:
        return
    count = count_of(changes[0])
    after = journal.public_counts().get(count.key, count).amount + shift
    after -= sum(change.change for change in changes)
    for entry, change in zip(later, changes, strict=True):
        before, after = after, after + change.change
        stopped = count.size and change.after in (count.held(0), count.size)
        lacking = change.change < 0 and (not before or (count.kind == GEAR and not after))
        if (
            stopped
            or lacking
            or count.held(after) != after
            or _is_more_than_a_change(entry, change)
        ):
            yield entry
            return
