"""`demo`: an evening's play in a temporary journal."""

import shlex
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tarry.cli.terminal import Terminal
from tarry.journal.service import Done, request
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.layout import BLANK, Row, columns, heading, say, to_type
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.vocabulary import shifted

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


class _Staged(Terminal):
    def __init__(self, path: Path, *, has_menus: bool = False) -> None:
        super().__init__()
        self._path, self.has_menus = path, has_menus

    def where(self) -> Path:
        return self._path

    def done(self, line: str) -> Done:
        return self.send(self.request_in(shlex.split(line)) or request("resume"))


def demo(terminal: Terminal) -> Reply:
    """Watch an evening's story, and the way back to it three weeks later."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "demo.tarry"
        rows = list(_watched(path))
        data = _Staged(path).done("replay --all").as_json() if terminal.json else {}
    return Reply(lambda: data, lambda: rows)


def _watched(path: Path) -> Iterator[Row | str]:
    def played(line: str, *, quiet: bool = False) -> list[Row | str]:
        with _Staged(path, has_menus=quiet).done(line) as done:
            answer = list(done.rows())
        typed = say(to_type(f"$ tarry {line}".strip()))
        return [typed] if line.startswith(_ECHOED) else [typed, *answer]

    with shifted(-AWAY):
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


DECLARATION = Declaration("demo", "", (), demo, on_a_journal=False)
