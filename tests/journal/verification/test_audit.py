from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from tarry.journal import clock
from tarry.journal.queries.dates import read_date
from tarry.journal.verification.audit.fairness import Tally
from tarry.rules.refusal import Refusal

from tests.support.game import BRANN, GOBLINS, THRIP


@pytest.fixture
def played(game):
    with clock.shifted(-timedelta(days=40)):
        game.play(THRIP, GOBLINS, "parley --total 6", "flee --dice 3", "undo")
    game.play("flee --reroll --mod 30", BRANN, "hurt Brann 3", "pc set Thrip --slay 9")
    game.play(
        "house knockout any", "skirmish start Den --pc Brann --foe orc", "roll 2d6", "abandon"
    )
    return game


def test_the_audit_tells_what_a_gm_wants_to_know_and_changes_nothing(played):
    before, report = played.bytes(), played("audit")
    assert played.bytes() == before
    assert report["ok"]
    assert report["sources"] == {"reported": 1, "typed": 1, "random": 2}
    counts = {kind: found["count"] for kind, found in report["findings"].items()}
    assert counts == dict.fromkeys(counts, 1) | {"lost": 0, "moves": 0}
    assert "the sheet says +2" in played.text("audit")
    row = report["rolls"][1]
    told = [
        row[key] for key in ("title", "who", "purpose", "faces", "modifier", "target", "undone")
    ]
    assert told == ["Two angry goblins", "Thrip", "Flee", [3], 2, 17, True]


@pytest.mark.parametrize(
    ("flags", "number"),
    [("-e 1", 3), ("--pc thr", 3), ("--source Typed", 1), ("--die D6", 1),
     ("--since '3 weeks ago'", 2), ("--until yesterday", 2), ("-e den --die 20", 0)],
)  # fmt: skip
def test_each_filter(played, flags, number):
    assert len(played(f"audit {flags}")["rolls"]) == number


def test_an_export_audits_as_its_journal_does(played, new_game):
    played("export -o all.jsonl")
    assert new_game()("audit all.jsonl") == played("audit")


def test_a_tampered_journal_is_still_audited(played):
    played.alter("roll_made", '"faces":[3]', '"faces":[20]')
    status, screen, _ = played.run("audit")
    assert status == 1
    assert "does not verify" in screen
    assert "a total of 6" in screen


@pytest.mark.parametrize(
    "text",
    ["2026-03-14", "2026/3/14", "14 March 2026", "March 14th, 2026", "14.03.2026", "3/14/2026",
     "14-Mar-26", "Sat 14 mar", "20260314"],
)  # fmt: skip
def test_ordinary_date_spellings(text):
    with clock.shifted(datetime(2026, 12, 25, tzinfo=UTC) - clock.now()):
        assert read_date(text) == "2026-03-14T00:00:00.000Z"


def test_an_ambiguous_date_is_refused_with_both_readings():
    with pytest.raises(Refusal, match="4 March 2026 or 3 April 2026"):
        read_date("03/04/2026")


def verdict(faces, sides=20):
    tally = Tally(f"d{sides}", "typed", sides, 1)
    tally.add(faces)
    return tally.histogram().verdict


def test_a_die_loaded_to_show_20_a_fifth_of_the_time_is_called_out_within_200_rolls():
    dice = [Random(seed) for seed in range(100)]
    found = [verdict(d.choices(range(1, 21), [4] * 19 + [19], k=200)) for d in dice]
    assert found.count("suspect") >= 99


def test_seeded_fair_dice_are_not():
    """The test is built to raise one false alarm in a thousand."""
    for sides in (6, 20, 30, 100):
        dice = [Random(seed) for seed in range(1000)]
        found = [verdict(d.choices(range(1, sides + 1), k=200), sides) for d in dice]
        assert found.count("fair") >= 997


def test_too_few_rolls_are_said_to_be_too_few(game):
    game("roll 5d20")
    assert "Too few rolls to judge" in game.text("audit")


def test_a_total_that_the_die_cannot_give_is_pointed_out(goblins):
    goblins("parley --total 3")
    assert "reported 3, which that die at +5 cannot give" in goblins.text("audit")


def test_a_journal_that_was_sent_gives_the_receipt_for_next_time(game):
    receipt = game("note Dawn")["receipt"]
    game("export -o sent.jsonl")
    assert game("audit sent.jsonl")["receipt"] == receipt
    assert f"--since {receipt}" in game.text("audit sent.jsonl")
    assert "not a receipt" in game.refused("audit --since 1-5ef571", code="bad_receipt")


def test_rare_dice_are_never_said_to_be_rarer_than_they_are(game):
    game("roll 6d6 --dice 6,6,6,6,6,6")
    assert "once in 3,000" in game("audit")["histograms"][0]["text"]


def test_one_windfall_is_one_question(game):
    report = game.play(BRANN, "track gold +3000", "audit")
    assert [one["kind"] for one in report["irregularities"]] == ["gain"]
    assert report["progress"]["verdict"] == "unearned"
