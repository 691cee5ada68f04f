"""One pass over the whole journal, which stops at the first bad event."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.aggregates import Campaign, Character, Stream
from tarry.journal.entries import CAMPAIGN, Damaged, Entry, read_entry
from tarry.journal.record import Journal
from tarry.journal.store import file
from tarry.journal.store.chain import empty_head, follows
from tarry.journal.store.projection import Projection
from tarry.journal.store.views import CONTENTS, Views
from tarry.journal.verify.steps import Examiner
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief, plain

MOST_WARNINGS = 100


class Problem(NamedTuple):
    n: int | None  # the event
    check: str
    message: str


class Verdict(NamedTuple):
    problems: list[Problem]
    warnings: list[Problem]
    events: int
    steps: int

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(
    journal: Journal,
    receipts: tuple[str, ...] = (),
    progress: Callable[[int, int], None] | None = None,
    *,
    views: bool = True,
) -> Verdict:
    wanted = [read_receipt(code) for code in receipts]
    chains = {step: "" for step, _ in wanted}
    problems: list[Problem] = []
    warnings: list[Problem] = []
    steps = 0
    with file.scratch() as scratch:
        rebuilt = Views(scratch.db)
        rebuilt.clear("main")
        projection, examiner = Projection(rebuilt, journal.raw), Examiner(journal, rebuilt)
        try:
            for step, group in groupby(_chained(journal), attrgetter("step")):
                entries = list(group)
                if step != steps + 1:
                    raise Damaged(entries[0].n, f"is in step {step}, after step {steps}", "chain")
                if (fault := examiner.examine(entries)) and len(warnings) < MOST_WARNINGS:
                    warnings.append(Problem(fault.n, fault.code, fault.message))
                projection.add(entries)
                steps = step
                if step in chains and (row := journal.store.row(entries[-1].n)):
                    chains[step] = row.hash
                if progress:
                    progress(entries[-1].n, journal.head.n)
        except Damaged as fault:
            problems.append(Problem(fault.n, fault.code, fault.message))
        if views and not problems:
            problems += _views(journal, rebuilt)
    for step, code in wanted:
        if not chains[step].startswith(code):
            problems.append(_broken_receipt(step, code, steps))
    return Verdict(problems, warnings, journal.head.n, steps)


def read_receipt(code: str) -> tuple[int, str]:
    text = re.sub(r"^receipt:?|\s", "", plain(code).lower()).rstrip(".")
    if not (found := re.fullmatch(r"([0-9]{1,9})-([0-9a-f]{20})", text)):
        message = f'"{brief(code)}" is not a receipt: a step, a hyphen and 20 hex digits.'
        raise Refusal("bad_receipt", message)
    return int(found[1]), found[2]


def _broken_receipt(step: int, code: str, steps: int) -> Problem:
    why = "the history up to it was changed or rolled again, or it is another journal's"
    if step > steps:
        why = f"the journal is whole only to step {steps}, so it is cut short or an older copy"
    return Problem(None, "receipt", f"Receipt {step}-{code} does not match: {why}.")


def _chained(journal: Journal) -> Iterator[Entry]:
    head = journal.head
    _, n, previous = empty_head(head.id)
    versions: dict[str, int] = {}
    with journal.store.still():
        last, stored = journal.store.last_row(), journal.store.head()
    for row in journal.store.rows(0, head.n):
        if row.n != n + 1:
            raise Damaged(n + 1, f"is missing: the next is event {row.n}", "chain")
        if not follows(row, previous):
            raise Damaged(row.n, "has been altered: it does not match its hash", "chain")
        if row.version != versions.get(row.stream, 0) + 1:
            raise Damaged(row.n, f"follows a gap: an event of {row.stream} is missing", "chain")
        versions[row.stream], n, previous = row.version, row.n, row.hash
        yield read_entry(row)
    if n < head.n:
        what = f"is missing: the journal is cut short, and should end at event {head.n}"
        raise Damaged(n + 1, what, "chain")
    if previous != head.hash or (last and last.n > stored.n):
        raise Damaged(n, "is not where the stored head of the chain says it ends", "chain")


def _views(journal: Journal, rebuilt: Views) -> Iterator[Problem]:
    """Views that are out of date are rebuilt before any use, so they cannot mislead."""
    kept, mend = Views(journal.store.db), "The events are whole; run `tarry verify --rebuild`."
    with journal.store.still():
        if not kept.match(journal.head):
            return
        for name, query in CONTENTS.items():
            pairs = zip_longest(kept.db.execute(query), rebuilt.db.execute(query))
            if any(ours != theirs for ours, theirs in pairs):
                yield Problem(None, "views", f"The {name} view differs from the events. {mend}")
        snapshots = list(kept.snapshots())
    for stream, group in groupby(snapshots, lambda snapshot: snapshot[0]):
        if not _snapshots_hold(journal, rebuilt, stream, {v: state for _, v, state in group}):
            yield Problem(None, "views", f"A snapshot of {stream} differs from its events. {mend}")


def _snapshots_hold(journal: Journal, views: Views, stream: str, states: dict[int, str]) -> bool:
    aggregate: Stream = (Campaign if stream == CAMPAIGN else Character).blank(stream)
    undone = views.undone(0, journal.head.n, journal.head.n)
    while states and (rows := journal.store.stream(stream, aggregate.version, 1000)):
        for row in rows:
            entry, aggregate.version = read_entry(row), row.version
            if entry.step not in undone:
                aggregate.evolve(entry.fact, row.version)
            if states.pop(row.version, None) not in (None, json.dumps(aggregate.snapshot())):
                return False
    return not states
