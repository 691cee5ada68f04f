"""Undo appends, and walks backwards."""

from tarry.journal import fights
from tarry.journal.dice import seals
from tarry.journal.entries import CHARACTER, Entry
from tarry.journal.queries import finding
from tarry.journal.record import Journal
from tarry.journal.step import Step
from tarry.rules.combat.facts import Ended
from tarry.rules.dice.facts import Seal
from tarry.rules.facts import Undo
from tarry.rules.refusal import Refusal


def undo(step: Step, query: str | None) -> None:
    journal = step.journal
    target = journal.views.newest_standing() if query is None else _in_encounter(journal, query)
    if target is None:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    streams = dict.fromkeys(entry.stream for entry in journal.step_entries(target))
    for position, stream in enumerate(streams):
        step.record(journal.aggregate(stream), Undo(target, echo=position > 0))
    for entry in journal.step_entries(target):
        if isinstance(entry.fact, Ended) and entry.encounter:
            encounter = journal.encounter(entry.encounter)
            if encounter.seal and not seals.find(encounter.seal):
                fights.seal(step, encounter)


def _newest(journal: Journal, stream: str) -> Entry | None:
    """A seal stands whatever is undone, and may be part of an undo."""
    return next((e for e in journal.standing(stream) if not isinstance(e.fact, Seal)), None)


def _in_encounter(journal: Journal, query: str) -> int | None:
    encounter = journal.encounter(finding.standing(finding.encounter(journal, query)).number)
    if (newest := _newest(journal, encounter.id)) is None:
        return None
    involved = {entry.stream: "Its sequel" for entry in journal.step_entries(newest.step)}
    involved |= {f"{CHARACTER}{sheet.number}": sheet.name for sheet in encounter.fight.sheets()}
    for stream, who in involved.items():
        later = _newest(journal, stream)
        if later and later.step > newest.step:
            from tarry.journal.narration import sentence

            first = journal.step_entries(later.step)[0]
            raise Refusal(
                "later_step",
                f"{who} has a later step that still stands, event {first.n}: "
                + sentence(first.fact),
                "Undo that first.",
                ("undo", *(("-e", str(first.encounter)) if first.encounter else ())),
            )
    return newest.step
