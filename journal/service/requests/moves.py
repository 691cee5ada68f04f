"""The moves of a two-move encounter."""

from typing import Annotated, NamedTuple

from tarry.journal.commands.moves import MakeMove, MakeNamedMove
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import FIGHT, ROLLS, argument, flag, number, option
from tarry.journal.service.steps import take_fight_step
from tarry.rules.combat.facts import Move

SYSTEM = "moves"
MOVE = ("total", *ROLLS)
Way = Annotated[list[str] | None, argument("[WAY]", "A power, or an attack on the sheet.")]


class Manner(NamedTuple):
    modifier: Annotated[int | None, number("mod", "In place of the sheet's modifier.")] = None
    advantage: Annotated[bool, flag("advantage", "Roll two dice, and keep the higher.")] = False
    disadvantage: Annotated[bool, flag("disadvantage", "Keep the lower.")] = False
    declared: Annotated[bool, flag("declare", "Record the choice; `next` rolls it.")] = False


class Blow(NamedTuple):
    power: Annotated[str, option("power", "POWER", "strong, moderate or weak.")] = ""
    attack: Annotated[str, option("attack", "NAME", "An attack on the sheet.")] = ""
    knock_out: Annotated[bool, flag("knock_out", "Spare them; needs a martial weapon.")] = False
    martial: Annotated[bool, flag("martial", "The weapon is a martial one.")] = False


def _made(
    call: Call,
    name: str,
    manner: Manner,
    blow: Blow = Blow(),  # noqa: B008
    way: Way = None,
    *,
    shortened: bool = False,
) -> Reply:
    move = Move(name, say=call.say, **manner._asdict(), **blow._asdict())
    return take_fight_step(
        call, MakeNamedMove(move, " ".join(way or ()), call.encounter, shortened)
    )


@command("slay", "strong --dice 17", *MOVE)
def slay(call: Call, blow: Blow, manner: Manner, way: Way = None) -> Reply:
    """Kill the foes or knock them out, at a price in hp."""
    return _made(call, "slay", manner, blow, way)


@command("disarm", '--say "I kick the knife away"', *MOVE)
def disarm(call: Call, manner: Manner) -> Reply:
    """Make a single foe harmless."""
    return _made(call, "disarm", manner)


@command("flee", "--advantage", *MOVE)
def flee(call: Call, manner: Manner) -> Reply:
    """Get away."""
    return _made(call, "flee", manner)


@command("parley", '--total 6 --say "Stay back!"', *MOVE)
def parley(call: Call, manner: Manner) -> Reply:
    """Talk them round."""
    return _made(call, "parley", manner)


@command("move", "creep", *MOVE)
def move(
    call: Call,
    name: Annotated[str, argument("NAME", "A move of this encounter's set.")],
    blow: Blow,
    manner: Manner,
    way: Way = None,
) -> Reply:
    """Make a move of any set, by name."""
    return _made(call, name, manner, blow, way, shortened=True)


@command("boon", "2", *FIGHT)
def boon(call: Call, choice: Annotated[str, argument("N", "The boon's number.")]) -> Reply:
    """Choose the boon for a natural 20."""
    return take_fight_step(
        call, MakeMove(Move("boon", choice=choice, say=call.say), call.encounter, SYSTEM)
    )


@command("surrender", '--say "I yield"', *FIGHT)
def surrender(call: Call) -> Reply:
    """Lose without a roll."""
    return _made(call, "surrender", Manner())


@command("give-up", '--say "too many guards"', *FIGHT)
def give_up(call: Call) -> Reply:
    """Stop trying, where there is no fight to surrender."""
    return _made(call, "surrender", Manner())
