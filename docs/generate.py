"""Write the command reference and the README's picture: python docs/generate.py"""

import io
import os
import re
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.console import Console
from rich.text import Text
from tarry.cli.commands import EVERYWHERE, areas
from tarry.cli.demo import AWAY, EVENING
from tarry.cli.help import build
from tarry.cli.main import main
from tarry.journal import clock

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # this checkout, whatever is installed

_INTRODUCTION = """# Commands

<!-- Written by docs/generate.py. -->

Every command takes `--journal NAME|PATH` (`-j`) and `--json`, before or after its name, and
`--help`. `pc`, `table` and `bestiary` alone mean their `list`. `tarry --install-completion` sets
up shell completion. The exit status is 0 when done (a lost fight too), 1 when refused or when a
check fails, and 2 for wrong usage.
"""


def _row(parameter: Any) -> str:
    flags = [flag for flag in parameter.opts + parameter.secondary_opts if flag.startswith("-")]
    usage = f"{', '.join(flags)} {parameter.metavar or ''}".strip()
    return f"| `{usage}` | {parameter.help}{' May be repeated.' if parameter.multiple else ''} |"


def reference() -> str:
    out, everywhere = [_INTRODUCTION], [one.field for one in EVERYWHERE]
    for area, names in areas().items():
        out.append(f"## {area}\n")
        for name in names:
            command = build(name)
            out += [f"### {name}\n", f"{command.help}\n", f"    {command.epilog}\n"]
            if rows := [_row(p) for p in command.params if p.name not in everywhere]:
                out.append("\n".join(["| Takes | Meaning |", "|---|---|", *rows, ""]))
    return "\n".join(out)


class _Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self) -> bool:
        return True


def picture() -> str:
    with TemporaryDirectory() as folder:
        os.environ.update(TARRY_HOME=folder, COLUMNS="80", TERM="xterm-256color")
        with clock.shifted(-AWAY), redirect_stdout(io.StringIO()):
            for line in EVENING:
                main(shlex.split(line))
        with redirect_stdout(_Terminal()) as screen:
            main([])
    console = Console(record=True, width=80, file=io.StringIO())
    console.print(Text.from_ansi(f"$ tarry\n{screen.getvalue().rstrip()}"))
    # Without the web font, so that the picture fetches nothing.
    return re.sub(r"@font-face \{.*?\}", "", console.export_svg(title=""), flags=re.S)


if __name__ == "__main__":
    here = Path(sys.argv[0]).parent
    (here / "commands.md").write_text(reference(), encoding="utf-8")
    (here / "resume.svg").write_text(picture(), encoding="utf-8")
