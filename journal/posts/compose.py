"""A post: whom it is for, what they have not been told, and what they may do."""

import json
import re
from typing import NamedTuple

from tarry.journal.dice import seals
from tarry.journal.posts.choices import choices, to_check
from tarry.journal.posts.marks import Marks
from tarry.journal.posts.media import MEDIA, Medium, messages, numbered
from tarry.journal.posts.news import news
from tarry.journal.posts.travel import channel
from tarry.journal.projections.encounters import Listing
from tarry.journal.queries import finding, history
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.record.journal import Journal
from tarry.journal.record.visible import for_readers
from tarry.journal.store.local import Local
from tarry.rules.characters.facts import Created
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.typed import as_name, brief, inert, one_of

_MEDIUM, _LAST, _EXPLAINED = "medium", "last post", "seals explained"

HOW_TO_CHECK = (
    "How to check sealed dice, with any SHA-256 tool:",
    "The seal comes before you choose your word. The result then shows the secret.",
    "First, the SHA-256 of the secret must begin with the seal.",
    "Write your word as the result echoes it: in lower case, with no spaces or punctuation. "
    "So Red Fox! is redfox.",
    "Then, for the first die, take the SHA-256 of the secret, that word and 1, joined by colons. "
    "Read its first 12 hex digits as a number, divide by the die's sides, and add 1 to the "
    "remainder: that is the face. Use 2 for the second die, and so on, "
    "leaving out any reused from an undone roll.",
    "Keep the receipts: each shows later that nothing up to it was changed.",
)


class Post(NamedTuple):
    messages: list[str]
    to: Listing | None
    others: list[Listing]  # whose players have news too
    receipt: str | None


def post(
    journal: Journal,
    medium: str | None,
    query: str | None = None,
    *,
    again: bool = False,
    preview: bool = False,
    to_channel: str = "",
) -> Post:
    journal, memory = _for_its_readers(journal, to_channel, forgetful=preview)
    marks = Marks(journal, memory)
    usual = memory.recall(_MEDIUM) or journal.local.recall(_MEDIUM) or "sms"
    name = one_of(medium or usual, MEDIA, "The medium")
    listing = None if again else finding.in_play(journal, query)
    if again:
        if (last := memory.recall(_LAST)) is None:
            raise Refusal("empty", "Nothing has been posted yet.", action=request("post"))
        parts = [[inert(str(line)) for line in part] for part in json.loads(last)]
    else:
        parts = _compose(journal, listing, marks)
    memory.remember(_MEDIUM, name)
    made = [message for lines in parts for message in _split(lines, MEDIA[name])]
    return Post(made, listing, [] if again else marks.behind(), journal.receipt())


def mark_sent(journal: Journal, code: str, query: str | None = None, to_channel: str = "") -> None:
    """The preview that had this receipt has been delivered. Saying so twice does no harm."""
    if not (upto := finding.event_of(journal, code)):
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


def _split(lines: list[str], medium: Medium) -> list[str]:
    receipt = re.match(r"Receipt (\d+)-", lines[-1]) if lines else None
    if receipt and any(line.startswith("Word: ") for line in lines):
        return numbered(lines, medium, receipt[1])
    return messages(lines, medium)


def _compose(journal: Journal, listing: Listing | None, marks: Marks) -> list[list[str]]:
    """Its parts, which are remembered as sent."""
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
    told, sent = list(news(journal, entries, view, since)), seals.posted(journal.local)
    lines = [*told, *(choices(view) if view else ())]
    lines += [line for check in checks for line in to_check(check)]
    lines = [" / ".join(filter(None, inert(line).split("\n"))) for line in lines]
    parts = [[*(lines or ["Nothing new."]), inert(f"Receipt {journal.receipt()}")]]
    marks.advance(listing, beside)
    sealed: dict[int | str, str] = {check.seal: check.seal for check in checks}
    sealed |= {view.number: view.seal} if view and view.seal else {}
    for whose, seal in sealed.items():
        journal.local.remember(seals.posted_key(whose), seal)
    if sealed and not marks.memory.recall(_EXPLAINED):
        marks.memory.remember(_EXPLAINED, "yes")
        parts.append(list(HOW_TO_CHECK))
    if told or not sent.issuperset(sealed.values()) or marks.memory.recall(_LAST) is None:
        marks.memory.remember(_LAST, json.dumps(parts))
    return parts
