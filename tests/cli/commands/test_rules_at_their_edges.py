"""Rules and words at the edges of play."""

import re

import pytest

from tests.support.game import BRANN, ROOT, THRIP, events, options, rolls, who

MARK = "pc add Ysolde --hp 40 --attack 'Mark: strong +5 2/long'"
RAT = "start X --foe rat --slay 5"
WON_SKIRMISH = (BRANN, "skirmish start X --foe orc", "skirmish round --dice 20,1,1,20")


def test_an_attack_with_uses_of_its_own_spends_those_alone(game):
    game.play(MARK, *(RAT, "slay --attack Mark --dice 10") * 2, RAT)
    assert game("pc show Ysolde")["strong_left"] == 1
    assert "no uses of Mark" in game.refused("slay --attack Mark", code="no_uses")
    assert game("slay strong --dice 10")["encounter"]["winner"] == "party"


def test_a_strong_attack_with_no_uses_of_its_own_spends_a_strong_use(game):
    game.play("pc add Y --hp 40 --attack 'Axe: strong'", RAT, "slay axe --dice 10")
    assert game("pc show Y")["strong_left"] == 0


def test_journals_played_under_the_first_rules_verify_with_no_warning(game):
    """Release 91fda27 wrote it, with each rule that has since changed."""
    assert (
        game("import", ROOT / "tests" / "fixtures" / "rules-1" / "journal.jsonl")["warnings"] == []
    )
    past = game("log --all")
    assert len(events(past, "use_spent")) == 2
    assert rolls(past)[-1]["source"] == "reused"
    assert game("pc show Brann")["hp"] == 18
    game("note 'On under the new rules'")
    assert (game("verify")["ok"], game("verify")["warnings"]) == (True, [])


def test_abandoning_a_won_skirmish_counts_its_wounds(game):
    reply = game.play(*WON_SKIRMISH, "abandon --dice 5")
    assert (reply["encounter"]["abandoned"], game("pc show Brann")["hp"]) == (True, 13)
    assert game("verify")["ok"]


def test_abandoning_a_won_battle_counts_its_damage(game):
    game.play(BRANN, "battle start X --foe '3 orcs'", "battle roll --dice 6,2")
    assert who(game("abandon --dice 4,1"), "Brann")["hp"] == 13
    assert game("verify")["ok"]


def test_healing_and_harm_may_be_rolled(game):
    game.play(BRANN, "hurt Brann 2d6 --dice 6,4", "start X --foe orc")
    reply = game("heal Brann 1d8+1 --dice 5")
    assert (rolls(reply)[0]["total"], who(reply, "Brann")["hp"]) == (6, 14)
    game("undo")
    assert rolls(game("heal Brann d8"))[0]["faces"] == [5]
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("line", "way"),
    [("slay strong", ("strong", "")), ("slay Mod", ("moderate", "")),
     ("slay mark", ("strong", "Mark")), ("move slay weak", ("weak", ""))],
)  # fmt: skip
def test_a_power_or_an_attack_needs_no_flag(game, line, way):
    fact = game.play(MARK, RAT, line)["events"][0]["fact"]
    assert (fact["power"], fact["attack"]) == way


def test_a_roller_is_named_as_a_character_is_anywhere(game):
    game.play(MARK, "roll d20 --who ys", "roll d20 --who 'The ferryman'")
    assert [roll["who"] for roll in game("audit")["rolls"]] == ["Ysolde", "The ferryman"]
    assert len(game("audit --pc Ysolde")["rolls"]) == 1
    game("pc add Yseult --hp 3")
    assert "Ysolde or Yseult" in game.refused("roll d20 --who ys", code="ambiguous")


def test_resume_says_who_died_in_a_fight_that_was_won(game):
    game.play("pc add Ann --class fighter --level 3 --hp 1 --ac 4", *WON_SKIRMISH[1:])
    game("next --dice 6,1")
    assert re.search(r"was won\s+Died there: Ann", game.text(""))


