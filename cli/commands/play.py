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
    """Play by numbered menus, with no commands to remember."""
    from tarry.cli.play.game import Game

    if call.json:
        raise Refusal("usage", "`play` is for people, and has no --json.")
    Game(call, by_hand).run()
    return Reply(dict, list)
