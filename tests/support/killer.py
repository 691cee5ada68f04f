"""Killing the real command in the middle of a game, and checking what each kill leaves."""

import io
import json
import re
import shlex
import shutil
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image

from tests.support.game import TARRY, Game

HERO = "pc add Brann --class fighter --level 9 --hp 9999 --ac 0 --dex 12 --slay +5"
TABLES = "# Omens\n\n| d4 | Omen |\n|---|---|\n| 1-2 | Crows |\n| 3-4 | {2d6} toads |\n"
LOG = "## Session 1\n\n### S1 *The ford*\n\n@ Wade in\n=> [N:Hag|old] [Clock:Flood 2/6]\n"


class Aim(Enum):
    ANYWHERE = "at any time"
    TRANSACTION = "at the transaction"
    COMMIT = "just after the commit"
    NOWHERE = "not at all"


class Turn(NamedTuple):
    kind: str
    game: Game
    line: str


class Contents(NamedTuple):
    """All of a journal that is not a cache."""

    events: list[tuple[int, str, int, str, str, str]]
    head: list[tuple[str, int, str]]
    attached: list[tuple[int, str]]
    local: list[tuple[str, str]]
    pictures: list[tuple[str, bytes]]


def contents(game: Game) -> Contents:
    tables = ("stored_events", "head", "attached", "local", "pictures")
    made = {name for (name,) in game.sql("SELECT name FROM sqlite_schema")}
    return Contents(
        *(game.sql(f"SELECT * FROM {name} ORDER BY 1") if name in made else [] for name in tables)
    )


def hidden_facts(game: Game) -> dict[str, str | None]:
    """By digest, since a merge gives events other numbers."""
    journal = contents(game)
    facts = {n: json.loads(text).get("facts") for n, text in journal.attached if text[0] == "{"}
    return {
        json.loads(state)["fact"]["digest"]: facts.get(n)
        for n, _, _, topic, state, _ in journal.events
        if topic == "step_hidden"
    }


def picture(luck: Random, side: int = 400) -> bytes:
    """Noise, so that it is many pages of the file."""
    file = io.BytesIO()
    Image.frombytes("RGB", (side, side), luck.randbytes(3 * side * side)).save(file, "JPEG")
    return file.getvalue()


def evening(folder: Path) -> Iterator[Turn]:
    """Each turn must have been played before the next is asked for."""
    table, laptop = Game(folder / "table.tarry"), Game(folder / "laptop.tarry")
    page, log, export = folder / "omens.md", folder / "ford.md", folder / "laptop.jsonl"
    page.write_text(TABLES)
    log.write_text(LOG)
    for seed, name in enumerate(("map", "face", "road")):
        (folder / f"{name}.jpg").write_bytes(picture(Random(seed)))
    image = {path.stem: f"--image {shlex.quote(str(path))}" for path in folder.glob("*.jpg")}
    table.play(HERO, "pc set Brann --slots 1=2", "note First")
    for kind, line in (
        ("story", "scene Mill"),
        ("story", "npc Marrow Ferryman --tag wary"),
        ("story", "clock Ritual 1/4"),
        ("story", "note --tags '[L:Weir|loud] [Clock:Ritual 2/4]'"),
        ("hidden", "note --hidden 'The miller lies'"),
        ("hidden", "npc Spy Traitor --hidden"),
        ("hidden", "clock Doom 1/6 --hidden"),
        ("hidden", "roll 2d6 --hidden"),
        ("reveal", "reveal Spy"),
        ("picture", f"note Map {image['map']}"),
        ("picture", f"npc Marrow --secret Traitor {image['face']}"),
        ("seat", "seat Ann --pc Brann"),
        ("seat", "--seat Ann note --to gm Psst"),
        ("mending", "undo 3"),
        ("mending", "redo"),
        ("mending", "scene Race --amend 1"),
        ("surprise", "tension 5"),
        ("surprise", "scene Ford --test"),
        ("surprise", "table draw weather"),
        ("surprise", "npc --roll"),
        ("living", "check Hide --dc 9 --party --sealed --post"),
        ("living", "--seat Ann check --word oak"),
        ("living", "cast Bless"),
        ("living", "condition poisoned --until rest"),
        ("living", "pc level"),
        ("fight", "battle start Orcs --pc Brann --foe '2 orcs' --finish"),
        ("fight", "skirmish start Bridge --pc Brann --foe 'Giant: AC 0, HD 30'"),
        ("orders", "skirmish order Brann --withdraw"),
        ("fight", "skirmish round"),
        ("table import", f"table import {shlex.quote(str(page))}"),
        ("Lonelog import", f"import {shlex.quote(str(log))}"),
    ):
        yield Turn(kind, table, line)
    shutil.copy(table.path, laptop.path)
    for road in range(2):
        table.play(f"note --hidden 'Here {road}'", "clock Ritual +1")
        laptop.play(f"note --hidden 'There {road}'", f"scene 'Road {road}'", "roll 3d6")
        laptop(f"place 'Road {road}' {image['road']}")
        laptop.text("export --with-hidden --force -o", export)
        source = (laptop.path, export)[road]
        yield Turn("merge", table, f"import --merge {shlex.quote(str(source))}")
        yield Turn("import of a merge", laptop, f"import {shlex.quote(str(table.path))}")


