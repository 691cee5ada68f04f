from collections import Counter
from pathlib import Path

import pytest

from tests.support.game import BRANN, THRIP, options, rolls


def dcs(reply):
    found = options(reply)
    return [found.get(move, {}).get("dc") for move in ("slay", "disarm", "flee", "parley")]


@pytest.mark.parametrize(
    ("level", "foe", "expected"),
    [(2, "2 goblins", [19, None, 17, 10]), (1, "kobold", [10, 12, 17, 10]),
     (3, "a wolf", [10, 12, 17, None]), (2, "Ogre", [21, 23, 14, 12]),
     (2, "2 Goblins: AC 6, HD 1-1, hp 3", [19, None, 17, 10])],
)  # fmt: skip
def test_suggested_dcs_with_their_reason_on_the_record(game, level, foe, expected):
    game(f"pc add Ann --level {level} --hp 9")
    assert dcs(game("start X --foe", foe)) == expected
    assert "adjusted XP" in game.text("log")


@pytest.mark.parametrize("start", ["start", "battle start", "skirmish start"])
def test_three_wolves_work_in_every_system(game, start):
    reply = game.play(BRANN, f"{start} X --foe '3 wolves'")
    assert [one["name"] for one in reply["participants"][1:]] == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_a_near_miss_suggests_names_unless_the_dcs_are_given(game):
    game(BRANN)
    assert "Did you mean Goblin" in game.refused("start X --foe '2 gobblins'", code="not_found")
    assert "How many" in game.refused("battle start X --foe goblins", code="needs_count")
    game("start X --foe '2 gobblins' --slay 10")


def test_a_rolled_count_and_rolled_hp_are_on_the_record(game):
    game(BRANN)
    reply = game("battle start X --foe '1d4 Imps: AC 7, HD 1-1' --dice 2,1,6")
    assert [one["hp"] for one in reply["participants"][1:]] == [1, 5]
    assert "Imp: HD 1-1, AC 7 [12]" in game.text("export")


def test_a_label_stays_a_label_and_a_split_expression_does_not_become_one(game):
    for words, purpose, total in (
        ("1d20 'plant the flag'", "plant the flag", 7),
        ("1d20 d6 goblins", "d6 goblins", 7),
        ("1d20 + 3 to hit", "to hit", 10),
        ("1d20 -2", "a free roll", 5),
        ("/r 1d20+1", "a free roll", 8),
    ):
        reply = game(f"roll {words} --dice 7")
        assert (rolls(reply)[0]["purpose"], reply["total"], reply["faces"]) == (purpose, total, [7])


def test_solo_rolls_show_in_log_replay_and_export(game):
    Path("t.txt").write_text("Rain\nSun\n")
    game.play("roll 1d8+1d6[fire] --dice 2,3", "ask 'Is it locked?' --dice 11,6")
    game.play("table add sky t.txt", "table roll sky --dice 2")
    for line in ("log", "replay", "export"):
        screen = game.text(line)
        assert all(part in screen for part in ("[fire] (2; 3) = 5", "Yes, and", "table: Sun"))


def test_the_oracle_follows_its_odds_and_twists_a_third_of_the_time(game):
    answers = Counter(
        game(f"ask x --odds Likely --dice {face},{face % 6 + 1}")["answer"] for face in range(1, 21)
    )
    assert sum(n for answer, n in answers.items() if answer.startswith("yes")) == 15
    assert {"yes, and", "yes, but", "no, and", "no"} <= set(answers)


def test_tracks_are_kept_per_party_or_character(game):
    game.play(THRIP, "track Gold +1,200", "track gold −5", "track torches 6 --pc thr")
    assert game("resume")["tracks"] == [
        {"name": "Gold", "amount": 1195, "character": None},
        {"name": "torches", "amount": 6, "character": "Thrip"},
    ]
    assert 'no "glod"' in game.refused("track glod -5", code="not_found")


@pytest.mark.parametrize("name", ["sneak", "loot", "explore"])
def test_our_move_sets_are_marked_as_ours_and_play_to_an_end(game, name):
    game.play(THRIP, f"start X --moves {name}")
    assert "Ours" in game.text("moves", name)
    assert game("finish")["encounter"]["ended"]


def test_a_users_own_move_set_replays_without_its_file(game):
    path = Path("duel.toml")
    path.write_bytes(
        b'\xef\xbb\xbf[Moves.Taunt]\r\nFollow-Ups = ["lunge"]\r\n'
        b"[Moves.Lunge]\r\ndamage = {success = 20, failure = 60}\r\n"
    )
    game.play(THRIP, "start X --moves duel.toml --dc taunt=12 --dc LUNGE=8", "move tau --dice 3")
    path.unlink()
    assert game("move lunge --dice 8")["participants"][0]["hp"] == 12
    assert "with the home-made duel moves" in game.text("audit")
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("text", "why"),
    [("[moves.a]\nfolow_ups = []", "no key"), ('[moves.a]\nfollow_ups = ["b"]', "no move"),
     ("[moves.a]\ndc = “9”", "curly"), ("[moves.next]", "a command"), ("", "1 to 12"),
     ('[moves.a]\ndc = "9"', "whole number")],
)  # fmt: skip
def test_a_faulty_move_set_is_refused_with_its_cause(game, text, why):
    Path("bad.toml").write_text(text, encoding="utf-8")
    assert why in game.refused("moves bad.toml", code="bad_moves")


@pytest.mark.parametrize(
    ("words", "dice", "total"),
    [("4d6 dl1 Strength", "1,2,3,4", 9), ("4d6 kh3 + 1", "1,2,3,4", 10), ("2 d6", "3,4", 7),
     ("d66", "2,5", 25), ("d%", "00", 100)],
)  # fmt: skip
def test_dice_as_people_type_them_unquoted(game, words, dice, total):
    assert game(f"roll {words} --dice {dice}")["total"] == total


def test_respelling_a_roll_is_no_second_try(game):
    assert game.play("roll 1d20 --dice 4", "undo", "roll d20+1")["total"] == 5
