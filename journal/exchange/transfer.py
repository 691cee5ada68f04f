"""Moving a journal: import, which only fast-forwards, and backup."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.application import reading, writing
from tarry.journal.checks.verify import Problem, verify
from tarry.journal.exchange import jsonl
from tarry.journal.narration import story, text_of
from tarry.journal.record import Journal
from tarry.journal.store import file
from tarry.journal.store.chain import empty_head
from tarry.journal.store.file import make_way
from tarry.journal.store.saving import check_target, replacing
from tarry.rules.facts import Hidden
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief

_AS = "Nothing was written. To keep that copy as a journal of its own, add --as NAME."


class Imported(NamedTuple):
    events: int
    steps: int
    receipt: str | None
    warnings: list[Problem]
    hidden: int = 0  # entries whose facts this copy lacked


def import_file(
    source: Path, target: Path, progress: Callable[[int, int], None] | None = None
) -> Imported:
    with jsonl.either(source) as theirs:
        verdict = verify(theirs, progress=progress, views=False)
        if not verdict.ok:
            message = f"{source} does not verify. {verdict.problems[0].message}"
            raise Refusal("damaged", message, "Nothing was written.")
        with reading(target) as ours:
            if _shared(ours, theirs) == theirs.head.n and not _lacking(ours, theirs):
                return Imported(0, 0, ours.receipt(), verdict.warnings)
        with writing(target) as ours:
            shared, steps = _shared(ours, theirs), ours.last_step()
            if not ours.head.n:
                ours.store.set_head(empty_head(theirs.head.id))
            _ = ours.views  # brought up to date before the head moves
            lacking, before = _lacking(ours, theirs), ours.head.n
            for n, text in lacking.items():
                ours.store.attach(n, text)
            ours.store.extend(theirs.store.rows(shared, theirs.head.n))
            if min(lacking, default=before + 1) <= before:
                ours.head = ours.store.head()
                ours.rebuild()
            else:
                ours.catch_up(before, ours.store.head())
            new, taken = ours.head.n - before, ours.last_step() - steps
            return Imported(new, taken, ours.receipt(), verdict.warnings, len(lacking))


def _lacking(ours: Journal, theirs: Journal) -> dict[int, str]:
    """What the other copy keeps beside its events, and this one does not. `verify` has seen it."""
    here = dict(ours.store.attachments())
    return {
        n: text
        for n, text in theirs.store.attachments(1, theirs.head.n)
        if n not in here and isinstance(theirs.entries.all_at(n)[0].fact, Hidden)
    }


def _shared(ours: Journal, theirs: Journal) -> int:
    """How many events the two have in common. Refuses unless one holds all of the other."""
    most = min(ours.head.n, theirs.head.n)
    if most and ours.head.id != theirs.head.id:
        raise Refusal("another_journal", "That is another game's journal, not a copy of this.", _AS)
    shared = bisect_left(
        range(1, most + 1), True, key=lambda n: ours.store.row(n) != theirs.store.row(n)
    )
    if shared < most:
        sides = {"This journal": ours, "The file": theirs}
        told = [f"{name} goes on:\n{_from(journal, shared)}" for name, journal in sides.items()]
        parting = f"The two copies have diverged, and part at event {shared + 1}."
        raise Refusal("diverged", "\n".join([parting, *told]), _AS)
    return shared


def _from(journal: Journal, after: int) -> str:
    lines = list(islice(story(journal.entries.unmarked(after, journal.head.n)), 9))
    told = [f"  {clock.minute(line.entry.at)}  {brief(text_of(line.spans), 200)}" for line in lines]
    return "\n".join(
        told[:8] + ([f"  ... and on to event {journal.head.n}"] if len(told) > 8 else [])
    )


def backup(path: Path, target: Path, *, force: bool) -> str | None:
    """SQLite copies one consistent state, whatever is being written. Gives its receipt."""
    check_target(target, path, force=force)
    with reading(path) as journal:
        if not journal.head.n:
            raise Refusal("empty", "The journal is empty, so there is nothing to back up.")
        with replacing(target) as draft:
            file.copy(journal.store, draft, target)
            make_way(target)
    with reading(target) as copied:
        return copied.receipt()
