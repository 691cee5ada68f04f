"""Running a command for `import tarry`: words in, its JSON out, and nothing printed."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tarry.cli.call import Call
from tarry.cli.parsing.dispatch import invoke
from tarry.journal.queries.hints import with_command
from tarry.rules.refusal import Refusal

_NEGATABLE = ("--magic-weapon", "--hireling")


def data_of(
    path: Path, command: str, arguments: Iterable[object], options: dict[str, Any]
) -> dict[str, Any]:
    words = command.split()
    for name, value in options.items():
        flag = "--" + name.strip("_").replace("_", "-")
        values = list(value) if isinstance(value, list | tuple) else [value]
        if name == "dice" and value is not None:
            values = [",".join(map(str, values))]
        for one in values:
            if one is False and flag in _NEGATABLE:
                words.append(f"--no-{flag[2:]}")
            elif one is not None and one is not False:
                words.append(flag if one is True else f"{flag}={one}")
    call = Call(path=path, json=True, embedded=True)
    try:
        with call.resources:
            reply = invoke([*words, "--", *map(str, arguments)], call)
            data: dict[str, Any] = json.loads(json.dumps(reply.data(), default=list))
            return data
    except Refusal as refusal:
        raise with_command(refusal, call) from None
