"""Copies that take random steps, and exchange in random orders, always settle."""

import json
import os
import random
from collections import Counter

import pytest

from tests.support.campaigns import ASIDES, PARTY, SECRETS, STARTS, STEPS, STORY
from tests.support.game import Game

SEEDS = range(*map(int, os.environ.get("TARRY_SEEDS", "0 4").split()))
MORE = (
    "pc add Cy --class thief --level 1 --hp 5 --ac 7",
    "pc add Di --class elf --level 1 --hp 5 --ac 7",
    "start Eight --pc Cy --foe goblin",
    "start Nine --pc Di --foe goblin --sealed --post",
    "next -e Cy",
    "table roll action",
    "house death save",
    "post",
)
POOLS = (
    STORY,
    STARTS,
    STEPS,
    ASIDES,
    SECRETS,
    MORE,
    ("next", "undo"),
    ("undo", "note", "amend", "word"),
)


class Devices:
    def __init__(self, games, luck, hours):
        self.games, self.luck, self.hours = games, luck, hours
        self.receipts, self.notes = set(), []

    def step(self, game):
        self.hours(self.luck.choice([0.01, 0.01, 0.01, 9]))
        line = self.luck.choice(self.luck.choice(POOLS))
        text = f"note-{self.luck.getrandbits(40)}-"
        if line == "amend":
            notes = [e["n"] for e in everything(game) if e["type"] == "note_written"]
            line = f"note --amend {self.luck.choice(notes)}"
        if line == "word":
            line = f"next -e Di --post --word w{self.luck.getrandbits(40)}"
        marked = line == "note" or "--amend" in line
        status, out, _ = game.run(f"--json {line}", *[text] * marked)
        assert status in (0, 1) and json.loads(out).get("error", {}).get("code") != "damaged", out
        self.notes += [text] * (marked and not status)
        self.receipts.add(game("receipt")["receipt"])

    def exchange(self, taker, giver):
        self.hours(0.01)
        source = giver.path
        if self.luck.random() < 0.5:
            source = giver.path.with_suffix(".jsonl")
            giver.text("export --with-hidden --force -o", source)
        merged = taker("import --merge --keep", self.luck.choice(["mine", "theirs"]), source)
        self.receipts.add(merged["receipt"])
        before = taker.bytes()
        assert taker("import --merge", source)["events"] == 0
        assert taker.bytes() == before


def everything(game):
    return game("log --all")["events"]


def state(game):
    lines = ("receipt", "pc list", "npc", "place", "thread", "clock", "gear", "track", "session")
    return [game(line) for line in lines] + [everything(game)]


@pytest.mark.parametrize("seed", SEEDS)
def test_copies_settle_on_one_journal(seed, new_game, hours, tmp_path):
    luck = random.Random(seed)
    first, *others = games = [new_game() for _ in range(2 + seed % 2)]
    devices = Devices(games, luck, hours)
    first.play(*PARTY, "note Beginning")
    for _ in range(luck.randrange(12)):
        devices.step(first)
    for other in others:
        other("import", first.path)
    for _ in range(6):
        for game in games:
            for _ in range(luck.randrange(9)):
                devices.step(game)
        if luck.random() < 0.3:  # both at once
            one, two = luck.sample(games, 2)
            one("backup --force", (stale := Game(tmp_path / "stale.tarry")).path)
            devices.exchange(one, two)
            devices.exchange(two, stale)
        else:
            devices.exchange(*luck.sample(games, 2))
    for other in others:
        devices.exchange(first, other)
    for other in others:
        other("import", first.path)
        assert state(other) == state(first)

    for game in games:
        assert game("verify", *(f"--receipt={code}" for code in devices.receipts))["ok"]
    written = Counter(e["fact"]["text"] for e in everything(first) if e["type"] == "note_written")
    assert [written[text] for text in devices.notes] == [1] * len(devices.notes)
    read = ["resume", "recap", "replay --all", "audit", "post --preview", "log"]
    read += [f"export --all --format {kind}" for kind in ("md", "html", "lonelog", "csv")]
    read += [
        f"export --format html --session {one['number']}" for one in first("session")["sessions"]
    ]
    for line in read:
        assert first.text(line)
    first.run("undo")
    assert first("verify")["ok"]
