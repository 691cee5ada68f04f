"""Hit-dice skirmishes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tarry.journal.application import StepResult
from tarry.journal.commands.fights import FightRound, GiveOrders
from tarry.journal.service import actions
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, say, to_type
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, FIGHT, POST, ROLLS, argument, flag, option
from tarry.journal.service.requests.forces import Forces, started
from tarry.journal.service.steps import take_fight_step, take_step
from tarry.rules.combat.facts import Ordered, Terms
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.request import request
from tarry.rules.wording import listed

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
        list[str] | None, option("attack", "WHO=TARGET:N", "Aim, or split, attack dice.")
    ] = None,
    spell: Annotated[
        list[str] | None, option("spell", "WHO=TARGET:N", "A damaging spell of N dice.")
    ] = None,
    heal: Annotated[
        list[str] | None, option("heal", "WHO=TARGET:N", "A healing spell of N dice.")
    ] = None,
    move: Annotated[list[str] | None, option("move", "WHO", "Spend the round moving.")] = None,
    withdraw: Annotated[
        list[str] | None, option("withdraw", "WHO", "Leave, after this round's attacks.")
    ] = None,
) -> Reply:
    """Fight one round.

    Whoever has no order here follows the one they sent with `skirmish order`, or their standing
    order, or else attacks the first enemy group that is still standing.
    """
    typed = {"attack": attack, "spell": spell, "heal": heal, "move": move, "withdraw": withdraw}
    orders = tuple((kind, text) for kind, texts in typed.items() for text in texts or ())
    return take_fight_step(call, FightRound(orders, call.say, call.encounter))


@command("skirmish order", "Brann --attack Ogre --standing", *FIGHT)
def order(
    call: Call,
    who: Annotated[str, argument("NAME", "Whose orders.")],
    attack: Annotated[
        list[str] | None, option("attack", "TARGET:N", "Aim, or split, their dice.")
    ] = None,
    spell: Annotated[
        list[str] | None, option("spell", "TARGET:N", "A damaging spell of N dice.")
    ] = None,
    heal: Annotated[
        list[str] | None, option("heal", "TARGET:N", "A healing spell of N dice.")
    ] = None,
    move: Annotated[bool, flag("move", "Spend the round moving.")] = False,
    withdraw: Annotated[bool, flag("withdraw", "Leave, after the round's attacks.")] = False,
    standing: Annotated[bool, flag("standing", "For every round that has no other.")] = False,
    drop: Annotated[bool, flag("drop", "Take back their orders, standing ones too.")] = False,
) -> Reply:
    """Take one player's orders, ahead of the round."""
    aimed = {"attack": attack, "spell": spell, "heal": heal}
    orders = [(kind, text) for kind, texts in aimed.items() for text in texts or ()]
    for kind, text in orders:
        if not text.strip(" ,;"):
            raise Refusal("usage", f"{the_option(kind)} needs a target.")
    orders += [(kind, "") for kind, given in (("move", move), ("withdraw", withdraw)) if given]
    if bool(orders) == drop:
        raise Refusal(
            "usage",
            f"Give {the_options('attack spell heal move withdraw')}; or else {the_option('drop')}.",
        )
    given = GiveOrders(who, tuple(orders), standing, call.say, call.encounter)
    try:
        return take_step(call, given, after=partial(_awaited, call))
    except Refusal as refusal:
        # The rules word their hints for `skirmish round`, whose flags begin with WHO=.
        message, hint = refusal.unworded
        hint = re.sub(rf'({the_option("(?:attack|spell|heal)")} ").*?=', r"\1", hint)
        raise Refusal(refusal.code, message, hint, refusal.action) from None


def _awaited(call: Call, result: StepResult[Ordered]) -> Iterator[Row]:
    if view := result.encounter:
        names = view.waiting_for()
        go_on = actions.to_type(request("skirmish round"), view, rolls=True)
        if not call.may(go_on):
            yield say(f"Waiting for {listed(names)}." if names else "Everyone has orders.")
            return
        lead = f"Waiting for {listed(names)}. Or go on: " if names else "Everyone has orders: "
        yield say(lead, to_type(call.spell(go_on)))
