"""What has happened, as a player is told it. The entries have been through their gate."""

from collections.abc import Iterable, Iterator

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.events import BY_FACT
from tarry.journal.narration import StoryLine, story, text_of
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.record.journal import Journal
from tarry.rules.characters.facts import Rested, SheetChanged
from tarry.rules.combat.facts import (
    HouseRuleSet,
    Move,
    Ordered,
    Started,
    Targets,
)
from tarry.rules.combat.skirmish.state import replaces
from tarry.rules.dice.rolls import GM, PLAYER, Roll
from tarry.rules.facts import Undo
from tarry.rules.solo.facts import Answer, Note
from tarry.rules.story.tags.prose import is_only_tags

_NO_DICE_OR_MOVES = (Started, Targets, Answer, HouseRuleSet, Rested, SheetChanged)


def news(
    journal: Journal, entries: list[Entry], view: EncounterView | None, since: int
) -> Iterator[str]:
    worth_telling = [e for e in entries if not (e.undone and isinstance(e.fact, _NO_DICE_OR_MOVES))]
    fresh = map(_by_the_gm, _without_replaced_orders(_without_used_orders(worth_telling)))
    first_strike = next((entry for entry in entries if entry.origin == STRIKE), None)
    for line in story(_as_amended(fresh, journal, since), narrow=True):
        fact = line.entry.fact
        if line.entry.origin == STRIKE and line.entry is first_strike:
            yield "The game was played on two devices, and the GM kept the other line."
        if isinstance(fact, Undo):
            yield from _taken_back(line.entry, journal, since)
        elif isinstance(fact, Note) and is_only_tags(fact.text):
            continue
        elif not BY_FACT[type(fact)].bookkeeping and not _repeats(line.entry, entries, view):
            yield from _told(line)


def _without_used_orders(entries: list[Entry]) -> list[Entry]:
    """A round tells the orders that it used, so they go out twice only for what was said."""
    fought = {
        e.encounter: e.n
        for e in entries
        if isinstance(e.fact, Move) and e.fact.move == "round" and not e.undone
    }
    return [
        e
        for e in entries
        if not isinstance(e.fact, Ordered) or e.fact.say or e.n > fought.get(e.encounter, 0)
    ]


def _without_replaced_orders(entries: list[Entry]) -> list[Entry]:
    """Of the orders that one participant gave for a round, only those that stand are told."""
    later: dict[tuple[int | None, str], list[Ordered]] = {}
    kept = []
    for entry in reversed(entries):
        if isinstance(fact := entry.fact, Move) and not entry.undone:
            later = {key: given for key, given in later.items() if key[0] != entry.encounter}
        elif isinstance(fact, Ordered) and not entry.undone:
            since = later.setdefault((entry.encounter, fact.who), [])
            replaced = any(replaces(newer, fact) for newer in since)
            since.append(fact)
            if replaced:
                continue
        kept.append(entry)
    return kept[::-1]


def _by_the_gm(entry: Entry) -> Entry:
    """Whoever writes a post is the GM, and so a roll that names nobody is theirs."""
    if isinstance(roll := entry.fact, Roll) and roll.who == PLAYER and not roll.check:
        return entry._replace(fact=roll._replace(who=entry.by or GM))
    return entry


def _repeats(entry: Entry, entries: list[Entry], view: EncounterView | None) -> bool:
    """Whether it declares the very DCs that the choices will give."""
    if not (view and isinstance(entry.fact, Targets) and entry.encounter == view.number):
        return False
    moved = any(e.encounter == view.number and e.step != entry.step for e in entries)
    return not moved and any(option.dc for option in view.options)


def _as_amended(entries: Iterable[Entry], journal: Journal, since: int) -> Iterator[Entry]:
    """A note that is corrected before it is sent goes out once, in its place, as corrected."""
    for entry in entries:
        if not (isinstance(note := entry.fact, Note) and note.amends):
            yield entry
        elif journal.views.notes.first_of(entry.n) <= since:
            yield entry._replace(fact=Note(f"A correction: {note.text}", to=note.to))


def _taken_back(undo: Entry, journal: Journal, since: int) -> Iterator[str]:
    who = undo.by or "The GM"
    if undo.cancels > since:
        yield f"{who} took back a step."
        return
    step = journal.entries.step_at(undo.cancels)
    was = journal.whole.entries.at(undo.cancels).fact
    yield f"{who} took back an earlier {'note' if isinstance(was, Note) else 'step'}."
    for line in story(map(_by_the_gm, journal.entries.of_step(step)), narrow=True):
        yield from _told(line)


def _told(line: StoryLine) -> Iterator[str]:
    yield ("Undone: " if line.entry.undone else "") + text_of(line.spans)
    if not isinstance(line.entry.fact, Started | Targets):
        yield from line.details
