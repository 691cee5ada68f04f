"""The help and the shell's completion, which typer makes from the commands' declarations."""

import inspect
from collections.abc import Callable
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated, Any

import typer
from tarry.cli import commands
from tarry.journal.service import Refusal, request
from tarry.journal.service.catalog import GROUPS
from tarry.journal.service.parameters import SHARED, Parameter
from typer.core import TyperCommand, TyperGroup

_WIDEST_HELP = 100


class Command(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        formatter.write(f"\nExample:\n  {self.epilog}\n")


class Group(TyperGroup):
    prefix = ""

    def _names(self) -> list[str]:
        return [name for name in commands.names() if name.startswith(self.prefix)]

    def list_commands(self, ctx: Any) -> list[str]:
        below = [name.removeprefix(self.prefix) for name in self._names()]
        return list(dict.fromkeys(name.split()[0] for name in below))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = self.prefix + cmd_name.lower()
        return build(name) if name and (name in GROUPS or commands.find(name)) else None

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Write the help. At the top, one screen: the commands most used, and the rest by name."""
        if self.prefix:
            super().format_help(ctx, formatter)
            return
        formatter.write_usage("tarry", "[COMMAND] [-j JOURNAL] [--seat NAME] [--json]")
        formatter.write_text(GROUPS[""][0])
        with formatter.section("Most used (bare `tarry` resumes)"):
            formatter.write_dl([(name, summary(name)) for name in commands.MOST_USED])
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_dl(
                [(area, _in_brief(names)) for area, names in commands.areas().items()]
            )
        formatter.write_paragraph()
        formatter.write_text("Each command has its own help, with an example: tarry scene --help")
        formatter.write_text("Also: --version, --install-completion and --show-completion.")

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        names = self._names()
        with formatter.section("Commands"):
            formatter.write_dl([(name.removeprefix(self.prefix), summary(name)) for name in names])

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        first = self._names()[0]
        formatter.write(f"\nExample:\n  {build(first).epilog}\n")
        formatter.write_paragraph()
        formatter.write_text(f"Each command has its own help: tarry {first} --help")


def _in_brief(names: list[str]) -> str:
    """A group stands for its commands, unless they are all that its area has."""
    words = list(dict.fromkeys(name.split()[0] for name in names))
    if len(words) == 1:
        return f"{words[0]} {'|'.join(name.split()[-1] for name in names)}"
    return " ".join(words)


def summary(name: str) -> str:
    return declared.summary if (declared := commands.find(name)) else ""


def build(name: str) -> Any:
    width = min(get_terminal_size().columns, _WIDEST_HELP) - 2  # typer's own is never under 50
    settings = {"help_option_names": ["--help", "-h"], "terminal_width": max(width, 30)}
    app = typer.Typer(add_completion=not name, rich_markup_mode=None, context_settings=settings)
    if name not in GROUPS and (declared := commands.find(name)):
        example = f"tarry {name} {declared.example}".strip()
        register = app.command(name.split()[-1], cls=Command, help=declared.about, epilog=example)
        register(_taking([*declared.parameters, *commands.EVERYWHERE]))
        return typer.main.get_command(app)

    shared = commands.EVERYWHERE if name else [SHARED["encounter"], *commands.EVERYWHERE]
    about = GROUPS[name][0] + ("\n\nBare `tarry` is `tarry resume`." if not name else "")
    register = app.callback(cls=Group, help=about, invoke_without_command=True)
    register(_taking(shared))
    group: Any = typer.main.get_command(app)
    group.name, group.prefix = name or "tarry", f"{name} ".lstrip()
    return group


def run(name: str, words: list[str]) -> None:
    """Let typer print a command's help, or answer the shell about completion."""
    try:
        build(name).main(words, f"tarry {name}".strip(), standalone_mode=False)
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer does not export its usage error
            raise
        raise Refusal("usage", error.format_message(), action=request("", help=True)) from None


def _taking(parameters: list[Parameter]) -> Callable[..., None]:
    """A function whose signature shows typer the parameters. It is never called."""

    def body(**values: Any) -> None: ...

    spread = list(map(_as_typer_has_it, parameters))
    body.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    body.__annotations__ = {one.name: one.annotation for one in spread}
    return body


def _as_typer_has_it(one: Parameter) -> inspect.Parameter:
    about: dict[str, Any] = {"metavar": one.metavar, "help": one.help, "show_default": False}
    kind: Any = bool if one.metavar is None else Path if one.is_file or one.is_upload else str
    flags = one.flags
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
