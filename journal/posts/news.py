"""What has happened, as a player is told it. Words that were taken back are never sent."""

from collections.abc import Iterable, Iterator

from tarry.journal.domain.entry import STRIKE, Entry, steps_of
from tarry.journal.domain.events import BY_FACT
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.narration import StoryLine, story, text_of
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.history import stretch
from tarry.journal.record.journal import Journal
from tarry.rules.characters.facts import Damage, Healing
from tarry.rules.combat.facts import (
    Ended,
    Fate,
    Move,
    Ordered,
    Outcome,
    Started,
    Targets,
    Tie,
    UseSpent,
)
from tarry.rules.combat.skirmish.state import replaces
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import GM, HIT_POINTS, ORACLE, PLAYER, THEIR_NUMBER, UNLABELLED, Roll
from tarry.rules.facts import Fact, Undo
from tarry.rules.solo.facts import Note
from tarry.rules.story.tags.prose import is_only_tags


def news(
    journal: Journal, entries: list[Entry], view: EncounterView | None, since: int
) -> Iterator[str]:
    fresh = map(_by_the_gm, _without_replaced_orders(_without_used_orders(entries)))
    first_strike = next((entry for entry in entries if entry.origin == STRIKE), None)
    for line in story(_wordless_if_undone(_as_amended(list(fresh), since)), narrow=True):
        fact = line.entry.fact
        if line.entry.origin == STRIKE and line.entry is first_strike:
            yield "The game was played on two devices, and the GM kept the other line."
        if isinstance(fact, Undo):
            step = [e for e in _step(journal, fact.step) if not _foes_plan(e, view)]
            yield from _taken_back(step, since)
        elif _foes_plan(line.entry, view) or (isinstance(fact, Note) and is_only_tags(fact.text)):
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


def _foes_plan(entry: Entry, view: EncounterView | None) -> bool:
    """The players learn of the foes' orders when the round is fought."""
    if not (view and isinstance(entry.fact, Ordered) and entry.encounter == view.number):
        return False
    return any(entry.fact.who in (foe.name, foe.group) for foe in view.fight.side(Side.FOES))


def _repeats(entry: Entry, entries: list[Entry], view: EncounterView | None) -> bool:
    """Whether it declares the very DCs that the choices will give."""
    if not (view and isinstance(entry.fact, Targets) and entry.encounter == view.number):
        return False
    moved = any(e.encounter == view.number and e.step != entry.step for e in entries)
    return not moved and any(option.dc for option in view.options)


def _as_amended(entries: list[Entry], since: int) -> Iterator[Entry]:
    """A note that is corrected before it is sent goes out once, in its place, as corrected."""
    first: dict[int, int] = {}
    latest: dict[int, Note] = {}
    for entry in entries:
        if isinstance(note := entry.fact, Note) and not entry.undone:
            first[entry.n] = first.get(note.amends or 0, note.amends or entry.n)
            latest[first[entry.n]] = note
    for entry in entries:
        if entry.n not in first:
            yield entry
        elif final := latest.pop(first[entry.n], None):
            text = final.text if first[entry.n] > since else f"A correction: {final.text}"
            yield entry._replace(fact=Note(text))


def _wordless_if_undone(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A reveal that is taken back is hidden again, dice and all."""
    for step in steps_of(entries):
        for entry in step:
            if not entry.undone:
                yield entry
            elif step[0].stream != HIDDEN and (fact := _wordless(entry.fact)) is not None:
                yield entry._replace(fact=fact)


def _step(journal: Journal, step: int) -> list[Entry]:
    after, last = journal.views.steps.span(step)
    return list(stretch(journal, after + 1, last).entries()) if last else []


def _wordless(fact: Fact) -> Fact | None:
    """The dice and what came of them. Whatever is not named here is left out."""
    match fact:
        case Roll():
            ours = fact.who == ORACLE or fact.purpose in (HIT_POINTS, THEIR_NUMBER)
            labelled = fact.check or (fact.expression and not ours)
            return fact._replace(purpose=UNLABELLED) if labelled else fact
        case Move() | Ordered():
            return fact._replace(say="")
        case Damage() | Healing():
            return fact._replace(why="") if fact.by_hand else fact
        case Fate() | Ended():
            return fact._replace(words="")
        case Outcome() | UseSpent() | Tie() | SealLost():
            return fact
    return None


def _taken_back(step: list[Entry], since: int) -> Iterator[str]:
    if not step or step[0].n > since:
        yield "The GM took back a step."
        return
    yield f"The GM took back an earlier {'note' if isinstance(step[0].fact, Note) else 'step'}."
    for line in story(_wordless_if_undone(map(_by_the_gm, step)), narrow=True):
        yield from _told(line)


def _told(line: StoryLine) -> Iterator[str]:
    yield ("Undone: " if line.entry.undone else "") + text_of(line.spans)
    if not isinstance(line.entry.fact, Started | Targets):
        yield from line.details
