"""What a command takes. The command line, `step()` and forms all read these declarations."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast, get_args, get_origin

from tarry.rules.refusal import SHORT_FLAGS, Refusal, the_option
from tarry.rules.request import Request, request
from tarry.rules.typed import plain, whole
from tarry.rules.wording import brief

_REQUIRED = inspect.Parameter.empty
_SHORT = {**SHORT_FLAGS, "limit": "-n", "times": "-n", "help": "-h"}


class Parameter(NamedTuple):
    names: tuple[str, ...]  # of an option, the usual one first. An argument has none
    metavar: str | None  # None for a switch, which takes no value
    help: str
    limits: tuple[int, int] | None = None  # of a whole number
    complete: Callable[..., Iterable[str]] | None = None
    is_upload: bool = False  # it is the contents of a file, which a terminal's user names
    # The rest comes from the command's signature.
    field: str = ""
    default: object = None
    many: bool = False
    is_file: bool = False
    negatable: bool = False  # a switch that can also be turned off

    @property
    def required(self) -> bool:
        return self.default is _REQUIRED

    @property
    def flags(self) -> list[str]:
        """The ways to type an option, the usual one first."""
        long = [f"--{name.replace('_', '-')}" for name in self.names]
        return [*long, *(_SHORT[name] for name in self.names if name in _SHORT)]

    def declared(self, field: str, kind: object, default: object) -> "Parameter":
        kinds = {kind, *get_args(kind)}
        return self._replace(
            field=field,
            default=default,
            many=list[str] in kinds,
            is_file=Path in kinds and not self.is_upload,
            negatable=kind == bool | None,
        )

    def read(self, values: list[object]) -> object:
        """What the command is given for these values, of which there is at least one."""
        name = the_option(self.names[0]) if self.names else self.metavar
        if len(values) > 1 and not self.many:
            raise Refusal("usage", f"{name} is given twice.")
        if self.metavar is None:
            if not isinstance(values[0], bool):
                raise Refusal("usage", f"{name} takes no value.")
            return values[0]
        if any(value is True for value in values):
            raise Refusal("usage", f"{name} takes a value, and not True.")
        if self.is_upload:
            return values[0] if isinstance(values[0], bytes) else Path(str(values[0]))
        texts = list(map(str, values))
        if self.limits:
            return _number(texts[0], f"Invalid value for '{name}'", *self.limits)
        return texts if self.many else Path(texts[0]) if self.is_file else texts[0]


def _number(text: str, fault: str, low: int, high: int) -> int:
    if low >= 0 and plain(text).startswith("+"):
        raise Refusal("usage", f"{fault}: It takes the figure itself, with no sign: not a change.")
    try:
        return whole(text, "It", low, high)
    except Refusal as refusal:
        raise Refusal("usage", f"{fault}: {refusal.message}") from None


def option(names: str, metavar: str, help: str) -> Parameter:
    return Parameter(tuple(names.split()), metavar, help)


def flag(names: str, help: str) -> Parameter:
    return Parameter(tuple(names.split()), None, help)


def number(names: str, help: str, low: int = -99, high: int = 99) -> Parameter:
    """A whole number, however its sign is typed."""
    return Parameter(tuple(names.split()), "N", help, (low, high))


def argument(
    metavar: str, help: str, complete: Callable[..., Iterable[str]] | None = None
) -> Parameter:
    return Parameter((), metavar, help, complete=complete)


Force = Annotated[bool, flag("force", "Replace the file if it is there.")]
WithHidden = Annotated[bool, flag("with_hidden", "Include what is hidden from the players.")]
Image = Annotated[
    bytes | Path | None,
    option("image", "FILE", "A picture: JPEG, PNG, WebP, AVIF or GIF.")._replace(is_upload=True),
]
NoImage = Annotated[bool, flag("no_image", "Take its picture off.")]
New = Annotated[bool, flag("new", "Make a new one, and refuse if the name is taken.")]
Why = Annotated[str, option("why", "TEXT", "The reason, for the record.")]

# The options that go to the `Call`, and the sets of them that commands take.
SHARED = {
    field: parameter._replace(field=field)
    for field, parameter in {
        "encounter": option("encounter", "WHICH", "Its number, a character, or part of its title."),
        "dice": option("dice", "FACES", 'Faces rolled by hand, like "5,2"; or "ask".'),
        "total": number("total", "The total that a player reported.", -99, 199),
        "reroll": flag("reroll", "Roll afresh after an undo. The audit shows it."),
        "word": option("word", "WORD", "The player's new word, for sealed dice."),
        "say": option("say", "TEXT", "Words to go on the record with it."),
        "post": flag("post", "Print the post to paste, in place of the screen."),
        "hidden": flag("hidden", "Keep it from the players, until `reveal`."),
        "expect": option("expect", "RECEIPT", "Refuse if the journal has moved on."),
        "medium": option("for", "MEDIUM", "sms, discord, whatsapp or bbcode."),
    }.items()
}
ENCOUNTER = ("encounter",)
POST = ("post", "medium")
DICE = ("dice", "reroll")
FIGHT = ("say", *ENCOUNTER, *POST)
ROLLS = (*DICE, "word", *FIGHT)
HIDE = ("hidden",)


def groups_of(body: Callable[..., object]) -> dict[str, Any]:
    """A command's parameters that are named tuples of options."""
    return {name: kind for name, kind in body.__annotations__.items() if _is_group(name, kind)}


