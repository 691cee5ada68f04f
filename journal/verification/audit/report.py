"""An audit: the verdict, the liberties, the luck and the dice, all from one scan."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import NamedTuple

from tarry.journal.record.journal import Journal
from tarry.journal.record.scan import Progress
from tarry.journal.verification.audit.findings import Findings
from tarry.journal.verification.audit.irregularities import Irregularities
from tarry.journal.verification.audit.liberty import Irregularity
from tarry.journal.verification.audit.luck import Luck, LuckReport
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.weighing import WinChances
from tarry.journal.verification.verify import MOST_WARNINGS, Problem, Verdict, verify


class Report(NamedTuple):
    verdict: Verdict
    irregularities: list[Irregularity]  # the weightiest first
    luck: LuckReport
    findings: Findings


def audit(
    journal: Journal,
    filters: Filters,
    resources: ExitStack,
    progress: Progress | None = None,
    *,
    rolls: bool = True,
) -> Report:
    """Its long lists can be read until `resources` is closed."""
    chances = WinChances()
    findings = Findings(filters, resources, rolls=rolls)
    liberties, luck = Irregularities(filters, chances), Luck(filters, chances)
    receipts = [filters.receipt] if filters.receipt else []
    verdict = verify(journal, receipts, progress, views=False, beside=[findings, liberties, luck])
    found = [one.irregularity for one in liberties.weightiest_first(journal.head.n)]
    if verdict.ok:
        verdict = verdict._replace(warnings=[*verdict.warnings, *_unjudged(liberties.unjudged)])
    return Report(verdict, found, luck.report(), findings)


def _unjudged(events: list[int]) -> Iterable[Problem]:
    for n in list(dict.fromkeys(events))[:MOST_WARNINGS]:
        yield Problem(n, "audit", f"Event {n} could not be compared with the book.")
