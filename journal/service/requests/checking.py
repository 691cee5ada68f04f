"""Checking a journal."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, cast

from tarry.journal.application import require_play, writing
from tarry.journal.exchange import jsonl
from tarry.journal.narration.spans import spans
from tarry.journal.queries import audit as query
from tarry.journal.record.journal import Journal
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import ENCOUNTER, argument, flag, option
from tarry.journal.service.text import audit as screens
from tarry.journal.verification.audit.findings import KINDS
from tarry.journal.verification.audit.report import audit as examine
from tarry.journal.verification.audit.rolls import roll_row
from tarry.journal.verification.verify import Verdict
from tarry.journal.verification.verify import verify as check
from tarry.rules.dice.rolls import Roll

File = Annotated[
    Path | None, argument("[FILE]", "A journal or a JSONL export; by default the one in use.")
]


def _opened(call: Call, file: Path | None) -> Journal:
    if file is None and not call.named:
        return call.read()
    return call.resources.enter_context(jsonl.open_journal_or_export(file or call.path))


def _verdict(verdict: Verdict) -> dict[str, object]:
    return {
        "ok": verdict.ok,
        "problems": [problem._asdict() for problem in verdict.problems],
        "warnings": [warning._asdict() for warning in verdict.warnings],
    }


@command("audit", '--since "3 weeks ago" --die d20', *ENCOUNTER)
def audit(
    call: Call,
    file: File = None,
    who: Annotated[str | None, option("pc character", "NAME", "Only this roller.")] = None,
    source: Annotated[
        str | None, option("source", "KIND", "random, typed, reported, sealed or reused.")
    ] = None,
    die: Annotated[str | None, option("die", "DIE", "Such as d20.")] = None,
    since: Annotated[
        str | None, option("since", "WHEN", 'A date, "3 weeks ago", or a receipt to check too.')
    ] = None,
    until: Annotated[str | None, option("until", "DATE", "To the end of that day.")] = None,
    brief: Annotated[bool, flag("summary", "Everything but the rows of rolls.")] = False,
    everything: Annotated[bool, flag("all", "Everything, on a terminal too.")] = False,
) -> Reply:
    """Show what to ask the player about, what is explained, and what could not be judged.

    A terminal gets one screen. A pipe or a file also gets every finding, the dice and every roll.
    """
    journal = _opened(call, file)
    filters = query.filters_of(journal, who, source, die, since, until, call.encounter)
    one_screen = call.front_end.has_person and not (everything or brief or source or die)
    rolls = not (brief or one_screen)
    report = examine(journal, filters, call.resources, call.front_end.progress, rolls=rolls)
    findings, now = report.findings, journal.receipt() if report.verdict.ok else None

    def as_data() -> dict[str, object]:
        found = {
            kind: {
                "count": findings.counts[kind],
                "newest": [{"n": n, "text": text} for n, text in findings.newest(kind)],
            }
            for kind in KINDS
        }
        rows = (roll_row(e, cast(Roll, e.fact), title) for e, title in findings.rolls())
        return _verdict(report.verdict) | {
            "verdict": report.judgement,
            "receipt": now,
            "irregularities": (one._asdict() for one in report.irregularities),
            "unjudged": (one._asdict() for one in report.unjudged.items),
            "progress": report.rewards,
            "luck": report.luck,
            "sources": dict(findings.sources),
            "findings": found,
            "histograms": [histogram._asdict() for histogram in findings.histograms()],
            "rolls": (row._asdict() for row in rows),
        }

    def rows() -> Iterator[Row]:
        return screens.audit(report, filters.receipt, now, journal.head.n, one_screen=one_screen)

    return Reply(as_data, rows, int(not report.verdict.ok))


@command("receipt", "")
def receipt(call: Call) -> Reply:
    """Print a short code that pins the history so far.

    For a journal that you were sent, `audit FILE` gives it.
    """
    require_play(call.path)
    code = call.read().receipt()
    return Reply(lambda: {"receipt": code}, lambda: [Row(lead=spans(code or ""))])


@command("verify", "")
def verify(
    call: Call,
    file: File = None,
    receipts: Annotated[
        list[str] | None, option("receipt", "CODE", "One that was kept from earlier.")
    ] = None,
    rebuild: Annotated[
        bool, flag("rebuild", "First rebuild the views, which are only caches.")
    ] = False,
) -> Reply:
    """Check the chain, the results, the seals and the sheets."""
    if rebuild:
        require_play(file or call.path)
        with writing(file or call.path) as journal:
            journal.rebuild()
    verdict = check(_opened(call, file), tuple(receipts or ()), call.front_end.progress)

    def rows() -> Iterator[Row]:
        yield from screens.checked(verdict)
        yield from (say(f"Receipt {code} matches.") for code in receipts or () if verdict.ok)

    size = {"events": verdict.events, "steps": verdict.steps}
    return Reply(lambda: _verdict(verdict) | size, rows, int(not verdict.ok))
