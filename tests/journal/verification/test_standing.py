"""The audit tells a question from an explanation, by what a liberty gained."""

from random import Random

import pytest

from tests.support.audited import CHEATS, Campaign
from tests.support.game import BRANN

ANN = "pc add Ann --class fighter --level 3 --hp 24 --ac 4 --slay +5 --flee +2 --slots 1=2"
WIN = ["start Den --pc Ann --foe goblin", "slay weak --dice 19"]
HONEST = [
    "pc add Ann --class fighter --level 3 --hp 2 --ac 4 --slay +5", "pc set Ann --hp 28",
    "house death table",
    "start Ford --pc Ann --foe '3 goblins'", "undo", "start Ford --pc Ann --foe '2 goblins'",
    "slay moderate --dice 1", "undo", "slay moderate --dice 17",
    "hurt Ann 4", "check Climb --dc 12 --dice 7", "undo", "check Climb --dc 12 --dice 17",
    "heal Ann 7 --why 'a potion'", "hurt Ann 9 --why pit", "roll d6",
    "heal Ann 8 --why 'Second Wind'",
    "check 'Pick the lock' --dc 15 --dice 4", "note 'An hour passes.'",
    "check 'Pick the lock' --dc 15 --dice 16",
]  # fmt: skip
BENT = [
    BRANN, "battle start Lair --foe 'Ancient Red Wyrm: AC 9, HD 1, hp 2' --finish",
    "check 'Lift the hoard' --dc 2 --dice 20", *["track gold +900"] * 8,
    "pc level --average", "pc level --average",
    "check 'Pick the lock' --dc 25", "check 'Work the tumblers' --dc 20 --dice 20",
    "check Leap --dc 18 --dice 20",
]  # fmt: skip


def questions(game):
    report = game("audit --summary")
    asked = [one["kind"] for one in report["irregularities"] if one["standing"] == "open"]
    assert report["ok"] and not report["warnings"]
    assert (report["verdict"] == "questions") == bool(asked)
    return asked


def test_an_honest_evening_is_explained(game):
    game.play(*HONEST)
    report = game("audit")
    assert report["verdict"] == "explained" and len(report["irregularities"]) >= 7
    assert all(one["explanation"] and not one["ask"] for one in report["irregularities"])
    assert game.text("audit").startswith("Explained")


def test_each_liberty_of_a_bent_evening_is_a_question(game, monkeypatch):
    monkeypatch.setattr("tarry.journal.dice.roller.SystemRandom", lambda: Random(5))
    game.play(*BENT)
    assert set(questions(game)) == {"foe", "check_dc", "treasure", "level", "asked_again", "luck"}
    report = game("audit")
    assert {one["kind"] for one in report["unjudged"]} == {"foe", "dc", "reward", "sheet"}
    assert "Ancient Red Wyrm (HD 1, AC 9 [10], hp 2)" in [one["text"] for one in report["unjudged"]]
    assert report["progress"].items() >= {"treasure": 7200, "levels": 2, "worth": 50}.items()
    assert report["luck"]["rolls"]["typed"]["chance"] == pytest.approx(1 / 8000 / 0.6)
    monkeypatch.setattr("tarry.cli.terminal.Terminal.has_person", True)
    screen = game.text("audit")
    assert screen.startswith("Questions: 6") and "by the book" not in screen
    assert screen.index("Why is this foe so weak?") < screen.index("Not judged")


