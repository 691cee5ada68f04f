"""What has happened, as a player is told it. The entries have been through their gate."""

from collections.abc import Iterator
from typing import cast

from tarry.journal.domain.entry import STRIKE, Entry
from tarry.journal.domain.events import BY_FACT, picture_in
from tarry.journal.narration import StoryLine, sentence, story, text_of
from tarry.journal.narration.spans import quoted
from tarry.journal.posts.lines import MECHANICS, PROSE, TITLE, Said
from tarry.journal.posts.vouching import proved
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
from tarry.rules.dice.rolls import GM, PLAYER, Origin, Roll, Source
from tarry.rules.facts import Undo
from tarry.rules.seats import readers_named, seat_called
from tarry.rules.solo.facts import Answer, Note
from tarry.rules.story.facts import CardChanged, SceneOpened, SessionOpened
from tarry.rules.story.tags import as_prose
from tarry.rules.story.tags.prose import is_told_by_its_tags
from tarry.rules.wording import listed

_NO_DICE_OR_MOVES = (Started, Targets, Answer, HouseRuleSet, Rested, SheetChanged)


def news(
    journal: Journal, entries: list[Entry], view: EncounterView | None, since: int
) -> list[Said]:
    """People's words first, and then the mechanics."""
    seen = _without_slips(entries, journal, since)
    worth_telling = [e for e in seen if not (e.undone and isinstance(e.fact, _NO_DICE_OR_MOVES))]
    proofs = {entry.n: lines for entry in seen if (lines := proved(entry, journal))}
    in_a_proof = {n + at for n, lines in proofs.items() for at in range(1, len(lines) - 1)}
    worth_telling = [entry for entry in worth_telling if entry.n not in in_a_proof]
    fresh = map(_by_the_gm, _without_replaced_orders(_without_used_orders(worth_telling)))
    first_strike = next((entry for entry in seen if entry.origin == STRIKE), None)
    words: list[Said] = []
    mechanics: list[str] = []
    for line in story(fresh, narrow=True):
        fact = line.entry.fact
        if line.entry is first_strike:
            mechanics.append("The game was played on two devices, and the GM kept the other line.")
        if line.entry.n in proofs:
            mechanics += proofs[line.entry.n]
        elif isinstance(fact, Undo):
            mechanics += _taken_back(line.entry, journal, since)
        elif isinstance(fact, Note | SceneOpened | SessionOpened):
            amends = isinstance(fact, Note) and fact.amends
            # A note that is corrected before it is sent goes out once, in its place, as corrected.
            if not amends or journal.views.notes.first_of(line.entry.n) <= since:
                words += in_their_words(line.entry, journal)
        elif isinstance(fact, CardChanged) and (fact.text or fact.added or fact.image):
            words += in_their_words(line.entry, journal)
            rest = fact._replace(new=False, text=None, added="", image=None)
            changed = rest != CardChanged(fact.kind, fact.name) and not fact.new
            mechanics += [sentence(rest)] * changed
        elif isinstance(fact, Ordered) and fact.say and line.entry.n < _fought(seen, line.entry):
            words.append(Said(PROSE, f'"{fact.say}"', f"{fact.who}:"))
        elif not BY_FACT[type(fact)].bookkeeping and not _repeats(line.entry, seen, view):
            mechanics += _told(line)
    return words + [Said(MECHANICS, line) for line in mechanics]


def in_their_words(entry: Entry, journal: Journal) -> list[Said]:
    """A note, a title or a card's text."""
    picture = "(a picture)" * bool(picture_in(fact := entry.fact))
    if isinstance(fact, CardChanged):
        text = "\n\n".join(filter(None, (fact.text, fact.added)))
        tags = f" ({', '.join(fact.tags)})" if fact.new and fact.tags else ""
        return [Said(TITLE, fact.name + tags), Said(PROSE, f"{text} {picture}")]
    if not isinstance(fact, Note):
        title = getattr(fact, "title", "")
        return [Said(TITLE, title)] if title else []
    writer = "" if _is_the_gms(entry, journal) else entry.by
    readers = readers_named(fact.to, entry.by)
    about = [
        writer,
        "a correction" * bool(fact.amends),
        f"only to {listed(readers)}" * bool(readers),
    ]
    lead = ", ".join(filter(None, about))
    lead = (lead if writer else lead[:1].upper() + lead[1:]) + ":" * bool(lead)
    acted = not writer and len(journal.entries.of_step(entry.step)) > 1
    if acted and not picture and is_told_by_its_tags(fact.text):
        return []
    return [Said(PROSE, f"{as_prose(fact.text) if acted else fact.text} {picture}", lead)]


def _is_the_gms(entry: Entry, journal: Journal) -> bool:
    seat = seat_called(entry.by, journal.world.seats) if entry.by else None
    return not entry.by or bool(seat and seat.sees_everything)


def _without_slips(entries: list[Entry], journal: Journal, since: int) -> list[Entry]:
    """A slip is a step that was undone before anyone saw it, and then its dice are as good as new.

    A player has seen their own step, and one that opened a seal must be told to be checked.
    """
    undone = [entry for entry in entries if entry.undone]
    rolls = [(entry.step, entry.fact) for entry in undone if isinstance(entry.fact, Roll)]
    slips = {entry.step for entry in undone if _is_the_gms(entry, journal)}
    slips -= {step for step, roll in rolls if roll.origin.under_seal}
    unseen = {(roll.who, roll.sides) for step, roll in rolls if step in slips}
    told = {entry.step for entry in undone} - slips

    def is_told(entry: Entry) -> bool:
        if isinstance(entry.fact, Undo):
            return entry.fact.step in told or entry.cancels <= since
        return entry.step not in slips

    def afresh(entry: Entry) -> Entry:
        if isinstance(roll := entry.fact, Roll) and (roll.who, roll.sides) in unseen:
            reused = roll.origin.source is Source.REUSED and not roll.origin.under_seal
            origin = Origin() if reused else roll.origin._replace(instead_of=())
            return entry._replace(fact=roll._replace(origin=origin))
        return entry

    return [afresh(entry) for entry in entries if is_told(entry)]


def _without_used_orders(entries: list[Entry]) -> list[Entry]:
    """A round tells the orders that it used, so they go out twice only for what was said."""
    return [
        e
        for e in entries
        if not isinstance(e.fact, Ordered) or e.fact.say or e.n > _fought(entries, e)
    ]


def _fought(entries: list[Entry], order: Entry) -> int:
    """The event of the last round of the fight that an order is for."""
    moves = (e for e in reversed(entries) if e.stream == order.stream and not e.undone)
    return next((e.n for e in moves if isinstance(e.fact, Move) and e.fact.is_a_round), 0)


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


def _taken_back(undo: Entry, journal: Journal, since: int) -> Iterator[str]:
    who = "The GM" if _is_the_gms(undo, journal) else undo.by
    why = text_of(quoted(cast(Undo, undo.fact).why)) or "."
    if undo.cancels > since:
        yield f"{who} took back a step{why}"
        return
    step = journal.entries.step_at(undo.cancels)
    was = journal.whole.entries.at(undo.cancels).fact
    yield f"{who} took back an earlier {'note' if isinstance(was, Note) else 'step'}{why}"
    for line in story(map(_by_the_gm, journal.entries.of_step(step)), narrow=True):
        yield from _told(line)


def _told(line: StoryLine) -> Iterator[str]:
    yield ("Undone: " if line.entry.undone else "") + text_of(line.spans)
    if not isinstance(line.entry.fact, Started | Targets):
        yield from line.details
