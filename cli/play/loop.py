"""`play`: its one loop, whichever way the player's turns are taken."""

from typing import Annotated, Protocol

from tarry.cli.output import show
from tarry.cli.play.choices import Choices
from tarry.cli.play.menus_only import MenusOnly
from tarry.cli.play.sitting import Sitting
from tarry.cli.terminal import Terminal
from tarry.journal.service import Refusal
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.layout import Row
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import SHARED, flag


class Turns(Protocol):
    def open(self) -> None: ...

    def take(self) -> None:
        """Show what may be done, read the player's answer, and do it."""

    def close(self) -> list[Row]:
        """End the sitting, and give the farewell."""


def play(
    terminal: Terminal,
    by_hand: Annotated[bool, flag("own_dice", "Roll your own dice, and type the faces.")] = False,
    encounter: Annotated[str | None, SHARED["encounter"]] = None,
) -> Reply:
    """Write the story at a prompt, with numbered menus for the rest.

    Plain text is a note, `? ...` asks the oracle, and `/` runs any command. Fed from a pipe, it is
    menus alone.
    """
    if terminal.has_menus:
        raise Refusal("usage", "You are playing already.")
    if terminal.json:
        raise Refusal("usage", "`play` is for people, and has no --json.")
    choices = Choices(Sitting(terminal), encounter, by_hand)
    turns: Turns
    if terminal.has_person:
        from tarry.cli.play.writing import Writing  # a pipe need not load prompt_toolkit

        turns = Writing(choices)
    else:
        turns = MenusOnly(choices)
    try:
        turns.open()
        while choices.playing:
            turns.take()
    except (EOFError, KeyboardInterrupt):
        pass
    finally:
        farewell = turns.close()
    show(farewell)
    return Reply(dict, list)


DECLARATION = Declaration("play", "", (), play, on_a_journal=True)
