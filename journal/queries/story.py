"""Where the story stands, and what it has said of a card."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import SCENE
from tarry.journal.domain.sessions import Session
from tarry.journal.projections.cards import FiledCard
from tarry.journal.projections.search import searchable, words_of
from tarry.journal.projections.story import Heading
from tarry.journal.queries import finding
from tarry.journal.record.concealment import hidden_clocks
from tarry.journal.record.journal import Journal
from tarry.rules.characters.sheet import GONE, Sheet
from tarry.rules.combat.facts import Prepared
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Answer, Note, TableResult
from tarry.rules.story.counts import Count
from tarry.rules.story.facts import CLOCK, DAY, GEAR, NPC, Check
from tarry.rules.story.mentions import Tenure, is_named_in, tenures

_NOTES_READ = 12  # of the scene, to tell who is in it


class OwnedCount(NamedTuple):
    who: str  # nobody's is the party's
    kept: Count
    hidden: bool = False


class Story(NamedTuple):
    session: Session | None
    scene: Heading | None
    day: int | None
    cards: list[FiledCard]  # the open ones, those most in the story first
    here: frozenset[str]  # the streams of those that the scene has named
    clocks: list[OwnedCount]
    gear: list[OwnedCount]
    oracle: Entry | None
    table: Entry | None
    checks: tuple[Check, ...] = ()  # that wait for their players
    prepared: tuple[str, ...] = ()
    drawn: tuple[Entry, ...] = ()  # the table's result, with the one that it was rolled to go with
    tension: int | None = None


def counts(journal: Journal, kind: str) -> list[OwnedCount]:
    """The counts of a kind, without those of characters who are out of play."""
    hidden = hidden_clocks(journal) if kind == CLOCK else {}
    every = journal.streams.campaign().state.counts
    kept = [one for key, one in every.items() if one.kind == kind and key not in hidden]
    owners: dict[int | None, str] = {None: ""}
    if any(count.character for count in kept):
        owners |= {n.number: n.name for n in journal.views.names.all() if n.status not in GONE}

    public = [
        OwnedCount(owners[count.character], count) for count in kept if count.character in owners
    ]
    return public + [OwnedCount("", clock, hidden=True) for clock in hidden.values()]


def prepared(journal: Journal) -> list[tuple[int, Prepared]]:
    """The fights that wait to begin, each with its event."""
    events = journal.views.secrets.about("fight:", any_such=True)
    return [(n, cast(Prepared, journal.entries.at(n).fact)) for n in events]


def counts_of(journal: Journal, sheet: Sheet, kind: str) -> list[OwnedCount]:
    """A character's own gear, or their own tracks."""
    kept = journal.streams.campaign().state.counts.values()
    return [
        OwnedCount(sheet.name, c) for c in kept if (c.kind, c.character) == (kind, sheet.number)
    ]


def day(journal: Journal) -> int | None:
    return next((one.kept.amount for one in counts(journal, DAY)), None)


def where_it_stands(journal: Journal, *, with_cards: bool = True) -> Story:
    views = journal.views
    scene = next(iter(views.scenes.newest(1)), None)
    since = scene.first_n if scene else 0
    events = [since, *views.notes.last(Note, _NOTES_READ, scene.place if scene else 0)]
    told = dict(zip(events, (f" {text} " for text in views.search.of(events)), strict=True))
    everything = "".join(told.values())

    text_at = cache(lambda n: words_of(journal.entries.at(n)))

    cards = views.cards.all() if with_cards else []
    also = _in_prose(journal, cards) if cards and everything.strip() else {}

    def last_named(one: FiledCard, name: str, words: str) -> int:
        spelt = (n for n in sorted(told, reverse=True) if n > one.n and words in told[n])
        meant = (n for n in spelt if is_named_in(text_at(n), name, person=one.card.kind == NPC))
        return next(meant, one.n) if words in everything else one.n

    def last_met(one: FiledCard) -> int:
        names = [
            (one.card.name, one.words),
            *((a, searchable(a)) for a in also.get(one.stream, ())),
        ]
        return max(last_named(one, name, f" {words} ") for name, words in names)

    met = sorted(
        ((last_met(one), one) for one in cards if not one.card.closed),
        key=lambda pair: -pair[0],
    )
    oracle = next(map(journal.entries.at, views.notes.last(Answer, 1)), None)
    results = list(map(journal.entries.at, views.notes.last(TableResult, 2)))
    table = results[-1] if results else None
    return Story(
        next(iter(views.sessions.newest(1)), None),
        scene,
        day(journal),
        [one for _, one in met],
        frozenset(one.stream for n, one in met if scene and n >= since),
        counts(journal, CLOCK),
        counts(journal, GEAR),
        oracle,
        table,
        journal.streams.campaign().state.checks,
        tuple(fight.terms.title for _, fight in prepared(journal)),
        tuple(entry for entry in results if table and entry.step == table.step),
        journal.world.tension,
    )


def names_borne(journal: Journal, stream: str) -> list[Tenure[str]]:
    """Each name that a card or a character has had, and the events in which it means them."""
    namings = sorted(journal.views.cards.namings() + journal.views.names.namings())
    also = _in_prose(journal, journal.views.cards.all()).get(stream, ())
    borne = [one for one in tenures(namings) if one.owner == stream]
    return borne + [Tenure(name, stream) for name in also]


def _in_prose(journal: Journal, cards: list[FiledCard]) -> dict[str, list[str]]:
    """By stream, the other names that a note may mention a card or a character by."""
    known, found = {one.stream: one.card for one in cards}, dict[str, list[str]]()
    for name, stream, *_ in finding.also_called(journal, cards):
        if stream not in known or known[stream].is_mentioned_as(name):
            found.setdefault(stream, []).append(name)
    return found


def mentions(journal: Journal, borne: list[Tenure[str]], *, person: bool) -> Iterator[Entry]:
    """The entries that stand and name it, newest first. No markup is needed."""
    views = journal.views
    for n in views.search.naming(one.name for one in borne):
        entry = journal.entries.at(n)
        if not entry.stands or views.notes.as_amended(n) != n:
            continue
        (indexed,), written = views.search.of([n]), views.notes.first_of(n)
        words = " ".join(map(words_of, journal.entries.all_at(n)))
        if entry.stream == borne[0].owner or any(
            f" {searchable(one.name)} " in f" {indexed} "
            and is_named_in(words, one.name, person=person)
            for one in borne
            if one.covers(written)
        ):
            yield entry


def numbered(journal: Journal, what: str, number: int) -> Session | Heading:
    """A play session or a scene."""
    view = journal.views.scenes if what == SCENE else journal.views.sessions
    found: Sequence[Session | Heading] = view.newest(1, number)
    if not found or found[0].number != number:
        raise Refusal("not_found", f"There is no {what} {number}.", action=request(what))
    return found[0]


def span_of(journal: Journal, what: str, number: int) -> tuple[int, int]:
    """The first place of a play session or a scene, and its last."""
    view = journal.views.scenes if what == SCENE else journal.views.sessions
    firsts = {one.number: one.place for one in view.newest(1, number + 1)}
    return numbered(journal, what, number).place, firsts.get(number + 1, journal.head.n + 1) - 1
