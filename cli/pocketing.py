"""`pocket`: the command that writes the site for a phone."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tarry.journal.service.catalog import Declaration
from tarry.journal.service.layout import say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import argument, option

if TYPE_CHECKING:
    from tarry.cli.terminal import Terminal


def pocket(
    terminal: "Terminal",
    folder: Annotated[Path, argument("FOLDER", "A new one, or an earlier build's.")],
    sources: Annotated[
        list[str] | None, option("from", "FOLDER", "Look here for Pyodide and the wheels first.")
    ] = None,
) -> Reply:
    """Write a site that puts Tarry on a phone, to play with no network.

    Any https host can serve it. It holds no journal. Its parts come through npm and pip.
    """
    from tarry.web.pocket.building import build

    size = sum(map(len, build(folder, map(Path, sources or ())).values()))
    rows = [
        say(f"Wrote the pocket in {folder}: {size / 1e6:.0f} MB."),
        say("Put it on any https host, open it on the phone, and add it to the home screen."),
    ]
    return Reply(lambda: {"path": str(folder), "bytes": size}, lambda: rows)


DECLARATION = Declaration("pocket", "site", (), pocket, on_a_journal=False)
