"""JSONL for a seat."""

import json
from pathlib import Path

import pytest

from tests.support.game import ROOT


@pytest.fixture
def played(table):
    table.play(
        "bestiary add 'Basilisk Imp: AC 6, HD 1'", "note Basilisk", "undo", "note Ring --to Ann",
        "note Basilisk --to Bea", "skirmish start Den --party --foe '2 goblins'",
        "skirmish order Goblins --attack Bo --say Basilisk", "skirmish round", "track gold +5",
    )  # fmt: skip
    table("export --seat Ann -o ann.jsonl")
    return table


def test_it_verifies_with_the_holders_receipts(played):
    copy = Path("ann.jsonl").read_text()
    assert "Ring" in copy and "Basilisk" not in copy
    assert played("verify ann.jsonl --receipt", played("receipt")["receipt"])["ok"]


def test_it_takes_a_later_export_as_a_fast_forward(played, new_game):
    hers = new_game()
    hers("import ann.jsonl")
    played.play("note Basilisk", "undo", "note Rain", "export --seat Ann -o later.jsonl")
    assert not hers("import later.jsonl")["merged"]
    assert hers("receipt") == played("receipt") and hers("verify")["ok"]
    assert "Rain" in hers.text("log --all") and b"Basilisk" not in hers.bytes()


def test_a_fuller_copy_fills_it_in(played, new_game):
    hers = new_game()
    hers("import ann.jsonl")
    played("export --with-hidden -o all.jsonl")
    hers("import all.jsonl")
    assert hers("log --all") == played("log --all") and hers("verify")["ok"]


def test_withholding_a_row_that_counts_fails_verify(table):
    """The stub is a true one, from a copy in which that step had been undone."""
    table.play(
        "note Curse", "export -o standing.jsonl", "undo", "export --seat Ann -o undone.jsonl"
    )
    *lines, note = Path("standing.jsonl").read_text().splitlines()
    stub = Path("undone.jsonl").read_text().splitlines()[len(lines)]
    assert json.loads(stub)["hash"] == json.loads(note)["hash"] and "Curse" not in stub
    Path("forged.jsonl").write_text("\n".join([*lines, stub, ""]))
    assert "withheld" in str(table.problems("forged.jsonl"))


def test_older_rows_cannot_be_withheld_and_the_export_says_so(game):
    game("import", next((ROOT / "tests" / "fixtures" / "format-2").glob("*.jsonl")))
    status, _, err = game.run("export --seat players -o old.jsonl")
    assert status == 0 and "event" in err.lower()
    assert game("verify old.jsonl")["ok"]
