"""Single-round battles."""

import re
from typing import Annotated

from tarry.journal.commands.fights import Pursue
from tarry.journal.commands.moves import MakeMove
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, POST, ROLLS, argument, flag, option
from tarry.journal.service.requests.forces import Forces, started
from tarry.journal.service.requests.grammar import pairs
from tarry.journal.service.steps import take_fight_step
from tarry.rules.combat.facts import Edge, Move, Order, Terms
from tarry.rules.creatures.creature import Side
from tarry.rules.refusal import Refusal, the_command, the_option
from tarry.rules.typed import as_name, one_of, whole
from tarry.rules.wording import brief

SYSTEM = "battle"


def _side(text: str) -> Side:
    return one_of({"foe": "foes"}.get(text.strip().lower(), text), Side, "The side")


def _tactic(text: str) -> Edge:
    parts = re.split("[:：]", text, maxsplit=2)
    if len(parts) < 3:
        message = f'A tactic is a side, a number and a label, not "{brief(text)}".'
        raise Refusal("usage", message, f'Like this: {the_option("tactic")} "party:+2:high ground"')
    return Edge(_side(parts[0]), as_name(parts[2], "label"), whole(parts[1], "A tactic", -99, 99))


@command("battle start", 'Orcs --party --foe "6 orcs" --surprise party --finish', *DICE, *POST)
def start(
    call: Call,
    title: Annotated[str, argument("TITLE", "What to call it.")],
    forces: Forces,
    surprise: Annotated[
        list[str] | None, option("surprise", "SIDE", "Who has surprise: party or foes.")
    ] = None,
    missiles: Annotated[
        list[str] | None, option("missiles", "SIDE", "Who gets a volley in first.")
    ] = None,
    tactics: Annotated[
        list[str] | None, option("tactic", "TEXT", 'Like "party:+2:high ground".')
    ] = None,
) -> Reply:
    """Start a battle, and add up each side's Combat Strength."""
    terms = Terms(
        title,
        SYSTEM,
        surprise=tuple(map(_side, surprise or ())),
        missiles=tuple(map(_side, missiles or ())),
        tactics=tuple(map(_tactic, tactics or ())),
    )
    return started(call, terms, forces)


@command("battle roll", '--dice "5,2"', *ROLLS)
def roll(call: Call) -> Reply:
    """Roll a d6 for each side: the party's, then the foes'."""
    return _moved(call, Move("roll"))


def _moved(call: Call, move: Move) -> Reply:
    return take_fight_step(call, MakeMove(move._replace(say=call.say), call.encounter, SYSTEM))


@command("battle damage", "--take Brann=2", *ROLLS)
def damage(
    call: Call,
    taken: Annotated[
        list[str] | None, option("take", "NAME=N", "A combatant's share, from 1 to their HD.")
    ] = None,
) -> Reply:
    """Share the victor's damage, and roll it."""
    orders = tuple(Order("take", who, dice=n) for who, n in pairs(taken, "take", -999, 999))
    return _moved(call, Move("damage", orders=orders))


@command("battle flee", '"Orc 1" "Orc 2"', *ROLLS)
def flee(
    call: Call,
    names: Annotated[list[str] | None, argument("[NAME]...", "Who flees; the others stay.")] = None,
    nobody: Annotated[bool, flag("none", "Nobody flees.")] = False,
) -> Reply:
    """Let the losers try to get away."""
    if bool(names) == nobody:
        hint = f"`{the_command('next')}` lets those flee who would survive the average damage."
        raise Refusal("usage", f"Name those who flee, or give {the_option('none')}.", hint)
    return _moved(call, Move("flee", names=tuple(names or ())))


@command("battle pursue", "", *ROLLS)
def pursue(call: Call) -> Reply:
    """End this battle, and open another against those who escaped."""
    return take_fight_step(call, Pursue(call.say, call.encounter))
