"""How a command is declared: its example, its own parameters, and the shared ones that it takes."""

import inspect
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Annotated, Any, NamedTuple

import typer
from tarry.cli.call import Call, Reply
from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import plain, whole

Body = Callable[..., Reply]


class Declared(NamedTuple):
    body: Body
    example: str
    shared: tuple[str, ...]


COMMANDS: dict[str, Declared] = {}

ENCOUNTER = ("encounter",)
POST = ("post", "medium")
DICE = ("dice", "reroll")
FIGHT = ("say", *ENCOUNTER, *POST)
ROLLS = (*DICE, "word", *FIGHT)
HIDE = ("hidden",)
EVERYWHERE = ("journal", "json")
_STEPS_NEVER_POSTED = ("table add", "table import", "table drop", "bestiary add", "bestiary import")


def command(name: str, example: str, *shared: str) -> Callable[[Body], Body]:
    """The example is what follows the name."""
    if "post" in shared or name in _STEPS_NEVER_POSTED:
        shared += ("expect",)

    def declare(body: Body) -> Body:
        COMMANDS[name] = Declared(body, f"tarry {name} {example}".strip(), (*shared, *EVERYWHERE))
        return body

    return declare


def option(flags: str, metavar: str | None, help: str) -> Any:
    return typer.Option(*flags.split(), metavar=metavar, help=help, show_default=False)


def flag(flags: str, help: str) -> Any:
    return option(flags, None, help)


def number(flags: str, help: str, low: int = -99, high: int = 99) -> Any:
    """A whole number, however its sign is typed."""

    def parse(text: str) -> int:
        if low >= 0 and plain(str(text)).startswith("+"):
            raise typer.BadParameter("It takes the figure itself, with no sign: not a change.")
        try:
            return whole(str(text), "It", low, high)
        except Refusal as refusal:
            raise typer.BadParameter(refusal.message) from None

    return typer.Option(*flags.split(), metavar="N", help=help, parser=parse, show_default=False)


def argument(metavar: str, help: str, complete: Callable[..., Iterable[str]] | None = None) -> Any:
    return typer.Argument(metavar=metavar, help=help, autocompletion=complete, show_default=False)


Force = Annotated[bool, flag("--force", "Replace the file if it is there.")]
Why = Annotated[str, option("--why", "TEXT", "The reason, for the record.")]

_TEXT = str | None
_SHARED: dict[str, tuple[Any, Any]] = {
    "journal": (_TEXT, option("--journal -j", "NAME|PATH", "The journal; or set TARRY_JOURNAL.")),
    "json": (bool, flag("--json", "Print one JSON object.")),
    "encounter": (
        _TEXT,
        option("--encounter -e", "WHICH", "Its number, a character, or part of its title."),
    ),
    "dice": (_TEXT, option("--dice", "FACES", 'Faces rolled by hand, like "5,2"; or "ask".')),
    "total": (int | None, number("--total", "The total that a player reported.", -99, 199)),
    "reroll": (bool, flag("--reroll", "Roll afresh after an undo. The audit shows it.")),
    "word": (_TEXT, option("--word", "WORD", "The player's new word, for sealed dice.")),
    "say": (_TEXT, option("--say", "TEXT", "Words to go on the record with it.")),
    "post": (bool, flag("--post", "Print the post to paste, in place of the screen.")),
    "hidden": (bool, flag("--hidden", "Keep it from the players, until `reveal`.")),
    "expect": (_TEXT, option("--expect", "RECEIPT", "Refuse if the journal has moved on.")),
    "medium": (_TEXT, option("--for", "MEDIUM", "sms, discord, whatsapp or bbcode.")),
}


def _shared(name: str) -> Any:
    kind, parameter = _SHARED[name]
    default = False if kind is bool else None
    return _parameter(name, Annotated[kind, parameter], default)


def _parameter(name: str, annotation: Any, default: Any) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, annotation=annotation, default=default)


def callback(body: Body, shared: tuple[str, ...], *, on_a_journal: bool = False) -> Body:
    """The function that typer sees.

    The shared options go to the `Call`, and a parameter that is a named tuple of options is
    spread out into them.
    """
    _, *own = inspect.signature(body).parameters.values()
    groups = {p.name: p.annotation for p in own if hasattr(p.annotation, "_field_defaults")}
    parameters = [_parameter("context", typer.Context, inspect.Parameter.empty)]
    for one in own:
        if group := groups.get(one.name):
            defaults, fields = group._field_defaults, group.__annotations__
            parameters += [_parameter(name, kind, defaults[name]) for name, kind in fields.items()]
        else:
            parameters.append(_parameter(one.name, one.annotation, one.default))
    parameters += map(_shared, shared)

    def spread(context: typer.Context, **values: Any) -> Reply:
        call: Call = context.obj
        for name in shared:
            if (value := values.pop(name)) is not None and value is not False:
                setattr(call, name, value)
        limits.at_most(len(call.say), limits.TEXT, "characters in a text")
        for name, group in groups.items():
            values[name] = group(*map(values.pop, group._fields))
        with call.perhaps_new() if on_a_journal else nullcontext():
            return body(call, **values)

    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {one.name: one.annotation for one in parameters}
    spread.__doc__ = body.__doc__
    return spread
