"""Writing a note."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, cast

from tarry.journal.application import StepResult
from tarry.journal.commands.notes import WriteNote
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import ENCOUNTER, HIDE, POST, argument, flag, number
from tarry.journal.service.steps import take_step
from tarry.journal.service.text.layout import Row, say
from tarry.rules import limits
from tarry.rules.refusal import Refusal

_COMMON_TAGS = ("[N:", "[L:", "[Thread:", "[Clock:", "[Inv:")


@command("note", '"The door is barred from inside"', *HIDE, *ENCOUNTER, *POST)
def note(
    call: Call,
    words: Annotated[
        list[str] | None, argument("[TEXT]", "With none, your editor opens, or a pipe is read.")
    ] = None,
    amends: Annotated[
        int | None, number("amend", "The event of a note to correct.", 1, limits.NUMBER)
    ] = None,
    tags: Annotated[
        bool, flag("tags", "Let tags such as [N:Marrow|wary] make cards and clocks.")
    ] = False,
) -> Reply:
    """Write a note.

    It goes in the open encounter if there is just one, and otherwise between fights.
    """

    if not words:
        raise Refusal("usage", "Give the note's text.")
    text = " ".join(words)
    untagged = not tags and any(tag in text for tag in _COMMON_TAGS)
    reply = take_step(
        call,
        WriteNote(text, call.encounter, amends, tags),
        extra=lambda result: {"left_out": result.made},
        after=partial(_kept, untagged=untagged),
    )
    if tags and (call.post or call.medium) and not call.front_end.as_data:
        for said in cast("list[str]", reply.data()["left_out"]):  # the post is all that is shown
            call.warn(said)
    return reply


def _kept(result: StepResult[list[str]], *, untagged: bool) -> Iterator[Row]:
    place = (
        f'in "{result.encounter.fight.terms.title}"' if result.encounter else "outside any fight"
    )
    note = result.entries[0]
    if note.hidden:
        place = f"hidden until `tarry reveal {note.n}`"
    yield say(f"Kept as event {note.n}, {place}.", dim=True)
    if untagged:
        yield say("Its tags are only text. With --tags, they take effect.", dim=True)
    yield from map(say, result.made)
