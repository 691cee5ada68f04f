"""Checking a journal's chain, results, seals, receipts and views. It stops at the first fault."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

from tarry.journal.domain.dependence import is_alike
from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.replay import Moment
from tarry.journal.projections.snapshots import state_as_json
from tarry.journal.projections.views import Views
from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Observer, Progress, Scan
from tarry.journal.record.skimming import Skim
from tarry.journal.store import file
from tarry.journal.store.chain import empty_head, read_receipt, receipt
from tarry.journal.store.entries import read_entry
from tarry.journal.store.pictures import picture_at, pictures_in
from tarry.journal.verification.causes import require_fit
from tarry.journal.verification.merges import MergeCheck
from tarry.journal.verification.secrets import with_secrets
from tarry.journal.verification.withheld import WithheldRows
from tarry.rules import OLDEST_KEPT, REVISION
from tarry.rules.refusal import SHELL, the_command, the_option
from tarry.rules.wording import brief

MOST_WARNINGS = 100
_WHEN = attrgetter("at", "revision", "zone")
_STAMP = attrgetter("at", "revision", "zone", "origin", "aside", "by", "redoes")
_MEND = SHELL.of(f"The events are whole; run `{the_command('verify')} {the_option('rebuild')}`.")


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
    receipts: Iterable[str] = (),
    progress: Progress | None = None,
    *,
    views: bool = True,
    beside: Sequence[Observer] = (),
    skim: Skim | None = None,
) -> Verdict:
    """Check a journal, and any receipts. `beside` are other observers, which share the scan."""
    wanted = list(map(read_receipt, receipts))
    with file.scratch() as scratch:
        scan = skim or Scan(journal, verbatim=True)
        verifier = _Verifier(scan, Views(scratch.db, journal.store, searched=False), views)
        scan.run([verifier, *beside], progress)
        problems = list(verifier.problems())
        for step, code in wanted:
            held = receipt(step, code) in verifier.merges.receipts
            if not held and not verifier.chain_at(step).startswith(code):
                problems.append(_broken_receipt(step, code, verifier))
    return Verdict(problems, verifier.warnings, journal.head.n, verifier.steps)


class _Verifier:
    def __init__(self, scan: Scan, rebuilt: Views, views: bool) -> None:
        self.journal = journal = scan.journal
        self.damage, self.rebuilt = scan.damage.faults, rebuilt
        self.steps, self.revision = 0, 1
        self.pinned = scan.pinned if isinstance(scan, Skim) else 0
        self.first_fault: Damaged | None = None
        self.warnings: list[Problem] = []
        self.bad_snapshots: set[str] = set()
        self.redone: set[int] = set()
        self.merges, self.withheld = (
            MergeCheck(journal, rebuilt.steps),
            WithheldRows(journal, rebuilt),
        )
        rebuilt.clear("main")
        # Views that are out of date are rebuilt before any use, so they cannot mislead.
        self.kept = Views(journal.store.db, journal.store) if views else None
        with journal.store.still():
            last, stored = journal.store.last_row(), journal.store.head()
            self.kept = self._current()
            self.snapshots = self.kept.snapshots.all() if self.kept else {}
            taken_at = (journal.store.stream(at[0], at[1] - 1, 1) for at in self.snapshots)
            self.first_snapshot = min((row.n for rows in taken_at for row in rows), default=inf)
        if not self.kept and not journal.store.withheld(1):
            rebuilt.only_for_rules()
        self.overruns = bool(last and last.n > stored.n)

    def _current(self) -> Views | None:
        return self.kept if self.kept and self.kept.match(self.journal.head) else None

    def fault(self, fault: Damaged) -> None:
        self.first_fault = self.first_fault or fault

    def see(self, moment: Moment) -> None:
        for fault in self.damage:
            if fault.check != "rules" and fault.n <= moment.entries[-1].n + 1:
                self.fault(fault)  # it may have cut this step short
        if self.first_fault:
            return
        try:
            if (entries := moment.entries)[0].n <= self.pinned:
                return self._take_as_read(entries)
            self._in_order(entries)
            self.merges.see(entries)
            self._examine(moment)
            self.rebuilt.project(with_secrets(entries, self.journal.store))
            require_fit(moment)
        except Damaged as fault:
            return self.fault(fault)
        self.steps += 1
        if entries[-1].n >= self.first_snapshot:
            self._compare_snapshots(moment)

    def _compare_snapshots(self, moment: Moment) -> None:
        for entry in moment.entries:
            kept = self.snapshots.pop((entry.stream, entry.version), None)
            if kept is not None and kept != state_as_json(moment.state(entry.stream)):
                self.bad_snapshots.add(entry.stream)

    def _take_as_read(self, entries: list[Entry]) -> None:
        self.steps, self.revision = entries[0].step, entries[0].revision
        self.redone.add(entries[0].redoes)
        self.rebuilt.project(with_secrets(entries, self.journal.store))

    def _in_order(self, entries: list[Entry]) -> None:
        first = entries[0]
        if first.step != self.steps + 1:
            raise Damaged(first.n, f"is in step {first.step}, after step {self.steps}", "chain")
        if len(entries) > 1 and len(set(map(_STAMP, entries))) > 1:
            odd = next(entry for entry in entries if _STAMP(entry) != _STAMP(first))
            what = "time" if _WHEN(odd) != _WHEN(first) else "origin"
            raise Damaged(odd.n, f"has another {what} than the rest of its step", "chain")
        if not (1 if first.origin else self.revision) <= first.revision <= REVISION:
            newer = first.revision > REVISION
            what = "is from a newer Tarry's rules" if newer else "goes back to earlier rules"
            raise Damaged(first.n, f"{what}, revision {first.revision}", "rules")
        self.revision = first.revision
        if first.redoes and not first.origin:
            self._is_a_redo(entries)

    def _is_a_redo(self, entries: list[Entry]) -> None:
        first, steps = entries[0], self.rebuilt.steps
        was = list(map(read_entry, self.journal.store.rows(*steps.span(first.redoes))))
        waiting = steps.undone(first.redoes, first.redoes, first.n) - self.redone
        self.redone.add(first.redoes)
        if not waiting or not is_alike(was, entries):
            raise Damaged(first.n, f"is not step {first.redoes}, brought back", "rules")

    def _examine(self, moment: Moment) -> None:
        try:
            if not self.withheld.examine(moment):
                n = moment.entries[0].n
                told = f"Event {n} is checked in part: it may rest on a withheld, undone step."
                self._warn(Problem(n, "withheld", told))
        except Damaged as fault:
            if self.revision >= OLDEST_KEPT:
                raise
            told = f"was decided under rules revision {self.revision}. Today's rules differ: "
            self._warn(Problem(fault.n, "rules", f"Event {fault.n} {told}{fault.message}"))

    def _warn(self, warning: Problem) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(warning)

    def chain_at(self, step: int) -> str:
        last = self.rebuilt.steps.span(step)[1]
        return self.journal.entries.row(last).hash if last else ""

    def problems(self) -> Iterator[Problem]:
        head = self.journal.head
        for damaged in self.damage:
            self.fault(damaged)
        ends = self.chain_at(self.steps) or empty_head(head.id).hash
        if self.overruns or ends != head.hash:
            self.fault(
                Damaged(head.n, "is not where the stored head of the chain says it ends", "chain")
            )
        try:
            self.merges.close()
            self.withheld.close()
        except Damaged as unfinished:
            self.fault(unfinished)
        if fault := self.first_fault:
            yield Problem(fault.n, fault.check, fault.message)
            return
        for image in pictures_in(self.journal.store):
            if picture_at(self.journal.store, image) is None:
                yield Problem(None, "picture", f"The picture {brief(image, 12)} has been altered.")
        with self.journal.store.still():
            for name in kept.differences(self.rebuilt) if (kept := self._current()) else ():
                yield Problem(None, "views", f"The {name} view differs from the events. {_MEND}")
        for stream in sorted(self.bad_snapshots | {stream for stream, _ in self.snapshots}):
            yield Problem(None, "views", f"A snapshot of {stream} differs from its events. {_MEND}")


def _broken_receipt(step: int, code: str, verifier: _Verifier) -> Problem:
    why = "it is mistyped or another journal's, or else the past was changed or rolled again"
    if step > verifier.steps and verifier.first_fault:
        why = "the journal is damaged before that step"
    elif step > verifier.steps:
        why = f"the journal ends at step {verifier.steps}, so it is cut short or an older copy"
    return Problem(None, "receipt", f"Receipt {step}-{code} does not match: {why}.")
