"""Writing a note."""

from contextlib import nullcontext
from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.story.facts import GEAR
from tarry.rules.typed import as_words


class WriteNote(NamedTuple):
    text: str
    encounter: str | None = None
    amends: int | None = None
    tags: bool = False  # whether Lonelog's tags in it make and change cards, clocks and gear

    def handle(self, work: UnitOfWork) -> list[str]:
        """Gives a sentence for each thing that its tags say and that was not done."""
        text = as_words(self.text, "note")
        if self.amends is None:
            place_of(work, self.encounter).record(Note(text))
        else:
            earlier = work.journal.entries.at(self.amends)
            if not isinstance(earlier.fact, Note) or earlier.undone:
                message = f"Event {self.amends} is not a note that still stands."
                raise Refusal("not_a_note", message, action=request("log"))
            if (kept := work.views.secrets.at(earlier.n)) and kept.revealed_n:
                action = request("note", amend=kept.revealed_n + 1)
                raise Refusal(
                    "not_a_note", f"Event {earlier.n} has been revealed since.", action=action
                )
            work.streams[earlier.stream].record(Note(text, self.amends))
        return _apply_tags(text, work) if self.tags else []


def _apply_tags(text: str, work: UnitOfWork) -> list[str]:
    """A faulty tag of a card or a clock refuses the note, so that it can be mended."""
    from tarry.journal.commands.tagging import Tagging
    from tarry.rules.story.tags.finding import find_tags

    tagging = Tagging(work)
    for found in find_tags(text):
        strict = found.body is not None and found.kind != GEAR
        with nullcontext() if strict else tagging.forgiving(found):
            tagging.apply(found)
    return [remark.text for remark in tagging.remarks.all()]