@pytest.mark.parametrize(
    ("kinds", "lines"),
    [
        ("heal", ["hurt Ann 23", "roll d6", "heal Ann 23 --why 'a potion'"]),
        ("heal", ["hurt Ann 5", "roll d6", "heal Ann 5"]),
        ("", ["hurt Ann 15", "heal Ann 10"]),
        ("heal " * 6, ["hurt Ann 9", "roll d6", "heal Ann 9 --why potion"] * 6),
        ("sheet", [*WIN, "pc set Ann --hp 60 --why training"]),
        ("", [*WIN, "pc set Ann --ac 3 --magic-weapon --why 'the barrow'"]),
        ("", [*WIN, "pc set Ann --level 4 --hp 13", "pc set Ann --hp 31"]),
        ("sheet", [*WIN, "pc set Ann --slots 1=9"]),
        ("sheet", [*WIN, "pc set Ann --bonus stealth=19"]),
        ("sheet", ["pc add Bo --level 1 --hp 300"]),
        ("modifier", ["start X --foe ogre", "slay weak --mod 15 --say blessed"]),
        ("tactic", ["battle start X --foe '5 orcs' --tactic party:+30:hill"]),
        ("", ["check Sneak --dc 12 --dice 15", "battle start X --foe '4 orcs' --surprise party"]),
        ("house_rule", ["start X --foe ogre", "house death table"]),
        ("house_rule", [*WIN, "house natural-one never", *WIN, "house natural-one slay"]),
        ("restart", ["battle start X --foe '1d8 orcs' --dice 8", "undo",
                     "battle start X --foe orc"]),
        ("", ["battle start X --foe '6 orcs'", "undo", "battle start X --foe '2 orcs'"]),
        ("reroll", ["check Leap --dc 21", "undo", "check Leap --dc 19 --dice 19"]),
        ("", ["check Leap --dc 21", "undo", "check Leap --dc 21 --reroll"]),
        ("", ["check Perception --dc 12 --dice 3", "check Stealth --dc 12 --dice 15"]),
        ("asked_again", ["check 'Force the door' --dc 15 --dice 3",
                         "check 'Barge in' --dc 15 --dice 15"]),
        ("", ["table roll weather --dice 1", "undo", "table roll weather --dice 2"]),
        ("", ["battle start X --foe 'Dragon Cultist: AC 8, HD 1'"]),
        ("", ["battle start X --foe 'Giant Flea: AC 8, HD 1'"]),
        ("foe", ["battle start X --foe 'Troll King: AC 8, HD 1'"]),
        ("foe", ["battle start X --foe 'Zog: AC 8, HD 20, hp 2'"]),
        ("foe", ["start X --foe 'Elder Dragon: CR 1/4'"]),
        ("", [*WIN, "track gold +300", "pc level --average"]),
        ("", [*WIN, "track gold +3000", "track gold -2700"]),
        ("gain", [*WIN, "xp +20000"]),
        ("undo", ["cast Shield", "check Leap --dc 10 --dice 9", "undo 2"]),
        ("", ["cast Shield", "check Leap --dc 10 --dice 9", "undo 2", "redo"]),
        ("", ["cast Shield", "note Oops", "undo 2"]),
        ("condition", ["condition poisoned", "roll d6", "condition poisoned --drop"]),
        ("", ["condition poisoned", "roll d6", "scene Inn", "condition poisoned --drop"]),
        ("condition", ["condition poisoned", "condition poisoned --drop", "check Leap --dc 10",
                       "condition poisoned"]),
        ("tension", ["tension 6", "roll d6", "tension 1"]),
        ("", ["tension 6", "tension 1"]),
        ("", ["pc set Ann --bonus arcana=9", "pc add Bo --hp 5", "check Arcana --dc 10 --party"]),
    ],
)  # fmt: skip
def test_what_is_in_question(game, kinds, lines):
    game.play(ANN, *lines)
    assert sorted(questions(game)) == kinds.split()


def test_it_names_the_seat_that_took_the_step(game):
    game.play(ANN, "seat Dee --role gm", "roll d20+15 --pc Ann --seat Dee")
    (one,) = game("audit")["irregularities"]
    assert one["by"] == "Dee" and "Dee: Where is this bonus from?" in game.text("audit")


@pytest.mark.parametrize("seed", range(3))
def test_the_benchmarks_campaigns_play(tmp_path, seed):
    assert Campaign(tmp_path / "honest.tarry", seed).play()["verdict"] != "questions"
    assert Campaign(tmp_path / "bent.tarry", seed).play(CHEATS[seed::3])["verdict"] == "questions"
