"""The bestiary."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from tarry.journal.commands.content import AddMonsters
from tarry.journal.content.files import read_text
from tarry.journal.content.monster_files import read_monster, read_monsters
from tarry.journal.queries import library
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Row, columns, heading, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import argument
from tarry.journal.service.requests.forces import DialectName, read_dialect
from tarry.journal.service.steps import take_step
from tarry.rules.creatures.creature import Creature
from tarry.rules.names import listed_briefly
from tarry.rules.typed import fold
from tarry.rules.wording import counted

_SHOWN = 12


def _rows(creatures: list[Creature], indent: int = 0) -> Iterator[Row]:
    yield from columns([[one.name, one.figures()] for one in creatures], indent)


@command("bestiary list", "giant")
def list_(
    call: Call, part: Annotated[str, argument("[TEXT]", "Only names that hold this.")] = ""
) -> Reply:
    """List the monsters that --foe knows by name."""
    known = library.bestiary(call.read()).creatures
    found = [known[key] for key in sorted(known) if fold(part) in key]
    return Reply(
        lambda: {"monsters": list(map(answers.as_json, found))},
        lambda: _rows(found) if found else [say("No monster has such a name.")],
    )


@command("bestiary show", "goblin")
def show(call: Call, words: Annotated[list[str], argument("NAME", "The monster.")]) -> Reply:
    """Show a monster's figures."""
    found = library.bestiary(call.read()).find(" ".join(words))
    rows = [heading(found.name), say(found.figures(), indent=2)]
    return Reply(lambda: answers.as_json(found), lambda: rows)


@command("bestiary add", '"Bog Imp: AC 6 [13], HD 1-1 (3hp), SV D14, CR 1/4"', "expect")
def add(
    call: Call,
    words: Annotated[list[str], argument("LINE", "A stat line, with the name in front.")],
    dialect: DialectName = None,
) -> Reply:
    """Add a monster from a stat line."""
    creature = read_monster(" ".join(words), read_dialect(dialect))
    return take_step(call, AddMonsters((creature,)), extra=lambda *_: answers.as_json(creature))


@command("bestiary import", "monsters.csv", "expect")
def import_(
    call: Call,
    file: Annotated[Path, argument("FILE", "Stat lines, CSV, or 5e-bits or Open5e JSON.")],
    dialect: DialectName = None,
) -> Reply:
    """Add every monster in a file, in one step."""
    creatures, passed_over = read_monsters(read_text(file), read_dialect(dialect))

    def after(_: object) -> Iterator[Row]:
        yield from _rows(creatures[:_SHOWN] if len(creatures) > 1 else [], 2)
        if more := len(creatures[_SHOWN:]):
            yield say(f"and {more:,} more", indent=2, dim=True)
        if passed_over:
            lines = listed_briefly([f'"{line}"' for line in passed_over], "and")
            yield say(f"Passed over {counted(len(passed_over), 'line')} with no figures: {lines}")

    report = {"imported": len(creatures), "passed_over": passed_over}
    return take_step(call, AddMonsters(tuple(creatures)), extra=lambda *_: report, after=after)
