"""Undoing an old step, redoing it, and putting a title or a card right."""

import json
import os
import random

import pytest

from tests.support.campaigns import ASIDES, PARTY, SECRETS, STARTS, STEPS, STORY
from tests.support.devices import merge
from tests.support.game import BRANN, GOBLINS, events, rolls

SEEDS = range(*map(int, os.environ.get("TARRY_SEEDS", "0 6").split()))
COUNTS = (
    "track gold +9", "track gold -2", "gear Rope +2", "gear Rope -1", "clock Ritual +1",
    "clock Ritual -1", "note Rain", "note Snow", "npc Marrow --tag old", "place Weir --close",
)  # fmt: skip
POOLS = (STORY, STORY, COUNTS, COUNTS, ASIDES, SECRETS, STARTS, STEPS, ("next", "finish"))
# These name things by numbers or by turns that a missing step would shift, or need a post.
BY_PLACE = ("undo", "redo", "--amend", "--sealed", "--word", "--cancel", "--roll", "table draw")


def state(game):
    """All that counts, without the numbers of events, characters and fights."""
    now = game("resume")
    sheets = [sheet | {"number": 0} for sheet in game("pc list")["characters"]]
    cards = [card for kind in ("npc", "place", "thread") for card in game(kind)["cards"]]
    fights = [(f["title"], f["ended"], f["winner"]) for f in game("list")["encounters"]]
    standing = [e for e in game("log --all")["events"] if not e["undone"]]
    return {
        "sheets": sorted(map(str, sheets)),
        "cards": [card | {"tags": sorted(card["tags"])} for card in cards],
        "counts": [sorted(map(str, now[key])) for key in ("clocks", "gear", "tracks")],
        "rest": [now["day"], now["prepared"], game("house")["house"], sorted(map(str, fights))],
        "scenes": [scene["title"] for scene in game("scene")["scenes"]],
        "notes": [e["fact"]["text"] for e in standing if e["type"] == "note_written"],
    }


def played(game, dice, lines):
    """Each line that was a step, with its first event. Every line has dice of its own."""
    taken = {}
    for at, line in lines:
        dice.seed(at)
        status, out, _ = game.run(f"--json {line}")
        if not status and json.loads(out).get("events") and "receipt" in json.loads(out):
            taken[at, line] = json.loads(out)["events"][0]["n"]
    return taken


@pytest.mark.parametrize("seed", SEEDS)
def test_an_old_step_is_undone_as_if_it_had_never_been_or_is_refused(seed, new_game, isolated):
    luck, game, copy = random.Random(seed), new_game(), new_game()
    drawn = (luck.choice(luck.choice(POOLS)) for _ in range(70))
    lines = [*PARTY, *(line for line in drawn if not any(word in line for word in BY_PLACE))]
    steps = played(game, isolated, enumerate(lines))
    whole = state(game)
    copy("import", game.path)
    for (at, line), n in luck.sample(sorted(steps.items()), 8):
        trial = new_game()
        game("backup", trial.path)
        status, out, _ = trial.run(f"--json undo {n}")
        if status:
            error = json.loads(out)["error"]
            assert error["code"] == "later_step" and "event " in error["message"], error
            continue
        without = new_game()
        played(without, isolated, (step for step in steps if step[0] != at))
        assert state(trial) == state(without), line
        assert trial("verify")["ok"]
        trial("redo")
        assert state(trial) == whole, line
        assert trial("verify")["ok"] and trial.text("export --all")
    copy("track elsewhere +1")
    merge(trial, copy)
    assert state(trial) == state(copy)


@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_is_undone_comes_back_in_order(seed, game, isolated):
    luck = random.Random(seed)
    drawn = (luck.choice(luck.choice(POOLS)) for _ in range(30))
    lines = [*PARTY, *(line for line in drawn if "undo" not in line and "redo" not in line)]
    steps = played(game, isolated, enumerate(lines))
    whole = state(game)
    game.play(*["undo"] * len(steps))
    assert game("pc list")["characters"] == []
    game.play(*["redo"] * len(steps))
    assert state(game) == whole and game("verify")["ok"]
    game.refused("redo", code="nothing_to_redo")


def test_a_refusal_names_what_rests_on_the_step(goblins):
    told = goblins.refused("undo 1", code="later_step")
    assert "event 2: Two angry goblins" in told


def test_a_sum_found_wrong_a_week_later_is_taken_out_and_the_rest_stands(game, hours):
    game.play("track gold +10", "track gold +500", "track gold -4")
    hours(24 * 7)
    undo = game("undo 2 --why 'it was 5'")["events"][0]
    assert undo["fact"]["why"] == "it was 5" and "it was 5" in game.text("log")
    assert game("track")["tracks"][0]["amount"] == 6


