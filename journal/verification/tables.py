"""Taking again a step that rolled on tables: for a result, an event, a scene or a card."""

from weakref import WeakKeyDictionary

from tarry.journal.content import shipped
from tarry.journal.domain.ids import CAMPAIGN
from tarry.journal.domain.tables import roll_tables
from tarry.journal.record.journal import Journal
from tarry.journal.record.own import own_in
from tarry.journal.record.tables import saved_table
from tarry.journal.verification.recheck import Recheck, require
from tarry.rules import FORMAT_3
from tarry.rules.seats import runs_the_game, seat_called
from tarry.rules.solo.drawing import Find, FoundTable, Manner
from tarry.rules.solo.facts import Answer, CardRolled, SceneTested, TableResult
from tarry.rules.solo.oracle import dice_for_question
from tarry.rules.solo.random_table import Edition, RandomTable
from tarry.rules.solo.references import with_references
from tarry.rules.story import surprises
from tarry.rules.story.facts import CardChanged
from tarry.rules.story.surprises import Own
from tarry.rules.typed import fold

_DECODED: WeakKeyDictionary[Journal, dict[int, RandomTable]] = WeakKeyDictionary()


def roll_again(step: Recheck, stream: str) -> None:
    results = [entry.fact for entry in step.entries if isinstance(entry.fact, TableResult)]
    decks = step.streams.campaign().state.decks
    drawn = {fold(one.table): decks.get(fold(one.table), ()) for one in results if one.cards}
    require(not drawn or stream == CAMPAIGN, "draws from a deck inside a fight")
    names, manner = (
        [one.table for one in results],
        Manner(results[0].shift, results[0].unique, drawn),
    )
    roll_tables(step.streams.place(stream), names, _sources(step)[0], step.dice(stream), manner)


def surprise_again(step: Recheck, stream: str) -> None:
    place, dice, (find, own) = step.streams.place(stream), step.dice(stream), _sources(step)
    tension = step.streams.campaign().state.tension
    if answer := step.holds(Answer):
        require(tension, "rolls for a surprise, and no tension is set")
        asked = dice_for_question(answer.question, dice, step.revision)
        place.record(*surprises.after_an_answer(tension or 0, find, own, asked))
    elif step.holds(SceneTested):
        place.record(*surprises.tested_scene(tension or surprises.USUAL_TENSION, find, own, dice))
    elif rolled := step.holds(CardRolled):
        facts, card = surprises.a_new_card(rolled.kind, find, dice)
        place.record(*facts)
        require(step.holds(CardChanged).text == card.text, "is not the card that was rolled")
    else:
        place.record(*surprises.an_event(find, own, dice))


def _sources(step: Recheck) -> tuple[Find, Own]:
    world = step.streams.campaign().state
    editions = [one for entry in step.entries for one in getattr(entry.fact, "shipped", ())]

    def find(name: str) -> FoundTable | None:
        if (key := fold(name)) in world.tables and not _by_a_player(step):
            return FoundTable(_saved(step.journal, world.tables[key]))
        # With none on record, that release had no such table, even if this one has.
        used = [edition for edition in editions if edition.table == key]
        return _as_shipped(used) if used else None

    own = own_in(step.views, world.counts)
    return surprises.with_own(find, own) if step.revision >= FORMAT_3 else find, own


def _by_a_player(step: Recheck) -> bool:
    """A player rolls on the shipped tables, and not on the GM's of the same names."""
    seat = seat_called(step.entries[0].by, step.streams.campaign().state.seats)
    return not runs_the_game(seat)


def _saved(journal: Journal, version: int) -> RandomTable:
    decoded = _DECODED.setdefault(journal, {})
    if version not in decoded:
        decoded[version] = saved_table(journal, version)
    return decoded[version]


def _as_shipped(used: list[Edition]) -> FoundTable:
    first, today = used[0], shipped.source(used[0].table)
    if today and today.edition == first.hash:
        return today
    rows = tuple(sorted({row for edition in used for row in edition.rows}))
    return FoundTable(with_references(RandomTable(first.table, first.dice, rows)), first.hash)
