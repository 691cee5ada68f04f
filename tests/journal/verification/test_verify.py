import json
import shutil

import pytest
from tarry.rules import REVISION

from tests.support.game import BRANN, GOBLINS, THRIP

FIGHTS = {
    "moves": (THRIP, GOBLINS, "parley --dice 2", "slay --power strong --dice 17"),
    "battle": (
        BRANN, "battle start X --foe '3 orcs'", "battle roll --dice 6,2",
        "battle damage --dice 4,1", "battle flee --none",
    ),
    "skirmish": (
        BRANN, "skirmish start X --foe '2 orcs'", "skirmish round --dice 20,2,2,20,2",
        "skirmish round --dice 20,2,2",
    ),
}  # fmt: skip


@pytest.fixture
def played(game):
    game.play(*FIGHTS["moves"], "rest long", GOBLINS, "flee --dice 19", "note end")
    assert game("verify")["ok"]
    return game


@pytest.mark.parametrize(
    ("topic", "old", "new"),
    [
        ("roll_made", '"faces":[17]', '"faces":[19]'),
        ("dcs_declared", '"dc":19', '"dc":9'),
        ("move_chosen", '"at":"20', '"at":"21'),
        ("character_created", '"max_hp":15', '"max_hp":51'),
    ],
)
def test_an_altered_event_is_named(played, topic, old, new):
    n = played.alter(topic, old, new)
    (problem,) = played.problems()
    assert problem["n"] == n
    assert "altered" in problem["message"]


@pytest.mark.parametrize("where", ["n = 6", "n > 20", "originator_id = 'encounter-1'"])
def test_a_deleted_middle_tail_or_encounter_is_named(played, where):
    ((first,),) = played.sql(f"SELECT min(n) FROM stored_events WHERE {where}")
    played.sql(f"DELETE FROM stored_events WHERE {where}")
    (problem,) = played.problems()
    assert problem["n"] == first
    assert "missing" in problem["message"]


@pytest.mark.parametrize(
    ("system", "topic", "old", "new"),
    [
        ("moves", "damage_applied", '"after":13', '"after":14'),
        ("moves", "outcome_decided", '"party"', '"foes"'),
        ("moves", "move_chosen", '"move":"slay"', '"move":"disarm"'),
        ("moves", "roll_made", '"faces":[17]', '"faces":[21]'),
        ("moves", "dcs_declared", '"dc":19', '"dc":9'),
        ("moves", "sheet_changed", '"hp":13', '"hp":15'),
        ("moves", "encounter_started", '"slay":5', '"slay":9'),
        ("moves", "encounter_started", '"failure":50', '"failure":5'),
        ("battle", "damage_applied", '"amount":5', '"amount":1'),
        ("battle", "outcome_decided", '"narrow"', '"sound"'),
        ("battle", "move_chosen", '"names":[]', '"names":["Brann"]'),
        ("skirmish", "damage_applied", '"before":3,"after":2', '"before":3,"after":3'),
        ("skirmish", "outcome_decided", '"party"', '"draw"'),
        ("skirmish", "move_chosen", '"2"', '"2","orders":[{"kind":"move","who":"Orc 1"}]'),
    ],
)  # fmt: skip
def test_a_forgery_with_the_chain_recomputed_is_named(game, system, topic, old, new):
    game.play(*FIGHTS[system])
    n = game.alter(topic, old, new)
    game.rechain()
    (problem,) = game.problems()
    assert (problem["n"], problem["check"]) == (n, "rules")


def test_an_encounter_cut_out_with_the_chain_recomputed_is_caught(played):
    played.sql("DELETE FROM stored_events WHERE originator_id = 'encounter-1'")
    played.rechain()
    (problem,) = played.problems()
    assert (problem["n"], problem["check"]) == (3, "damaged")
    assert "its time, stream or step is malformed" in problem["message"]


def test_a_wound_with_its_fight_cut_out_is_caught(goblins):
    goblins.sql("DELETE FROM stored_events WHERE originator_id = 'encounter-1'")
    goblins.rechain()
    (problem,) = goblins.problems()
    assert (problem["n"], problem["check"]) == (2, "rules")
    assert "a fight that took no step" in problem["message"]


@pytest.mark.parametrize(
    ("old", "new"), [('{"step":4}', '{"step":2}'), ('{"step":4}', '{"step":4,"echo":true}')]
)
def test_a_forged_undo_is_named(goblins, old, new):
    goblins.play("parley --dice 2", "note 'They close in'", "undo")
    n = goblins.alter("step_undone", old, new)
    goblins.rechain()
    (problem,) = goblins.problems()
    assert (problem["n"], problem["check"]) == (n, "rules")
    assert "which it could not" in problem["message"]


def test_a_step_of_mixed_times_is_named(played):
    n = played.alter("roll_made", '"at":"20', '"at":"21')
    played.rechain()
    (problem,) = played.problems()
    assert (problem["n"], problem["check"]) == (n, "chain")
    assert "another time than the rest of its step" in problem["message"]


