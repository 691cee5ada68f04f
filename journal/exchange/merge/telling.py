"""What two copies did, in words that a player can choose between."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tarry.journal import clock
from tarry.journal.exchange.merge.branches import Branch, StepSummary
from tarry.journal.exchange.merge.plan import MINE, OneSidedStep, Plan
from tarry.journal.exchange.merge.values import Dispute
from tarry.journal.narration import story, text_of
from tarry.journal.projections.cards import FiledCard
from tarry.journal.record.concealment import hidden_clocks
from tarry.journal.record.journal import Journal
from tarry.journal.verification.verify import Problem
from tarry.rules.characters.facts import Created, SheetChanged
from tarry.rules.combat.facts import Targets
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.seats import Seated
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import LogImported, Retitled
from tarry.rules.wording import brief, listed

_MOST_LINES = 12


class Clash(NamedTuple):
    """Something that both copies changed. Its fields are the JSON."""

    about: str
    mine: list[str]
    theirs: list[str]

    def __str__(self) -> str:
        sides = {"Mine (this journal)": self.mine, "Theirs (the file)": self.theirs}
        told = ("\n  ".join([f"{side}:", *lines]) for side, lines in sides.items())
        return "\n".join([f"Both copies changed {self.about}.", *told])


def clashes(plan: Plan, disputes: list[Dispute]) -> list[Clash]:
    """Settings that the same steps dispute are one clash."""
    together: dict[tuple[str, ...], list[Dispute]] = {}
    for one in disputes:
        together.setdefault(tuple(change.step.id for change in one.changes), []).append(one)
    return [_clash(plan, group) for group in plan.clashes] + [
        _clash(plan, same[0].changes, listed_briefly([one.about for one in same], "and"))
        for same in together.values()
    ]


def undecided(found: list[Clash]) -> Refusal:
    keep = the_option("keep")
    hint = f"Add {keep} mine or {keep} theirs: what the other copy did stays on the record."
    return Refusal("clash", "\n\n".join(map(str, found)), f"Nothing was written. {hint}")


def diverged(mine: Branch, theirs: Branch) -> Refusal:
    parts = [f"The two copies have diverged, and part at event {mine.fork + 1}."]
    for name, line in (("This journal", mine), ("The file", theirs)):
        steps = [(step.events, True) for step in line.since_the_fork]
        parts.append("\n  ".join([f"{name} goes on:", *told(line.journal, steps)]))
    merge, apart = the_option("merge"), the_option("as")
    hint = f"Nothing was written. To join them, add {merge}; to keep that copy apart, {apart} NAME."
    return Refusal("diverged", "\n".join(parts), hint)


def _clash(plan: Plan, group: list[OneSidedStep], settings: str = "") -> Clash:
    mine = [(one.step, one.added) for one in group if one.by == MINE]
    theirs = [(one.step, one.added) for one in group if one.by != MINE]
    about = dict.fromkeys(_about(plan.mine, [step for step, _ in mine]))
    return Clash(
        settings or (listed(islice(about, 6)) if about else "the same hidden entry"),
        told(plan.mine.journal, [(step.events, added) for step, added in mine]),
        told(plan.theirs.journal, [(step.events, added) for step, added in theirs]),
    )


def _about(line: Branch, steps: list[StepSummary]) -> Iterator[str]:
    for entry in (entry for step in steps for entry in line.opened(step)):
        if isinstance(entry.fact, LogImported):
            yield "the same imported log"
        elif isinstance(entry.fact, Seated):
            yield f"{entry.fact.seat.name}'s seat"
        elif isinstance(entry.fact, Retitled):
            yield f"the title of {entry.fact.kind} {entry.fact.number}"
        elif isinstance(entry.fact, Note):
            imported = any(entry.n in s.events and LogImported in s.kinds for s in steps)
            yield from () if imported else ["the same note"]
        elif entry.encounter:
            yield f'the fight "{line.journal.entries.title(entry.stream)}"'
        elif isinstance(entry.fact, Created | SheetChanged):
            yield entry.fact.sheet.name
        else:
            yield from getattr(entry.fact, "names", ()) or filter(
                None, [getattr(entry.fact, "who", "")]
            )


class Before(NamedTuple):
    """This copy's cards and clocks, before a merge."""

    cards: list[FiledCard]
    told_apart: frozenset[str]  # clocks that the players knew at another figure than the holder

    @classmethod
    def of(cls, journal: Journal) -> "Before":
        both = hidden_clocks(journal).keys() & journal.public_counts().keys()
        return cls(journal.views.cards.all(), frozenset(both))


def surprises(before: Before, journal: Journal, fork: int, guessed: list[str]) -> Iterator[Problem]:
    """What a merge did that this copy's holder would not expect."""
    yield from _changed_cards(before.cards, journal, fork)
    told = [
        f"Both copies changed {about} with an earlier Tarry, which did not record whether a "
        "count was set. The two changes were added up, so check it."
        for about in guessed
    ]
    twins = {one.stream for one in before.cards if one.twin_of}
    told += [
        f"There are two cards called {one.twin_of}. The {'hidden' if one.hidden else 'second'} one "
        f'answers to "{one.card.name}" until you rename it.'
        for one in journal.views.cards.all()
        if one.twin_of and one.stream not in twins
    ]
    told += [
        f"The clock {kept.name} stands at {kept.amount}/{kept.size}, and the players know it at "
        f"{known.amount}/{known.size}. Reveal it to let them hear of the rest."
        for key, kept in hidden_clocks(journal).items()
        if (known := journal.public_counts().get(key)) and key not in before.told_apart
    ]
    yield from (Problem(None, "merge", text) for text in told)


def _changed_cards(before: list[FiledCard], journal: Journal, fork: int) -> Iterator[Problem]:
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
