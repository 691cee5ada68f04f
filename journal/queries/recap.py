"""A play session, a scene or all that has come since some moment, in brief."""

from bisect import bisect_left
from itertools import accumulate, groupby
from typing import NamedTuple

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.events import HEADLINES, is_a_turning_point
from tarry.journal.domain.ids import SCENE
from tarry.journal.domain.sessions import Session
from tarry.journal.projections.encounters import Listing
from tarry.journal.projections.story import Heading
from tarry.journal.queries.dates import read_date
from tarry.journal.queries.history import stretch
from tarry.journal.queries.story import numbered, span_of
from tarry.journal.record import receipts
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import is_a_receipt
from tarry.journal.store.entries import read_entry
from tarry.rules.characters.sheet import Status
from tarry.rules.combat.facts import Fate
from tarry.rules.combat.fighter import State
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note, Tracked
from tarry.rules.story.counts import as_counted
from tarry.rules.story.facts import SESSION, CardChanged, Counted, SceneOpened
from tarry.rules.story.tags.prose import is_only_tags
from tarry.rules.typed import fold

MOST_EVENTS = 5_000  # a game that never pauses for six hours is one play session


class Part(NamedTuple):
    """As much of a scene as the session had."""

    scene: Heading | None
    fights: list[Listing]
    last_words: Entry | None


class Recap(NamedTuple):
    title: str
    session: Session  # that it begins in
    entries: list[Entry]  # that stand
    headlines: list[Entry]  # levels and deaths first
    parts: list[Part]
    cards: list[CardChanged]  # the net change to each
    counts: list[Counted]  # likewise
    hidden: frozenset[tuple[str, str]]  # the kind and name of those of both that are
    hides: bool  # whether the session has anything that is still hidden, told here or not


def recap(journal: Journal, session: int | None, scene: int | None, since: str | None) -> Recap:
    views = journal.views
    if not journal.head.n:
        raise Refusal("empty", "Nothing has been played yet.", action=request("resume"))
    if since is not None:
        first, last, title = _place_after(journal, since), journal.head.n, "The story so far"
    else:
        kind, number = (
            SCENE if scene else SESSION,
            scene or session or views.sessions.newest(1)[0].number,
        )
        (first, last), called = (
            span_of(journal, kind, number),
            numbered(journal, kind, number).title,
        )
        title = f"{kind.capitalize()} {number}" + (called and f": {called}")
    start = min(last, max(first, last - MOST_EVENTS + 1))
    history = stretch(journal, start, last, hidden=True, places=True)
    entries = [entry for entry in history.entries() if entry.stands and first <= last]
    history.name_what_was_left_out()
    latest = {
        (e.fact.kind, e.fact.name): e.hidden
        for e in entries
        if isinstance(e.fact, CardChanged | Counted)
    }
    return Recap(
        title,
        views.sessions.at(first),
        entries,
        _headlines(journal, entries),
        _parts(journal, entries),
        _cards(entries),
        _counts(entries),
        frozenset(key for key, hidden in latest.items() if hidden),
        bool(journal.whole.views.secrets.unrevealed(history.scan.first, history.last)),
    )


def _place_after(journal: Journal, since: str) -> int:
    """The first place in the story after a receipt, or from a date on."""
    if is_a_receipt(since) or fold(since) == "none":
        return receipts.pinned_by(journal, since) + 1
    stamp, places = read_date(since), range(1, journal.head.n + 1)

    def is_since(place: int) -> bool:
        ((n, _),) = journal.order.runs(place, place, places=True)
        return read_entry(journal.entries.row(n)).at >= stamp

    return 1 + bisect_left(places, True, key=is_since)


def _headlines(journal: Journal, entries: list[Entry]) -> list[Entry]:
    dead = {one.name for one in journal.views.names.all() if one.status == Status.DEAD}

    def turns(fact: Fact) -> bool:
        died = type(fact) is Fate and fact.state is State.DEAD and fact.who in dead
        return died or is_a_turning_point(fact)

    return [e for e in entries if turns(e.fact)] + [e for e in entries if type(e.fact) in HEADLINES]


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
