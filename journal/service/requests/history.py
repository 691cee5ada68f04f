"""Reading what has happened."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Annotated

from tarry.journal import clock
from tarry.journal.queries import history, situation
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.history import Chapter, History, step_by_step
from tarry.journal.record import receipts
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import BLANK, Cell, Pause, Row, columns, dim, heading, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import ENCOUNTER, argument, flag, number, option
from tarry.journal.service.text import fight, story
from tarry.journal.service.text.sheets import party
from tarry.rules import limits
from tarry.rules.combat import referee
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import as_text

Everything = Annotated[bool, flag("all", "The whole journal.")]

_NOTHING = say("Nothing has happened yet.")
_LISTED = 30


@command("list", "--open")
def list_(
    call: Call,
    unfinished: Annotated[bool, flag("open", "Only those that are open.")] = False,
    everything: Annotated[bool, flag("all", f"Show more than the last {_LISTED}.")] = False,
) -> Reply:
    """List the encounters."""
    views = call.read().views
    most = -1 if everything or call.front_end.as_data else _LISTED + 1
    found = sorted(views.encounters.open()) if unfinished else views.encounters.listings(most)

    def rows() -> Iterator[Row]:
        cut = len(found) == most and not unfinished
        if cut:
            yield say("--all lists the earlier ones.", dim=True)
        table: list[list[Cell]] = [
            [
                str(one.number),
                one.result,
                (
                    *heading(one.title).spans,
                    dim(f"  {one.who}; {referee.kind_of(one.system, one.peaceful)}, "),
                    dim(clock.ago(one.last_at)),
                ),
            ]
            for one in found[cut:]
        ]
        yield from columns(table, 0, ">") if table else [say("There are no encounters to list.")]

    return Reply(lambda: {"encounters": list(map(answers.listing, found))}, rows)


@command("log", "-e 1", *ENCOUNTER)
def log(
    call: Call,
    everything: Everything = False,
    last: Annotated[int | None, number("last", "Only the last so many.", 1, limits.NUMBER)] = None,
    session: Annotated[int | None, number("session", "One play session.", 1, limits.NUMBER)] = None,
    scene: Annotated[int | None, number("scene", "One scene.", 1, limits.NUMBER)] = None,
) -> Reply:
    """List every event, with its number.

    By default: the encounter last played, and the play outside fights since it began.
    """
    journal = call.read()
    if last and not (session or scene or call.encounter):
        entries = history.newest(journal, last)
    else:
        past = history.chosen(
            journal,
            call.encounter,
            everything=everything,
            session=session,
            scene=scene,
            hidden=True,
        ).require_whole()
        entries = deque(past.entries(), last) if last else past.entries()
    return Reply(
        lambda: {"events": map(answers.event, entries), "receipt": journal.receipt()},
        lambda: story.log(entries, journal.head.n) if journal.head.n else [_NOTHING],
    )


@command("replay", "--at 6", *ENCOUNTER)
def replay(
    call: Call,
    at: Annotated[
        int | None, number("at", "Show things as they stood after this event.", 1, limits.NUMBER)
    ] = None,
    step: Annotated[bool, flag("step", "Wait for Enter after each beat.")] = False,
    everything: Everything = False,
) -> Reply:
    """Tell the history again, with hp as it then stood."""
    if at is not None:
        return _as_it_was(call, at)
    if step and not call.front_end.asks_for_dice:
        raise Refusal(
            "no_terminal",
            f"{the_option('step')} needs a terminal to wait on.",
            f"Leave {the_option('step')} out.",
        )
    journal = call.read()
    past = history.chosen(
        journal, call.encounter, everything=everything, hidden=True
    ).require_whole()

    def as_data() -> Mapping[str, object]:
        encounters = journal.views.encounters
        last = encounters.listing(past.number) if past.number else encounters.last_played()
        now = EncounterView(journal, last.number) if last and not last.void else None
        standing = answers.standing(now, (), journal.receipt(), call.spell)
        return {**standing, "events": answers.events(past.entries())}

    return Reply(as_data, lambda: _replayed(past, step) if past.last else [_NOTHING])


def _replayed(past: History, wait: bool) -> Iterator[Row]:
    for position, chapter in enumerate(past.chapters()):
        if position:
            yield BLANK
        yield from story.chapter_heading(chapter.title, _subtitle(chapter))
        for entries, state in step_by_step(chapter):
            yield from story.beat(entries, state)
            if wait and entries[-1].n < past.last:
                yield Pause()


def _subtitle(chapter: Chapter) -> str:
    if not chapter.started:
        return ""
    terms = chapter.started.terms
    return f"Encounter {chapter.number}, {referee.kind_of(terms.system, terms.peaceful)}"


def _as_it_was(call: Call, n: int) -> Reply:
    journal = call.read()
    then, past = situation.as_it_was(journal, n, call.encounter), journal.as_of(n)
    number = then.encounter.number if then.encounter else None
    listing = journal.views.encounters.listing(number) if number else None
    first = listing.first_n if listing else 1
    told = History(past, number, first=first, hidden=True).require_whole()

    def rows() -> Iterator[Row]:
        entry = then.recent[0]
        yield heading(f"After event {n}, {clock.minute(entry.at)}")
        yield from story.numbered(entry, len(str(n)))
        yield BLANK
        if then.encounter and (entry.encounter == number or not then.encounter.fight.ended):
            yield from fight.standing(then.encounter)
            ways = [way for option in then.encounter.options for way in option.ways]
            yield from columns([[way.name, fight.stakes(way, then.encounter)] for way in ways])
        else:
            yield from party(then.party, then.counts)

    return Reply(
        lambda: {
            **answers.situation(then, call.spell, call.seat),
            "events": answers.events(told.entries()),
        },
        rows,
    )


@command("search", "red door")
def search(
    call: Call,
    words: Annotated[list[str], argument("WORDS", "Each must be there, or begin a word.")],
    most: Annotated[int, number("limit", "How many hits; 20 by default.", 1, 100_000)] = 20,
) -> Reply:
    """Find notes, speech, titles and names, newest first."""
    journal = call.read()
    found = journal.views.search.find(as_text(" ".join(words)), most)
    entries = list(map(journal.entries.at, found))
    listings = [journal.views.encounters.listing(entry.encounter or 0) for entry in entries]
    titles = [listing and listing.title for listing in listings]

    def rows() -> Iterator[Row]:
        for entry, title in zip(entries, titles, strict=True):
            place = f'encounter {entry.encounter}, "{title}"' if title else "between fights"
            yield say(f"{clock.day(entry.at)}, {place}, event {entry.n}", dim=True)
            yield from story.told([entry], short=True)
        if not entries:
            yield say("Nothing was found.")

    hits = zip(entries, titles, strict=True)
    return Reply(
        lambda: {"hits": [{**answers.event(e), "title": title} for e, title in hits]}, rows
    )


@command("changes", "--since none")
def changes(
    call: Call,
    since: Annotated[
        str, option("since", "RECEIPT", 'The last one that you saw, or "none".')
    ] = "none",
) -> Reply:
    """List the events that have come since a receipt."""
    journal = call.read()
    past = history.since(journal, receipts.pinned_by(journal, since)).require_whole()

    def rows() -> Iterator[Row]:
        told = list(story.log(past.entries(), journal.head.n))
        yield from told or [say("Nothing has changed.")]
        yield say(f"Receipt {journal.receipt() or 'none'}", dim=True)

    return Reply(
        lambda: {"events": map(answers.event, past.entries()), "receipt": journal.receipt()}, rows
    )
