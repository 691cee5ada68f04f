"""The commands that work in any system."""

from collections.abc import Iterator
from itertools import groupby
from string import digits
from typing import Annotated

from tarry.journal.commands.fights import Abandon, Finish, TakeDefault
from tarry.journal.commands.moves import MakeMove
from tarry.journal.commands.solo import SetHouseRule
from tarry.journal.commands.undo import TakeBack
from tarry.journal.narration.spans import roll_call
from tarry.journal.queries import situation
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import BLANK, Cell, Row, bar, columns, dim, heading, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, ENCOUNTER, POST, ROLLS, argument, option
from tarry.journal.service.steps import take_aside, take_fight_step, take_step
from tarry.rules.combat.facts import Move
from tarry.rules.combat.house import HOUSE_RULES
from tarry.rules.combat.system import Figures
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.typed import one_of, whole
from tarry.rules.wording import listed, percent


@command("fate", 'captured "Orc 2" --say "for ransom"', *ROLLS)
def fate(
    call: Call,
    choice: Annotated[str, argument("FATE", "killed, captured or ignored.")],
    names: Annotated[
        list[str] | None, argument("[NAME]...", "By default, all who wait for one.")
    ] = None,
) -> Reply:
    """Say what becomes of the beaten."""
    move = Move("fate", choice=choice, names=tuple(names) if names else None, say=call.say)
    return take_fight_step(call, MakeMove(move, call.encounter))


@command("next", '--dice "4,5"', "total", *ROLLS)
def next_(call: Call) -> Reply:
    """Take the step that is waiting, with the default choices."""
    return take_fight_step(call, TakeDefault(call.say, call.encounter))


@command("finish", "", *DICE, "word", *ENCOUNTER, *POST)
def finish(call: Call) -> Reply:
    """Play on to the end with the default choices, as one step."""
    return take_fight_step(call, Finish(call.encounter))


@command("odds", "", *ENCOUNTER)
def odds(call: Call) -> Reply:
    """Calculate the odds from where the fight stands."""
    view = situation.in_play(call.read(), call.encounter)
    figures = view.odds()

    def rows() -> Iterator[Row]:
        yield heading(view.fight.terms.title)
        yield say(figures.summary() or "The fight is decided.")
        for table in figures.tables():
            yield BLANK
            yield from _table(table)

    return Reply(lambda: answers.odds(view, figures), rows)


def _table(figures: Figures) -> Iterator[Row]:
    yield heading(figures.heading)
    first, *others = figures.columns
    table: list[list[Cell]] = [["", dim(first), *map(dim, others), ""]] if others else []
    # Neighbours in a group whose odds are the same share a row.
    for (_, p, more), rows in groupby(figures.rows, lambda r: (r[0].rstrip(digits), r[1], r[2])):
        table.append([bar(p), percent(p), *more, ", ".join(roll_call(row[0] for row in rows))])
    yield from columns(table, right="<" + ">" * len(figures.columns))


@command("undo", '57 --why "it was 12 gold"', *ENCOUNTER, *POST)
def undo(
    call: Call,
    event: Annotated[
        str | None, argument("[N]", "An event of the step, as `log` numbers it.")
    ] = None,
    why: Annotated[str, option("why", "TEXT", "The reason, which players can read.")] = "",
) -> Reply:
    """Take back the newest step that still stands, or an older one that nothing rests on.

    It stays in the log, struck through. The same roll made again gets the same faces back,
    unless you give --reroll or --dice.
    """
    if event is not None and call.encounter:
        raise Refusal("usage", f"Give an event or {the_option('encounter')}, not both.")
    n = None if event is None else whole(event.lstrip("#"), "The event", 1)
    return take_step(call, TakeBack(call.encounter, n, why))


@command("redo", "", *POST)
def redo(call: Call) -> Reply:
    """Bring back the step last undone, with the same dice."""
    from tarry.journal.commands.redo import BringBack

    return take_step(call, BringBack())


@command("abandon", '--say "we lost the thread"', *ROLLS)
def abandon(call: Call) -> Reply:
    """End a fight where it stands, and keep the wounds taken so far.

    If the fighting is over and its cost is still to be rolled, that is rolled first.
    """
    return take_step(call, Abandon(call.say, call.encounter))


@command("house", "natural-one all", *POST)
def house(
    call: Call,
    name: Annotated[str | None, argument("[NAME]", "The rule.", lambda: HOUSE_RULES)] = None,
    value: Annotated[str | None, argument("[VALUE]", "What to set it to.")] = None,
) -> Reply:
    """Show the house rules, or set one for the fights that start from now."""
    if name is not None and value is not None:
        return take_aside(call, SetHouseRule(name, value))
    names = [one_of(name, HOUSE_RULES, "The house rule")] if name else list(HOUSE_RULES)
    rules = call.read().streams.campaign().state.house

    def rows() -> Iterator[Row]:
        table: list[list[Cell]] = []
        for one in names:
            values, meaning = HOUSE_RULES[one]
            about = say(meaning, dim(f" ({listed(values, 'or')})")).spans
            table.append([one, heading(rules.value(one)).spans, about])
        yield from columns(table, 0)

    return Reply(lambda: {"house": {one: rules.value(one) for one in names}}, rows)
