"""Pictures, on their way in and out."""

from pathlib import Path
from typing import Annotated

from tarry.journal.queries import pictures
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import Force, argument, option
from tarry.journal.service.vocabulary import Redrawn
from tarry.journal.store import saving
from tarry.rules.refusal import Refusal, the_options


def picture_given(image: bytes | Path | None, none: bool) -> bytes | None:
    """The picture as it is to be kept.

    It is made ready before the step, which holds the journal's lock.
    """
    if image is not None and none:
        raise Refusal("usage", f"Give {the_options('image no_image')}, not both.")
    if image is None:
        return b"" if none else None
    if isinstance(image, Redrawn):
        return bytes(image)
    from tarry.journal.content.pictures import prepared

    return prepared(image)


@command("picture", "Marrow -o marrow.jpg")
def picture(
    call: Call,
    words: Annotated[list[str], argument("WHICH", "A card, a note's event, or a picture's hash.")],
    target: Annotated[Path | None, option("output", "FILE", "Where to save it.")] = None,
    force: Force = False,
) -> Reply:
    """Save the picture of a note or a card."""
    journal = call.read()
    image = pictures.meant(journal, " ".join(words))
    if (found := pictures.seen(journal, image)) is None:
        raise Refusal("not_found", "This copy of the journal has no such picture.")
    about = {"image": image, "type": found.media_type, "bytes": len(found.data)}
    if target is None:
        saving_it = call.suggest("", call.request.with_options(output=f"picture{found.suffix}"))
        data = {**about, "path": None, "base64": found.base64}
        return Reply(lambda: data, lambda: [say(f"It is {len(found.data):,} bytes."), saving_it])
    saving.save_bytes(target, found.data, call.path, force=force)
    return Reply(lambda: {**about, "path": str(target)}, lambda: [say(f"Wrote {target}.")])
