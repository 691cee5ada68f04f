"""One narration. A fact becomes words here; screens, posts and exports are styles of them."""

from tarry.journal.narration.facts import sentence, tell, tell_entry
from tarry.journal.narration.spans import Mark, Span, Spans, text_of
from tarry.journal.narration.story import StoryLine, alone, story

__all__ = [
    "Mark",
    "Span",
    "Spans",
    "StoryLine",
    "alone",
    "sentence",
    "story",
    "tell",
    "tell_entry",
    "text_of",
]
