"""The `tarry` command."""

import gc
import os
import sys
from contextlib import suppress
from datetime import UTC, datetime


def run() -> None:
    # Importing is most of a command's time, and collecting as it goes makes it a fifth slower.
    gc.set_threshold(200_000)
    status = main(sys.argv[1:], datetime.now(UTC))
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # a failure to write has been told already
            stream.flush()
    os._exit(status)  # every file is closed, and taking the modules apart is a tenth of the time


def main(args: list[str], began: datetime | None = None) -> int:
    from tarry.cli import output
    from tarry.cli.terminal import Terminal
    from tarry.journal.service import Refusal

    output.prepare()
    flags = args[: args.index("--")] if "--" in args else args
    terminal = Terminal(began)
    try:
        try:
            return terminal.run(args)
        except Refusal as refusal:
            output.refuse(terminal.told(refusal), as_json=terminal.json or "--json" in flags)
            return 2 if refusal.code == "usage" else 1
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if isinstance(error, OSError) and output.reader_has_gone():
            return 0
        if os.environ.get("TARRY_DEBUG"):
            raise
        cause = error.strerror if isinstance(error, OSError) else type(error).__name__
        hint = "`tarry verify` checks the journal. With TARRY_DEBUG=1 you get the details."
        message = f"Tarry could not go on: {cause}: {error}"
        output.refuse(Refusal("unexpected", message, hint), as_json=terminal.json)
        return 1