def test_gear_that_has_been_used_up_since_cannot_be_ungained(game):
    game.play("gear Rope +1", "gear Rope +3", "gear Rope -2")
    assert "event 3" in game.refused("undo 2", code="later_step")


def test_what_is_redone_goes_back_to_its_place_in_the_story(game, hours):
    game.play("scene Mill", "note First", "scene Weir", "note Second")
    hours(100)
    game("note Third")
    story, sessions = game.text("export --story"), game("session")
    for n in (2, 3):
        game.play(f"undo {n}", "redo")
        assert game.text("export --story") == story and game("session") == sessions


def test_a_redo_has_the_same_dice(goblins):
    (first,) = rolls(goblins("slay weak"))
    goblins("undo")
    (again,) = rolls(goblins("redo"))
    assert (again["faces"], again["source"]) == (first["faces"], "reused")
    assert goblins("audit")["irregularities"] == []


def test_a_redo_is_refused_once_the_fight_has_gone_another_way(goblins):
    goblins.play("slay weak --dice 19", "undo", "parley --dice 19")
    goblins.refused("redo", code="later_step")


def test_both_copies_redo_a_step_and_it_comes_back_once(game, new_game):
    game.play("track gold +5", "note Rain", "undo 1")
    (copy := new_game())("import", game.path)
    game.play("note Here", "redo")
    copy("redo")
    merge(game, copy)
    assert game("track")["tracks"][0]["amount"] == 5


def test_the_audit_still_sees_an_old_roll_that_was_undone(game):
    game.play(BRANN, "check Leap --dc 15 --dice 2", "note Onwards", "scene Far", "undo 2")
    audit = game("audit")
    assert [(roll["faces"], roll["undone"]) for roll in audit["rolls"]] == [([2], True)]
    assert [one["kind"] for one in audit["irregularities"]] == ["undo"]


def test_undoing_a_note_in_an_old_fight_leaves_the_last_fight_the_last(goblins):
    n = goblins("note Oops")["events"][0]["n"]
    goblins.play("abandon", GOBLINS.replace("Two angry goblins", "Later"), "abandon", f"undo {n}")
    assert '"Later"' in goblins.text("resume")


def test_a_forged_redo_fails_verify(game):
    game.play("roll d20 --dice 3", "undo", "note Rain", "undo", "redo")
    game.alter("note_written", '"redoes":3', '"redoes":1')
    game.rechain()
    assert "brought back" in game.problems()[0]["message"]


def test_a_player_mends_only_their_own_words(game):
    game.play(
        BRANN, "seat Ann --pc Brann", "--seat Ann note Mine", "note Theirs", "--seat Ann undo 3"
    )
    game.refused("--seat Ann undo 4", code="forbidden")
    game("undo 4")
    assert game("--seat Ann redo")["events"][0]["fact"]["text"] == "Mine"
    game.refused("--seat Ann redo", code="nothing_to_redo")


@pytest.mark.parametrize("kind", ["scene", "session"])
def test_a_title_is_changed_everywhere(game, kind, hours):
    game.play(f"{kind} Mil", "note Rain")
    hours(50)
    game.play(f"{kind} Weir", "note Snow")
    assert [one["title"] for one in game(f"{kind} Mill --amend 1")[f"{kind}s"]] == ["Mill", "Weir"]
    assert "Mill" in game.text("export --all") and "Mill" in game.text(f"recap --{kind} 1")
    game("undo")
    assert "Mill" not in game.text("export --all") + game.text(kind)
    game.refused(f"{kind} Far --amend 3", code="not_found")


def test_the_idle_time_that_begins_a_session_is_a_house_rule(game, hours):
    for line, wait in [("note A", 7), ("house session-gap '2 hours'", 3), ("note B", 1)]:
        game(line)
        hours(wait)
    game("house session-gap never")
    hours(500)
    game("note C")
    assert len(game("session")["sessions"]) == 3 == game.text("export --all").count("Session")
    game("undo 4")
    assert len(game("session")["sessions"]) == 4 and game("verify")["ok"]


def test_a_check_whose_player_has_gone_quiet_is_dropped(game):
    game.play(BRANN, "check Spot --dc 9 --sealed --post")
    assert events(game("check --cancel"), "check_cancelled")
    assert game("resume")["waiting_for"] == [] and game("verify")["ok"]
    game.refused("check --cancel", code="not_sealed")
