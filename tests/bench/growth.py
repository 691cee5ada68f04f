"""Whether every command is linear in two awkward journals: python -m tests.bench.growth [SIZE]

One is a single scene of imported lines, and the other is mostly hidden steps. Each command runs
in this process, so that start-up hides nothing, at SIZE and at ten times SIZE. It is given the
least processor time of three runs.
"""

import gc
import os
import shutil
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tarry.journal.application import Tarry, writing
from tarry.journal.commands.counts import ChangeCount
from tarry.journal.commands.notes import WriteNote
from tarry.journal.commands.solo import RollDice
from tarry.journal.commands.story import WriteCard
from tarry.journal.unit_of_work import Circumstances

from tests.support.game import BRANN, Game
from tests.support.surface import TOUR, tour_files

MOST = 12
RUNS = 3
NOTICEABLE = 0.02  # seconds; the ratio of two shorter times is noise
WHOLE = (
    *(f"export --all --format {form}" for form in ("txt", "md", "html", "lonelog", "csv", "jsonl")),
    "export --all --with-hidden", "log --all", "replay --all", "recap --session 1",
    "log --scene 1", "show Host", "search door", "post --preview", "undo", "note Hither",
    "import fork.tarry --merge", "reveal Doom", "verify", "verify --rebuild", "undo",
    "reveal Host", "audit",
)  # fmt: skip


def long_scene(game, size):
    lines = (
        "@ Try the door",
        "d: 1d20=14 -> Success",
        "=> It gives. [N:Host|wary] [Inv:Coin+1]",
        "",
    )
    log = "S1 *The long night*\n" + "".join(f"{lines[n % 4]}\n" for n in range(size))
    Path("long.md").write_text(log)
    return ["import long.md"]


def many_secrets(game, size):
    game("scene Night")
    with writing(game.path) as journal:
        application, hidden = Tarry(journal.store), Circumstances(hidden=True)
        application.execute(ChangeCount("clock", "Doom", 1, size=6), hidden)
        for n in range(size // 4):
            tick = ChangeCount("clock", "Doom", -1 if n % 2 else 1, relative=True)
            card = WriteCard("npc", "Host", f"Plot {n}")
            for command in (tick, card, WriteNote(f"Host bars door {n}"), RollDice("1d20")):
                application.execute(command, hidden)
    return []


def timed(shape, size):
    """By line, in seconds. The tour of every command comes after the journal is built."""
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["TARRY_HOME"] = folder
        game, kept = Game(Path("game.tarry")), Path("kept")
        tour_files()
        game(BRANN)
        lines = shape(game, size)
        game("backup fork.tarry"), Game(Path("fork.tarry"))("note Elsewhere")
        lines += ["note Here", *WHOLE, "note Again", *(line for line in TOUR if line != "demo")]
        times = {}
        for at, line in enumerate(lines):
            shutil.copy(game.path, kept)
            for _ in range(RUNS):
                shutil.copy(kept, game.path)
                for made in (
                    ("all.jsonl", "copy.tarry") if " -o " in line or "backup" in line else ()
                ):
                    Path(made).unlink(missing_ok=True)
                gc.collect()
                began = time.process_time()
                game.run(line)
                seconds = time.process_time() - began
                times[at, line] = min(seconds, times.get((at, line), seconds))
        return times


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 2_000
    gc.set_threshold(200_000)  # as the command does
    for shape in (long_scene, many_secrets):
        small, large = timed(shape, size), timed(shape, 10 * size)
        ratios = {key: large[key] / max(small[key], NOTICEABLE) for key in small}
        print(
            f"{shape.__name__}: {len(ratios)} lines, {sum(r > MOST for r in ratios.values())} over"
        )
        for key in sorted(ratios, key=ratios.get, reverse=True)[:25]:
            print(f"  {ratios[key]:5.1f}  {small[key]:6.3f} s  {large[key]:7.3f} s  {key[1]}")
