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

_THEN = (
    "pc add Thrip --class warlock --level 2 --hp 15 --slay +5 --flee +2 --parley +5 "
    "--strong-uses 2",
    'start "Two angry goblins" --pc Thrip --foe "2 goblins" --slay 19 --flee 17 --parley 10',
    'parley --total 6 --say "Stay back!"',
)
_NOW = ("", "slay --power strong --dice 17", "export")


@command("demo", "")
def demo(call: Call) -> Reply:
    """Watch Thrip meet two goblins, in a temporary journal."""
    path = Path(call.resources.enter_context(TemporaryDirectory())) / "demo.tarry"

    def played(line: str, *, quiet: bool = False) -> Iterator[Row | str]:
        yield Row(lead=(to_type(f"$ tarry {line}".strip()),))
        inner = Call(path=path, guided=quiet)
        with inner.resources:
            yield from invoke(shlex.split(line), inner).screen()
        yield BLANK

    def screen() -> Iterator[Row | str]:
        with clock.shifted(-timedelta(weeks=3)):
            for line in _THEN:
                yield from played(line, quiet=True)
        yield from (heading("Three weeks pass, and you forget everything."), BLANK)
        for line in _NOW:
            yield from played(line)
        yield heading("That journal was temporary. To start your own:")
        yield from columns(
            [
                [to_type("tarry play"), "be guided by menus"],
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
