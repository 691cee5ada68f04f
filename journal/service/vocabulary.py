"""The values that answers are made of, and the helpers for text, as a front end may use them."""

from tarry.journal.clock import now, shifted
from tarry.journal.narration.spans import Mark, Span, Spans, spans, text_of
from tarry.journal.store.locations import data_folder, locate
from tarry.journal.store.pictures import Redrawn
from tarry.journal.store.saving import replacing
from tarry.rules.limits import PICTURE_BYTES
from tarry.rules.names import listed_briefly, plural
from tarry.rules.seats import PLAYERS, THE_GM
from tarry.rules.typed import as_name, as_number, fold, inert, whole
from tarry.rules.wording import brief

EVERY_PLAYER = PLAYERS.name

__all__ = [
    "EVERY_PLAYER",
    "PICTURE_BYTES",
    "THE_GM",
    "Mark",
    "Redrawn",
    "Span",
    "Spans",
    "as_name",
    "as_number",
    "brief",
    "data_folder",
    "fold",
    "inert",
    "listed_briefly",
    "locate",
    "now",
    "plural",
    "replacing",
    "shifted",
    "spans",
    "text_of",
    "whole",
]
