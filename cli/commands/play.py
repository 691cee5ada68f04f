"""`play`."""

from typing import Annotated

from cli.call import Call, Reply
from cli.declare import ENCOUNTER, command, flag
from rules.refusal import Refusal


@command("play", "", *ENCOUNTER)
def play(
    call: Call,
    by_hand: Annotated[bool, flag("--own-dice", "Roll your own dice, and type the faces.")] = False,
) -> Reply:
    """Play by numbered menus, with no commands to remember."""
    from cli.play.game import Game

    if call.json:
        raise Refusal("usage", "`play` is for people, and has no --json.")
    Game(call, by_hand).run()
    return Reply(dict, list)