def test_a_level_is_reached_and_a_change_keeps_its_reason(game):
    game(BRANN)
    told = game.text("pc set Brann --level 4 --hp 24 --why 'the crypt'")
    assert "Brann reaches level 4: max hp 18 -> 24" in told
    assert '"the crypt"' in told
    assert len(game("search crypt")["hits"]) == 1
    assert "edited by hand" in game.text("pc set Brann --level 3")
    assert game("verify")["ok"]


def test_a_skirmish_says_who_hits_whom(game):
    game(BRANN)
    said = "the party hits Orc on 13+ (AC 6); the foes hit Brann on 15+ (AC 4)"
    assert said in game.text("skirmish start X --foe orc")


@pytest.mark.parametrize("moves", ["sneak", "loot", "explore"])
def test_what_is_no_fight_is_not_told_as_one(game, moves):
    game(THRIP)
    told = game.text(f"start X --moves {moves}") + game.text("") + game.text("post")
    assert options(game("resume"))["surrender"]["command"].startswith("tarry give-up")
    told += "".join(map(game.text, ("give-up", "post", "list", "replay -e 1")))
    assert "Thrip gives up" in told
    assert not re.search(
        r"(?i)fight|surrender|defeat|victory|\blost\b(?! on)", told.replace(str(game.path), "")
    )


def test_an_undo_names_an_event_that_the_log_numbers(goblins):
    first = goblins("parley --dice 2")["events"][0]["n"]
    assert f"The step at event {first} is undone" in goblins.text("undo")
    assert re.search(rf"(?m)^ ?{first}  \(undone\) Thrip tries Parley", goblins.text("log"))
    assert f"event {first} is undone" in goblins.text("log")


def test_the_log_gives_a_group_a_plural_verb(game):
    game.play(BRANN, "battle start X --foe '3 orcs'", "battle roll --dice 6,2")
    assert "The foes roll for the battle" in game.text("log")


def test_another_question_gets_other_dice_and_the_same_one_does_not(game):
    game.play("ask 'Is the door locked?' --dice 19,3", "undo")
    assert {roll["source"] for roll in rolls(game("ask 'Is the king my father?'"))} == {"random"}
    again = rolls(game("ask 'is the  DOOR locked' --odds unlikely"))
    assert [(roll["source"], roll["faces"]) for roll in again] == [
        ("reused", [19]),
        ("reused", [3]),
    ]
    assert game("verify")["ok"]


def test_an_estimate_claims_no_certainty_and_gives_its_margin(game):
    game("skirmish start X --ally '25 Knights: AC 0, HD 8' --foe '25 Brutes: AC 9, HD 8'")
    odds, screen = game("odds"), game.text("odds")
    assert odds["estimate"]
    assert 0.99 < odds["win"] < 1
    assert 0 < odds["margin"] < 0.01
    assert odds["win"] + odds["lose"] + odds["draw"] == pytest.approx(1)
    assert "give or take" in screen
    assert not re.search(r"\b(100|0)%", screen)


def test_an_order_offers_the_dice_that_the_house_rule_allows(game):
    game.play("pc add Bo --class fighter --level 12 --hp 70 --ac 2", "seat Ann --pc Bo")
    game.play("house attack-dice roll-10", "skirmish start X --foe ogre")
    assert "10 dice" in game.text("--seat Ann resume")


def test_a_home_made_move_called_round_is_no_skirmish_round(game, tmp_path):
    (tmp_path / "set.toml").write_text('[moves.round]\ndc = 12\nsuccess = "past"\n')
    game.play("pc add Bo --hp 9", "start X --moves set.toml", "move round --dice 2")
    assert "in round" not in game.text("export") and game("verify")["ok"]
    (tmp_path / "set.toml").write_text(f"[moves.a]\ndc = {'9' * 5000}\n")
    game.refused("moves set.toml", code="bad_moves")
