"""Writing a note, or a whisper."""

from typing import Any, NamedTuple, cast

from tarry.journal.commands.places import place_of
from tarry.journal.domain.aggregate import Aggregate
from tarry.journal.domain.ids import HIDDEN
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.seats import THE_GM
from tarry.rules.solo.facts import Note
from tarry.rules.typed import as_nonempty_text, as_text, fold


class WriteNote(NamedTuple):
    text: str
    encounter: str | None = None
    amends: int | None = None
    tags: bool = False  # whether Lonelog's tags in it make and change cards, clocks and gear
    to: tuple[str, ...] = ()  # seats, or their characters
    outside: bool = False  # any fight that is open
    image: bytes | None = None  # empty, to take an amended note's off

    def handle(self, work: UnitOfWork) -> list[str]:
        """Write it, and give a sentence for each thing that its tags say and that was not done."""
        text = as_nonempty_text(self.text, "note") if self.image is None else as_text(self.text)
        note = Note(text, self.amends, to=_readers(work, self.to))
        place: Aggregate[Any]
        if self.amends is not None:
            place, note = _amending(work, self.amends, note)
        elif note.to:
            place = work.streams[HIDDEN]
        else:
            place = work.streams.campaign() if self.outside else place_of(work, self.encounter)
        if self.image is not None:
            note = note._replace(image=work.keep_picture(self.image))
        if not (note.text or note.image):
            raise Refusal("empty", "The note is empty.")
        if not self.tags:
            place.record(note)
            return []
        from tarry.journal.commands.tagging import apply_tags, without_hidden_ticks

        public = None if place.id == HIDDEN else without_hidden_ticks(note.text, work)
        work.concealment.partly = public is not None
        place.record(note if public is None else note._replace(text=public))
        return apply_tags(note.text, work)


def _readers(work: UnitOfWork, names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        return ()
    seats = work.journal.world.seats
    played = {
        one.name: [seat.name for seat in seats if one.number in seat.characters]
        for one in work.views.names.all()
    }
    known = {name: by for name, by in played.items() if by} | {THE_GM: [THE_GM]}
    known = {
        name: by for name, by in known.items() if all(fold(s.name) != fold(name) for s in seats)
    }
    known |= {seat.name: [seat.name] for seat in seats}
    readers = [seat for name in names for seat in known[pick(name, known, "seat", request("seat"))]]
    writer = [work.seat.name] if work.seat and work.is_a_players else []
    return tuple(dict.fromkeys([*readers, *writer]))


def _amending(work: UnitOfWork, n: int, note: Note) -> tuple[Aggregate[Any], Note]:
    """An amendment goes where its note is, and to the same readers."""
    earlier = work.journal.entries.at(n)
    if not isinstance(earlier.fact, Note) or earlier.undone:
        message = f"Event {n} is not a note that still stands."
        raise Refusal("not_a_note", message, action=request("log"))
    if (kept := work.views.secrets.at(n)) and kept.revealed_n:
        step = work.journal.entries.of_step(work.journal.entries.step_at(kept.revealed_n))
        action = request("note", amend=next((e.n for e in step if type(e.fact) is Note), n))
        raise Refusal("not_a_note", f"Event {n} has been revealed since.", action=action)
    if note.to and set(note.to) != set(earlier.fact.to):
        raise Refusal("usage", "An amendment is for whoever its note was for.", "Write a new note.")
    now = cast(Note, work.journal.entries.at(work.views.notes.as_amended(n)).fact)
    note = note._replace(text=note.text or now.text, to=earlier.fact.to, image=now.image)
    return work.streams[earlier.stream], note
