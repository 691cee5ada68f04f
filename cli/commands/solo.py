"""Dice, checks, the oracle and house rules."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, NamedTuple, cast

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import (
    DICE,
    ENCOUNTER,
    HIDE,
    POST,
    argument,
    command,
    flag,
    number,
    option,
)
from tarry.cli.parsing.wording import split_label, split_odds
from tarry.cli.screens.layout import Cell, Row, columns, dim, heading, say, to_type
from tarry.cli.stepping import quietly, rolled, take_step
from tarry.journal.application import StepResult
from tarry.journal.commands.solo import (
    AskOracle,
    MakeCheck,
    RollDice,
    RollSealedCheck,
    SetHouseRule,
)
from tarry.journal.queries import hints
from tarry.rules.combat.house import HOUSE_RULES
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.facts import Check
from tarry.rules.typed import fold, listed, one_of

_ODDS = {"50/50": "even", "very likely": "almost-certain", "very unlikely": "almost-impossible"}


@command("roll", '4d6kh3 "Strength"', *DICE, *HIDE, *ENCOUNTER, *POST)
def roll(
    call: Call,
    expression: Annotated[str, argument("EXPR", "Like 2d6+1, 4d6dl1, d%, 4dF, 1d6!, d20adv+3.")],
    label: Annotated[list[str] | None, argument("[LABEL]", "What it is for.")] = None,
    who: Annotated[str | None, option("--who --pc", "NAME", "Who rolls.")] = None,
) -> Reply:
    """Roll any dice, on the record."""
    dice, purpose = split_label(expression, label or [])
    return quietly(call, RollDice(dice, purpose, who, call.encounter), rolled)


@command("ask", '"Is the door locked?" --odds likely', *DICE, *HIDE, *ENCOUNTER, *POST)
def ask(
    call: Call,
    words: Annotated[list[str], argument("QUESTION", "One that yes or no would answer.")],
    odds: Annotated[
        str | None,
        option("--odds", "ODDS", "almost-certain, likely, even, unlikely or almost-impossible."),
    ] = None,
) -> Reply:
    """Ask the oracle: a d20 answers, and a d6 may add "and" or "but"."""
    from tarry.rules.solo.oracle import YES_ON

    question, odds = split_odds(" ".join(words)) if odds is None else (" ".join(words), odds)
    odds = "even" if odds is None else _ODDS.get(fold(odds).replace("-", " "), odds)
    chance = one_of(odds, YES_ON, "The odds")
    return quietly(call, AskOracle(question, chance, call.encounter), rolled)


class How(NamedTuple):
    dc: Annotated[int | None, number("--dc", "The number to meet.", 1)] = None
    who: Annotated[str, option("--pc", "NAME", "Who; by default the only character.")] = ""
    modifier: Annotated[int, number("--mod", "Added to the roll, and to any ability's.")] = 0
    ability: Annotated[
        str, option("--ability", "KIND", "Add its modifier: str, dex and so on.")
    ] = ""
    advantage: Annotated[bool, flag("--advantage", "Roll two dice, and keep the better.")] = False
    disadvantage: Annotated[bool, flag("--disadvantage", "Keep the worse.")] = False
    under: Annotated[bool, flag("--under", "Roll the score, or else the DC, or less.")] = False

    def check(self, what: str) -> Check:
        from tarry.rules.story.checks import read_ability

        if (self.dc is None) != bool(self.under and self.ability):
            message = "Give --dc N; or else --under with --ability, where the score is the number."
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
        bool, flag("--sealed", "Declare it with a seal; --word then rolls it.")
    ] = False,
) -> Reply:
    """Roll a d20 against a DC, outside a fight's own moves."""
    if call.word is None and words:
        made = MakeCheck(how.check(" ".join(words)), call.encounter, sealed)
        return take_step(call, made, extra=_checked, after=partial(_to_post, call))
    if call.word is None or words or sealed or call.hidden or any(how._replace(who="")):
        message = (
            "Say what is tried; or give --word alone, to roll a sealed check as it was declared."
        )
        raise Refusal("usage", message, action=request("check", help=True))
    return quietly(call, RollSealedCheck(how.who), _checked)


def _to_post(call: Call, result: StepResult[None]) -> list[Row]:
    if not isinstance(waiting := result.entries[-1].fact, Check):
        return []
    commands = ["post"], ["check", "--pc", waiting.who, "--word", "WORD"]
    post, roll = (to_type(hints.typed(words, call.journal)) for words in commands)
    return [say("Send ", post, ", then pass on the player's word: ", roll, dim=True)]


def _checked(result: StepResult[None]) -> Mapping[str, object]:
    last = result.entries[-1].fact
    if isinstance(last, Check):
        return {"total": None, "success": None, "seal": last.seal}
    return {**rolled(result), "success": cast(Roll, last).success, "seal": None}


@command("house", "natural-one all", *POST)
def house(
    call: Call,
    name: Annotated[str | None, argument("[NAME]", "The rule.", lambda: HOUSE_RULES)] = None,
    value: Annotated[str | None, argument("[VALUE]", "What to set it to.")] = None,
) -> Reply:
    """Show the house rules, or set one for the fights that start from now."""
    if name is not None and value is not None:
        return quietly(call, SetHouseRule(name, value))
    names = [one_of(name, HOUSE_RULES, "The house rule")] if name else list(HOUSE_RULES)
    rules = call.read().streams.campaign().state.house

    def screen() -> Iterator[Row]:
        table: list[list[Cell]] = []
        for one in names:
            values, meaning = HOUSE_RULES[one]
            about = say(meaning, dim(f" ({listed(values, 'or')})")).spans
            table.append([one, heading(rules.value(one)).spans, about])
        yield from columns(table, 0)

    return Reply(lambda: {"house": {one: rules.value(one) for one in names}}, screen)
