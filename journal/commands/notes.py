"""Writing a note."""

from typing import Any, NamedTuple

from tarry.journal.domain.aggregate import Place
from tarry.journal.queries import finding
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note
from tarry.rules.typed import as_words


class WriteNote(NamedTuple):
    text: str
    encounter: str | None = None
    amends: int | None = None
    tags: bool = False  # whether Lonelog's tags in it make and change cards and clocks

    def handle(self, work: UnitOfWork) -> None:
        text = as_words(self.text, "note")
        if self.amends is None:
            place_of(work, self.encounter).record(Note(text))
        else:
            earlier = work.journal.entries.at(self.amends)
            if not isinstance(earlier.fact, Note) or earlier.undone:
                message = f"Event {self.amends} is not a note that still stands."
                raise Refusal("not_a_note", message, command=("log",))
            if (kept := work.views.secrets.at(earlier.n)) and kept.revealed_n:
                command = ("note", "--amend", str(kept.revealed_n + 1))
                raise Refusal(
                    "not_a_note", f"Event {earlier.n} has been revealed since.", command=command
                )
            work.streams[earlier.stream].record(Note(text, self.amends))
        if self.tags:
            from tarry.journal.commands.tagging import Tagging
            from tarry.rules.story.tags import read_tags

            Tagging(work).apply(read_tags(text))


def place_of(work: UnitOfWork, query: str | None) -> Place[Any]:
    """The encounter named, or the only open one, or else the campaign."""
    if query is not None:
        return work.streams.encounter(finding.standing_encounter(work.journal, query).number)
    unfinished = work.views.encounters.open()
    if len(unfinished) == 1:
        return work.streams.encounter(unfinished[0].number)
    return work.streams.campaign()
