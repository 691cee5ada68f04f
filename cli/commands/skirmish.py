"""Hit-dice skirmishes."""

from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import DICE, POST, ROLLS, argument, command, option
from tarry.cli.parsing.forces import Forces, started
from tarry.cli.stepping import fought
from tarry.journal.commands.fights import FightRound
from tarry.rules.combat.facts import Terms

SYSTEM = "skirmish"


@command("skirmish start", '"The bridge" --party --foe "4 goblins" --foe ogre', *DICE, *POST)
def start(
    call: Call, title: Annotated[str, argument("TITLE", "What to call it.")], forces: Forces
) -> Reply:
    """Start a skirmish."""
    return started(call, Terms(title, SYSTEM), forces)


@command("skirmish round", '--attack "Brann=Goblins:2,Ogre:1" --spell Mira=Ogre:1', *ROLLS)
def round_(
    call: Call,
    attack: Annotated[
        list[str] | None, option("--attack", "WHO=TARGET:N", "Aim, or split, attack dice.")
    ] = None,
    spell: Annotated[
        list[str] | None, option("--spell", "WHO=TARGET:N", "A damaging spell of N dice.")
    ] = None,
    heal: Annotated[
        list[str] | None, option("--heal", "WHO=TARGET:N", "A healing spell of N dice.")
    ] = None,
    move: Annotated[list[str] | None, option("--move", "WHO", "Spend the round moving.")] = None,
    withdraw: Annotated[
        list[str] | None, option("--withdraw", "WHO", "Leave, after this round's attacks.")
    ] = None,
) -> Reply:
    """Fight one round.

    Whoever has no order attacks the first enemy group that is still standing.
    """

    typed = {"attack": attack, "spell": spell, "heal": heal, "move": move, "withdraw": withdraw}
    orders = tuple((kind, text) for kind, texts in typed.items() for text in texts or ())
    return fought(call, FightRound(orders, call.say, call.encounter))
