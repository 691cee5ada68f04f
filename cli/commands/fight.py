"""The commands that work in any system."""

from collections.abc import Iterator
from itertools import groupby
from string import digits
from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import DICE, ENCOUNTER, POST, ROLLS, argument, command
from tarry.cli.screens.layout import BLANK, Cell, Row, bar, columns, dim, heading, say
from tarry.cli.stepping import fought, take_step
from tarry.journal.commands.fights import Abandon, Finish, TakeDefault
from tarry.journal.commands.moves import MakeMove
from tarry.journal.commands.undo import TakeBack
from tarry.journal.narration.spans import roll_call
from tarry.journal.queries import answers, situation
from tarry.rules.combat.facts import Move
from tarry.rules.combat.system import Figures
from tarry.rules.typed import percent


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
    return fought(call, MakeMove(move, call.encounter))


@command("next", '--dice "4,5"', "total", *ROLLS)
def next_(call: Call) -> Reply:
    """Take the step that is waiting, with the default choices."""
    return fought(call, TakeDefault(call.say, call.encounter))


@command("finish", "", *DICE, "word", *ENCOUNTER, *POST)
def finish(call: Call) -> Reply:
    """Play on to the end with the default choices, as one step."""
    return fought(call, Finish(call.encounter))


@command("odds", "", *ENCOUNTER)
def odds(call: Call) -> Reply:
    """Calculate the odds from where the fight stands."""
    scene = situation.in_play(call.read(), call.encounter)
    figures = scene.odds()

    def screen() -> Iterator[Row]:
        yield heading(scene.fight.terms.title)
        yield say(figures.summary() or "The fight is decided.")
        for table in figures.tables():
            yield BLANK
            yield from _table(table)

    return Reply(lambda: answers.odds(scene, figures), screen)


def _table(figures: Figures) -> Iterator[Row]:
    yield heading(figures.heading)
    first, *others = figures.columns
    table: list[list[Cell]] = [["", dim(first), *map(dim, others), ""]] if others else []
    # Neighbours in a group whose odds are the same share a row.
    for (_, p, more), rows in groupby(figures.rows, lambda r: (r[0].rstrip(digits), r[1], r[2])):
        table.append([bar(p), percent(p), *more, ", ".join(roll_call(row[0] for row in rows))])
    yield from columns(table, right="<" + ">" * len(figures.columns))


@command("undo", "-e 1", *ENCOUNTER, *POST)
def undo(call: Call) -> Reply:
    """Take back the newest step that still stands.

    It stays in the log, struck through. The same roll made again gets the same faces back,
    unless you give --reroll or --dice.
    """
    return take_step(call, TakeBack(call.encounter))


@command("abandon", '--say "we lost the thread"', *ROLLS)
def abandon(call: Call) -> Reply:
    """End a fight where it stands, and keep the wounds taken so far.

    If the fighting is over and its cost is still to be rolled, that is rolled first.
    """
    return take_step(call, Abandon(call.say, call.encounter))
