"""Writing a note."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, cast

from tarry.journal.application import StepResult
from tarry.journal.commands.notes import WriteNote
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import (
    ENCOUNTER,
    HIDE,
    POST,
    Image,
    NoImage,
    argument,
    flag,
    number,
    option,
)
from tarry.journal.service.requests.pictures import picture_given
from tarry.journal.service.steps import take_step
from tarry.rules import limits
from tarry.rules.refusal import Refusal, the_options
from tarry.rules.request import request
from tarry.rules.solo.facts import Note
from tarry.rules.wording import listed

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
    to: Annotated[
        list[str] | None, option("to", "SEAT", "Whisper it to that seat alone, or to gm.")
    ] = None,
    outside: Annotated[bool, flag("outside", "Keep it out of the open fight.")] = False,
    image: Image = None,
    no_image: NoImage = False,
) -> Reply:
    """Write a note.

    It goes in the open encounter if there is just one, and otherwise between fights.
    """
    if not words and image is None and not no_image:
        raise Refusal("usage", "Give the note's text.")
    if to and (call.hidden or tags):
        raise Refusal("usage", f"A whisper takes no {the_options('hidden tags')}.")
    if outside and call.encounter:
        raise Refusal("usage", f"Give {the_options('outside encounter')}, not both.")
    text, picture = " ".join(words or ()), picture_given(image, no_image)
    untagged = not tags and any(tag in text for tag in _COMMON_TAGS)
    reply = take_step(
        call,
        WriteNote(text, call.encounter, amends, tags, tuple(to or ()), outside, picture),
        extra=lambda result: {"left_out": result.made},
        after=partial(_kept, call, untagged=untagged and call.sees_everything),
    )
    if tags and call.is_posting and not call.front_end.as_data:
        for said in cast("list[str]", reply.data()["left_out"]):  # the post is all that is shown
            call.warn(said)
    return reply


def _kept(call: Call, result: StepResult[list[str]], *, untagged: bool) -> Iterator[Row]:
    view = result.encounter
    place = f'in "{view.fight.terms.title}"' if view else "outside any fight"
    note = next(entry for entry in result.entries if isinstance(entry.fact, Note))
    if cast(Note, note.fact).to:
        place = "and no other player sees it"
    elif note.hidden:
        place = f"hidden until `{call.spell(request('reveal', note.n))}`"
    yield say(f"Kept as event {note.n}, {place}.", dim=True)
    if view and view.apart and not call.encounter and call.sees_everything:
        who = listed(sheet.name for sheet in view.fight.sheets())
        yield say(
            f"It goes out with that fight, to the player of {who}. For the whole party, undo it "
            "and add --outside; for one player alone, --to."
        )
    if untagged:
        yield say("Its tags are only text. With --tags, they take effect.", dim=True)
    yield from map(say, result.made)
