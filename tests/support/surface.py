"""The public surface as it is now. To pin additions: python -m tests.support.surface"""

import inspect
import json
import os
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from tarry.cli import commands
from tarry.cli.help import build

import tarry
from tests.journal.content.sheet_samples import beyond
from tests.support.game import BRANN, GOBLINS, ROOT, THRIP, Game

PINNED = ROOT / "tests" / "fixtures" / "surface.json"
TOUR = (
    THRIP, BRANN, "track gold +1", "track", "house", "house knockout any", "moves sneak",
    GOBLINS, "odds", "parley --total 6 --post", "undo", "flee --declare", "next --dice 2", "post",
    "resume", "note door", "roll 1d6", "ask x", "hurt Thrip 1", "heal Thrip 1",
    "slay --power strong --dice 17", "start X --pc Thrip --foe orc", "disarm --dice 20", "boon 1",
    "start X --pc Thrip --moves sneak", "move creep --dice 2", "surrender", "fate ignored",
    "battle start X --pc Brann --foe '3 orcs'", "odds", "battle roll --dice 6,2",
    "battle damage --dice 1,1", "battle flee Orcs --dice 1,1,1,20,1,20", "fate killed",
    "battle pursue", "abandon", "skirmish start X --pc Brann --foe orc", "odds",
    "skirmish round --dice 20,1,1,20", "finish --dice 1", "rest long", "pc set Brann --level 4",
    "pc show Brann", "pc retire Thrip", "pc list", "list", "log", "replay", "replay --at 6",
    "search door", "table add sky sky.txt", "table roll sky", "table list", "table show sky",
    "table drop sky", "bestiary add 'Imp: AC 6, HD 1'", "bestiary import imps.txt",
    "bestiary list", "bestiary show imp", "audit", "receipt", "verify",
    "verify --receipt 1-" + "0" * 20,
    "export", "export -o all.jsonl", "import all.jsonl", "backup copy.tarry", "use", "demo",
    "pc show Nobody", "session One", "session", "scene Mill", "scene",
    "npc Marrow Ferryman --tag wary",
    "npc", "npc --pick", "place Weir", "place", "thread Mirror", "thread", "clock Ritual 1/6",
    "clock",
    "gear Torch --pc Brann", "gear", "day 1", "day", "check Leap --dc 9", "show Marrow",
    "show Brann",
    "show Ritual", "show orc", "pc show Brann", "recap", "resume",
    "table roll action theme", "table import sky.md", "note --hidden Plot", "npc Spy --hidden",
    "reveal Spy", "check Vault --dc 9 --pc Brann --sealed --post", "check --word ember",
    "skirmish start Trap --pc Brann --foe orc --later", "begin", "begin Trap",
    "skirmish order Brann --withdraw", "post --preview", "checker", "games", "undo",
    "skirmish round --dice 1,1,1,1", "undo", "skirmish round --reroll", "audit", "import log.md",
    "pc import hero.json", "backup fork.tarry", "undo", "undo", "abandon",
    "import fork.tarry --dry-run", "import fork.tarry --merge --keep mine",
    "export --format obsidian -o vault", "seat Ann --pc Brann", "seat", "note Psst --to Ann",
    "changes", "post --channel side --preview", "seat Ann --drop", "undo 7 --why typo", "undo",
    "redo", "scene Weir --amend 1", "session Two --amend 1", "recap --scene 1 --post",
    "npc Marrow Old --add Limps --alias Ferry --secret Spy --image dot.png", "picture Marrow",
    "picture Marrow -o out.png", "check Vault --dc 9 --pc Brann --sealed", "post --nudge",
    "check --cancel", "export --story", "tension 3", "tension", "event", "npc --roll",
    "scene Ford --test --dice 1,2,1,1,1", "scene --test --dice 5,1", "ask y --dice 9,2,1,1,1,1",
    "table draw weather", "table shuffle weather", "abandon",
    "pc add Wiz --class wizard --hp 5 --slots 1=2",
    "check Stealth --dc 9 --party", "check Swim --dc 9 --pc Wiz --ask", "resume", "check",
    "cast Sleep --pc Wiz", "condition prone --pc Wiz", "condition", "xp +300 --pc Wiz", "xp",
    "pc level Wiz", "hurt Wiz 99", "pc save Wiz --dice 20,1", "pc die Wiz", "seat Bo",
    "invite Bo --url http://localhost", "invite Bo --revoke", "note --hidden Plot", "post --vouch",
)  # fmt: skip
# Their keys are data, such as names and faces.
OPEN_ENDED = {
    "counts",
    "escape",
    "falls",
    "sources",
    "modifiers",
    "scores",
    "spent",
    "injuries",
    "damage",
    "derived",
}


