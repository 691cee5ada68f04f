"""Feed the parsers spoiled input: python -m tests.bench.fuzz FOLDER [SECONDS [SEED [TARGET...]]]

Any input must get a result or a refusal, within the caps on time and memory. The first input to
show each fault is kept in FOLDER, with its journals.
The samples are the tests' own. It needs Linux.
"""

import ast
import json
import os
import resource
import shutil
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tarry.journal.content.books import read_book
from tarry.journal.content.characters.reader import read_hero
from tarry.journal.content.lonelog.reader import read_log
from tarry.journal.content.monster_files import read_monsters
from tarry.journal.content.tables import read_table
from tarry.rules.creatures.statline import read_troop
from tarry.rules.dice.expression import roll_expression
from tarry.rules.refusal import Refusal

from tests.bench import fuzz_checker, fuzz_play, fuzz_table
from tests.journal.content import sheet_samples, test_books, test_monsters
from tests.support import campaigns
from tests.support.fuzzing import CPU_SECONDS, Capped, Stall, Trial, copy_of
from tests.support.game import ROOT, Game
from tests.support.mutations import packed, spoil_json, spoil_text, spoil_value, unpacked
from tests.support.table import Seeded

MEMORY = 500 * 2**20
FILE = "input.md"
PRODUCT = tuple(str(ROOT / folder) for folder in ("cli", "journal", "rules", "web"))
READS = (
    "resume", "log --all", "audit", "post", "replay", "next", "undo", "pc list", "npc", "clock",
    "battle start X --pc Ann --foe Imp", "table roll road", "begin Trap --pc Bo", "session",
    "export --all --with-hidden", "export --all --format lonelog", "export --all --format html",
)  # fmt: skip
GIVEN = (
    "bestiary add 'Imp: AC 6, HD 1'", "table import page.md", "start Trap --foe wolf --later",
    "session Two", "note --amend 3 Later", "check Spot --dc 12 --pc Ann --hidden",
)  # fmt: skip
MONSTER = {"name": "Imp", "armor_class": [{"value": 13}], "hit_dice": "3d4", "hit_points": 10}


class Parser(NamedTuple):
    read: Callable[[str], object]
    line: str  # the command that takes it, from FILE or else as its last word
    samples: list[str]

    def accepts(self, text: str) -> bool:
        with suppress(Refusal):
            self.read(text)
            return True
        return False

    def trials(self, luck: Random) -> Iterator[Trial]:
        """The parser alone is far quicker, so the whole command gets only half of the time."""
        samples = [text for text in self.samples if self.accepts(text)]
        documents = [text for text in samples if text.startswith(('{"', '[{"')) and _is_json(text)]
        began, in_commands = time.process_time(), 0.0

        def attempt() -> bool:
            nonlocal in_commands
            accepted, now = self.accepts(text), time.process_time()
            if accepted and in_commands < (now - began) / 2:
                self._play(text)
                in_commands += time.process_time() - now
            if accepted and len(text) < 2000 and luck.random() < 0.02:
                samples.append(text)
            return accepted

        while True:
            if documents and luck.random() < 0.8 * len(set(documents)) / len(self.samples) + 0.3:
                text = spoil_json(luck.choice(documents), luck)
            else:
                text = luck.choice(samples)
                for _ in range(luck.choice((1, 1, 2, 4))):
                    text = spoil_text(text, self.samples, luck)
            if FILE in self.line:  # such a file would be refused as it is opened
                text = text.encode("utf-8", "replace").decode().replace("\0", "")
            yield text, attempt

    def _play(self, text: str) -> None:
        game = copy_of(Path("party.tarry"))
        Path(FILE).write_text(text, encoding="utf-8", errors="replace")
        if game.run(self.line, *([] if FILE in self.line else [text]))[0] == 0:
            if self.line.startswith("table"):
                for table in game("table list")["tables"][:2]:
                    game.run("table roll --", table["name"])
            assert game("verify")["ok"]


def _is_json(text: str) -> bool:
    with suppress(ValueError):
        return bool(json.loads(text))
    return False


def _strings(*tests: str) -> list[str]:
    trees = (ast.parse((ROOT / "tests" / name).read_text(encoding="utf-8")) for name in tests)
    values = (getattr(node, "value", None) for tree in trees for node in ast.walk(tree))
    return [value for value in values if isinstance(value, str) and any(map(str.isdigit, value))]


def parsers(luck: Random) -> dict[str, Parser]:
    lines = _strings("rules/creatures/test_statlines.py")
    monsters = [*_strings("journal/content/test_monsters.py"), *test_monsters.BLOCKS.values()]
    monsters += [json.dumps([MONSTER]), json.dumps({"results": [MONSTER | {"cr": 0.25}]})]
    tables = _strings("journal/content/test_tables.py", "journal/content/test_readers.py")
    books = [test_books.PACKAGE, [test_books.LOOT, test_books.GEMS]]
    logs = _strings(*(f"journal/content/test_lonelog_{name}.py" for name in ("import", "reading")))
    sheets = [sheet_samples.full_beyond(), sheet_samples.full_foundry()]
    return {
        "dice": Parser(
            lambda text: roll_expression(text, "Ann", "", Seeded(luck)),
            "roll --",
            _strings("rules/dice/test_notation.py"),
        ),
        "statlines": Parser(read_troop, "skirmish start X --pc Ann --foe", lines),
        "bestiary": Parser(
            lambda text: read_monsters(text, None), f"bestiary import {FILE}", monsters
        ),
        "tables": Parser(
            lambda text: read_table("t", text),
            f"table add t {FILE}",
            [text for text in tables if "\n" in text],
        ),
        "books": Parser(
            lambda text: read_book(text, FILE),
            f"table import {FILE}",
            [*map(json.dumps, books), test_books.PAGE],
        ),
        "lonelog": Parser(read_log, f"import {FILE}", [text for text in logs if "\n" in text]),
        "characters": Parser(read_hero, f"pc import {FILE}", list(map(json.dumps, sheets))),
    }


