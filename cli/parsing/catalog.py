"""Every command, by area. A command's module is imported only when it is run."""

_MODULES = {
    "Begin here": {"play": "play", "resume": "resume", "demo": "demo"},
    "Story": {
        "notes": "note",
        "story": "scene, session, recap",
        "cards": "npc, place, thread, show",
        "counts": "clock, gear, day, track",
    },
    "Chance": {
        "solo": "ask, roll, check",
        "tables": "table add, table import, table roll, table list, table show, table drop",
    },
    "Characters": {
        "characters": "pc add, pc import, pc set, pc show, pc list, pc retire, heal, hurt, rest",
    },
    "Two moves": {
        "move_sets": "start, moves",
        "moves": "slay, disarm, flee, parley, move, boon, surrender, give-up",
    },
    "Battle": {"battle": "battle start, battle roll, battle damage, battle flee, battle pursue"},
    "Skirmish": {"skirmish": "skirmish start, skirmish order, skirmish round"},
    "Any fight": {
        "fight": "fate, next, finish, odds, undo, abandon",
        "solo": "house",
        "bestiary": "bestiary list, bestiary show, bestiary add, bestiary import",
    },
    "Reading": {"history": "list, log, replay, search"},
    "GM": {"by_text": "post, games, reveal, begin, checker", "checks": "audit, receipt, verify"},
    "Files": {"export": "export", "files": "import, backup, use"},
}
MOST_USED = ("play", "resume", "note", "ask", "undo")

AREAS = {
    area: [name for names in modules.values() for name in names.split(", ")]
    for area, modules in _MODULES.items()
}
MODULES = {
    name: f"tarry.cli.commands.{module}"
    for modules in _MODULES.values()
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
_READ_FILES = {"table add", "table import", "bestiary import", "pc import", "audit", "verify"}
_NOT_FOR_PROGRAMS = {"play", "demo", "games", "checker"} | _READ_FILES
PLAYABLE = MODULES.keys() - _NOT_FOR_PROGRAMS - set(AREAS["Files"])
