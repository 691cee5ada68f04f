"""`play`."""

from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import ENCOUNTER, command, flag
from tarry.rules.refusal import Refusal


@command("play", "", *ENCOUNTER)
def play(
    call: Call,
    by_hand: Annotated[bool, flag("--own-dice", "Roll your own dice, and type the faces.")] = False,
) -> Reply:
    """Write the story at a prompt, with numbered menus for the rest.

    Plain text is a note, `? ...` asks the oracle, and `/` runs any command. Fed from a pipe, it is
    menus alone.
    """
    if call.guided:
        raise Refusal("usage", "You are playing already.")
    if call.json:
        raise Refusal("usage", "`play` is for people, and has no --json.")
    if call.at_terminal:
        from tarry.cli.play.desk import Desk

        Desk(call, by_hand).run()
    else:
        from tarry.cli.play.game import Game

        Game(call, by_hand).run()
    return Reply(dict, list)
