"""Who sits at the table, what each may do, and how each is kept up to date."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tarry
from tests.support.game import ROOT, options


def test_the_seats_are_listed_with_their_characters(table):
    table.play("pc set Bo --name Bob", "seat Vic --drop", "seat Gil --role gm")
    assert table("seat")["seats"] == [
        {"name": "Ann", "role": "player", "characters": ["Ann"]},
        {"name": "Bea", "role": "player", "characters": ["Bob"]},
        {"name": "Gil", "role": "gm", "characters": []},
    ]
    table.refused("--seat Vic resume", code="not_found")


def test_every_event_says_whose_step_it_was(table):
    table("--seat ann note Mine")
    assert [event["by"] for event in table("log --last 2")["events"]] == [None, "Ann"]


@pytest.mark.parametrize(
    "line",
    [
        "check Leap --dc 5", "check Leap --under --ability dex --pc Bo", "roll d20 --dice 20",
        "roll d20 --pc Bo", "roll d20adv", "pc set Ann --hp 99", "heal Ann 1", "undo",
        "note Hush --hidden", "reveal 6", "start X --foe rat", "abandon", "gear Rope --pc Bo",
        "table add sky sky.txt", "backup x.tarry", "seat Ann --role gm",
        "slay --power weak --mod 9", "slay --power weak --advantage", "export --with-hidden",
    ],
)  # fmt: skip
def test_a_player_is_forbidden(table, line):
    table("start Toll --pc Ann --foe ogre")
    table.refused(f"--seat Ann {line}", code="forbidden")


def test_a_viewer_takes_no_step(table):
    for seat in ("Vic", "players"):
        table.refused(f"--seat {seat} note Hm", code="forbidden")


def test_a_player_who_asks_for_a_check_is_told_that_the_gm_sets_it(table):
    assert "GM" in table.refused("--seat Ann check Leap", code="forbidden")


def test_a_house_rule_lets_a_player_type_dice(table):
    table("house player-dice typed")
    assert table("--seat Ann roll d20 --dice 20")["total"] == 20


def test_a_seat_is_offered_only_what_it_may_do_and_step_takes_it_as_it_is(table):
    table("start Toll --pc Ann --foe ogre")
    assert table("--seat Bea resume")["options"] == []
    assert "Best plan" not in table.text("--seat Bea resume")
    action = options(table("--seat Ann resume"))["flee"]["action"]
    ann = tarry.open(table.path, seat="Ann")
    step = ann.step(action["command"], *action["arguments"], **action["options"])
    assert step["events"][0]["fact"]["move"] == "flee"


def test_a_whisper_reaches_its_reader_and_the_gm(table):
    table.play("note Ring --to Ann", "--seat Bea note Key --to gm")
    heard = {seat: table.text(f"--seat {seat} log --all") for seat in ("Ann", "Bea", "Vic")}
    assert [seat for seat in heard if "Ring" in heard[seat]] == ["Ann"]
    assert [seat for seat in heard if "Key" in heard[seat]] == ["Bea"]
    assert "Ring" in table.text("--seat Ann post") and "Ring" not in table.text("post")


def test_changes_gives_what_came_since_a_receipt(table):
    journal = tarry.open(table.path, seat="Ann")
    receipt = journal.changes()["receipt"]
    assert journal.changes(receipt) == {"events": [], "receipt": receipt}
    table.play("note Plot --hidden", "note Rain")
    assert [event["fact"]["text"] for event in journal.changes(receipt)["events"]] == ["Rain"]


def test_each_channel_is_told_everything_once(table):
    table("note Rain")
    for flags in ("", "--channel forum", "--channel chat"):
        assert "Rain" in table.text(f"post {flags}")
        assert "Rain" not in table.text(f"post {flags}")


def test_a_preview_is_sent_again_until_it_is_marked_and_nothing_later_is_lost(table):
    table("note Rain")
    table("post --channel chat --preview")
    preview = table("post --channel chat --preview")
    assert "Rain" in str(preview["messages"])
    table.play("note Snow", f"post --channel chat --sent {preview['receipt']}")
    later = table.text("post --channel chat")
    assert "Snow" in later and "Rain" not in later


WRITER = """
import sys, tarry
for n in range(10):
    tarry.open(sys.argv[1], seat="Bea").step("note", f"{sys.argv[2]} {n}")
    tarry.open(sys.argv[1]).step("track", "gold", "+1")
"""


def test_eight_threads_and_two_processes_lose_and_double_nothing(table):
    def write(name):
        for n in range(10):
            tarry.open(table.path, seat="Ann").step("note", f"{name} {n}")
            tarry.open(table.path).step("track", "gold", "+1")

    names = [f"thread{n}" for n in range(8)]
    others = [
        subprocess.Popen([sys.executable, "-c", WRITER, table.path, name], cwd=ROOT)
        for name in ("first", "second")
    ]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, names))
    assert [other.wait() for other in others] == [0, 0]
    notes = [e["fact"]["text"] for e in table("log --all")["events"] if e["type"] == "note_written"]
    wanted = [f"{name} {n}" for name in (*names, "first", "second") for n in range(10)]
    assert sorted(notes) == sorted(wanted)
    assert table("track")["tracks"][0]["amount"] == 100 and table("verify")["ok"]


def test_every_order_that_is_offered_can_be_given(game):
    game.play("pc add Ann --class fighter --hp 9 --ac 3", "seat Ann --pc Ann")
    game("skirmish start X", *(f"--foe={name}: AC 5, HD 1" for name in ("Imp", "2 Elves", "Ox")))
    offered = [one["command"] for one in game("resume --seat Ann")["options"]]
    assert len(offered) == 5
    for command in offered:
        game(command.removeprefix("tarry ").partition(" -j ")[0] + " --seat Ann")
