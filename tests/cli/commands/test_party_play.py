from pathlib import Path

import pytest
from tarry.rules.combat.referee import SYSTEMS

from tests.support.game import BRANN, THRIP, rolls, who


def test_a_battle_is_finished_in_one_step_and_told_in_about_a_screen(game):
    game.play(BRANN, BRANN.replace("Brann", "Hilda") + " --hireling")
    screen = game.text("battle start Orcs --party --ally guard --foe '6 orcs' --finish")
    assert len(screen.splitlines()) <= 30
    assert {event["step"] for event in game("log")["events"]} == {3}
    assert game("list")["encounters"][0]["ended"]


@pytest.mark.parametrize("system", ["battle", "skirmish"])
def test_a_missing_figure_names_its_flag(game, system):
    game(THRIP)
    assert "pc set Thrip --ac" in game.refused(f"{system} start X --foe orc", code="needs_figure")
    game("pc set Thrip --aac 12 --class artificer")
    assert "--save" in game.refused(f"{system} start X --foe orc", code="needs_figure")
    game("pc set Thrip --class thief")
    assert "AC 6, HD 1" in game.refused(f"{system} start X --foe 'Imp: HD 2'", code="needs_figure")


def test_an_ascending_ac_is_not_taken_for_a_descending_one(game):
    assert "--aac 16" in game.refused("pc add Ann --hp 5 --ac 16", code="ambiguous_ac")


@pytest.mark.parametrize("system", ["battle", "skirmish"])
def test_every_stage_can_be_left_read_and_undone(game, system):
    game(BRANN)
    now = game(f"{system} start X --foe '3 orcs'")
    while not now["encounter"]["ended"]:
        for line in ("resume", "replay", "log", "export", "odds", "post"):
            assert game.text(line)
        assert game("resume")["options"] == now["options"]
        after = game("next")
        assert game("undo")["participants"] == now["participants"]
        now = game("next")
        assert now["participants"] == after["participants"]


def test_an_encounter_keeps_the_house_rules_it_started_with(game):
    game.play(BRANN, "skirmish start X --foe orc", "house skirmish-order party-first")
    assert len(rolls(game("skirmish round --dice 20,20,20,1"))) == 2


def test_the_users_own_death_table_stands_in_for_ours(game):
    Path("death.txt").write_text("1 Dead.\n2 A limp: DEX -3\n")
    game.play(BRANN, "house death table", "table add death death.txt")
    game.play("battle start X --foe '9 ogres'", "next", "next", "battle flee --none")
    assert who(game("fate ignored --dice 2"), "Brann")["hp"] == 1
    assert game("pc show Brann")["scores"]["DEX"] == 9
    assert game("verify")["ok"]


def test_one_sheet_goes_through_all_three_systems_and_tells_its_story(game):
    game.play(BRANN, "start Rat --foe rat --slay 5", "slay --power moderate --dice 9")
    game.play("battle start Orcs --foe '2 orcs'", "finish --dice 6,1,3")
    game.play("skirmish start Imp --foe kobold", "finish --dice 20,1,1,20,2")
    game("pc set Brann --level 4 --hp 24")
    sheet = game("pc show Brann")
    assert (sheet["hp"], sheet["hd"], sheet["max_hd"]) == (14, 3, 4)
    told = [episode["text"] for episode in sheet["history"]]
    assert ["18 -> 13" in told[1], "13 -> 10" in told[2], "HD 3 -> 2" in told[3]] == [True] * 3


def test_orders_take_names_that_hold_commas(game):
    game.play(BRANN, "skirmish start X --foe orc --foe 'Vampire, Bat Form: AC 2, HD 2'")
    reply = game("skirmish round --attack 'Brann=Vampire, Bat Form:2, Orc:1'")
    assert [roll["fact"]["against"] for roll in rolls(reply)[:2]] == ["Orc", "Vampire, Bat Form"]


def test_a_system_that_the_record_has_never_heard_of_plays_undoes_and_verifies(game, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "brawl", SYSTEMS["skirmish"])
    game(BRANN)
    with monkeypatch.context() as patch:
        patch.setattr("tarry.journal.service.requests.skirmish.SYSTEM", "brawl")
        game("skirmish start X --foe orc")
    reply = game.play("next --dice 1,1,1,20", "undo", "finish --dice 20,1,1,1")
    assert (reply["encounter"]["system"], reply["encounter"]["winner"]) == ("brawl", "party")
    assert game("verify")["ok"]


def test_a_signed_figure_is_not_taken_for_a_new_level_or_maximum(game):
    game(BRANN)
    assert "no sign" in game.refused("pc set Brann --hp +6", status=2, code="usage")


def test_someone_felled_and_healed_by_hand_stands_again_and_keeps_the_healing(game):
    game.play(BRANN, "start X --foe orc", "hurt Brann 99")
    assert who(game("heal Brann 10"), "Brann")["state"] == "standing"
    assert who(game("fate captured"), "Brann")["hp"] == 10
    assert "pc set Brann --free" in game.text("resume")


def test_the_party_leaves_out_whoever_is_in_another_fight(game):
    game.play(BRANN, THRIP, "start X --pc Thrip --foe orc")
    assert len(game("battle start Y --party --foe orc")["participants"]) == 2


def test_resume_offers_a_pursuit_after_the_battle_has_ended(game):
    game.play(BRANN, "battle start X --foe orc --finish --dice 1,2,1,1")
    assert "tarry battle pursue" in game.text("resume")


def test_a_monsters_magic_weapon_counts_and_a_need_for_one_does_not(game):
    foes = "--foe 'Lord: AC 9, HD 2, magic sword +1' --foe 'Shade: AC 9, HD 2, hit by magic weapon'"
    assert (
        game.play(BRANN, f"battle start X {foes} --dice 1,1,1,1")["battle"]["strength"]["foes"] == 5
    )


def test_a_character_who_cannot_flee_for_want_of_a_dex_is_told_the_flag(game):
    game("pc add Ann --class fighter --hp 30 --ac 9")
    told = game.text("battle start X --foe '9 ogres' --finish")
    assert "Ann cannot, with no Dexterity on the sheet" in told