def test_a_gap_in_the_steps_is_named(played):
    n = played.alter("note_written", '"step":8', '"step":9')
    played.rechain()
    (problem,) = played.problems()
    assert (problem["n"], problem["check"]) == (n, "chain")
    assert "in step 9, after step 7" in problem["message"]


def test_rolled_healing_is_held_to_its_dice(game):
    game.play(BRANN, "hurt Brann 9", "heal Brann 1d8 --dice 2")
    n = game.alter(
        "healing_applied", '"amount":2,"before":9,"after":11', '"amount":8,"before":9,"after":17'
    )
    game.rechain()
    assert game.problems()[0]["n"] == n


def test_a_second_try_passed_off_as_a_first_is_caught(goblins):
    goblins.play("flee --dice 2", "undo", "flee --dice 19")
    n = goblins.alter("roll_made", ',"instead_of":[2]', "")
    goblins.rechain()
    assert goblins.problems()[0]["n"] == n


def test_an_altered_journal_is_not_called_an_older_copy(goblins, tmp_path):
    goblins("note Cave")
    receipt = goblins("note Later")["receipt"]
    goblins("export -o", sent := tmp_path / "sent.jsonl")
    sent.write_text(sent.read_text(encoding="utf-8").replace("Cave", "Cove"), encoding="utf-8")
    said = " ".join(goblins.run("audit --since", receipt, sent)[1].split())
    assert "damaged before that step" in said and "older copy" not in said


def test_restoring_an_old_copy_and_rolling_again_fails_the_earlier_receipt(goblins, tmp_path):
    shutil.copy(goblins.path, tmp_path / "old")
    receipt = goblins("flee --dice 2")["receipt"]
    assert goblins("verify --receipt", receipt.upper())["ok"]
    shutil.copy(tmp_path / "old", goblins.path)
    assert "cut short" in goblins.problems("--receipt", receipt)[0]["message"]
    goblins("flee --dice 19")
    assert "rolled again" in goblins.problems("--receipt", receipt)[0]["message"]


def test_a_mismatch_under_earlier_rules_is_a_warning_and_blocks_no_import(
    game, new_game, monkeypatch
):
    game.play(*FIGHTS["battle"])
    for name in ("REVISION", "OLDEST_KEPT"):
        monkeypatch.setattr(f"tarry.journal.verification.verify.{name}", REVISION + 1)
    monkeypatch.setattr("tarry.rules.combat.battle.strength.ac_bonus", lambda ac: 0)
    verdict = game("verify")
    assert verdict["ok"]
    assert f"revision {REVISION}" in verdict["warnings"][0]["message"]
    assert new_game()("import", game.path)["warnings"]


@pytest.mark.parametrize(
    "statement",
    ["UPDATE encounters SET winner = 'foes'", "DELETE FROM search", "UPDATE names SET name = 'X'"],
)
def test_a_view_that_differs_from_the_events_is_named_and_can_be_rebuilt(played, statement):
    played.sql(statement)
    assert played.problems()[0]["check"] == "views"
    assert played("verify --rebuild")["ok"]


def test_a_snapshot_is_checked_and_survives_undo(game):
    game("pc add Ann --hp 99")
    game.play(*["hurt Ann 1"] * 52, "undo", "undo", "undo", "undo", "hurt Ann 10")
    assert game("pc show Ann")["hp"] == 41
    assert game("verify")["ok"]
    game.sql("UPDATE snapshots SET state = replace(state, '\"hp\":', '\"hp\":1')")
    assert "snapshot" in game.problems()[0]["message"]


def test_a_revival_passed_off_as_a_retirement_is_caught(goblins):
    goblins.play("surrender", "fate killed", "pc set Thrip --revive")
    n = goblins.alter("sheet_changed", '"cause":"edit"', '"cause":"retirement"')
    goblins.rechain()
    assert goblins.problems()[0]["n"] == n


def test_a_kinder_death_table_slipped_into_a_fight_is_caught(game):
    game.play(BRANN, "house death table", "battle start X --foe orc")
    n = game.alter("encounter_started", "Dead before", "Alive before")
    game.rechain()
    assert game.problems()[0]["n"] == n


def test_rewording_an_explanation_or_a_boon_fails_no_old_journal(played):
    played.alter("dcs_declared", "it works on one foe", "it needs a lone foe")
    played.alter("encounter_started", "They lose your trail", "They lose the trail")
    played.rechain()
    assert played("verify")["ok"]


@pytest.mark.parametrize(
    ("topic", "old"), [("encounter_started", '"hd":3'), ("move_chosen", '"dice":3')]
)
def test_a_forged_number_of_dice_is_named_and_not_rolled(game, topic, old):
    game("pc add Ann --hp 9 --ac 5 --hd 2 --save 12")
    game.play("skirmish start X --foe 'Ox: AC 5, HD 3'", "skirmish round --attack Ox=Ann")
    game.alter(topic, old, old[:-1] + str(10**12))
    game.rechain()
    status, out, _ = game.run("audit --json")
    assert status == 1 and json.loads(out)["problems"][0]["check"] == "rules"
