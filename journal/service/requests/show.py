"""Showing anything by its name, with every entry that names it."""

from itertools import islice
from typing import Annotated

from tarry.journal.domain.entry import Entry
from tarry.journal.domain.ids import CHARACTER, stream_of
from tarry.journal.projections.cards import FiledCard
from tarry.journal.queries import finding, story
from tarry.journal.queries.story import OwnedCount
from tarry.journal.queries.subjects import subject
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import heading, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import argument, flag, option
from tarry.journal.service.text import cards as screens
from tarry.journal.service.text import sheets
from tarry.journal.service.text.counts import clocks
from tarry.rules.characters.sheet import Sheet
from tarry.rules.story.facts import GEAR, NPC, TRACK
from tarry.rules.story.mentions import Tenure
from tarry.rules.typed import fold

_MENTIONS = 12


def _mentions(
    journal: Journal, names: list[Tenure[str]], everything: bool, *, person: bool
) -> tuple[list[Entry], bool]:
    """Oldest first, and whether there are more."""
    every = story.mentions(journal, names, person=person)
    found = list(islice(every, None if everything else _MENTIONS + 1))
    more = not everything and len(found) > _MENTIONS
    return found[: len(found) - more][::-1], more


def shown_card(journal: Journal, filed: FiledCard, everything: bool) -> Reply:
    borne = story.names_borne(journal, filed.stream)
    found, more = _mentions(journal, borne, everything, person=filed.card.kind == NPC)
    card = answers.card(filed.card, filed.hidden, filed.secret)
    return Reply(
        lambda: {"card": card, "mentions": answers.events(found)},
        lambda: [*screens.card(filed), *screens.mentions(found, more)],
    )


@command("show", "Marrow")
def show(
    call: Call,
    words: Annotated[list[str], argument("NAME", "A card, a character, a clock or a monster.")],
    kind: Annotated[
        str | None,
        option("kind", "KIND", "npc, place, thread, pc, clock or monster, if two share a name."),
    ] = None,
    everything: Annotated[bool, flag("all", f"More than the last {_MENTIONS} entries.")] = False,
) -> Reply:
    """Show someone or something, and every entry that names it."""

    journal, everything = call.read(), everything or call.front_end.as_data
    found = subject(journal, " ".join(words), kind)
    if isinstance(found, FiledCard):
        return shown_card(journal, found, everything)
    data: dict[str, object]
    if isinstance(found, OwnedCount):
        name, data, rows = found.kept.name, {"clock": answers.clock(found)}, list(clocks([found]))
    elif isinstance(found, Sheet):
        gear, tracks = (story.counts_of(journal, found, kind) for kind in (GEAR, TRACK))
        name, rows = found.name, list(sheets.sheet(found, journal.public_counts(), gear, tracks))
        data = {
            "character": answers.sheet(found, journal.public_counts()),
            "gear": list(map(answers.track, gear)),
            "tracks": list(map(answers.track, tracks)),
        }
        filed = finding.card_called(journal, name, NPC) if found.hireling and not kind else None
        if filed and fold(filed.card.name) == fold(name):
            data["card"] = answers.card(filed.card, filed.hidden, filed.secret)
            rows += list(screens.card(filed))[1:]
    else:
        name, data = found.name, {"monster": answers.as_json(found)}
        rows = [heading(name), say(found.figures(), indent=2)]
    borne = [Tenure(name.lower(), "")]  # a clock or a monster, however it is spelt
    if isinstance(found, Sheet):
        borne = story.names_borne(journal, stream_of(CHARACTER, found.number))
    named, more = _mentions(journal, borne, everything, person=True)
    return Reply(
        lambda: {"card": None, **data, "mentions": answers.events(named)},
        lambda: [*rows, *screens.mentions(named, more)],
    )
