"""Whole commands on a pseudo-terminal: python tests/bench/speed.py FOLDER JRNL [RELEASE] [--PART]

JRNL is the path of jrnl's command, and RELEASE a checkout of the last release with its own install
in `.venv`. The journals are built in FOLDER, or used again if they are there. The parts are
--short, --release, --whole and --others; by default all. It needs POSIX, and about an hour.
"""

import os
import pty
import shlex
import shutil
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import mean

import tarry

TARRY = Path(sys.executable).with_name("tarry")
ROOT = Path(__file__).resolve().parents[2]
SIZES = (100, 100_000, 1_000_000)
RUNS = 41
NOTE = "The door is barred from inside"
STEPS = {
    "note": f"note '{NOTE}'",
    "move": "parley --dice 2",
    "scene": "scene Cellar",
    "place": "place 'Name 001' --tag wet",
    "clock": "clock Flood 1/6",
    "check": "check Leap --dc 12 --pc Pip",
    "table roll": "table roll action theme",
    "note --hidden": "note --hidden Plot",
    "note --to": "note --to Ann Psst",
    "a seat's note": "--seat Ann note Hello",
    "ask": "ask 'Is it dark?'",
    "event": "event",
    "scene --test": "scene Cellar --test",
    "tension": "tension 5",
    "npc --roll": "npc --roll",
    "npc --secret": "npc 'Name 003' --secret Spy",
    "table draw": "table draw weather",
    "check --party": "check Perception --dc 12 --party",
    "cast": "cast Sleep --pc Thrip",
    "condition": "condition prone --pc Pip",
    "xp": "xp +5",
    "pc level": "pc level Pip",
    "undo": "undo",
    "redo": "redo",
}
FIRST = {"undo": [("note", NOTE)], "redo": [("note", NOTE), ("undo",)]}  # before each is timed
READS = {
    "resume": "",
    "search": "search door",
    "show": "show 'Name 001'",
    "recap": "recap",
    "log": "log",
    "post --preview": "post --preview",
    "a seat's resume": "--seat Ann",
}
LAST_EVENING = [("session", "Last"), ("scene", "Cellar"), *[("note", NOTE), ("roll", "2d6")] * 20]
WHOLE = {"verify": "verify", "audit": "audit", "export --all": "export --all"}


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


def on(journal, line, program=TARRY):
    return [program, "-j", journal, *shlex.split(line)]


def into_a_file(command, folder):
    return ["sh", "-c", f"exec {shlex.join(map(str, command))} > '{folder}/out.txt'"]


def built(path, size, checkout=ROOT, python=sys.executable):
    if not path.exists():
        maker = checkout / "tests" / "bench" / "make_journal.py"
        subprocess.run([python, maker, path, str(size)], check=True)
    return path


def copied(path, name="copy"):
    return Path(shutil.copy(path, path.with_stem(f"{path.stem}-{name}")))


def jrnl_with(entries, folder, jrnl):
    text, config = folder / f"jrnl-{entries}.txt", folder / f"jrnl-{entries}.yaml"
    with text.open("w") as file:
        for hour in range(entries):
            file.write(f"[{datetime(2010, 1, 1) + timedelta(hours=hour):%F %H:%M}] {NOTE}\n\n")
    config.write_text(f"journals:\n  default: {text}\nencrypt: false\ntimeformat: '%F %H:%M'\n")
    return [jrnl, "--config-file", str(config), NOTE]