def within(old, new):
    """The new answer, without the keys that have been added since the old."""
    if isinstance(old, dict):
        return {key: within(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def kinds(path, value):
    """What a program may find there. Null says nothing, and a whole number is a number."""
    if isinstance(value, list):
        return {f"{path}:list", *(kind for item in value for kind in kinds(f"{path}[]", item))}
    name = {bool: "boolean", int: "number", float: "number", str: "string", dict: "object"}
    return set() if value is None else {f"{path}:{name[type(value)]}"}


def paths(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in paths(item, prefix)}
    found = set()
    for key, inner in value.items() if isinstance(value, dict) else ():
        found |= {prefix + key, *kinds(prefix + key, inner)}
        if key not in (*OPEN_ENDED, "fact"):
            found |= paths(inner, f"{prefix}{key}.")
    return found


def tour_files():
    Path("sky.txt").write_text("Rain\nSun\n")
    Path("imps.txt").write_text("Bog Imp: AC 6, HD 1\n")
    Path("sky.md").write_text("# Wind\n\n| d2 | Wind |\n|---|---|\n| 1 | Gale |\n| 2 | Calm |\n")
    Path("log.md").write_text("S1 *Inn*\n@ Knock\n=> [N:Host|loud] [PC:Ilse|HP 3] [Clock:Late]\n")
    Image.new("RGB", (2, 2)).save("dot.png")
    Path("hero.json").write_text(json.dumps(beyond()))


def json_keys(game):
    tour_files()
    found = {}
    for line in TOUR:
        if line.startswith("import fork"):
            Game(Path("fork.tarry")).run("skirmish round --reroll")
        name = max(
            (name for name in commands.names() if f"{line} ".startswith(f"{name} ")), key=len
        )
        found.setdefault(name, set()).update(paths(json.loads(game.run(f"--json {line}")[1])))
    return found


def flags():
    """Each flag with what it takes, and each argument by its place."""
    found = {}
    for name in commands.names():
        parameters = build(name).params
        arguments = [p for p in parameters if p.param_type_name == "argument"]
        found[name] = {f"argument {n}" for n in range(1, len(arguments) + 1)} | {
            flag + ("" if p.is_flag else " VALUE")
            for p in parameters
            if p not in arguments
            for flag in (*p.opts, *p.secondary_opts)
        }
    return found


def api():
    methods = [name for name in vars(tarry.Journal) if not name.startswith("_")]
    calls = {"open": tarry.open} | {f"Journal.{m}": getattr(tarry.Journal, m) for m in methods}
    found = {
        "tarry": set(tarry.__all__),
        "Refusal": {"code", "message", "hint"} & set(vars(tarry.Refusal("", ""))),
    }
    for name, call in calls.items():
        parameters = inspect.signature(call).parameters.values()
        found[name] = {
            f"{'by name' if p.kind is p.KEYWORD_ONLY else at}: {p.replace(annotation=p.empty)}"
            for at, p in enumerate(parameters)
        }
    return found


def surface(game):
    return {"flags": flags(), "json": json_keys(game), "api": api()}


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["TARRY_HOME"] = str(Path(folder) / "home")
        now = surface(Game(Path(folder) / "tour.tarry"))
    pinned = json.loads(PINNED.read_text()) if PINNED.exists() else {}
    for part, entries in now.items():
        for name, items in entries.items():
            old = pinned.setdefault(part, {}).get(name, "")
            pinned[part][name] = " | ".join(sorted(items | set(filter(None, old.split(" | ")))))
    PINNED.write_text(json.dumps(pinned, indent=1) + "\n")
