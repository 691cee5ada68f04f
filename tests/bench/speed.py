"""Whole commands on a pseudo-terminal, beside jrnl: python tests/bench/speed.py FOLDER JRNL

JRNL is the path of jrnl's command, installed in an environment of its own. The journals are built
in FOLDER, or used again if they are there. It needs POSIX, and about twenty minutes.
"""

import os
import pty
import shutil
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

TARRY = str(Path(sys.executable).with_name("tarry"))
SIZES = (100, 100_000, 1_000_000)
RUNS = 61
NOTE = "The door is barred from inside"


def timed(command, folder):
    """Seconds, and peak megabytes."""
    master, terminal = pty.openpty()
    home = {"XDG_CONFIG_HOME": str(folder), "TARRY_HOME": str(folder), "TERM": "xterm-256color"}
    began = time.perf_counter()
    process = subprocess.Popen(
        command, stdin=terminal, stdout=terminal, stderr=terminal, env=os.environ | home
    )
    os.close(terminal)
    said = b""
    try:
        while chunk := os.read(master, 1 << 16):
            said = chunk
    except OSError:  # how Linux says that the other end has closed
        pass
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    os.close(master)
    assert status == 0, (command, said)
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def jrnl_with(entries, folder, jrnl):
    text, config = folder / f"jrnl-{entries}.txt", folder / f"jrnl-{entries}.yaml"
    with text.open("w") as file:
        for hour in range(entries):
            file.write(f"[{datetime(2010, 1, 1) + timedelta(hours=hour):%F %H:%M}] {NOTE}\n\n")
    config.write_text(f"journals:\n  default: {text}\nencrypt: false\ntimeformat: '%F %H:%M'\n")
    return [jrnl, "--config-file", str(config), NOTE]


def short_commands(folder, jrnl):
    """Interleaved and shuffled, so that a slow minute on the machine slows them all alike."""
    work = {("jrnl", 100): jrnl_with(100, folder, jrnl)}
    for size in SIZES:
        journal = [TARRY, "-j", str(folder / f"{size}-copy.tarry")]
        shutil.copy(folder / f"{size}.tarry", journal[-1])
        work["note", size] = [*journal, "note", NOTE]
        work["resume", size] = journal
        work["search", size] = [*journal, "search", "door"]
        work["move", size] = [*journal, "parley", "--dice", "2"]
    os.sync()
    times, order = {key: [] for key in work}, Random(1)
    for _ in range(RUNS + 1):
        shutil.copy(folder / "100.tarry", folder / "100-copy.tarry")
        for key in order.sample(list(work), len(work)):
            times[key].append(timed(work[key], folder)[0])
            if key[0] == "move":
                timed([*work["resume", key[1]], "undo"], folder)
    large = jrnl_with(100_000, folder, jrnl)
    times["jrnl", 100_000] = [timed(large, folder)[0] for _ in range(6)]
    return {key: median(runs[1:]) for key, runs in times.items()}


def main(folder, jrnl):
    folder.mkdir(exist_ok=True)
    for size in SIZES:
        if not (path := folder / f"{size}.tarry").exists():
            maker = Path(__file__).with_name("make_journal.py")
            subprocess.run([sys.executable, maker, path, str(size)], check=True)
    times = short_commands(folder, jrnl)
    for name in ("jrnl", "note", "move", "resume", "search"):
        row = [
            f"{size:,}: {times[name, size] * 1000:.0f} ms"
            for size in SIZES
            if (name, size) in times
        ]
        print(f"{name:8}", "   ".join(row), flush=True)
    if "--short" in sys.argv:
        return
    out = folder / "out.txt"
    for name, words in {
        "verify": "verify",
        "audit": f"audit > '{out}'",
        "export --all": f"export --all --force -o '{out}'",
    }.items():
        row = []
        for size in SIZES[1:]:
            line = f"exec '{TARRY}' -j '{folder}/{size}.tarry' {words}"
            seconds, megabytes = timed(["sh", "-c", line], folder)
            row.append(f"{size:,}: {seconds:.1f} s, {megabytes:.0f} MB")
        print(f"{name:13}", "   ".join(row), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
