"""Running a command for `import tarry`: words in, its JSON out, and nothing printed."""

from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from tarry.cli.call import Call
from tarry.cli.parsing.catalog import PLAYABLE
from tarry.cli.parsing.dispatch import build, invoke
from tarry.rules.refusal import Refusal

_NEGATABLE = ("--magic-weapon", "--hireling")


def run(
    path: Path,
    command: str,
    arguments: Iterable[object],
    options: dict[str, Any],
    read: Callable[[object], object],
    began: datetime,
) -> object:
    """`read` takes the JSON while the journal is still open."""
    if command not in PLAYABLE or {"journal", "help"} & {n.strip("_").lower() for n in options}:
        raise Refusal("usage", f'"{command}" with those options is not a command of play.')
    words = command.split()
    parameters = build(command).params
    bare = {flag for one in parameters if getattr(one, "is_flag", False) for flag in one.opts}
    for name, value in options.items():
        flag = "--" + name.strip("_").replace("_", "-")
        values = list(value) if isinstance(value, list | tuple) else [value]
        if name == "dice" and value is not None:
            values = [",".join(map(str, values))]
        for one in values:
            if one is False and flag in _NEGATABLE:
                words.append(f"--no-{flag[2:]}")
            elif one is not None and one is not False:
                words.append(flag if one is True and flag in bare else f"{flag}={one}")
            if one is True and flag not in bare:
                raise Refusal("usage", f"{flag} takes a value, and not True.")
    call = Call(path=path, json=True, embedded=True, seen=began)
    with call.resources:
        return read(invoke([*words, "--", *map(str, arguments)], call).data())
