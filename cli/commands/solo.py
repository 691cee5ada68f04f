"""Notes, dice, the oracle, tracks and house rules."""

from collections.abc import Iterator
from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import DICE, ENCOUNTER, POST, argument, command, flag, number, option
from tarry.cli.parsing.wording import split_label
from tarry.cli.screens.layout import Cell, Row, columns, dim, heading, say
from tarry.cli.stepping import quietly, rolled, stepped
from tarry.journal.application import StepResult
from tarry.journal.commands.solo import AskOracle, ChangeTrack, RollDice, SetHouseRule, WriteNote
from tarry.journal.queries import answers, situation
from tarry.rules import limits
from tarry.rules.combat.house import HOUSE_RULES
from tarry.rules.refusal import Refusal
from tarry.rules.typed import fold, listed, one_of, plain, whole

_ODDS = {"50/50": "even", "very likely": "almost-certain", "very unlikely": "almost-impossible"}


@command("note", '"The door is barred from inside"', *ENCOUNTER, *POST)
def note(
    call: Call,
    words: Annotated[list[str], argument("TEXT", "Anything, in your own words.")],
    amends: Annotated[
        int | None, number("--amend", "The event of a note to correct.", 1, limits.NUMBER)
    ] = None,
) -> Reply:
    """Write a note.

    It goes in the open encounter if there is just one, and otherwise between fights.
    """
    return stepped(call, WriteNote(" ".join(words), call.encounter, amends), after=_kept)


def _kept(result: StepResult[None]) -> Iterator[Row]:
    place = f'in "{result.scene.fight.terms.title}"' if result.scene else "outside any fight"
    yield say(f"Kept as event {result.entries[0].n}, {place}.", dim=True)


@command("roll", '4d6kh3 "Strength"', *DICE, *ENCOUNTER, *POST)
def roll(
    call: Call,
    expression: Annotated[str, argument("EXPR", "Like 2d6+1, 4d6dl1, d%, 4dF, 1d6!, d20adv+3.")],
    label: Annotated[list[str] | None, argument("[LABEL]", "What it is for.")] = None,
    who: Annotated[str | None, option("--who --pc", "NAME", "Who rolls.")] = None,
) -> Reply:
    """Roll any dice, on the record."""
    dice, purpose = split_label(expression, label or [])
    return quietly(call, RollDice(dice, purpose, who, call.encounter), rolled)


@command("ask", '"Is the door locked?" --odds likely', *DICE, *ENCOUNTER, *POST)
def ask(
    call: Call,
    words: Annotated[list[str], argument("QUESTION", "One that yes or no would answer.")],
    odds: Annotated[
        str,
        option("--odds", "ODDS", "almost-certain, likely, even, unlikely or almost-impossible."),
    ] = "even",
) -> Reply:
    """Ask the oracle: a d20 answers, and a d6 may add "and" or "but"."""
    from tarry.rules.solo.oracle import YES_ON

    chance = one_of(_ODDS.get(fold(odds).replace("-", " "), odds), YES_ON, "The odds")
    return quietly(call, AskOracle(" ".join(words), chance, call.encounter), rolled)


@command("track", 'gold +120 --why "the crypt"', *POST)
def track(
    call: Call,
    name: Annotated[str | None, argument("[NAME]", "Gold, XP, torches or anything.")] = None,
    amount: Annotated[str | None, argument("[N]", "+N adds, -N takes away, N sets.")] = None,
    who: Annotated[str | None, option("--pc", "NAME", "Whose; by default the party's.")] = None,
    why: Annotated[str, option("--why", "TEXT", "The reason, for the record.")] = "",
    drop: Annotated[bool, flag("--drop", "Stop tracking it.")] = False,
) -> Reply:
    """Keep count of something, or show the counts."""
    if name is None or (amount is None and not drop):
        return _tracks(call)
    if drop and amount is not None:
        raise Refusal("usage", "Give an amount or --drop, not both.")
    text = plain(amount or "")
    change = None if drop else whole(text.removeprefix("="), "The amount")
    signed = text.startswith(("+", "-"))
    return quietly(call, ChangeTrack(name, change, signed, who, why))


def _tracks(call: Call) -> Reply:
    from tarry.cli.screens.resume import tracks

    kept = situation.tracks(call.read())
    nothing = say("Nothing is tracked yet. Try: tarry track gold +120")
    return Reply(
        lambda: {"tracks": [answers.track(*owned) for owned in kept]},
        lambda: tracks(kept) if kept else [nothing],
    )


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