def _is_group(name: str, kind: object) -> bool:
    return name != "return" and hasattr(kind, "_field_defaults")


def parameters_of(body: Callable[..., object]) -> Iterator[Parameter]:
    """A command's parameters, after the first, which is the `Call`.

    A group is spread out into its options.
    """
    for one in list(inspect.signature(body).parameters.values())[1:]:
        if get_origin(kind := one.annotation) is Annotated:
            yield _declared(one.name, kind, one.default)
        else:
            defaults = kind._field_defaults
            yield from (_declared(f, k, defaults[f]) for f, k in kind.__annotations__.items())


def _declared(field: str, annotation: object, default: object) -> Parameter:
    kind, parameter = get_args(annotation)
    return cast(Parameter, parameter).declared(field, kind, default)


def bound(parameters: Iterable[Parameter], asked: Request) -> dict[Parameter, object]:
    """The value of each parameter that the request gives."""
    parameters = list(parameters)
    given = _options([one for one in parameters if one.names], asked.options)
    rest: list[object] = list(map(str, asked.arguments))
    for one in (one for one in parameters if not one.names):
        taken = len(rest) if one.many else 1
        given[one], rest = rest[:taken], rest[taken:]
        if one.required and not given[one]:
            raise Refusal("usage", f"Missing argument '{one.metavar}': {one.help}")
    if rest:
        extra = brief(" ".join(map(str, rest)))
        raise Refusal("usage", f"Got unexpected extra argument(s) ({extra})")
    return {one: one.read(values) for one, values in given.items() if values}


def values_for(parameters: Iterable[Parameter], asked: Request) -> dict[Parameter, object]:
    """The same as `bound`, but a refusal suggests the command's help."""
    try:
        return bound(parameters, asked)
    except Refusal as refusal:
        action = request(asked.command, help=True)
        raise Refusal(refusal.code, *refusal.unworded, action) from None


def _options(
    options: list[Parameter], given: Mapping[str, object]
) -> dict[Parameter, list[object]]:
    """None and False give nothing, but that False turns off a switch that can be."""
    named = {name: one for one in options for name in one.names}
    negated = {f"no_{one.names[0]}": one for one in options if one.negatable}
    found: dict[Parameter, list[object]] = {}
    for spelt, value in given.items():
        name = spelt.strip("_").replace("-", "_").lower()
        values = list(value) if isinstance(value, list | tuple) else [value]
        if name == "dice" and value is not None:
            values = [",".join(map(str, values))]
        one = named.get(name) or negated.get(name)
        turns_off = name in named and named[name].negatable
        values = [v for v in values if v is not None and (v is not False or turns_off)]
        if one:
            found.setdefault(one, []).extend(
                [v is not True for v in values] if name in negated else values
            )
        elif values:
            raise Refusal("usage", f"No such option: {the_option(brief(name))}")
    return found
