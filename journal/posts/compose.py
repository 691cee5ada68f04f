"""A post: whom it is for, what they have not been told, and what they may do."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from tarry.journal.dice import seals
from tarry.journal.domain.events import picture_in
from tarry.journal.posts.choices import Choices, choices, to_check
from tarry.journal.posts.lines import MECHANICS, PLAIN, PROSE, Said, laid_out, plain
from tarry.journal.posts.marks import Marks
from tarry.journal.posts.media import MEDIA, Medium, messages, numbered
from tarry.journal.posts.news import news
from tarry.journal.posts.travel import channel
from tarry.journal.posts.vouching import vouch
from tarry.journal.projections.encounters import Listing
from tarry.journal.queries import finding, history
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.record import receipts
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_readers
from tarry.journal.store.local import Local
from tarry.rules.characters.facts import Created
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.typed import as_name, one_of
from tarry.rules.wording import brief

_MEDIUM, _LAST, _EXPLAINED = "medium", "last post", "seals explained"

_OFFERED = "offered in"
WHAT_A_SEAL_IS = "A seal fixes the dice before you choose your word. The GM's check.html proves it."


class Post(NamedTuple):
    messages: list[str]
    to: Listing | None
    others: list[Listing]  # whose players have news too
    receipt: str | None
    pictures: tuple[str, ...] = ()  # to send with it
    has_news: bool = False  # it does more than repeat the choices


def post(
    journal: Journal,
    medium: str | None,
    query: str | None = None,
    *,
    again: bool = False,
    preview: bool = False,
    to_channel: str = "",
    vouched: Sequence[int] | None = None,
) -> Post:
    """Compose the next post, and mark it as sent unless it is a preview.

    `vouched` are hidden events whose fingerprints it is to carry; none for all new ones.
    """
    journal, memory = _for_its_readers(journal, to_channel, forgetful=preview)
    marks = Marks(journal, memory)
    name, pictures = medium_for(journal, medium, memory), tuple[str, ...]()
    listing = None if again else finding.in_play(journal, query)
    unsent = bool(listing and not listing.ended and listing.first_n > marks.last)
    if again:
        if (last := memory.recall(_LAST)) is None:
            raise Refusal("empty", "Nothing has been posted yet.", action=request("post"))
        said = [one for part in json.loads(last) for one in map(_recalled, part)]
    else:
        fingerprints = [] if vouched is None else list(vouch(journal, vouched))
        said, pictures = _compose(journal, listing, marks, fingerprints)
    memory.remember(_MEDIUM, name)
    others = [] if again else marks.behind()
    has_news = any(one.kind != PLAIN for one in said) or unsent
    return Post(_split(said, MEDIA[name]), listing, others, journal.receipt(), pictures, has_news)


def medium_for(journal: Journal, name: str | None, memory: Local | None = None) -> str:
    usual = (memory and memory.recall(_MEDIUM)) or journal.local.recall(_MEDIUM) or "sms"
    return one_of(name or usual, MEDIA, "The medium")


def _recalled(line: str | list[str]) -> Said:
    """Before format 3, every line was plain."""
    return Said(PLAIN, line) if isinstance(line, str) else Said(*map(str, line))


def mark_sent(journal: Journal, code: str, query: str | None = None, to_channel: str = "") -> None:
    """The preview that had this receipt has been delivered. Saying so twice does no harm."""
    if not (upto := receipts.event_of(journal.store, code)):
        raise Refusal("not_found", f'"{brief(code)}" is not a receipt of this journal.')
    then, memory = _for_its_readers(journal, to_channel, forgetful=False, upto=upto)
    marks, listing = Marks(then, memory), finding.in_play(then, query)
    if listing and listing.first_n > upto:  # it has begun since
        listing = then.views.encounters.listing(then.entries.last_encounter() or 0)
    if listing and not then.streams.encounter(listing.number).state.fight:
        listing = None
    if upto > marks.since(listing) and upto >= marks.last:
        _compose(then, listing, marks)


def _for_its_readers(
    journal: Journal, name: str, *, forgetful: bool, upto: int = 0
) -> tuple[Journal, Local]:
    """The journal as they see it, and the memory of what they have been told."""
    seat = journal.seat.name if journal.seat and journal.gate else ""
    seen = for_readers(journal).as_of(upto) if upto else for_readers(journal)
    if forgetful:
        seen.local = seen.local.forgetful()
    return seen, channel(seen.local, name and as_name(name, "channel"), seat)


def _split(said: list[Said], medium: Medium) -> list[str]:
    if medium.terse and (explained := Said(PLAIN, WHAT_A_SEAL_IS)) in said:  # to save a segment
        return [*_split([one for one in said if one != explained], medium), WHAT_A_SEAL_IS]
    receipt, lines = re.match(r"Receipt (\d+)-", said[-1].text), list(laid_out(said))
    if receipt and any(kind != PROSE and text.startswith("Word: ") for kind, text, _ in said):
        return numbered(lines, medium, receipt[1])
    return messages(lines, medium)


def _offered(view: EncounterView, memory: Local) -> list[str]:
    key, now = f"{_OFFERED} {view.number}", choices(view)
    known = json.loads(memory.recall(key) or "null")
    if now.menu or known or now.roster:
        menu = now.menu or (known[2] if known and view.options else [])
        memory.remember(key, json.dumps(now._replace(menu=menu)))
    return now.lines(known and Choices(*known))


def _compose(
    journal: Journal, listing: Listing | None, marks: Marks, fingerprints: Sequence[str] = ()
) -> tuple[list[Said], tuple[str, ...]]:
    """Its lines and its pictures, which are remembered as sent."""
    view = EncounterView(journal, listing.number) if listing else None
    beside = journal.views.encounters.beside(listing) if listing else []
    since, elsewhere = marks.since(listing), {other.number for other in beside}
    entries = [
        entry
        for entry in history.since(journal, since).require_whole().entries()
        # In a first post, the player knows their own characters.
        if entry.encounter not in elsewhere
        and entry.step not in marks.besides
        and (marks.last or not isinstance(entry.fact, Created))
    ]
    others = {
        sheet.name
        for one in beside
        if not one.ended
        for sheet in journal.streams.encounter(one.number).fight.sheets()
    }
    checks = [c for c in journal.streams.campaign().state.checks if c.who not in others]
    told, sent = news(journal, entries, view, since), seals.posted(journal.local)
    told += [Said(MECHANICS, line) for line in fingerprints]
    lines = _offered(view, marks.memory) if view else []
    lines += to_check(checks)
    lines = lines if told or lines else ["Nothing new."]
    marks.advance(listing, beside)
    sealed: dict[int | str, str] = {check.seal: check.seal for check in checks if check.seal}
    sealed |= {view.number: view.seal} if view and view.seal else {}
    for whose, seal in sealed.items():
        journal.local.remember(seals.posted_key(whose), seal)
    if sealed and not marks.memory.recall(_EXPLAINED):
        marks.memory.remember(_EXPLAINED, "yes")
        lines.append(WHAT_A_SEAL_IS)
    said = [*told, *plain(*lines, f"Receipt {journal.receipt()}")]
    if told or not sent.issuperset(sealed.values()) or marks.memory.recall(_LAST) is None:
        marks.memory.remember(_LAST, json.dumps([said]))
    shown = (picture_in(entry.fact) for entry in entries if not entry.undone)
    return said, tuple(dict.fromkeys(filter(None, shown)))
