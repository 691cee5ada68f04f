"""An audit: the verdict, the liberties, the luck and the dice, all from one scan."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import NamedTuple

from tarry.journal.record.journal import Journal
from tarry.journal.record.receipts import event_of
from tarry.journal.record.scan import Observer, Progress
from tarry.journal.record.skimming import RecentSteps, Skim, skim_after
from tarry.journal.verification.audit.excuses import ASK, EXPLAINED, OPEN
from tarry.journal.verification.audit.finders.lucky_rolls import LuckyRolls
from tarry.journal.verification.audit.finders.rewards import Earned, Rewards
from tarry.journal.verification.audit.findings import Findings
from tarry.journal.verification.audit.irregularities import Irregularities
from tarry.journal.verification.audit.liberty import Irregularity
from tarry.journal.verification.audit.luck import Luck, LuckReport
from tarry.journal.verification.audit.rolls import Filters
from tarry.journal.verification.audit.unjudged import Unjudged
from tarry.journal.verification.audit.weighing import WinChances
from tarry.journal.verification.verify import MOST_WARNINGS, Problem, Verdict, verify

_BEYOND = 0.001


class Report(NamedTuple):
    verdict: Verdict
    irregularities: list[Irregularity]  # the open ones first, and of each the weightiest
    luck: LuckReport
    findings: Findings
    rewards: Earned
    unjudged: Unjudged

    @property
    def questions(self) -> list[Irregularity]:
        return [one for one in self.irregularities if one.standing == OPEN]

    @property
    def judgement(self) -> str:
        if self.questions or not self.verdict.ok:
            return "questions"
        return EXPLAINED if self.irregularities else "clean"


def audit(
    journal: Journal,
    filters: Filters,
    resources: ExitStack,
    progress: Progress | None = None,
    *,
    rolls: bool = True,
) -> Report:
    """Audit a journal. Its long lists can be read until `resources` is closed."""
    pinned = (filters.receipt and event_of(journal.store, filters.receipt)) or 0
    if skim := skim_after(journal, pinned):
        report = _audit(journal, filters, resources, progress, rolls, skim)
        # A fault may be only in what was left out, so it takes the whole scan to name one.
        if report.verdict.ok and not report.verdict.warnings:
            return report
    return _audit(journal, filters, resources, progress, rolls, None)


def _audit(
    journal: Journal,
    filters: Filters,
    resources: ExitStack,
    progress: Progress | None,
    rolls: bool,
    skim: Skim | None,
) -> Report:
    chances = WinChances()
    findings = Findings(filters, resources, rolls=rolls)
    liberties, luck = Irregularities(filters, chances), Luck(filters, chances)
    receipts = [filters.receipt] if filters.receipt else []
    unjudged = Unjudged(liberties.so_far, resources)
    beside: list[Observer] = [findings, liberties, luck, unjudged]
    if skim:
        others = (RecentSteps(one, skim, lambda _: False) for one in beside if one is not liberties)
        beside = [liberties.during(skim), *others]
    verdict = verify(journal, receipts, progress, views=False, beside=beside, skim=skim)
    found = [one.irregularity for one in liberties.weightiest_first(journal.head.n)]
    if verdict.ok:
        verdict = verdict._replace(warnings=[*verdict.warnings, *_senseless(liberties.senseless)])
    fortune = luck.report(liberties.finder(LuckyRolls).report())
    if not any(one.kind == "luck" for one in found):
        found = [*_beyond_luck(fortune, findings, journal.head.n), *found]
    return Report(verdict, found, fortune, findings, liberties.finder(Rewards).progress(), unjudged)


def _beyond_luck(luck: LuckReport, findings: Findings, n: int) -> Iterable[Irregularity]:
    """For dice that are not d20s with a target, such as a battle's."""
    runs = {"generated": luck["generated"], "typed": luck["typed"]}
    told = [f"With {k} dice, they {v['text']}" for k, v in runs.items() if v["chance"] < _BEYOND]
    suspect = (die for die in findings.histograms() if die.verdict == "suspect")
    told += [f"The {die.source} {die.die}. {die.text}" for die in suspect]
    return (Irregularity(n, "luck", text, None, None, ask=ASK["luck"]) for text in told[:1])


def _senseless(events: list[int]) -> Iterable[Problem]:
    for n in list(dict.fromkeys(events))[:MOST_WARNINGS]:
        yield Problem(n, "audit", f"Event {n} could not be compared with the book.")
