"""The values that answers are made of, and the helpers for text, as a front end may use them."""

from tarry.journal.clock import now, shifted
from tarry.journal.narration.spans import Mark, Span, Spans, spans, text_of
from tarry.journal.store.pictures import Redrawn
from tarry.journal.store.places import data_folder, locate
from tarry.journal.store.saving import replacing
from tarry.rules.names import plural, some
from tarry.rules.typed import as_name, brief, fold, inert, whole

__all__ = [
    "Mark",
    "Redrawn",
    "Span",
    "Spans",
    "as_name",
    "brief",
    "data_folder",
    "fold",
    "inert",
    "locate",
    "now",
    "plural",
    "replacing",
    "shifted",
    "some",
    "spans",
    "text_of",
    "whole",
]
