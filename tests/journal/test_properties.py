import json

from hypothesis import given, settings
from tarry.journal.application import reading

from tests.support.campaigns import PARTY, campaigns

SHOWN = ("encounter", "participants")


def played(game, lines):
    for line in (*PARTY, *lines):
        assert game.run(line)[0] in (0, 1)
    return game


@settings(max_examples=25)
@given(campaigns)
def test_random_legal_and_illegal_steps_with_undos(new_game, lines):
    game, moments = played(new_game(), []), []
    for line in lines:
        before = game.bytes()
        status, out, _ = game.run(f"--json {line}")
        if status:
            assert status == 1, out
            assert game.bytes() == before
            continue
        live = json.loads(out)
        if live["encounter"]:
            number = live["encounter"]["number"]
            loaded = game(f"resume -e {number}")
            assert [loaded[key] for key in SHOWN] == [live[key] for key in SHOWN]
            with reading(game.path) as journal:
                moments.append((journal.head.n, number, live))
    for n, number, live in moments:
        then = game(f"replay --at {n} -e {number}")
        assert [then[key] for key in (*SHOWN, "receipt")] == [
            live[key] for key in (*SHOWN, "receipt")
        ]
    assert game("verify") | {"events": 0, "steps": 0} == {
        "ok": True, "problems": [], "warnings": [], "events": 0, "steps": 0,
    }  # fmt: skip
    for line in ("replay --all", "audit", "pc show Ann", "export --all --format lonelog"):
        assert game.text(line)


@settings(max_examples=15)
@given(campaigns)
def test_undoing_everything_restores_every_sheet(new_game, lines):
    sheets = played(new_game(), [])("pc list")
    game = played(new_game(), [line for line in lines if line != "undo"])
    while game.sql("SELECT max(step) FROM steps WHERE standing")[0][0] > len(PARTY):
        game("undo")
    assert game("pc list") == sheets
    assert game("list")["encounters"] == []
    assert game("verify")["ok"]


@settings(max_examples=15)
@given(campaigns)
def test_export_import_and_export_again_is_byte_identical(new_game, lines):
    first, second = played(new_game(), lines), new_game()
    exported = first.path.with_suffix(".jsonl")
    first("export -o", exported)
    second("import", exported)
    assert second.text("export --format jsonl").encode() == exported.read_bytes()
    assert second.text("export --all") == first.text("export --all")


@settings(max_examples=8)
@given(campaigns)
def test_play_on_a_laptop_a_desktop_and_the_laptop_again(new_game, lines):
    laptop, desktop = played(new_game(), lines[:4]), new_game()
    for here, there, part in ((desktop, laptop, lines[4:8]), (laptop, desktop, lines[8:])):
        here("import", there.path)
        for line in part:
            here.run(line)
    desktop("import", laptop.path)
    assert desktop.text("export --format jsonl") == laptop.text("export --format jsonl")
    assert desktop("verify")["ok"]
