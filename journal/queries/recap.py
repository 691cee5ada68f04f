"""A play session in brief."""

from itertools import accumulate, groupby
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.sessions import Session
from tarry.journal.projections.encounters import Listing
from tarry.journal.projections.story import Heading
from tarry.journal.queries.history import stretch
from tarry.journal.queries.story import span_of
from tarry.journal.record.journal import Journal
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note, Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import CardChanged, Counted, SceneOpened
from tarry.rules.story.tags.prose import is_only_tags

MOST_EVENTS = 5_000  # a game that never pauses for six hours is one play session


class Part(NamedTuple):
    """As much of a scene as the session had."""

    scene: Heading | None
    fights: list[Listing]
    last_words: Entry | None


class Recap(NamedTuple):
    session: Session
    entries: list[Entry]  # that stand
    parts: list[Part]
    cards: list[CardChanged]  # the net change to each
    counts: list[Counted]  # likewise
    hidden: frozenset[tuple[str, str]]  # the kind and name of those of both that are
    hides: bool  # whether the session has anything that is still hidden, told here or not


def recap(journal: Journal, number: int | None) -> Recap:
    views = journal.views
    if not journal.head.n:
        raise Refusal("empty", "Nothing has been played yet.", action=request("resume"))
    number = number or views.sessions.newest(1)[0].number
    first, last = span_of(journal, "session", number)
    history = stretch(journal, max(first, last - MOST_EVENTS + 1), last, hidden=True, places=True)
    entries = [entry for entry in history.entries() if entry.stands]
    history.name_what_was_left_out()
    session = views.sessions.newest(1, number)[0]
    changes = [e for e in entries if isinstance(e.fact, CardChanged | Counted)]
    latest = {(e.fact[0], e.fact[1]): e.hidden for e in changes}
    return Recap(
        session,
        entries,
        _parts(journal, entries),
        _cards(entries),
        _counts(entries),
        frozenset(key for key, hidden in latest.items() if hidden),
        bool(journal.whole.views.secrets.unrevealed(history.scan.first, history.last)),
    )


def _parts(journal: Journal, entries: list[Entry]) -> list[Part]:
    views, order = journal.views, journal.order
    opened = accumulate(int(isinstance(entry.fact, SceneOpened)) for entry in entries)
    parts, told = [], set[int | None]([None])
    for _, group in groupby(entries, lambda _: next(opened)):
        scene = list(group)
        played = dict.fromkeys(entry.encounter for entry in scene)
        numbers = [number for number in played if number not in told]
        told.update(numbers)
        fights = [one for number in numbers if (one := views.encounters.listing(number or 0))]
        written = ((e.n, e.fact) for e in scene if isinstance(e.fact, Note))
        notes = [n for n, note in written if not note.amends and not is_only_tags(note.text)]
        words = journal.entries.at(views.notes.as_amended(notes[-1])) if notes else None
        if fights or words or isinstance(scene[0].fact, SceneOpened):
            parts.append(Part(views.scenes.at(order.place(scene[0].n)), fights, words))
    return parts


def _cards(entries: list[Entry]) -> list[CardChanged]:
    net: dict[str, CardChanged] = {}
    for entry in entries:
        if isinstance(change := entry.fact, CardChanged):
            first = net.get(entry.stream, change)
            closed = first.closed if change.closed is None else change.closed
            net[entry.stream] = change._replace(new=first.new, closed=closed)
    return list(net.values())


def _counts(entries: list[Entry]) -> list[Counted]:
    net: dict[object, Counted] = {}
    for change in (as_counted(e.fact) for e in entries if isinstance(e.fact, Counted | Tracked)):
        key = (change.kind, change.character, change.name)
        net[key] = change._replace(change=change.change + (net[key].change if key in net else 0))
    return list(net.values())
