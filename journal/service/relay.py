"""What a chat bot sends: posts, whispers and nudges, and the choices that are its buttons."""

from collections.abc import Iterable
from typing import NamedTuple

from tarry.journal import posts
from tarry.journal.narration import text_of
from tarry.journal.posts.lines import PLAIN, Said, laid_out
from tarry.journal.posts.media import MEDIA, messages
from tarry.journal.posts.news import in_their_words
from tarry.journal.queries import history, pictures
from tarry.journal.record import receipts
from tarry.journal.record.visible import for_readers
from tarry.journal.service import policy
from tarry.journal.service.game import Game
from tarry.journal.service.layout import Row
from tarry.journal.service.look import looking
from tarry.rules.request import Request, request
from tarry.rules.seats import THE_GM, SeatRole
from tarry.rules.solo.facts import Note
from tarry.rules.typed import fold
from tarry.rules.wording import percent


class Choice(NamedTuple):
    label: str
    request: Request
    needs_word: bool


class News(NamedTuple):
    messages: list[str]
    pictures: list[tuple[str, bytes]]  # each with its file's suffix
    receipt: str
    encounter: int | None


def next_post(game: Game, medium: str, channel: str) -> News | None:
    """The next post, if there is news.

    Nothing is marked until it is `delivered`. Fights that run side by side take turns.
    """
    with game.reading(still=True) as journal:
        made = posts.post(journal, medium, preview=True, to_channel=channel)
        for other in made.others:
            if not made.has_news:
                number = str(other.number)
                made = posts.post(journal, medium, number, preview=True, to_channel=channel)
        if not (made.has_news and made.receipt):
            return None
        found = (pictures.seen(for_readers(journal), image) for image in made.pictures)
        files = [(one.suffix, one.data) for one in found if one]
    return News(made.messages, files, made.receipt, made.to.number if made.to else None)


def delivered(game: Game, news: News, channel: str) -> None:
    game.answer(request("post", channel=channel, sent=news.receipt, encounter=news.encounter))


def whispers(game: Game, medium: str, since: str) -> tuple[list[str], str]:
    """Those to the seat since a receipt, and the receipt now."""
    with game.reading(still=True) as journal:
        seat, now = journal.seat, journal.receipt() or since
        if seat is None or (after := receipts.event_of(journal.store, since)) is None:
            return [], now
        names = {fold(seat.name), *[THE_GM] * seat.sees_everything}
        said = [
            line
            for entry in history.since(journal, after).entries()
            if type(note := entry.fact) is Note and not entry.undone and entry.by != seat.name
            if not names.isdisjoint(map(fold, note.to))
            for line in in_their_words(entry, journal)
        ]
    return messages(laid_out(said), MEDIA[medium]), now


def as_messages(rows: Iterable[Row | str], medium: str) -> list[str]:
    """A screen, with all that is in it as plain text."""

    def lines(row: Row | str) -> list[str]:
        return row.splitlines() if isinstance(row, str) else [text_of((*row.lead, *row.spans))]

    said = (Said(PLAIN, " ".join(line.split())) for row in rows for line in lines(row) if line)
    return messages(laid_out(said), MEDIA[medium])


def choices(game: Game) -> tuple[list[Choice], str]:
    """The seat's own, and the receipt that they are for."""
    with looking(game) as look:
        found = [
            Choice(one.label + _odds(one.chance), one.request, one.needs_word)
            for one in look.offers
        ]
        ways = (way for fight in look.fights for action in fight.actions for way in action.ways)
        found += [Choice(w.label + _odds(w.option.chance), w.request, w.needs_word) for w in ways]
        return found, look.receipt


def everyones_choices(game: Game) -> list[Choice]:
    """The players' first, and then the GM's. A label has nothing in it that is hidden."""
    with game.reading(still=True) as journal:
        players = [one.name for one in journal.world.seats if one.role is SeatRole.PLAYER]
    each = (choices(Game(game.path, seat=name))[0] for name in (*players, None))
    return list({repr(one.request): one for found in each for one in found}.values())


def _odds(chance: float | None) -> str:
    return "" if chance is None else f" ({percent(chance)})"


def nudge(game: Game, medium: str) -> tuple[list[str], list[str]]:
    """A reminder for everyone to read, if that seat may send one, and the seats that it is for."""
    policy.require_a_voice(game.seat())
    everyones = Game(game.path)
    made = everyones.answer(request("post", nudge=True, for_=medium))
    seats = everyones.answer(request("seat"))["seats"]
    waited = [one["name"] for one in seats if set(one["characters"]) & set(made["waiting_for"])]
    return made["messages"], waited
