"""Hit-dice skirmishes."""

from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import DICE, POST, ROLLS, argument, command, option
from tarry.cli.parsing.forces import Forces, started
from tarry.cli.parsing.wording import aimed_orders
from tarry.cli.stepping import moved
from tarry.rules.combat.facts import Move, Order, Terms
from tarry.rules.combat.referee import AnyFight
from tarry.rules.typed import fold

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

    def choose(fight: AnyFight) -> Move:
        known = {fold(name) for f in fight.fighters for name in (f.name, f.group) if name}
        aimed = {"attack": attack, "spell": spell, "heal": heal}
        orders = [
            order
            for kind, texts in aimed.items()
            for text in texts or ()
            for order in aimed_orders(kind, text, known)
        ]
        orders += [Order("move", who) for who in move or ()]
        orders += [Order("withdraw", who) for who in withdraw or ()]
        return Move("round", orders=tuple(orders))

    return moved(call, choose, SYSTEM)
