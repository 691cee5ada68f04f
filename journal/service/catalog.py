"""Every command: how one is declared, and how it is found by its name."""

import inspect
from collections.abc import Callable
from functools import cached_property
from importlib import import_module

from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import SHARED, Parameter, parameters_of

Body = Callable[..., Reply]
_REQUESTS = "tarry.journal.service.requests"

# Where each command is, in the order of the help. This only saves importing them all to run one:
# a command that is left out is still found, and is listed at the end of its module's area.
_INDEX = {
    "Begin here": {"resume": "resume"},
    "Story": {
        "notes": "note",
        "story": "scene, session, recap",
        "cards": "npc, place, thread",
        "show": "show",
        "counts": "clock, gear, day, track",
    },
    "Chance": {
        "solo": "ask, roll",
        "checks": "check",
        "surprises": "tension, event",
        "tables": "table add, table import, table roll, table draw, table shuffle, table list, "
        "table show, table drop",
    },
    "Characters": {
        "characters": "pc add, pc import, pc set, pc show, pc list, pc retire, heal, hurt, rest",
        "living": "pc level, pc save, pc die, cast, condition, xp",
    },
    "Two moves": {
        "move_sets": "start, moves",
        "moves": "slay, disarm, flee, parley, move, boon, surrender, give-up",
    },
    "Battle": {"battle": "battle start, battle roll, battle damage, battle flee, battle pursue"},
    "Skirmish": {"skirmish": "skirmish start, skirmish order, skirmish round"},
    "Any fight": {
        "fight": "fate, next, finish, odds, undo, redo, abandon, house",
        "bestiary": "bestiary list, bestiary show, bestiary add, bestiary import",
    },
    "Reading": {"history": "list, log, replay, search, changes"},
    "GM": {
        "seats": "seat, invite",
        "by_text": "post, games, reveal, begin, checker",
        "checking": "audit, receipt, verify",
    },
    "Files": {"export": "export", "pictures": "picture", "files": "import, backup, use"},
}
INDEXED = {
    name: module
    for modules in _INDEX.values()
    for module, names in modules.items()
    for name in names.split(", ")
}

# What a group of commands is for, and what it does with no subcommand.
GROUPS = {
    "": ("A journal and referee for D&D played alone or by text, days apart.", "resume"),
    "pc": ("Make, change and look at characters.", "list"),
    "battle": ("Fight a battle in a single round.", None),
    "skirmish": ("Fight a skirmish, with a d20 for each hit die.", None),
    "table": ("Keep random tables, and roll on them.", "list"),
    "bestiary": ("Look up monsters, and add your own.", "list"),
}


class Declaration:
    def __init__(
        self, name: str, example: str, shared: tuple[str, ...], body: Body, on_a_journal: bool
    ) -> None:
        self.name, self.example, self.body, self.on_a_journal = name, example, body, on_a_journal
        self.shared = (*shared, "expect") if "post" in shared else shared

    @cached_property
    def parameters(self) -> list[Parameter]:
        return [*parameters_of(self.body), *(SHARED[name] for name in self.shared)]

    @property
    def about(self) -> str:
        return inspect.getdoc(self.body) or ""

    @property
    def summary(self) -> str:
        return self.about.partition("\n")[0]

    @property
    def is_play(self) -> bool:
        """Whether it is about one game, and can name no file."""
        return self.on_a_journal and not any(one.is_file for one in self.parameters)


_DECLARED: dict[str, Declaration] = {}


def command(
    name: str, example: str, *shared: str, on_a_journal: bool = True
) -> Callable[[Body], Body]:
    """Declare one. The example is what follows the name, and `shared` are the `Call`'s options."""

    def declare(body: Body) -> Body:
        _DECLARED[name] = Declaration(name, example, shared, body, on_a_journal)
        return body

    return declare


def find(name: str) -> Declaration | None:
    if name in INDEXED:
        import_module(f"{_REQUESTS}.{INDEXED[name]}")
    return _DECLARED.get(name) or every().get(name)


def every() -> dict[str, Declaration]:
    from pkgutil import iter_modules

    for module in iter_modules(import_module(_REQUESTS).__path__):
        import_module(f"{_REQUESTS}.{module.name}")
    return {name: _DECLARED[name] for name in {**INDEXED, **_DECLARED}}


def areas() -> dict[str, list[str]]:
    area_of = {module: area for area, modules in _INDEX.items() for module in modules}
    found: dict[str, list[str]] = {}
    for name, one in every().items():
        module = one.body.__module__.rpartition(".")[2]
        found.setdefault(area_of.get(module, "More"), []).append(name)
    return found
