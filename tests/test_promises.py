"""What a release has promised: its public surface, and its stored files."""

import json
import re
import shutil
from itertools import takewhile

import pytest
from tarry.journal.domain.events import BY_TOPIC

from tests.support.game import ROOT, posix
from tests.support.surface import PINNED, surface, within

FORMATS = FORMAT_1, FORMAT_2, FORMAT_3 = [
    ROOT / "tests" / "fixtures" / f"format-{number}" for number in (1, 2, 3)
]


# The fixture is never regenerated, and narration may be reworded.
REWORDED = {
    "Step 6 is undone": "The step at event 9 is undone",
    "Step 11 is undone": "The step at event 27 is undone",
    "Step 35 is undone": "The step at event 78 is undone",
    "Encounter 3, two-move fight": "Encounter 3, two-move challenge",
    "(20) vs DC 14: success": "(20) vs DC 14: success, a natural 20",
    "has a sheet edited by hand: level 2 -> 3,": "reaches level 3:",
    "To hit: Brann on 15+ (AC 4); Éowyn on 14+ (AC 5); Goblins on 13+ (AC 6)": "On a d20, the "
    "party hits Goblins on 13+ (AC 6); the foes hit Brann on 15+ (AC 4), Éowyn on 14+ (AC 5)",
}


def test_nothing_is_removed_from_the_commands_flags_json_or_api(game):
    now = surface(game)
    gone = {
        (part, name, item)
        for part, entries in json.loads(PINNED.read_text()).items()
        for name, items in entries.items()
        for item in set(items.split(" | ")) - now[part].get(name, set())
    }
    assert gone == set()


def opened(stored, game):
    if stored.suffix == ".jsonl":
        game("import", stored)
    else:
        shutil.copyfile(stored, game.path)
    return game


@pytest.fixture(params=["journal.tarry", "journal.jsonl"])
def format_1(request, game):
    return opened(FORMAT_1 / request.param, game)


@pytest.fixture(params=["journal.tarry", "journal.jsonl"])
def format_2(request, game):
    return opened(FORMAT_2 / request.param, game)


@pytest.fixture(params=["journal.tarry", "journal.jsonl"])
def format_3(request, game):
    return opened(FORMAT_3 / request.param, game)


def test_format_1_opens_whole(format_1):
    for line, expected in json.loads((FORMAT_1 / "expected.json").read_text()).items():
        assert within(expected, format_1(line)) == expected
    assert format_1.text("export --format jsonl") == (FORMAT_1 / "journal.jsonl").read_text()


@posix
def test_format_1_replays_as_expected(format_1):
    expected = (FORMAT_1 / "replay.txt").read_text(encoding="utf-8")
    for old, new in REWORDED.items():
        assert old in expected
        expected = expected.replace(old, new)
    assert format_1.text("replay --all") == expected


def test_format_1_plays_on(format_1):
    assert format_1("finish")["encounter"]["ended"]
    assert format_1("verify")["ok"]


def test_format_2_opens_whole(format_2):
    for line, expected in json.loads((FORMAT_2 / "expected.json").read_text("utf-8")).items():
        assert within(expected, format_2(line)) == expected
    exported = format_2.text("export --format jsonl --with-hidden")
    assert exported == (FORMAT_2 / "journal.jsonl").read_text()


@posix
def test_format_2_replays_as_expected(format_2):
    assert format_2.text("replay --all") == (FORMAT_2 / "replay.txt").read_text("utf-8")


def test_format_2_plays_on(format_2):
    assert format_2.play("reveal Doom", "finish")["encounter"]["ended"]
    assert format_2("verify")["ok"]


def test_format_3_opens_whole(format_3):
    for line, expected in json.loads((FORMAT_3 / "expected.json").read_text("utf-8")).items():
        assert within(expected, format_3(line)) == expected
    exported = format_3.text("export --format jsonl --with-hidden")
    assert exported == (FORMAT_3 / "journal.jsonl").read_text()
    assert format_3("picture Marrow")["type"] in ("image/png", "image/jpeg")


@posix
def test_format_3_replays_as_expected(format_3):
    assert format_3.text("replay --all") == (FORMAT_3 / "replay.txt").read_text("utf-8")


def test_format_3_plays_on(format_3):
    assert format_3.play("reveal Doom", "--seat Ann surrender", "finish")["encounter"]["ended"]
    assert format_3("verify")["ok"]


def test_a_players_copy_in_format_3_opens_and_is_filled_in_by_the_whole(game):
    whole = (FORMAT_3 / "journal.jsonl").read_text()
    receipt = json.loads((FORMAT_3 / "expected.json").read_text("utf-8"))["receipt"]["receipt"]
    assert game("import", FORMAT_3 / "player.jsonl")["receipt"] == receipt
    told = game.text("log --all")
    assert "You know that ring." in told and "The miller did it." not in told
    assert game("import", FORMAT_3 / "journal.jsonl")["filled_in"]
    assert (
        game.text("export --format jsonl --with-hidden").splitlines()[1:] == whole.splitlines()[1:]
    )


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2])
@pytest.mark.parametrize("name", ["journal.tarry", "journal.jsonl"])
def test_an_older_format_takes_the_newer_steps_and_keeps_its_receipt(game, folder, name):
    receipt = opened(folder / name, game)("receipt")["receipt"]
    events = game("log --all")["events"]
    *_, old = (e["n"] for e in events if e["type"] == "note_written" and not e["undone"])
    game.play("seat Pat", "tension 4", "scene Ford --test", "note Psst --to Pat", f"undo {old}")
    game.play("redo", "xp +50", "table draw weather", "export --seat Pat -o pat.jsonl")
    assert game(f"verify --receipt {receipt}")["ok"] and game("verify pat.jsonl")["ok"]


@pytest.mark.parametrize(
    "export", [FORMAT_2 / "journal.jsonl", FORMAT_3 / "journal.jsonl", FORMAT_3 / "player.jsonl"]
)
def test_the_manuals_own_checker_accepts(export, capsys):
    shutil.copy(export, "journal.jsonl")
    manual = (ROOT / "docs" / "file-format.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    expected = json.loads(export.with_name("expected.json").read_text("utf-8"))
    assert expected["receipt"]["receipt"] in capsys.readouterr().out


@pytest.mark.parametrize(
    ("folder", "until"), list(zip(FORMATS, ["session_opened", "log_imported", None], strict=True))
)
def test_the_fixtures_hold_every_kind_of_event_of_their_format(folder, until):
    """A card's secret is only ever among the hidden facts."""
    rows = list(map(json.loads, (folder / "journal.jsonl").read_text().splitlines()[1:]))
    rows += [one for row in rows if "hidden" in row for one in json.loads(row["hidden"]["facts"])]
    assert {row["type"] for row in rows} == set(takewhile(lambda topic: topic != until, BY_TOPIC))
