"""What `audit` and `verify` show."""

from collections.abc import Iterable, Iterator

from tarry.cli.screens.layout import BLANK, Cell, Row, columns, dim, heading, say
from tarry.cli.screens.story import numbered
from tarry.journal import clock
from tarry.journal.checks.audit.fairness import Histogram
from tarry.journal.checks.audit.findings import KINDS, Findings
from tarry.journal.checks.audit.rolls import RollRow
from tarry.journal.checks.verify import Verdict
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import Mark, Span
from tarry.journal.narration.spans import spans, verdict
from tarry.rules.dice.rolls import Source
from tarry.rules.typed import counted

_EXAMPLES = 5
_LONGEST_BAR = 24


def checked(result: Verdict) -> Iterator[Row]:
    if result.ok:
        size = f"{counted(result.events, 'event')} in {counted(result.steps, 'step')}"
        yield say(verdict("The journal verifies", True), f": {size}.")
    else:
        yield say(verdict("The journal does not verify.", False))
    yield from (say(problem.message, indent=2) for problem in result.problems)
    yield from (say(f"Warning: {warning.message}", indent=2) for warning in result.warnings)


def summary(findings: Findings) -> Iterator[Row]:
    sources = findings.sources
    made = sources[Source.RANDOM] + sources[Source.SEALED]
    given = sources[Source.TYPED] + sources[Source.REPORTED]
    each = ", ".join(f"{sources[source]:,} {source}" for source in Source if sources[source])
    split = f": {made:,} generated, and {given:,} on someone's word ({each})" if sources else ""
    yield say(f"{counted(sources.total(), 'roll')}{split}.")
    if not findings.counts:
        yield say("No undos, odd modifiers, changes by hand, abandoned fights or house rules.")
    for kind, title in KINDS.items():
        if count := findings.counts[kind]:
            yield BLANK
            yield heading(
                f"{title}: {count:,}" + (f", the last {_EXAMPLES}" if count > _EXAMPLES else "")
            )
            examples = findings.examples[kind][-_EXAMPLES:]
            yield from columns([[dim(str(n)), text] for n, text in examples], right=">")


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


def rolls(rows: Iterable[tuple[Entry, RollRow]], last: int) -> Iterator[Row]:
    place = None
    for entry, row in rows:
        if place != (place := (clock.minute(row.at), row.encounter)):
            where = f', encounter {row.encounter}, "{row.title}"' if row.encounter else ""
            yield BLANK
            yield heading(place[0] + where)
        first, *details = numbered(entry, len(str(last)))
        source = dim(" (random)" if row.source == Source.RANDOM else "")
        yield first._replace(spans=spans(*first.spans, source))
        yield from details
