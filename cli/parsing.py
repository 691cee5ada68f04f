"""From the words on the command line to a request, or to the help."""

import os
import re
from difflib import get_close_matches
from shutil import get_terminal_size
from typing import Any

import typer
from tarry.cli import commands
from tarry.cli.output import show
from tarry.journal.service import Refusal, Request, request
from tarry.journal.service.catalog import GROUPS, INDEXED
from tarry.journal.service.parameters import SHARED
from tarry.journal.service.vocabulary import brief, some
from typer.core import TyperCommand, TyperGroup, TyperOption

_ELSEWHERE_CALLED = {"status": ["resume"], "history": ["log"], "attack": ["slay"], "run": ["flee"]}
_WIDEST_HELP = 100


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if ctx.resilient_parsing else self._sorted(ctx, args))

    def _sorted(self, ctx: Any, args: list[str]) -> list[str]:
        """Options first, so that `-5` or `-orc` can be an argument. None may be given twice."""
        options = [p for p in self.get_params(ctx) if isinstance(p, TyperOption)]
        known = {flag: p for p in options for flag in (*p.opts, *p.secondary_opts)}
        words, flags, values, seen = iter(args), [], [], set()
        for word in words:
            head, equals, tail = word.partition("=")
            flag = (head if head.isascii() else re.sub("^[–—]-?", "--", head)).lower()
            if word == "--":
                values += list(words)
            elif flag in known:
                if known[flag].name in seen and not known[flag].multiple:
                    ctx.fail(f"{flag} is given twice.")
                seen.add(known[flag].name)
                flags.append(flag + equals + tail if flag.startswith("--") else flag)
                if not known[flag].is_flag and (not equals or not flag.startswith("--")):
                    value = tail if equals else next(words, None)
                    flags.append(ctx.fail(f"{flag} needs a value.") if value is None else value)
            elif word.startswith("-") and re.fullmatch(r"--[^\W\d][\w-]*|-e\d+", head):
                flags.append(word)
            else:
                values.append(word)
        return [*flags, "--", *values]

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
        if name and (name in GROUPS or commands.find(name)):
            return build(name)
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None

        near = [full for full in commands.names() if full.split()[-1] == cmd_name.lower()]
        near = near or _ELSEWHERE_CALLED.get(name, [])
        near = near or get_close_matches(name, [*commands.names(), *GROUPS], 3, 0.7)
        guess = f" Did you mean {some([f'tarry {full}' for full in near])}?" if near else ""
        if len(cmd_name.split()) > 2:
            guess = ' To keep it as a note, put "note" before it.'
        return ctx.fail(f'There is no command "{brief(name)}".{guess}')

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """At the top, one screen: the commands most used, and the rest by name."""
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
        register(commands.for_typer(name, [*declared.parameters, *commands.EVERYWHERE]))
        return typer.main.get_command(app)

    shared = commands.EVERYWHERE if name else [SHARED["encounter"], *commands.EVERYWHERE]
    about = GROUPS[name][0] + ("\n\nBare `tarry` is `tarry resume`." if not name else "")
    register = app.callback(cls=Group, help=about, invoke_without_command=True)
    register(commands.for_typer("", shared))
    group: Any = typer.main.get_command(app)
    group.name, group.prefix = name or "tarry", f"{name} ".lstrip()
    return group


def parse(args: list[str], settings: object) -> Request | None:
    """None if the words asked for help or the like, which has then been printed.

    The options that are about the terminal, and no command's own, are set on `settings`.
    """
    if args[:1] == ["help"]:
        args = [*args[1:], "--help"]
    if args == ["--version"]:
        from importlib.metadata import version

        show([f"tarry {version('tarry')}\n"])
        return None
    try:
        name, rest = _named(args)
        result = build(name).main(
            rest, f"tarry {name}".strip(), standalone_mode=False, obj=settings
        )
    except typer.Abort:
        raise KeyboardInterrupt from None
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer does not export its usage error
            raise
        context = getattr(error, "ctx", None)
        words = context.command_path.split()[1:] if context else []
        message, about = error.format_message(), getattr(getattr(error, "param", None), "help", "")
        if about and message.startswith("Missing"):
            message = f"{message.rstrip('.')}: {about}"
        raise Refusal("usage", message, action=request(" ".join(words), help=True)) from None
    if isinstance(result, Request) and not result.command:  # a group, with no subcommand
        return parse([*args, GROUPS[name_of(args)][1] or "--help"], settings)
    return result if isinstance(result, Request) else None


def _named(args: list[str]) -> tuple[str, list[str]]:
    """The command that the words begin with, to save building the groups above it."""
    leading, words = list[str](), args
    while words[:1] in (["-j"], ["--seat"]) and words[1:] and words[0] not in words[2:]:
        leading, words = leading + words[:2], words[2:]
    if "--journal" in args:
        leading, words = [], args
    if not words and "_TARRY_COMPLETE" not in os.environ:  # the shell's way to ask for completions
        return "resume", leading
    for size in (1, 2):
        if (name := " ".join(words[:size])) in INDEXED or name in commands.OWN:
            return name, leading + words[size:]
    return "", args


def name_of(args: list[str]) -> str:
    """The first word that is neither a shared option nor its value."""
    valued = ("-j", "--journal", "--seat", "-e", "--encounter")
    pairs = zip(args, ["", *args], strict=False)
    words = (word for word, before in pairs if before not in valued and not word.startswith("-"))
    return next(words, "").lower()
