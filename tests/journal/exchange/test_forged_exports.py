"""Exports that are wrong, though every hash is right. `tests.bench.fuzz` found each kind."""

from pathlib import Path

import pytest
from tarry.journal.domain.aggregate import Aggregate
from tarry.journal.verification.recheck import Recheck

from tests.support.game import BRANN
from tests.support.mutations import packed, unpacked


def forged(game, topic, **fields):
    """With other fields in the last fact of a kind."""
    lines = unpacked(game.text("export --format jsonl --with-hidden"))
    [line for line in lines if line.get("type") == topic][-1]["state"]["fact"] |= fields
    Path("forged.jsonl").write_text(packed(lines))
    return "forged.jsonl"


def test_the_forger_mends_every_hash_of_a_merge(game, new_game):
    game.play("note Before", "npc Spy --hidden")
    laptop = new_game()
    laptop("import", game.path)
    laptop.play("scene There", "reveal Spy")
    game.play("scene Here", f"import --merge '{laptop.path}'")
    file = forged(game, "note_written", text="Forged")
    assert new_game()("import", file)["receipt"] != game("receipt")["receipt"]


@pytest.mark.parametrize("step", [2**63, -(2**63) - 1, 10**400], ids=["over", "under", "far over"])
def test_a_number_too_big_to_store_is_named(game, new_game, step):
    game.play(BRANN, "hurt Brann 1", "note x", "undo")
    file = forged(game, "step_undone", step=step)
    assert game.problems(file)[0]["n"] == game("verify")["events"]
    assert "does not verify" in new_game().refused("import", file, code="damaged")


@pytest.mark.parametrize("n", [2**63 + 1, -(2**63)], ids=["over", "under"])
def test_a_number_too_big_to_store_is_named_in_a_row_that_a_merge_holds(game, new_game, n):
    game("note Before")
    laptop = new_game()
    laptop("import", game.path)
    laptop("note There")
    game.play("note Here", f"import --merge '{laptop.path}'")
    lines = unpacked(game.text("export --format jsonl"))
    lines[-1]["held"][0]["row"]["n"] = n
    Path("forged.jsonl").write_text(packed(lines))
    assert f"Line {len(lines)} " in game.refused("verify forged.jsonl", code="damaged")


def test_a_stream_with_an_endless_number_is_named(game):
    game.play(BRANN, "start X --foe orc")
    lines = unpacked(game.text("export --format jsonl"))
    started = next(line for line in lines if line.get("stream") == "encounter-1")
    started["stream"] += "0" * 5_000
    Path("forged.jsonl").write_text(packed(lines))
    assert game.problems("forged.jsonl")[0]["n"] == started["n"]


def test_a_head_that_claims_endless_events_is_not_followed(game):
    game.play("note One", "note Two")
    game.sql("UPDATE head SET n = ?", 10**15)
    assert game.problems()[0]["n"] == 3


def test_a_figure_too_big_to_show_is_named(game):
    game.play(BRANN)
    sheet = game("log")["events"][0]["fact"]["sheet"] | {"hp": 10**400, "max_hp": 10**400}
    assert "too big" in game.problems(forged(game, "character_created", sheet=sheet))[0]["message"]


def test_copies_that_part_inside_a_step_clash_over_the_whole_step(game, new_game):
    game.play(BRANN, "skirmish start X --foe kobold --finish")
    other = new_game()
    other("import", forged(game, "damage_applied", why="reworded"))
    other("undo")
    game("note Here")
    game("import --keep theirs", other.path)
    assert game("verify")["ok"] and len(game("list")["encounters"]) == 1


def test_verifying_one_step_of_many_streams_is_linear(game, monkeypatch):
    Path("log.md").write_text("".join(f"### S{n} *Place {n}*\n\n" for n in range(1, 201)))
    assert game("import log.md")["added"]["scenes"] == 200
    asked, collect = [], Aggregate.collect_events
    monkeypatch.setattr(Aggregate, "collect_events", lambda one: asked.append(1) or collect(one))
    match, rest = Recheck._match, Recheck.rest
    monkeypatch.setattr(Recheck, "_match", lambda *given: asked.append(1) or match(*given))
    monkeypatch.setattr(Recheck, "rest", lambda step: asked.extend(rest(step)) or rest(step))
    assert game("verify")["ok"]
    assert 200 <= len(asked) <= 3 * 200
