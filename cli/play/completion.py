"""What Tab offers: commands, their flags, and the journal's names."""

import re
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from tarry.cli import commands
from tarry.cli.help import build, summary
from tarry.journal.service import Game, Refusal, lookups
from tarry.journal.service.catalog import GROUPS
from tarry.journal.service.lines import quoted
from tarry.journal.service.vocabulary import fold, inert, plural

_CHARACTER, _TABLE, _MONSTER, _JOURNAL, _ODDS = "character", "table", "monster", "journal", "odds"
_KEPT_BY_NAME = ("npc", "place", "thread", "clock", "gear", "track")
_IN_THE_STORY = (_CHARACTER, *_KEPT_BY_NAME)
_OWN_COMMANDS = {"help": "What can be typed here.", "quit": "Leave. Everything is saved."}
# The kind of name that follows a tag's label, a command or a flag.
_FOLLOWS = {
    **{kind: kind for kind in (*_KEPT_BY_NAME, _TABLE)},
    **dict.fromkeys(("pc", "heal", "hurt", "--pc", "--who"), _CHARACTER),
    **dict.fromkeys(("bestiary", "--foe", "--ally"), _MONSTER),
    **dict.fromkeys(("[clock", "[e", "[track", "[timer"), "clock"),
    "[n": "npc",
    "[npc": "npc",
    "[l": "place",
    "[thread": "thread",
    "use": _JOURNAL,
    "--odds": _ODDS,
}
_LONGEST = 80  # of the part of a name that has been typed


class Completions(Completer):
    def __init__(self, game: Callable[[], Game]) -> None:
        self._game = game

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        before = document.text_before_cursor.lstrip()
        try:
            if before.startswith("/"):
                return self._in_command(before[1:])
            tag = re.search(r"\[#? *(\w+) *:[^][|]*$", before)
            return self._names(before, _FOLLOWS.get(f"[{tag[1].lower()}") if tag else None)
        except Refusal:  # the journal is busy or damaged, which Enter will say
            return []

    def _in_command(self, before: str) -> list[Completion]:
        begun = before.lower()
        if " " not in begun or begun.rpartition(" ")[0] in GROUPS:
            return list(_commands(begun))
        *words, last = begun.split(" ")
        name = next((n for n in (" ".join(words[:2]), words[0]) if commands.find(n)), None)
        if name and last.startswith("-"):
            return list(_flags(name, last))
        flags = re.findall(r" (--[\w-]+)", begun)
        kind = _FOLLOWS.get(flags[-1] if flags else words[0])
        return self._names(before.partition(" ")[2], kind, quoting=True)

    def _names(self, before: str, kind: str | None, *, quoting: bool = False) -> list[Completion]:
        """Hundreds of monsters would bury the story's own names, so they come last."""
        names = lookups.names(self._game())
        tail = before[-_LONGEST:]
        starts = [found.start() for found in re.finditer(r"(?<!\w)(?<!\w['’])\w", tail)]
        begun = [tail[at:] for at in starts if not (quoting and '"' in tail[at:])]
        if kind and not tail[-1:].isalnum():
            begun.append("")
        for kinds in ((kind,) if kind else (), _IN_THE_STORY, (_TABLE, _MONSTER)):
            known = {_one_line(name): one for one in kinds for name in names[one]}
            if re.search(r"\b(?!1 )\d+ [^\W\d]+$", tail):
                known = {plural(name) if k == _MONSTER else name: k for name, k in known.items()}
            if found := _matching(known, begun):
                return [
                    Completion(
                        _as_argument(name, before, part) if quoting else name,
                        -len(part),
                        name,
                        known[name],
                    )
                    for name, part in found.items()
                ]
        return []


def _one_line(name: str) -> str:
    return " ".join(inert(name).split())


def _matching(names: Iterable[str], begun: list[str]) -> dict[str, str]:
    """Each name with the typed text that it replaces: its start, or else that of a later word."""
    keys = {name: fold(name) for name in names}
    found: dict[str, str] = {}
    for lead in ("", " "):
        for part in begun:
            wanted = lead + fold(part) + " " * part.endswith(" ")
            for name, key in keys.items():
                if (wanted in key if lead else key.startswith(wanted)) and (part or not lead):
                    found.setdefault(name, part)
        if found:
            break
    return found


def _as_argument(name: str, before: str, part: str) -> str:
    rest = before[: len(before) - len(part)]
    if rest.count('"') % 2:
        return name + '"' * rest.endswith('"')
    return quoted(name)


def _commands(begun: str) -> Iterator[Completion]:
    for name in sorted([*set(commands.names()) - {"play"}, *_OWN_COMMANDS]):
        if name.startswith(begun):
            about = _OWN_COMMANDS.get(name) or summary(name)
            yield Completion(f"{name} ", -len(begun), name, about)


def _flags(name: str, begun: str) -> Iterator[Completion]:
    for parameter in build(name).params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if flag.startswith("--") and flag.startswith(begun) and flag != "--journal":
                yield Completion(f"{flag} ", -len(begun), flag, parameter.help)
