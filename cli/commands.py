"""The commands of the command line: the service's, and the few that only a terminal has."""

import inspect
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from tarry.journal.service import Request, catalog
from tarry.journal.service.catalog import Declaration
from tarry.journal.service.parameters import Parameter, flag, option

OWN = {  # each has its `DECLARATION`
    "play": "tarry.cli.play.loop",
    "demo": "tarry.cli.demo",
    "serve": "tarry.cli.serving",
    "pocket": "tarry.cli.pocketing",
    "bot": "tarry.cli.relaying",
}
MOST_USED = ("play", "resume", "note", "ask", "undo")
EVERYWHERE = [
    option("journal", "NAME|PATH", "The journal; or set TARRY_JOURNAL.")._replace(field="journal"),
    option("seat", "NAME", "Do and see only what that seat may.")._replace(field="seat"),
    flag("json", "Print one JSON object.")._replace(field="json"),
]
_SHORT = {"journal": "-j", "encounter": "-e", "output": "-o", "limit": "-n", "times": "-n"}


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


def flags_of(parameter: Parameter) -> list[str]:
    long = [f"--{name.replace('_', '-')}" for name in parameter.names]
    return [*long, *(_SHORT[name] for name in parameter.names if name in _SHORT)]


def for_typer(name: str, parameters: list[Parameter]) -> Callable[..., Request]:
    """A function whose signature shows typer the parameters, and which gives their request.

    Typer only sorts the words. The values stay as they were typed, for the service to read.
    """

    def requested(context: typer.Context, **values: Any) -> Request:
        arguments: list[str] = []
        options: dict[str, object] = {}
        for one in parameters:
            value = values[one.field]
            if value is None or (value is False and not one.negatable):
                continue
            if one in EVERYWHERE or not name:
                setattr(context.obj, one.field, value)
            elif one.names:
                options[one.names[0]] = value
            else:
                arguments += value if one.many else [str(value)]
        return Request(name, tuple(arguments), options)

    context = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    spread = [context, *map(_as_typer_has_it, parameters)]
    requested.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    requested.__annotations__ = {one.name: one.annotation for one in spread}
    return requested


def _as_typer_has_it(one: Parameter) -> inspect.Parameter:
    about: dict[str, Any] = {"metavar": one.metavar, "help": one.help, "show_default": False}
    kind: Any = bool if one.metavar is None else Path if one.is_file or one.is_upload else str
    flags = flags_of(one)
    if one.negatable:
        flags = [f"{flags[0]}/--no-{flags[0][2:]}"]
    told = (
        typer.Option(*flags, **about)
        if flags
        else typer.Argument(autocompletion=one.complete, **about)
    )
    return inspect.Parameter(
        one.field,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[(list[str] if one.many else kind) | None, told],
        default=one.default if one.required else None,
    )
