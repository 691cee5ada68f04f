"""A post: whom it is for, what they have not been told, and what they may do."""

import json
import re
from typing import NamedTuple

from tarry.journal.dice import seals
from tarry.journal.posts.choices import choices, to_check
from tarry.journal.posts.marks import Marks
from tarry.journal.posts.media import MEDIA, Medium, messages, numbered
from tarry.journal.posts.news import news
from tarry.journal.projections.encounters import Listing
from tarry.journal.queries import finding
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.history import History
from tarry.journal.record.journal import Journal
from tarry.rules.characters.facts import Created
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.typed import inert, one_of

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


def post(
    journal: Journal,
    medium: str | None,
    query: str | None = None,
    *,
    again: bool = False,
    preview: bool = False,
) -> Post:
    if preview:
        journal.local = journal.local.forgetful()
    marks = Marks(journal)
    name = one_of(medium or journal.local.recall(_MEDIUM) or "sms", MEDIA, "The medium")
    listing = None if again else finding.in_play(journal, query)
    if again:
        if (last := journal.local.recall(_LAST)) is None:
            raise Refusal("empty", "Nothing has been posted yet.", action=request("post"))
        parts = [[inert(str(line)) for line in part] for part in json.loads(last)]
    else:
        parts, new = _compose(journal, listing, marks)
        if new or journal.local.recall(_LAST) is None:
            journal.local.remember(_LAST, json.dumps(parts))
    journal.local.remember(_MEDIUM, name)
    made = [message for lines in parts for message in _split(lines, MEDIA[name])]
    return Post(made, listing, [] if again else marks.behind())


def _split(lines: list[str], medium: Medium) -> list[str]:
    receipt = re.match(r"Receipt (\d+)-", lines[-1]) if lines else None
    if receipt and any(line.startswith("Word: ") for line in lines):
        return numbered(lines, medium, receipt[1])
    return messages(lines, medium)


def _compose(
    journal: Journal, listing: Listing | None, marks: Marks
) -> tuple[list[list[str]], bool]:
    """Its parts, and whether it has any news, or a seal that has not been sent."""
    view = EncounterView(journal, listing.number) if listing else None
    beside = journal.views.encounters.beside(listing) if listing else []
    since, elsewhere = marks.since(listing), {other.number for other in beside}
    entries = [
        entry
        for entry in History(journal, first=since + 1).require_whole().entries()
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
    if sealed and not journal.local.recall(_EXPLAINED):
        journal.local.remember(_EXPLAINED, "yes")
        parts.append(list(HOW_TO_CHECK))
    return parts, bool(told) or not sent.issuperset(sealed.values())
