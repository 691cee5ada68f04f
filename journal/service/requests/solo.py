"""Dice, checks and the oracle."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, NamedTuple, cast

from tarry.journal.application import StepResult
from tarry.journal.commands.solo import (
    AskOracle,
    CancelCheck,
    MakeCheck,
    RollDice,
    RollSealedCheck,
)
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, say, to_type
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import (
    DICE,
    ENCOUNTER,
    HIDE,
    POST,
    argument,
    flag,
    number,
    option,
)
from tarry.journal.service.policy import forbidden
from tarry.journal.service.requests.grammar import split_label, split_odds
from tarry.journal.service.steps import rolled, take_aside, take_step
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.solo.oracle import YES_ON
from tarry.rules.story.checks import read_ability
from tarry.rules.story.facts import Check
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
    return take_aside(call, RollDice(dice, purpose, who, call.encounter), rolled)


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
    return take_aside(call, AskOracle(question, chance, call.encounter), rolled)


class How(NamedTuple):
    dc: Annotated[int | None, number("dc", "The number to meet.", 1)] = None
    who: Annotated[str, option("pc", "NAME", "Who; by default the only character.")] = ""
    modifier: Annotated[int, number("mod", "Added to the roll, and to any ability's.")] = 0
    ability: Annotated[str, option("ability", "KIND", "Add its modifier: str, dex and so on.")] = ""
    advantage: Annotated[bool, flag("advantage", "Roll two dice, and keep the better.")] = False
    disadvantage: Annotated[bool, flag("disadvantage", "Keep the worse.")] = False
    under: Annotated[bool, flag("under", "Roll the score, or else the DC, or less.")] = False

    def check(self, what: str) -> Check:

        if (self.dc is None) != bool(self.under and self.ability):
            dc, under, ability = map(the_option, ("dc", "under", "ability"))
            message = f"Give {dc} N; or else {under} with {ability}, where the score is the number."
            raise Refusal("usage", message, action=request("check", help=True))
        ability = self.ability and read_ability(self.ability)
        return Check(what, **self._replace(dc=self.dc or 0, ability=ability)._asdict())


@command(
    "check", '"Pick the lock" --dc 15 --mod +3', "total", "word", *DICE, *HIDE, *ENCOUNTER, *POST
)
def check(
    call: Call,
    how: How,
    words: Annotated[list[str] | None, argument("[WHAT]", "What is tried.")] = None,
    sealed: Annotated[
        bool, flag("sealed", "Declare it with a seal; --word then rolls it.")
    ] = False,
    cancel: Annotated[bool, flag("cancel", "Drop a check that waits for its player.")] = False,
) -> Reply:
    """Roll a d20 against a DC, outside a fight's own moves."""
    if cancel and (words or sealed or call.word or any(how._replace(who=""))):
        raise Refusal("usage", f"{the_option('cancel')} takes only {the_option('pc')}.")
    if cancel:
        return take_aside(call, CancelCheck(how.who))
    if call.word is None and words:
        if call.seat and not call.sees_everything and not how.under:
            raise forbidden(call.seat, "set a DC", "Say what you try in a note, and the GM will.")
        made = MakeCheck(how.check(" ".join(words)), call.encounter, sealed)
        return take_step(call, made, extra=_checked, after=partial(_to_post, call))
    if call.word is None or words or sealed or call.hidden or any(how._replace(who="")):
        word = the_option("word")
        message = (
            f"Say what is tried; or give {word} alone, to roll a sealed check as it was declared."
        )
        raise Refusal("usage", message, action=request("check", help=True))
    return take_aside(call, RollSealedCheck(how.who), _checked)


def _to_post(call: Call, result: StepResult[None]) -> list[Row]:
    if not isinstance(waiting := result.entries[-1].fact, Check):
        return []
    commands = request("post"), request("check", pc=waiting.who, word="WORD")
    post, roll = (to_type(call.spell(asked)) for asked in commands)
    return [say("Send ", post, ", then pass on the player's word: ", roll, dim=True)]


def _checked(result: StepResult[None]) -> Mapping[str, object]:
    last = result.entries[-1].fact
    if isinstance(last, Check):
        return {"total": None, "success": None, "seal": last.seal}
    return {**rolled(result), "success": cast(Roll, last).success, "seal": None}