def start(game: Game, line: str) -> subprocess.Popen[str]:
    command = [*TARRY, "-j", str(game.path), "--json", *shlex.split(line)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, encoding="utf-8")


class Killer:
    """Plays turns, each as a process that it kills, and counts where the kills fell."""

    def __init__(self, luck: Random) -> None:
        self.kills: Counter[str] = Counter()
        self.inside: Counter[str] = Counter()  # those that left a rollback journal
        self.committed: Counter[str] = Counter()
        self.finished = 0
        self._luck, self._lifetime = luck, 0.2
        self._receipts: dict[Path, set[str]] = {}
        self._hidden: dict[Path, dict[str, str | None]] = {}

    def play(self, turn: Turn, aim: Aim) -> None:
        """The turn is played whatever the kill did, so that the game can go on."""
        kind, game, line = turn
        self._acknowledge(game, game("receipt")["receipt"])
        before, step = contents(game), _step(game)
        after = _rehearsed(turn) if "merge" in kind else None
        side_file = game.path.with_name(f"{game.path.name}-journal")
        killed, said = self._run(turn, aim, side_file)
        inside = side_file.exists()
        told = {json.loads(said)["receipt"]} if said.endswith("\n") else set()

        receipts = [f"--receipt={code}" for code in self._receipts[game.path] | told]
        assert game("verify", *receipts)["ok"], line
        assert not side_file.exists(), line
        hidden = hidden_facts(game)
        assert self._hidden[game.path].items() <= hidden.items() and all(hidden.values()), line
        assert _pictures_shown(game) == {one for one, _ in contents(game).pictures}, line
        landed = (now := contents(game)) != before
        assert not (landed and inside) and (landed or not told), line
        if landed:
            assert _timeless(now) == _timeless(after) if after else _step(game) == step + 1, line

        self.kills[kind] += killed
        self.inside[kind] += inside
        self.committed[kind] += killed and landed
        self.finished += not killed
        for code in told if landed else [game(line)["receipt"]]:
            self._acknowledge(game, code)

    def _acknowledge(self, game: Game, receipt: str) -> None:
        self._receipts.setdefault(game.path, set()).add(receipt)
        self._hidden.setdefault(game.path, {}).update(hidden_facts(game))

    def _run(self, turn: Turn, aim: Aim, side_file: Path) -> tuple[bool, str]:
        """Whether it died of the kill, and what it had printed."""
        began, process = time.monotonic(), start(turn.game, turn.line)
        if aim is Aim.ANYWHERE:
            time.sleep(self._luck.uniform(0, self._lifetime))
        elif aim is not Aim.NOWHERE:
            _wait(process, side_file.exists)
            self._lifetime = time.monotonic() - began
            if aim is Aim.COMMIT:
                _wait(process, lambda: not side_file.exists())
            else:
                time.sleep(0.005 * self._luck.random() ** 2)
        if aim is not Aim.NOWHERE:
            process.kill()
        out, err = process.communicate()
        assert process.returncode in (0, -signal.SIGKILL) and not err, (turn.line, out, err)
        return bool(process.returncode), out


def _wait(process: subprocess.Popen[str], until: Callable[[], bool]) -> None:
    while not until() and process.poll() is None:
        time.sleep(0.0003)


def _pictures_shown(game: Game) -> set[str]:
    journal = contents(game)
    texts = [row[4] for row in journal.events] + [text for _, text in journal.attached]
    return {image for text in texts for image in re.findall(r'image\\*":\\*"(\w{64})', text)}


def _step(game: Game) -> int:
    return int(game("receipt")["receipt"].split("-")[0])


def _rehearsed(turn: Turn) -> Contents:
    """What the turn leaves if nothing stops it."""
    copy = Game(Path(shutil.copy(turn.game.path, turn.game.path.with_suffix(".rehearsal"))))
    copy(turn.line)
    return contents(copy)


def _timeless(journal: Contents) -> object:
    """Two runs of one merge differ only in their times and veils, and so in their hashes."""
    events = [(*row[:4], json.loads(row[4]) | {"at": "", "veil": ""}) for row in journal.events]
    return events, journal.attached, journal.local, journal.pictures
