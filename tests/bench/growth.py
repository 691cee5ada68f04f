"""Whether every command is linear in two awkward journals: python -m tests.bench.growth [SIZE]

One is a single scene of imported lines, and the other is mostly hidden steps. Each command runs
in this process, so that start-up hides nothing, at SIZE and at ten times SIZE. It is given the
least processor time of three runs at each size in turn, or of up to twelve while it looks too slow.
"""

import gc
import os
import re
import shutil
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tarry.journal.application import Tarry, writing
from tarry.journal.commands.cards import WriteCard
from tarry.journal.commands.counts import ChangeCount
from tarry.journal.commands.notes import WriteNote
from tarry.journal.commands.solo import RollDice
from tarry.journal.unit_of_work import Circumstances

from tests.support.game import BRANN, Game
from tests.support.surface import TOUR, tour_files

MOST = 12
RUNS, MOST_RUNS = 3, 12
GAME = Game(Path("game.tarry"))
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


def built(shape, size, folder):
    """Gives the lines to time. The tour of every command comes after the journal is large."""
    folder.mkdir()
    with chdir(folder):
        tour_files()
        GAME(BRANN)
        lines = shape(GAME, size)
        GAME("backup fork.tarry"), Game(Path("fork.tarry"))("note Elsewhere")
    return [*lines, "note Here", *WHOLE, "note Again", *(line for line in TOUR if line != "demo")]


def once(line, folder, *, again):
    with chdir(folder):
        shutil.copy(*(("before", GAME.path) if again else (GAME.path, "before")))
        for made in re.findall(r"(?:backup|-o) (\w+\.\w+)", line):
            Path(made).unlink(missing_ok=True)
        gc.collect()
        began = time.process_time()
        GAME.run(line)
        return time.process_time() - began


def compared(line, folders):
    """The ratio, and both times."""
    times = [float("inf")] * 2
    for run in range(MOST_RUNS):
        times = [min(t, once(line, f, again=run > 0)) for t, f in zip(times, folders, strict=True)]
        if (ratio := times[1] / max(times[0], NOTICEABLE)) <= MOST and run + 1 >= RUNS:
            break
    return ratio, *times, line


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 2_000
    gc.set_threshold(200_000)  # as the command does
    for shape in (long_scene, many_secrets):
        with TemporaryDirectory() as home:
            os.environ["TARRY_HOME"], folders = home, (Path(home, "small"), Path(home, "large"))
            built(shape, size, folders[0])
            found = [compared(line, folders) for line in built(shape, 10 * size, folders[1])]
        print(f"{shape.__name__}: {len(found)} lines, {sum(one[0] > MOST for one in found)} over")
        for one in [*sorted(found, reverse=True)[:8], *(o for o in found if o[3] == "note Here")]:
            print("  {:5.1f}  {:6.3f} s  {:7.3f} s  {}".format(*one), flush=True)
