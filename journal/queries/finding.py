"""Which character, card or encounter a player means."""

from tarry.journal.domain.character import Character
from tarry.journal.domain.ids import CHARACTER, stream_of
from tarry.journal.projections.cards import FiledCard
from tarry.journal.projections.encounters import Listing
from tarry.journal.record.journal import Journal
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.names import listed_briefly, pick
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.seats import Seat
from tarry.rules.story.mentions import Tenure, other_names
from tarry.rules.typed import as_number, fold, plain
from tarry.rules.wording import brief

FIRST_CHARACTER = request("pc add", "NAME", class_="fighter", level="1", hp="8")


def character(journal: Journal, query: str) -> Character:
    numbers = journal.views.names.by_name()
    action = request("pc list") if numbers else FIRST_CHARACTER
    return journal.streams.character(numbers[pick(query, numbers, "character", action)])


def party(journal: Journal) -> list[Character]:
    """Everyone who is neither dead nor retired."""
    present = (Status.ACTIVE, Status.CAPTURED)
    return [
        journal.streams.character(n.number)
        for n in journal.views.names.all()
        if n.status in present
    ]


def one_meant(journal: Journal, query: str | None) -> Character:
    """The one named, or else the only one in play."""
    if query:
        return character(journal, query)
    if len(present := party(journal)) == 1:
        return present[0]
    if not present:
        raise Refusal("not_found", "There is no character in play.", action=FIRST_CHARACTER)
    raise Refusal(
        "ambiguous",
        f"Say whether it is {listed_briefly([one.sheet.name for one in present])}.",
        f"Name them, as with {the_option('pc')}.",
    )


def characters_of(journal: Journal, seat: Seat) -> tuple[str, ...]:
    """The names of a seat's characters."""
    names = {one.number: one.name for one in journal.views.names.all()}
    return tuple(names[number] for number in seat.characters if number in names)


def sheets(journal: Journal) -> list[Sheet]:
    return [journal.streams.character(name.number).sheet for name in journal.views.names.all()]


def also_called(
    journal: Journal, cards: list[FiledCard], *, past_a_title: bool = True
) -> list[Tenure[str]]:
    """The aliases and first words that find a card or a character, each with its stream."""
    on_cards = {fold(one.card.name) for one in cards}
    characters = [
        (stream_of(CHARACTER, one.number), one.name, ())
        for one in journal.views.names.all()
        if fold(one.name) not in on_cards
    ]
    named = [*((f.stream, f.card.name, f.card.aliases) for f in cards), *characters]
    return other_names(named, past_a_title=past_a_title)


def card_called(journal: Journal, name: str, kind: str | None = None) -> FiledCard | None:
    """A card, by its whole name, an alias, or its first word. Vane may be kin to Lord Vane."""
    cards = journal.views.cards.all()
    named = [one for one in cards if kind in (None, one.card.kind)]
    others = also_called(journal, cards, past_a_title=False)
    streams = {one.owner for one in others if fold(one.name) == fold(name)}
    exact = (one for one in named if fold(one.card.name) == fold(name))
    return next(exact, None) or next((one for one in named if one.stream in streams), None)


def encounter(journal: Journal, query: str) -> Listing:
    """An encounter, by its number, a character's name or part of its title."""
    views, key = journal.views, fold(query)
    if (number := as_number(plain(query).lstrip("#"))) is not None:
        if listing := views.encounters.listing(number):
            return listing
        raise Refusal("not_found", f"There is no encounter {number}.", action=request("list"))
    names = [name for name in views.names.all() if key and fold(name.name).startswith(key)]
    titled = views.encounters.titled(query) if key else []
    theirs = [
        (name, last) for name in names for last in views.encounters.last_fight_of(name.number)
    ]
    for found in (
        [last for name, last in theirs if fold(name.name) == key][-1:],
        [listing for listing in titled if fold(listing.title) == key],
        list(dict.fromkeys([last for _, last in theirs] + titled)),
    ):
        found = [listing for listing in found if not listing.ended] or found
        if len(found) == 1:
            return found[0]
        if found:
            message = f'"{query}" could be {_listed(found)}.'
            raise Refusal("ambiguous", message, f"Give its number with {the_option('encounter')}.")
    message = f'No encounter has a character or a title like "{brief(query)}".'
    raise Refusal("not_found", message, action=request("list"))


def standing_encounter(journal: Journal, query: str) -> Listing:
    return require_started(encounter(journal, query))


def to_read(journal: Journal, query: str | None) -> Listing | None:
    return journal.views.encounters.last_played() if query is None else encounter(journal, query)


def in_play(journal: Journal, query: str | None) -> Listing | None:
    """The one named; or the last played, of the open ones if there are any."""
    if query is not None:
        return standing_encounter(journal, query)
    encounters = journal.views.encounters
    return next(iter(encounters.open()), None) or encounters.last_played()


def to_step(journal: Journal, query: str | None) -> Listing:
    """The one named, or the only open one. With none open, the last, which may have a sequel."""
    if query is not None:
        return standing_encounter(journal, query)
    unfinished = open_to(journal) or journal.views.encounters.open()
    if len(unfinished) > 1:
        message = f"Several encounters are open: {_listed(unfinished, 'and')}."
        raise Refusal(
            "ambiguous",
            message,
            f"Say which, as in {the_option('encounter')} {unfinished[0].number}.",
        )
    listing = unfinished[0] if unfinished else journal.views.encounters.last_played()
    if listing is None:
        raise Refusal("no_encounter", "No encounter is open.", action=request("resume"))
    return listing


def open_to(journal: Journal) -> list[Listing]:
    """The open encounters. For a player, those that their own characters are in."""
    encounters, seat = journal.views.encounters, journal.seat
    if seat is None or seat.sees_everything:
        return encounters.open()
    return [one for one in encounters.open() if encounters.has_any_of(one.number, seat.characters)]


def require_started(listing: Listing) -> Listing:
    if listing.void:
        message = f"The start of encounter {listing.number} was undone."
        raise Refusal("not_found", message, action=request("list"))
    return listing


def _listed(listings: list[Listing], joiner: str = "or") -> str:
    return listed_briefly([f'{listing.number} "{listing.title}"' for listing in listings], joiner)


def roller(journal: Journal, who: str) -> str:
    """A character, named as anywhere else; or anyone else, as typed."""
    try:
        return pick(who, [name.name for name in journal.views.names.all()], "character")
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        return who
