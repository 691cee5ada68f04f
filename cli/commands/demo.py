"""`demo`."""

import shlex
from collections.abc import Iterator, Mapping
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import command
from tarry.cli.parsing.dispatch import invoke
from tarry.cli.screens.layout import BLANK, Row, columns, heading, say, to_type
from tarry.journal import clock

# The README's picture is of this story too.
EVENING = (
    "pc add Thrip --class warlock --hp 15 --slay +5 --flee +2 --parley +5",
    'scene "The drowned mill"',
    'npc Marrow "Ferryman. Owes us a crossing." --tag wary',
    'thread "Find the hag\'s mirror"',
    "clock Ritual 2/6",
    'note "The wheel turns, though the race is dry."',
    'ask "Is the mirror still here?" --odds likely --dice 14,1',
    'start "Two angry goblins" --foe "2 goblins"',
    'parley --total 6 --say "Stay back!"',
    'note "Behind us, Marrow is quietly untying the boat."',
)
AWAY = timedelta(weeks=3)
_ECHOED = ("pc", "scene", "npc", "thread", "clock", "note")  # their answers only repeat them
_ENDING = "slay --power strong --dice 17"


@command("demo", "")
def demo(call: Call) -> Reply:
    """Watch an evening's story, and the way back to it three weeks later."""
    path = Path(call.resources.enter_context(TemporaryDirectory())) / "demo.tarry"

    def played(line: str, *, quiet: bool = False) -> list[Row | str]:
        inner = Call(path=path, guided=quiet)
        with inner.resources:
            answer = list(invoke(shlex.split(line), inner).screen())
        typed = say(to_type(f"$ tarry {line}".strip()))
        return [typed] if line.startswith(_ECHOED) else [typed, *answer]

    def screen() -> Iterator[Row | str]:
        with clock.shifted(-AWAY):
            for line in EVENING:
                yield from played(line, quiet=True)
        yield from (BLANK, heading("Three weeks pass, and you forget everything."), BLANK)
        yield from (*played(""), BLANK, *played(_ENDING), BLANK)
        yield heading("That journal was temporary. To start your own:")
        yield from columns(
            [
                [to_type("tarry play"), "write, with menus for the rest"],
                [to_type("tarry"), "see where you are, and what to type"],
            ]
        )
        yield say("Every command has an example: ", to_type("tarry start --help"), dim=True)

    def as_data() -> Mapping[str, object]:
        list(screen())
        inner = Call(path=path)
        call.resources.enter_context(inner.resources)
        return invoke(["replay", "--all"], inner).data()

    return Reply(as_data, screen)