def interleaved(work, folder, runs, after=lambda key: None, before=lambda key: None):
    """In seconds, shuffled so that a slow minute on the machine slows them all alike.

    Each is the mean of its faster half: a shared machine has two speeds, and a median flips
    between them.
    """
    os.sync()
    times, order = {key: [] for key in work}, Random(1)
    for _ in range(runs):
        for key in order.sample(list(work), len(work)):
            before(key)
            times[key].append(timed(work[key], folder)[0])
            after(key)
    return {key: mean(sorted(seconds)[: (runs + 1) // 2]) for key, seconds in times.items()}


def short(folder, jrnl, release):
    """Reads have journals of their own, which do not grow and end alike. Each step is undone."""
    work, played = {}, {}
    for size in SIZES:
        path = copied(built(folder / f"{size}.tarry", size), "read")
        for words in LAST_EVENING:
            tarry.open(path).step(*words)
        played[size] = copied(path)
        work |= {(name, size): on(played[size], line) for name, line in STEPS.items()}
        work |= {(name, size): on(path, line) for name, line in READS.items()}

    def undo(key):
        """At every size, since a step's time grows with the open fight that these pile up in."""
        if key[0] in STEPS and key[0] != "undo":
            tarry.open(played[key[1]]).step("undo")

    def prepare(key):
        for words in FIRST.get(key[0], ()):
            tarry.open(played[key[1]]).step(*words)

    times = interleaved(work, folder, RUNS, undo, prepare)
    for name in STEPS | READS:
        row = [f"{size:,}: {times[name, size] * 1000:.0f} ms" for size in SIZES]
        print(f"{name:16}", *row, f"{times[name, SIZES[-1]] / times[name, 100]:.2f}", sep="   ")


def parts_of(olds, ours, old, folder):
    """The lines that ask for a part. Both copies are given one more step, by the release."""
    receipt, last = tarry.open(ours).step("receipt")["receipt"], tarry.open(ours).step("session")
    timed(on(olds, STEPS["note"], old), folder)
    shutil.copy(olds, ours)
    timed(on(ours, "verify --rebuild"), folder)
    return {
        "audit --since": f"audit --since {receipt}",
        "export --session": f"export --session {last['sessions'][-2]['number']}",
    }


def beside_the_release(folder, jrnl, release):
    """On journals that the release made. Each has its own copy, with its own views."""
    old, journals = release / ".venv" / "bin" / "tarry", {}
    for size in SIZES[:2]:
        path = built(folder / f"release-{size}.tarry", size, release, old.with_name("python"))
        journals[size, old], journals[size, TARRY] = copied(path, "old"), copied(path)
        timed(on(journals[size, TARRY], "verify --rebuild"), folder)
    lines = {name: (STEPS | READS)[name] for name in ("note", "move", "resume")}
    work = {
        (n, p): on(journals[100, p], line, p) for n, line in lines.items() for p in (old, TARRY)
    }
    fresh = {program: journals[100, program].read_bytes() for program in (old, TARRY)}

    def restore(key):
        if key[0] in STEPS:
            journals[100, key[1]].write_bytes(fresh[key[1]])

    times = interleaved(work | {("jrnl", None): jrnl_with(100, folder, jrnl)}, folder, 61, restore)
    parts = parts_of(journals[SIZES[1], old], journals[SIZES[1], TARRY], old, folder)
    work = {
        (name, program): into_a_file(on(journals[SIZES[1], program], line, program), folder)
        for name, line in (WHOLE | parts).items()
        for program in (old, TARRY)
    }
    times |= interleaved(work, folder, 5)
    print(f"jrnl {times['jrnl', None]:.3f} s")
    for name in lines | WHOLE | parts:
        then, now = times[name, old], times[name, TARRY]
        print(f"{name:14} release {then:.3f} s   now {now:.3f} s   {now / then:.2f}")


def whole(folder, jrnl, release):
    for name, line in WHOLE.items():
        for size in SIZES[1:]:
            command = on(built(folder / f"{size}.tarry", size), line)
            print(
                f"{name:14} {size:,}:",
                "{:.1f} s, {:.0f} MB".format(*timed(into_a_file(command, folder), folder)),
            )


def others(folder, jrnl, release):
    """Fifty games, a merge, and an oracle book."""
    small, large = (built(folder / f"{size}.tarry", size) for size in SIZES[:2])
    shutil.rmtree(home := folder / "games", ignore_errors=True)
    home.mkdir()
    for number in range(48):
        shutil.copy(small, home / f"game-{number}.tarry")
    (home / "damaged.tarry").write_bytes(small.read_bytes()[:10_000])
    (home / "list.tarry").write_text("Eggs\n")
    times = interleaved({"games": [TARRY, "games"], "resume": on(small, "")}, home, RUNS)
    print("games {games:.3f} s   resume {resume:.3f} s".format(**times))

    mine, theirs = copied(large, "mine"), copied(large, "theirs")
    tarry.open(mine).step("note", NOTE)
    other = tarry.open(theirs)
    for number in range(20):
        other.step("note", f"{NOTE} {number}")
        other.step("track", "gold", "+1")
        other.step("skirmish start", "Rats", pc="Brann", foe="giant rat")
        other.step("abandon", encounter="Rats")
        other.step("roll", "2d6")
    both = sum(timed(on(path, "verify"), folder)[0] for path in (mine, theirs))
    merge = timed([*on(mine, "import --merge"), theirs], folder)[0]
    print(f"verifying both {both:.1f} s   merging 100 steps {merge:.1f} s")

    if (book := ROOT.parent / "shared" / "data" / "tables" / "datasworn-classic.json").exists():
        print(f"table import {timed([*on(copied(small), 'table import'), book], folder)[0]:.2f} s")


PARTS = {"--short": short, "--release": beside_the_release, "--whole": whole, "--others": others}

if __name__ == "__main__":
    folder, jrnl, release, *_ = *(Path(w).absolute() for w in sys.argv[1:] if w not in PARTS), None
    folder.mkdir(exist_ok=True)
    os.environ["TARRY_HOME"] = str(folder)
    for flag in [flag for flag in PARTS if flag in sys.argv] or PARTS:
        if release or flag != "--release":
            PARTS[flag](folder, jrnl, release)
            sys.stdout.flush()
