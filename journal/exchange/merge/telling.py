"""What two copies did, in words that a player can choose between."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.checks.verify import Problem
from tarry.journal.exchange.merge.lines import Line, Taken
from tarry.journal.exchange.merge.plan import MINE, Change, Plan
from tarry.journal.narration import story, text_of
from tarry.journal.projections.cards import Filed
from tarry.journal.record import Journal
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.combat.facts import Targets
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief, listed

_MOST_LINES = 12


class Clash(NamedTuple):
    """Its fields are the JSON."""

    about: str
    mine: list[str]
    theirs: list[str]

    def __str__(self) -> str:
        sides = {"Mine (this journal)": self.mine, "Theirs (the file)": self.theirs}
        told = ("\n  ".join([f"{side}:", *lines]) for side, lines in sides.items())
        return "\n".join([f"Both copies changed {self.about}.", *told])


def clashes(plan: Plan) -> list[Clash]:
    return [_clash(plan, group) for group in plan.clashes]


def undecided(found: list[Clash]) -> Refusal:
    hint = "Add --keep mine or --keep theirs: the other line stays on the record, struck through."
    return Refusal("clash", "\n\n".join(map(str, found)), f"Nothing was written. {hint}")


def diverged(mine: Line, theirs: Line) -> Refusal:
    parts = [f"The two copies have diverged, and part at event {mine.fork + 1}."]
    for name, line in (("This journal", mine), ("The file", theirs)):
        steps = [(step.events, True) for step in line.since_the_fork]
        parts.append("\n  ".join([f"{name} goes on:", *told(line.journal, steps)]))
    hint = "Nothing was written. To join them, add --merge; to keep that copy apart, --as NAME."
    return Refusal("diverged", "\n".join(parts), hint)


def _clash(plan: Plan, group: list[Change]) -> Clash:
    mine = [(one.step, one.added) for one in group if one.by == MINE]
    theirs = [(one.step, one.added) for one in group if one.by != MINE]
    about = dict.fromkeys(_about(plan.mine, [step for step, _ in mine]))
    return Clash(
        listed(islice(about, 6)) or "the same sealed check",
        told(plan.mine.journal, [(step.events, added) for step, added in mine]),
        told(plan.theirs.journal, [(step.events, added) for step, added in theirs]),
    )


def _about(line: Line, steps: list[Taken]) -> Iterator[str]:
    for entry in (entry for step in steps for entry in line.entries(step)):
        if entry.encounter:
            yield f'the fight "{line.journal.entries.title(entry.stream)}"'
        elif isinstance(entry.fact, Created | SheetChanged):
            yield entry.fact.sheet.name
        else:
            yield from getattr(entry.fact, "names", ()) or filter(
                None, [getattr(entry.fact, "who", "")]
            )


def changed_cards(before: list[Filed], journal: Journal, fork: int) -> Iterator[Problem]:
    """What a merge did to this copy's cards that their holder would not expect."""
    for was in before:
        now, name = journal.views.cards.of(was.stream), was.card.name
        if now and now.hidden and not was.hidden:
            said = f"{name} has a hidden change from the other copy, and so is hidden again."
            yield Problem(now.n, "merge", f"{said} Reveal it to let the players hear of it.")
        if now and was.n > fork and was.card.text not in ("", now.card.text):
            yield Problem(
                now.n,
                "merge",
                f'The text of {name} is replaced. It was "{brief(was.card.text, 200)}"',
            )


def told(journal: Journal, steps: list[tuple[range, bool]]) -> list[str]:
    """Each step, and whether it stands. A long line keeps its beginning and its end."""
    lines = []
    for events, stands in steps:
        for one in story(journal.entries.unmarked(events[0] - 1, events[-1])):
            if not isinstance(one.entry.fact, Targets):
                marks = "Taken back: " * (not stands) + "(hidden) " * one.entry.hidden
                words = marks + brief(text_of(one.spans), 200)
                lines.append(f"{clock.minute(one.entry.at)}  {words}")
    if (more := len(lines) - _MOST_LINES) > 1:
        lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = [f"... and {more:,} more lines ..."]
    return lines
