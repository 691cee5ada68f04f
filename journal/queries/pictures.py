"""The pictures that a reader may see."""

import re

from tarry.journal.domain.events import picture_in
from tarry.journal.queries import finding
from tarry.journal.record.journal import Journal
from tarry.journal.store.pictures import Picture, picture_at
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.typed import whole


def seen(journal: Journal, image: str) -> Picture | None:
    """A picture, unless this copy lacks it, or no entry that the reader may see shows it."""
    entries = (e for n in journal.views.pictures.showing(image) for e in journal.entries.all_at(n))
    shown = any(picture_in(entry.fact) == image for entry in entries)
    return picture_at(journal.store, image) if shown else None


def meant(journal: Journal, query: str) -> str:
    """The hash of the picture of a card, or of a note as it now stands."""
    if re.fullmatch("[0-9a-f]{64}", query):
        return query
    if query.isdecimal():
        n = whole(query, "The event", 1)
        journal.entries.at(n)
        what, image = (
            f"Event {n}",
            picture_in(journal.entries.at(journal.views.notes.as_amended(n)).fact),
        )
    else:
        cards = {one.card.name: one for one in journal.views.cards.all()}
        card = (finding.card_called(journal, query) or cards[pick(query, cards, "card")]).card
        what, image = card.name, card.image
    if not image:
        raise Refusal("not_found", f"{what} has no picture.")
    return image
