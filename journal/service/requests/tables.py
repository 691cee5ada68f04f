"""Random tables."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

from tarry.journal.application import StepResult
from tarry.journal.commands.content import (
    DropTable,
    ImportTables,
    RollTables,
    SaveTable,
    Shuffle,
    not_there,
)
from tarry.journal.content.files import read_text
from tarry.journal.domain.campaign import DEATH
from tarry.journal.domain.tables import UNCHANGED
from tarry.journal.queries import library
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import BLANK, Row, columns, heading, say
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
from tarry.journal.service.results import roll_json
from tarry.journal.service.steps import take_aside, take_step
from tarry.rules import limits
from tarry.rules.dice.rolls import Roll
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal, the_options
from tarry.rules.request import request
from tarry.rules.solo.drawing import JOINER
from tarry.rules.solo.facts import TableResult
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.wording import brief, counted

Name = Annotated[list[str], argument("NAME", "The table, or the start of its name.")]

Times = Annotated[int, number("times", "This many times each.", 1, limits.SIDES)]
_FEW = 3


def _rows(table: RandomTable) -> Iterator[Row]:
    ranges = [f"{row.low}" + (f"-{row.high}" if row.high > row.low else "") for row in table.rows]
    yield from columns(
        [[r, row.text] for r, row in zip(ranges, table.rows, strict=True)], right=">"
    )


def _sizes(tables: list[RandomTable], indent: int) -> Iterator[Row]:
    return columns([[t.name, f"{t.dice}, {counted(len(t.rows), 'row')}"] for t in tables], indent)


def _first_few(label: str, notes: list[str]) -> Iterator[Row]:
    yield from (say(f"{label} {brief(note, 240)}") for note in notes[:_FEW])
    if len(notes) > _FEW:
        yield say(f"and {len(notes) - _FEW:,} more, which --json lists", indent=2, dim=True)


def _missing(names: list[str]) -> Iterator[Row]:
    if names:
        yield say(f"Not there yet, so kept by name: {listed_briefly(names, 'and')}.")


@command("table add", "weather weather.md", "expect")
def add(
    call: Call,
    name: Annotated[str, argument("NAME", 'What to call it. "death" is the death table.')],
    file: Annotated[Path, argument("[FILE]", "Text, Markdown or CSV; or paste it in.")] = Path("-"),
    die: Annotated[str | None, option("die", "DICE", "If the rows do not tell.")] = None,
    force: Annotated[bool, flag("force", "Replace a table of the same name.")] = False,
) -> Reply:
    """Add a random table, and show how it was read.

    Rows are like "1-2 Goblins". Rows with no numbers are equally likely. In a row, {2d6} rolls
    dice and {weather} rolls another table; {{ and }} are plain braces.
    """
    from tarry.journal.content.tables import read_table

    table, left_out, assumed = read_table(name, read_text(file), die)
    return take_step(
        call,
        SaveTable(table, force),
        extra=lambda result: {
            "table": answers.as_json(table),
            "left_out": left_out,
            "assumed": assumed,
            "missing": result.made,
        },
        after=lambda result: [
            *_rows(table),
            *(say(f"Left out {part}") for part in left_out),
            *(say(f"Assumed: {guess}.") for guess in assumed),
            *_missing(result.made),
        ],
    )


@command("table import", "oracles.json", "expect")
def import_(
    call: Call,
    file: Annotated[Path, argument("FILE", "Datasworn or Foundry JSON, or a Markdown page.")],
    force: Annotated[bool, flag("force", "Replace tables of the same names.")] = False,
) -> Reply:
    """Add every table in a file, or none."""
    from tarry.journal.content.books import read_book

    book = read_book(read_text(file), file.name)

    def data(missing: list[str]) -> Mapping[str, object]:
        notes = {"left_out": book.left_out, "assumed": book.assumed, "missing": missing}
        return {"tables": answers.as_json(book.tables), **notes}

    def summary(missing: list[str]) -> Iterator[Row]:
        if len(book.tables) > 1:
            yield say(f"Tables: {listed_briefly([table.name for table in book.tables], 'and')}.")
        credits = dict.fromkeys(table.credit for table in book.tables if table.credit)
        yield from _first_few("Credit:", list(credits))
        yield from _first_few("Left out", book.left_out)
        yield from _first_few("Assumed:", [f"{guess}." for guess in book.assumed])
        yield from _missing(missing)

    try:
        return take_step(
            call,
            ImportTables(book.tables, force),
            extra=lambda result: {**data(result.made), "changed": True},
            after=lambda result: summary(result.made),
        )
    except Refusal as refusal:
        if refusal.code != UNCHANGED:
            raise
        said, journal = say(refusal.message), call.read()
    missing = not_there(book.tables, library.TableLibrary(journal))
    standing = answers.standing(None, (), journal.receipt(), call.spell)
    return Reply(
        lambda: {**standing, **data(missing), "changed": False}, lambda: [said, *_missing(missing)]
    )


def _results(step: StepResult[dict[str, int]]) -> Mapping[str, object]:
    drawn: list[tuple[Roll, TableResult]] = []
    first = None
    for fact in (entry.fact for entry in step.entries):
        if isinstance(fact, Roll):
            first = first or fact
        elif isinstance(fact, TableResult) and first:
            drawn.append((first, fact))
            first = None
    return {
        **roll_json(step),
        "left": min(step.made.values(), default=None),
        "text": JOINER.join(result.text for _, result in drawn),
        "results": [
            {"table": result.table, "text": result.text, "total": made.total}
            | {"faces": list(made.faces), "missing": list(result.missing)}
            for made, result in drawn
        ],
        "missing": list(dict.fromkeys(name for _, result in drawn for name in result.missing)),
    }


@command("table roll", "action theme", *DICE, *HIDE, *ENCOUNTER, *POST)
def roll(
    call: Call,
    names: Annotated[list[str], argument("NAME...", "Each table, or the start of its name.")],
    times: Times = 1,
    shift: Annotated[
        int, number("mod", "Added to the roll, as far as the table goes.", -999, 999)
    ] = 0,
    unique: Annotated[bool, flag("unique", "Never give a row twice.")] = False,
) -> Reply:
    """Roll on one table, or on several."""
    if shift and unique:
        raise Refusal("usage", f"Give {the_options('mod unique')}, not both.")
    return _rolled(call, RollTables(tuple(names), times, call.encounter, shift, unique))


def _rolled(call: Call, rolls: RollTables) -> Reply:
    def after(step: StepResult[dict[str, int]]) -> Iterator[Row]:
        return (say(f"{left:,} left in {name}.", dim=True) for name, left in step.made.items())

    return take_step(call, rolls, extra=_results, after=after)


@command("table draw", "omens", *DICE, *POST)
def draw(call: Call, words: Name, times: Times = 1) -> Reply:
    """Draw from a table as from a deck: no row comes again until it is shuffled."""
    return _rolled(call, RollTables(tuple(words), times, as_decks=True))


@command("table shuffle", "omens", *POST)
def shuffle(call: Call, words: Name) -> Reply:
    """Put back every row that has been drawn."""
    return take_aside(call, Shuffle(" ".join(words)), lambda step: {"left": step.made})


@command("table list", "")
def list_(call: Call) -> Reply:
    """List the tables."""
    journal = call.read()
    own, shipped = library.tables(journal), library.TableLibrary(journal).shipped()

    def rows() -> Iterator[Row]:
        yield from _sizes(own, 0)
        if not own and call.sees_everything:
            first = request("table add", "NAME", "FILE")
            yield call.suggest("You have no tables of your own yet.", first)
        if shipped:
            yield from (BLANK, heading("Shipped with Tarry"), *_sizes(shipped, 2))

    return Reply(
        lambda: {"tables": answers.as_json(tuple(own)), "shipped": answers.as_json(tuple(shipped))},
        rows,
    )


@command("table show", "weather")
def show(call: Call, words: Name) -> Reply:
    """Show a table's rows."""
    journal, name = call.read(), " ".join(words)
    death = name.lower() == DEATH
    table = library.death_table(journal) if death else library.TableLibrary(journal).meant(name)
    title = heading(f"{table.name}, {table.dice}")
    credit = [say(f"Credit: {table.credit}", dim=True)] if table.credit else []
    return Reply(lambda: {"table": answers.as_json(table)}, lambda: [title, *_rows(table), *credit])


@command("table drop", "weather", "expect")
def drop(call: Call, words: Name) -> Reply:
    """Remove a table."""
    return take_aside(call, DropTable(" ".join(words)))
