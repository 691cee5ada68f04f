"""The commands of the command line: the service's, and the few that only a terminal has."""

from importlib import import_module

from tarry.journal.service import catalog
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.parameters import flag, option
from tarry.journal.service.words import Grammar

OWN = {  # each has its `DECLARATION`
    "play": "tarry.cli.play.loop",
    "demo": "tarry.cli.demo",
    "serve": "tarry.cli.serving",
    "pocket": "tarry.cli.pocketing",
    "bot": "tarry.cli.bot",
}
MOST_USED = ("play", "resume", "note", "ask", "undo")
EVERYWHERE = [
    option("journal", "NAME|PATH", "The journal; or set TARRY_JOURNAL.")._replace(field="journal"),
    option("seat", "NAME", "Do and see only what that seat may.")._replace(field="seat"),
    flag("json", "Print one JSON object.")._replace(field="json"),
]


def find(name: str) -> Declaration | None:
    if name not in OWN:
        return catalog.find(name)
    declared: Declaration = import_module(OWN[name]).DECLARATION
    return declared


def names() -> list[str]:
    return [name for names in areas().values() for name in names]


def areas() -> dict[str, list[str]]:
    found = catalog.areas()
    found["Begin here"] = ["play", *found["Begin here"], "demo", "serve", "pocket", "bot"]
    return found


GRAMMAR = Grammar(find, names, EVERYWHERE)
