"""Dice, and the oracle."""

from typing import Annotated

from tarry.journal.commands.solo import AskOracle, RollDice
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import (
    DICE,
    ENCOUNTER,
    HIDE,
    POST,
    argument,
    option,
)
from tarry.journal.service.requests.grammar import split_label, split_odds
from tarry.journal.service.results import roll_json, what_happened
from tarry.journal.service.steps import take_aside
from tarry.rules.solo.oracle import YES_ON
from tarry.rules.typed import fold, one_of

_ODDS = {"50/50": "even", "very likely": "almost-certain", "very unlikely": "almost-impossible"}


@command("roll", '4d6kh3 "Strength"', *DICE, *HIDE, *ENCOUNTER, *POST)
def roll(
    call: Call,
    expression: Annotated[str, argument("EXPR", "Like 2d6+1, 4d6dl1, d%, 4dF, 1d6!, d20adv+3.")],
    label: Annotated[list[str] | None, argument("[LABEL]", "What it is for.")] = None,
    who: Annotated[str | None, option("who pc", "NAME", "Who rolls.")] = None,
) -> Reply:
    """Roll any dice, on the record."""
    dice, purpose = split_label(expression, label or [])
    return take_aside(call, RollDice(dice, purpose, who, call.encounter), roll_json)


@command("ask", '"Is the door locked?" --odds likely', *DICE, *HIDE, *ENCOUNTER, *POST)
def ask(
    call: Call,
    words: Annotated[list[str], argument("QUESTION", "One that yes or no would answer.")],
    odds: Annotated[
        str | None,
        option("odds", "ODDS", "almost-certain, likely, even, unlikely or almost-impossible."),
    ] = None,
) -> Reply:
    """Ask the oracle: a d20 answers, and a d6 may add "and" or "but"."""

    question, odds = split_odds(" ".join(words)) if odds is None else (" ".join(words), odds)
    odds = "even" if odds is None else _ODDS.get(fold(odds).replace("-", " "), odds)
    chance = one_of(odds, YES_ON, "The odds")
    return take_aside(
        call,
        AskOracle(question, chance, call.encounter),
        lambda step: {**roll_json(step), **what_happened(step)},
    )
