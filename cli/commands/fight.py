"""The commands that work in any system."""

from collections.abc import Iterator
from itertools import groupby
from string import digits
from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import DICE, ENCOUNTER, POST, ROLLS, argument, command
from tarry.cli.screens.layout import BLANK, Cell, Row, bar, columns, dim, heading, say
from tarry.cli.stepping import fought, moved, stepped
from tarry.journal import fights
from tarry.journal.narration.spans import roll_call
from tarry.journal.queries import answers as data
from tarry.journal.queries import finding, situation
from tarry.journal.step import Step
from tarry.journal.undo import undo as take_back
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Move
from tarry.rules.combat.system import Figures
from tarry.rules.refusal import Refusal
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
    return moved(call, Move("fate", choice=choice, names=tuple(names) if names else None), None)


@command("next", '--dice "4,5"', "total", *ROLLS)
def next_(call: Call) -> Reply:
    """Take the step that is waiting, with the default choices."""
    return moved(call, referee.default, None)


@command("finish", "", *DICE, "word", *ENCOUNTER, *POST)
def finish(call: Call) -> Reply:
    """Play on to the end with the default choices, as one step."""

    def act(step: Step) -> None:
        encounter = fights.current(step, call.encounter)
        fights.play(step, encounter, fights.defaults(encounter))

    return fought(call, act)


@command("odds", "", *ENCOUNTER)
def odds(call: Call) -> Reply:
    """Calculate the odds from where the fight stands."""
    journal = call.read()
    listing = finding.in_play(journal, call.encounter)
    if listing is None:
        raise Refusal("no_encounter", "There is no encounter yet.", command=("resume",))
    scene = situation.scene(journal, listing.number)
    fight = scene.fight
    figures = referee.system(fight).odds(fight)

    def screen() -> Iterator[Row]:
        yield heading(fight.terms.title)
        yield say(figures.summary() or "The fight is decided.")
        for table in figures.tables():
            yield BLANK
            yield from _table(table)

    about = {"encounter": data.encounter(scene)}
    return Reply(lambda: about | data.whole(figures), screen)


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
    return stepped(call, lambda step: take_back(step, call.encounter))


@command("abandon", '--say "we lost the thread"', *ROLLS)
def abandon(call: Call) -> Reply:
    """End a fight where it stands, and keep the wounds taken so far.

    If the fighting is over and its cost is still to be rolled, that is rolled first.
    """
    return stepped(
        call, lambda step: fights.abandon(step, fights.current(step, call.encounter), call.say)
    )
