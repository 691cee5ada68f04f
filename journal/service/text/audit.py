"""What `audit` and `verify` show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from textwrap import wrap
from typing import cast

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import Mark, Span, text_of
from tarry.journal.narration.spans import spans, verdict
from tarry.journal.service.layout import BLANK, Cell, Row, columns, dim, heading, say, to_type
from tarry.journal.service.text.story import numbered
from tarry.journal.verification.audit.excuses import OPEN
from tarry.journal.verification.audit.fairness import Histogram
from tarry.journal.verification.audit.findings import KINDS, Findings
from tarry.journal.verification.audit.liberty import Irregularity
from tarry.journal.verification.audit.report import Report
from tarry.journal.verification.verify import Verdict
from tarry.rules.dice.rolls import Roll, Source
from tarry.rules.wording import brief, counted, listed

_ROWS, _COLUMNS = 24, 80
_FRAME = 5  # a gap, what is left, how to see it, and the shell's two prompts
_LONGEST_BAR = 24
_RANDOM = (dim(" (random)"),)


def checked(result: Verdict) -> Iterator[Row]:
    if result.ok:
        size = f"{counted(result.events, 'event')} in {counted(result.steps, 'step')}"
        yield say(verdict("The journal verifies", True), f": {size}.")
    else:
        yield say(verdict("The journal does not verify.", False))
    if result.ok and not result.events:
        yield say("It is empty. To check one that you were sent, name its file.")
    yield from (say(problem.message, indent=2) for problem in result.problems)
    yield from (say(f"Warning: {warning.message}", indent=2) for warning in result.warnings)


def audit(
    report: Report, since: str | None, receipt: str | None, last: int, *, one_screen: bool
) -> Iterator[Row]:
    found, findings = report.questions, report.findings
    explained = [one for one in report.irregularities if one.standing != OPEN]
    dice = findings.histograms()
    head = [*checked(report.verdict)]
    if report.verdict.ok and not last:
        yield from head
        return
    if since and report.verdict.ok:
        head.append(say(f"Receipt {since} matches. This is what came after it."))
    head.insert(0, _judgement(report))
    foot = [BLANK, *_besides(report, explained), *_sources(findings, dice)]
    foot += [_labelled("Next time", f"--since {receipt}")] * bool(receipt) + [BLANK]
    room = _ROWS - _height([*head, *foot]) - _FRAME
    width = len(str(last))
    shown = _fitting(found, room, width)
    rest = [one for one in found if one not in shown]
    yield from head
    yield from _weightiest(shown, rest, width)
    yield from foot
    if one_screen:
        yield say("For every finding, add ", to_type("--all"), "; or ", to_type("--summary"),
                  ", which leaves out the rolls.")  # fmt: skip
        return
    yield say("The rest follows: every finding, the dice, and any rows of rolls.", dim=True)
    if rest:
        yield BLANK
        yield heading("The other questions")
        yield from (_irregularity(one, width) for one in rest)
    yield from [BLANK, heading("Explained")] * bool(explained)
    yield from (_irregularity(one, width) for one in explained)
    yield from [BLANK, heading("Not judged")] * bool(report.unjudged.summary())
    for n, _, text in report.unjudged.items:
        yield Row(spans(text), 2, spans(dim(f"{n:>{width}}  ")))
    if rolled := report.luck["rolls"]["text"]:
        yield from (BLANK, heading("The d20s that had a target"))
        yield from (say(line, indent=2) for line in rolled.split("\n"))
    yield from _on_the_record(findings, width)
    for die in dice:
        yield from histogram(die)
    yield from rolls(findings.rolls(), last)


def _judgement(report: Report) -> Row:
    if not report.verdict.ok:
        return say(verdict("Questions", False), ": the record cannot be trusted.")
    if report.questions:
        number = counted(len(report.questions), "thing")
        return say(verdict("Questions", False), f": {number} to ask the player about.")
    if report.irregularities:
        return say(verdict("Explained", True), ": only what honest play leaves behind.")
    return say(verdict("Clean", True), ". Nothing departs from the rules that Tarry knows.")


def _labelled(label: str, text: str) -> Row:
    return Row(spans(text), 0, spans(Span(f"{label:<12}", Mark.STRONG)))


def _besides(report: Report, explained: list[Irregularity]) -> Iterator[Row]:
    if explained:
        yield _labelled("Explained", brief(f"{len(explained):,}: {_kinds(explained)}.", 66))
    if summary := report.unjudged.summary():
        yield _labelled("Not judged", brief(f"{summary[0].upper()}{summary[1:]}.", 190))
    yield _labelled("Progress", report.rewards["text"])
    for at, line in enumerate(report.luck["text"].split("\n")):
        yield _labelled("" if at else "Luck", line)


def _kinds(found: list[Irregularity]) -> str:
    kinds = Counter(one.kind.replace("_", " ") for one in found)
    return ", ".join(kind + f" ({n:,})" * (n > 1) for kind, n in kinds.most_common())


def _height(rows: Iterable[Row]) -> int:
    def room(row: Row) -> int:
        return _COLUMNS - row.indent - (len(text_of(row.lead)) or 2)

    lines = (wrap(text_of(row.spans), room(row), break_on_hyphens=False) for row in rows)
    return sum(max(1, len(wrapped)) for wrapped in lines)


def _fitting(found: Sequence[Irregularity], room: int, width: int) -> list[Irregularity]:
    """The weightiest that there is room for, and never none. Repeats give way to other things."""
    distinct: dict[str, Irregularity] = {}
    for one in found:
        distinct.setdefault(one.text, one)
    for chosen in (found, list(distinct.values())):
        heights = accumulate(_height([_irregularity(one, width)]) for one in chosen[:_ROWS])
        fit = max(1, sum(height <= room for height in heights))
        if fit >= len(found):
            break
    return list(chosen[:fit])


def _irregularity(one: Irregularity, width: int) -> Row:
    ask = f"{f'{one.by}: ' * bool(one.by)}{one.ask} " if one.ask else ""
    worth = f" Chance to win {one.worth}." * bool(one.worth)
    after = dim(f" {one.explanation}" * bool(one.explanation))
    told = spans(Span(ask, Mark.STRONG), one.text, worth, after)
    return Row(told, 2, spans(dim(f"{one.n:>{width}}  ")))


def _weightiest(shown: list[Irregularity], rest: list[Irregularity], width: int) -> Iterator[Row]:
    yield from [BLANK] * bool(shown)
    yield from (_irregularity(one, width) for one in shown)
    if rest:
        yield say(brief(f"And {len(rest):,} more: {_kinds(rest)}.", _COLUMNS - 4), indent=2)


def _sources(findings: Findings, dice: list[Histogram]) -> Iterator[Row]:
    sources = findings.sources

    def group(label: str, *kinds: Source) -> str:
        each = ", ".join(f"{sources[kind]:,} {kind}" for kind in kinds if sources[kind])
        return f"{sum(sources[kind] for kind in kinds):,} {label}" + (each and f" ({each})")

    groups = [
        group("generated", Source.RANDOM, Source.SEALED),
        group("taken on trust", Source.TYPED, Source.REPORTED),
        *[f"{sources[Source.REUSED]:,} reused"] * bool(sources[Source.REUSED]),
    ]
    split = f": {listed(groups)}" if sources else ""
    yield say(f"{counted(sources.total(), 'roll')}{split}.", indent=12)
    if suspect := [f"the {die.source} {die.die}" for die in dice if die.verdict == "suspect"]:
        yield say(Span(f"Too uneven for fair dice: {listed(suspect)}.", Mark.BAD), indent=12)


def _on_the_record(findings: Findings, width: int) -> Iterator[Row]:
    for kind, title in KINDS.items():
        if count := findings.counts[kind]:
            yield BLANK
            yield heading(f"{title}: {count:,}")
            for n, text in findings.noted[kind]:
                yield Row(spans(text), 2, spans(dim(f"{n:>{width}}  ")))


def histogram(die: Histogram) -> Iterator[Row]:
    yield BLANK
    yield heading(f"{die.die}, {die.source}")
    yield say(Span(die.text, Mark.BAD if die.verdict == "suspect" else Mark.PLAIN), indent=2)
    most = max(1, *die.counts.values())
    if die.rolls < len(die.counts):
        shown = ", ".join(
            face + (f" (x{n})" if n > 1 else "") for face, n in die.counts.items() if n
        )
        yield say(f"Faces: {shown}", indent=2)
        return
    table: list[list[Cell]] = [
        [face, dim(f"{n:,}"), "█" * -(-n * min(most, _LONGEST_BAR) // most)]
        for face, n in die.counts.items()
    ]
    yield from columns(table, right=">>")


def rolls(rows: Iterable[tuple[Entry, str]], last: int) -> Iterator[Row]:
    place, width = None, len(str(last))
    for entry, title in rows:
        if place != (place := (entry.at[:16], entry.encounter)):
            where = f', encounter {entry.encounter}, "{title}"' if entry.encounter else ""
            yield BLANK
            yield heading(clock.minute(entry.at) + where)
        random = cast(Roll, entry.fact).origin.source is Source.RANDOM
        yield from numbered(entry, width, after=_RANDOM if random else ())
