"""Every fact in words: one sentence for each kind."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from tarry.journal import clock
from tarry.journal.domain.entry import Entry
from tarry.journal.narration import fighting, openings, sheets, solo, story_facts
from tarry.journal.narration.rolls import tell_roll
from tarry.journal.narration.spans import Mark, Span, Telling, name, quoted, spans, text_of
from tarry.rules.characters.facts import Damage, Rested
from tarry.rules.combat.facts import Ended, Fate, Outcome, Targets
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact, Hidden, Merged, Revealed, Undo, Withheld
from tarry.rules.seats import Seated, SeatRole
from tarry.rules.solo.facts import Note
from tarry.rules.wording import counted, listed


def _seated(fact: Seated) -> Telling:
    seat = fact.seat
    if fact.dropped:
        return Telling(spans(" the table"), seat.name, "leaves")
    role = {SeatRole.GM: "a GM"}.get(seat.role, f"a {seat.role}")
    playing = spans(", playing ", name(listed(fact.names))) if fact.names else ()
    return Telling(spans(f" a seat as {role}", *playing), seat.name, "has")


SENTENCES: dict[type[Fact], Callable[[Any], Telling]] = {
    Roll: tell_roll,
    Undo: lambda _: Telling(spans(Span("A step is undone", Mark.STRONG))),
    Hidden: lambda _: Telling(spans("Something hidden happens")),
    Revealed: lambda fact: Telling(
        spans(
            Span("Revealed", Mark.STRONG),
            f", as it was fixed on {clock.day(fact.at)} (event {fact.event})",
        )
    ),
    Withheld: lambda _: Telling(spans("Something is withheld"), minor=True),
    Seated: _seated,
    Merged: lambda fact: Telling(
        spans(
            Span("Merged", Mark.STRONG),
            f" with another copy, which parted after event {fact.fork}: ",
            f"{counted(fact.joined, 'step')} joined",
            f", and {fact.aside} struck out" if fact.aside else "",
        )
    ),
    **openings.SENTENCES,
    **fighting.SENTENCES,
    **sheets.SENTENCES,
    **solo.SENTENCES,
    **story_facts.SENTENCES,
}
# These come round again and again in a long story, word for word.
for _kind in (Roll, Damage, Fate, Outcome, Ended, Targets, Rested):
    SENTENCES[_kind] = lru_cache(maxsize=1_024)(SENTENCES[_kind])


def tell(fact: Fact) -> Telling:
    return SENTENCES[type(fact)](fact)


def tell_entry(entry: Entry) -> Telling:
    if entry.cancels:
        undone = Span(f"The step at event {entry.cancels} is undone", Mark.STRONG)
        return Telling(spans(undone, *quoted(cast(Undo, entry.fact).why)))
    if type(entry.fact) is Note and (entry.by or entry.fact.to):
        return solo.signed_note(entry.fact, entry.by)
    return SENTENCES[type(entry.fact)](entry.fact)


def sentence(told: Fact | Entry) -> str:
    return text_of((tell_entry(told) if isinstance(told, Entry) else tell(told)).whole())
