"""Random tables."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import DICE, ENCOUNTER, POST, argument, command, flag, option
from tarry.cli.screens.layout import Row, columns, heading, say
from tarry.cli.stepping import quietly, rolled, stepped
from tarry.journal.commands.content import DropTable, RollTable, SaveTable
from tarry.journal.domain.campaign import DEATH
from tarry.journal.queries import answers, shelf
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.typed import counted

Name = Annotated[str, argument("NAME", "The table, or the start of its name.")]


def _rows(table: RandomTable) -> Iterator[Row]:
    ranges = [f"{row.low}" + (f"-{row.high}" if row.high > row.low else "") for row in table.rows]
    yield from columns(
        [[r, row.text] for r, row in zip(ranges, table.rows, strict=True)], right=">"
    )


@command("table add", "weather weather.md")
def add(
    call: Call,
    name: Annotated[str, argument("NAME", 'What to call it. "death" is the death table.')],
    file: Annotated[Path, argument("[FILE]", "Text, Markdown or CSV; or paste it in.")] = Path("-"),
    die: Annotated[str | None, option("--die", "DICE", "If the rows do not tell.")] = None,
    force: Annotated[bool, flag("--force", "Replace a table of the same name.")] = False,
) -> Reply:
    """Add a random table, and show how it was read.

    Rows are like "1-2 Goblins". Rows with no numbers are equally likely.
    """
    from tarry.journal.content.files import read_text
    from tarry.journal.content.tables import read_table

    if file == Path("-") and call.may_prompt:
        print("Paste the rows, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    table, left_out, assumed = read_table(name, read_text(file), die)
    return stepped(
        call,
        SaveTable(table, force),
        extra=lambda *_: {"table": answers.whole(table), "left_out": left_out, "assumed": assumed},
        after=lambda _: [
            *_rows(table),
            *(say(f"Left out {part}") for part in left_out),
            *(say(f"Assumed: {guess}.") for guess in assumed),
        ],
    )


@command("table roll", "weather", *DICE, *ENCOUNTER, *POST)
def roll(call: Call, name: Name) -> Reply:
    """Roll on a table."""
    return quietly(call, RollTable(name, call.encounter), rolled)


@command("table list", "")
def list_(call: Call) -> Reply:
    """List the tables."""
    found = shelf.tables(call.read())
    rows = [[table.name, f"{table.dice}, {counted(len(table.rows), 'row')}"] for table in found]
    nothing = say("There are no tables yet. Try: tarry table add NAME FILE")
    return Reply(
        lambda: {"tables": list(map(answers.whole, found))},
        lambda: columns(rows, 0) if rows else [nothing],
    )


@command("table show", "weather")
def show(call: Call, name: Name) -> Reply:
    """Show a table's rows."""
    journal = call.read()
    table = shelf.death_table(journal) if name.lower() == DEATH else shelf.table(journal, name)
    title = heading(f"{table.name}, {table.dice}")
    return Reply(lambda: {"table": answers.whole(table)}, lambda: [title, *_rows(table)])


@command("table drop", "weather")
def drop(call: Call, name: Name) -> Reply:
    """Remove a table."""
    return quietly(call, DropTable(name))
