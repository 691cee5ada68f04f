"""Tarry as a user meets it: command lines in, and text or JSON out."""

import io
import json
import os
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from tarry.cli.main import main
from tarry.journal.store.chain import empty_head, link

ROOT = Path(__file__).resolve().parents[2]
TARRY = [sys.executable, str(ROOT / "tarry.py")]
THRIP = (
    "pc add Thrip --class warlock --level 2 --hp 15 --slay +5 --flee +2 --parley +5 --strong-uses 2"
)
GOBLINS = 'start "Two angry goblins" --pc Thrip --foe "2 goblins" --slay 19 --flee 17 --parley 10'
BRANN = "pc add Brann --class fighter --level 3 --hp 18 --ac 4 --dex 12"
AWKWARD = '[/bold] :skull: Will-o’-Wisp "Ace" 龍'

posix = pytest.mark.skipif(os.name != "posix", reason="it drives a POSIX shell or terminal")


def shared_data(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is not beside the checkout")
    return path


class Game:
    def __init__(self, path):
        self.path = path

    def run(self, line, *words):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            status = main(["-j", str(self.path), *shlex.split(line), *map(str, words)])
        return status, out.getvalue(), err.getvalue()

    def text(self, line, *words):
        status, out, err = self.run(line, *words)
        assert status == 0, err or out
        return out

    def __call__(self, line, *words):
        return json.loads(self.text(f"--json {line}", *words))

    def play(self, *lines):
        return [self(line) for line in lines][-1]

    def refused(self, line, *words, code, status=1):
        """The refusal's message and hint. The file must be as it was."""
        before = self.bytes()
        found, out, _ = self.run(f"--json {line}", *words)
        assert found == status, out
        assert self.bytes() == before
        error = json.loads(out)["error"]
        assert error["code"] == code, error
        return f"{error['message']} {error['hint']}"

    def bytes(self):
        return self.path.read_bytes() if self.path.is_file() else None

    def process(self, line, **options):
        command = [*TARRY, "-j", str(self.path), *shlex.split(line)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", **options)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(statement, values).fetchall()

    def alter(self, topic, old, new):
        """Change the last event of a kind that holds the text. Gives its number."""
        query = "SELECT max(n) FROM stored_events WHERE topic = ? AND instr(state, ?)"
        ((n,),) = self.sql(query, topic, old)
        assert n, f"no {topic} holds {old}"
        self.sql("UPDATE stored_events SET state = replace(state, ?, ?) WHERE n = ?", old, new, n)
        return n

    def rechain(self):
        """What a careful forger would do."""
        with closing(sqlite3.connect(self.path)) as db, db:
            _, n, chain = empty_head(db.execute("SELECT id FROM head").fetchone()[0])
            versions = {}
            rows = db.execute("SELECT * FROM stored_events ORDER BY n").fetchall()
            db.execute("DELETE FROM stored_events")
            for n, (_, stream, _, topic, state, _) in enumerate(rows, 1):
                versions[stream] = version = versions.get(stream, 0) + 1
                chain = link(chain, stream, version, topic, state)
                row = (n, stream, version, topic, state, chain)
                db.execute("INSERT INTO stored_events VALUES (?, ?, ?, ?, ?, ?)", row)
            db.execute("UPDATE head SET n = ?, hash = ?", (n, chain))

    def problems(self, *words):
        status, out, _ = self.run("verify --json", *words)
        verdict = json.loads(out)
        assert status == 1 and not verdict["ok"]
        return verdict["problems"]


def who(reply, name):
    return next(one for one in reply["participants"] if one["name"] == name)


def events(reply, kind):
    return [event for event in reply["events"] if event["type"] == kind]


def rolls(reply):
    return events(reply, "roll_made")


def options(reply):
    return {option["name"]: option for option in reply["options"]}