def _diverged(luck: Random) -> tuple[str, Game]:
    """An export with hidden facts, a merge and posts, and a copy that has gone another way."""
    pools = (campaigns.STORY, campaigns.STARTS, campaigns.STEPS, campaigns.ASIDES)
    pools += (campaigns.SECRETS, campaigns.SECRETS, ("next", "undo", "table roll action"))
    pools += (("redo", "undo 3", "seat Pat --pc Ann", "--seat Pat note --to gm Psst"),)

    def played(game: Game, *lines: str) -> Game:
        for line in (*lines, *(luck.choice(luck.choice(pools)) for _ in range(3))):
            game.run(line)
        return game

    theirs = played(copy_of(Path("party.tarry"), "theirs.tarry"), "npc Spy Traitor --hidden")
    third, ours = (played(copy_of(theirs.path, f"{name}.tarry"), f"note {name}") for name in "ab")
    played(theirs, "post", "note c", luck.choice(GIVEN))("import --merge --keep theirs", third.path)
    return played(theirs, "reveal Spy").text("export --format jsonl --with-hidden"), ours


def exports(luck: Random) -> Iterator[Trial]:
    def attempt() -> bool:
        Path("input.jsonl").write_text(text, encoding="utf-8", errors="replace")
        Path("new.tarry").unlink(missing_ok=True)
        new = Capped(Path("new.tarry"))
        if new.run("verify input.jsonl")[0]:
            assert luck.random() < 0.9 or new.run("import input.jsonl")[0]
            return False
        keep = luck.choice(["", "--merge --keep mine", "--merge --keep theirs"])
        game = copy_of(ours.path) if keep else new
        if game.run(f"import input.jsonl {keep}")[0] == 0:
            assert game("verify")["ok"]
            for read in luck.sample(READS, 2):
                game.run(read, *["--json"] * luck.randrange(2))
        return True

    Path("page.md").write_text(test_books.PAGE)
    for turn in count():
        if turn % 40 == 0:
            export, ours = _diverged(luck)
        lines, roll = unpacked(export), luck.random()
        kind = luck.choice(sorted({line["type"] for line in lines[1:]}))
        row = luck.choice([line for line in lines[1:] if line["type"] == kind])
        beside = [line[key] for line in lines for key in ("hidden", "held") if key in line]
        parts = (lines, lines[0], row["state"], *[row["state"]["fact"]] * 3, luck.choice(beside))
        spoil_value(luck.choice(parts), luck)
        try:
            text = packed(lines) if roll < 0.9 else spoil_json(json.dumps(_lines(export)), luck)
        except (LookupError, TypeError, AttributeError, ValueError):  # it has no chain to mend
            text = spoil_text(export, [export], luck)
        if text.startswith("["):
            text = "".join(f"{json.dumps(line)}\n" for line in json.loads(text))
        yield text, attempt


def _lines(export: str) -> list[object]:
    return list(map(json.loads, export.splitlines()))


def _stall(*_: object) -> None:
    raise Stall


def fuzz(name: str, trials: Iterator[Trial], seconds: float, kept: Path) -> int:
    faults: set[str] = set()
    tried = accepted = 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        text, attempt = next(trials)
        tried += 1
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            accepted += attempt()
        except (Exception, Stall) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frames = traceback.extract_tb(error.__traceback__)
            own = [one for one in frames if one.filename.startswith(PRODUCT)] or frames
            fault = f"{name}-{type(error).__name__}-{Path(own[-1].filename).stem}-{own[-1].lineno}"
            if fault not in faults:
                faults.add(fault)
                (kept / f"{fault}.input").write_text(text, "utf-8", "surrogatepass")
                (kept / f"{fault}.log").write_text(traceback.format_exc(), "utf-8", "replace")
                shutil.copytree(".", kept / fault, dirs_exist_ok=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{name}: {tried:,} inputs, {accepted:,} accepted, faults: {sorted(faults)}", flush=True)
    return len(faults)


def main(folder: str, seconds: str = "120", seed: str = "1", *names: str) -> int:
    luck, kept = Random(seed), Path(folder).resolve()
    kept.mkdir(parents=True, exist_ok=True)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, resource.RLIM_INFINITY))
    signal.signal(signal.SIGPROF, _stall)
    with TemporaryDirectory() as home, chdir(home):
        os.environ |= {"TARRY_HOME": home, "TARRY_DEBUG": "1"}
        Game(Path("party.tarry")).play(*campaigns.PARTY)
        targets = {name: parser.trials(luck) for name, parser in parsers(luck).items()}
        targets["jsonl"] = exports(luck)
        targets |= {
            name: make(luck)
            for name, make in (
                fuzz_play.TARGETS | fuzz_table.TARGETS | fuzz_checker.TARGETS
            ).items()
        }
        return sum(fuzz(name, targets[name], float(seconds), kept) for name in names or targets)


if __name__ == "__main__":
    sys.exit(bool(main(*sys.argv[1:])))
