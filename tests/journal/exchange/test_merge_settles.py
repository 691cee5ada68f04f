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
VALUES = (
    "day 4", "day 7", "day +1", "track gold 0", "track gold 50", "track gold -2", "gear Arrow 12",
    "gear Arrow +3", "gear Arrow -1", "clock Doom 2/8", "clock Doom +1", "clock Doom 3/6 --hidden",
    "reveal Doom", "table add sky rain.txt --force", "table add sky sun.txt --force",
    "table drop sky", "import short.md", "import long.md", "house natural-one all",
    "house natural-one never", "bestiary add 'Imp: AC 6, HD 1'", "bestiary add 'Imp: AC 2, HD 3'",
)  # fmt: skip
FILES = {
    "rain.txt": "Rain\nHail\n",
    "sun.txt": "Sun\nHaze\n",
    "short.md": "S1 *Inn*\n@ Knock twice [N:Host] [Inv:Candle|3]\n",
    "long.md": "S1 *Inn*\n@ Knock twice [N:Host] [Inv:Candle|3]\nS2 *Yard*\n@ Go [Inv:Candle-1]\n",
}
POOLS = (
    STORY,
    STARTS,
    STEPS,
    ASIDES,
    SECRETS,
    MORE,
    VALUES,
    VALUES,
    ("amend",),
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
        marked = line == "note" or line.startswith("note --amend")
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
        keep, had = self.luck.choice(["mine", "theirs"]), (values(taker), values(giver))
        clashes = taker("import --dry-run", source)["clashes"]
        merged = taker("import --merge --keep", keep, source)
        assert bool(clashes) == bool(merged["clashes"])
        check_values(taker, had, keep, [clash["about"] for clash in merged["clashes"]])
        self.receipts.add(merged["receipt"])
        before = taker.bytes()
        assert taker("import --merge", source)["events"] == 0
        assert taker.bytes() == before


def everything(game):
    return game("log --all")["events"]


def values(game):
    """Each count, table, monster and house rule, and each note's wording."""
    now = game("resume")
    found = {("day", "Day"): now["day"], **game("house")["house"]}
    found |= {("clock", one["name"]): one["filled"] for one in now["clocks"]}
    for kind, key in (("gear", "gear"), ("track", "tracks")):
        found |= {(kind, c["name"]): c["amount"] for c in now[key] if not c["character"]}
    found |= {table["name"]: table["rows"] for table in game("table list")["tables"]}
    found |= {one["name"]: one["hd"] for one in game("bestiary list imp")["monsters"]}
    notes = {}
    for event in sorted(everything(game), key=lambda event: event["n"]):
        if event["type"] == "note_written" and not event["undone"] and not event["hidden"]:
            text = event["fact"]["text"]
            notes[event["n"]] = first = notes.get(event["fact"]["amends"], text)
            found |= {("note", first): text} if first.startswith("note-") else {}
    return found


def added_up(game, kind, name):
    """What the changes that were made as changes come to, on top of each setting that was made."""
    facts = [
        {"kind": "track", **event["fact"]}
        for event in everything(game)
        if event["type"] in ("count_changed", "track_changed") and not event["undone"]
    ]
    facts = [f for f in facts if (f["kind"], f["name"], f["character"]) == (kind, name, None)]
    sums = {0} | {fact["after"] or 0 for fact in facts if fact["exact"]}
    for fact in (fact for fact in facts if not fact["exact"]):
        change = fact["change"] if "change" in fact else fact["after"] - fact["before"]
        sums |= {one + change for one in sums}
    sizes = {fact.get("size") for fact in facts} - {None}
    return (
        sums | {size for size in sizes if max(sums) > size} | ({None} if min(sums) <= 0 else set())
    )


def check_values(game, had, keep, clashes):
    """Every value is one that a copy had, or a sum of changes; otherwise there was a clash."""
    now = values(game)
    for key in {*had[0], *had[1], *now}:
        mine, theirs, value = had[0].get(key), had[1].get(key), now.get(key)
        if key == ("day", "Day") and "the day" in clashes:
            assert value == (mine if keep == "mine" else theirs)
        elif value not in (mine, theirs) and key[0] != "note" and not clashes:
            assert isinstance(key, tuple) and value in added_up(game, *key), (key, had, value)
        elif key[0] == "note":
            assert value in (mine, theirs) or clashes
    standing = [e for e in everything(game) if not e["undone"] and "Knock twice" in e["text"]]
    assert len(standing) <= 1


def state(game):
    lines = ("receipt", "pc list", "npc", "place", "thread", "clock", "gear", "track", "session")
    return [game(line) for line in lines] + [everything(game)]


@pytest.mark.parametrize("seed", SEEDS)
def test_copies_settle_on_one_journal(seed, new_game, hours, tmp_path):
    luck = random.Random(seed)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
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
    notes = [e for e in everything(first) if e["type"] == "note_written"]
    assert {e["fact"]["text"] for e in notes} >= set(devices.notes)
    standing = Counter(e["fact"]["text"] for e in notes if not e["undone"])
    assert all(standing[text] <= 1 for text in devices.notes)
    read = ["resume", "recap", "replay --all", "audit", "post --preview", "log"]
    read += [f"export --all --format {kind}" for kind in ("md", "html", "lonelog", "csv")]
    read += [
        f"export --format html --session {one['number']}" for one in first("session")["sessions"]
    ]
    for line in read:
        assert first.text(line)
    first.run("undo")
    assert first("verify")["ok"]
