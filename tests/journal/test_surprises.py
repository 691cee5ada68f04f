"""Tension, tested scenes, events, and tables that shift, never repeat or are decks."""

import json
import re
from pathlib import Path

import pytest
from tarry.rules.story import surprises

from tests.support.devices import merge
from tests.support.game import BRANN, ROOT, events

WORLD = (BRANN, "npc Marrow", "npc Spy --hidden", "place Weir", "thread Mirror", "clock Doom 1/4")


def test_the_manual_gives_the_rules_own_odds():
    page = (ROOT / "docs" / "solo.md").read_text(encoding="utf-8")
    for tension in range(1, 7):
        outcomes = [surprises.scene_outcome(face, tension) for face in range(1, 21)]
        shares = [outcomes.count(one) for one in ("expected", "altered", "interrupted")]
        shares.append(sum(surprises.brings_an_event(face, tension) for face in range(1, 21)))
        assert f"| {tension} | {' | '.join(f'{5 * n}%' for n in shares)} |" in page
    for focus in surprises.FOCI:
        assert re.search(rf"\| {focus.name} \|[^|]*\| {surprises.FOCI.count(focus)} in 12 \|", page)


def test_the_tension_stays_from_1_to_6(game):
    assert game("tension")["tension"] is None
    game.refused("tension +1", code="not_found")
    assert [game(f"tension {n}")["tension"] for n in ("5", "+3", "−1", "-9")] == [5, 6, 5, 1]
    game.refused("tension 7", code="bad_number")
    assert "tension 1" in game.text("resume").lower()


@pytest.mark.parametrize(
    ("dice", "outcome"), [("10", "expected"), ("9,1", "altered"), ("4,2,1,1", "interrupted")]
)
def test_a_scene_is_tested_against_the_tension(game, dice, outcome):
    scene = game.play(*WORLD, "tension 4", f"scene Ford --test --dice {dice}")
    assert scene["outcome"] == outcome and bool(scene["event"]) == (outcome == "interrupted")
    assert game("verify")["ok"]
    game("undo")
    assert game("scene")["scenes"] == []


@pytest.mark.parametrize(
    ("face", "subject"),
    [(1, None), (2, "Marrow"), (6, "Weir"), (7, "Mirror"), (10, "Doom"), (12, "Brann")],
)
def test_an_event_touches_ones_own_and_never_what_is_hidden(game, face, subject):
    event = game.play(*WORLD, f"event --dice {face},4,5")["event"]
    assert event["subject"] == subject and "track down an old rival" in event["text"]
    assert all(
        event["text"] in game.text(line).replace("\n    ", " ")
        for line in ("resume", "recap", "export --story")
    )


def test_every_focus_makes_sense_in_an_empty_journal(game):
    for face in range(1, 13):
        event = game(f"event --dice {face},4,5")["event"]
        assert event["subject"] is None and '""' not in event["text"] and event["text"][0].isupper()


def test_a_question_brings_an_event_only_once_a_tension_is_set(game):
    assert len(game("ask Rain?")["events"]) == 3
    game("tension 2")
    assert game("ask Snow? --dice 14,2,2,1,1,1")["event"]
    for dice in ("14,2,3", "14,2"):
        answer = game(f"ask Hail{dice}? --dice {dice}")
        assert (answer["answer"], answer["event"]) == ("yes", None)
    assert game("verify")["ok"]


def test_an_undone_event_comes_back_the_same(game):
    game.play(*WORLD, "tension 6")
    for line in ("event", "scene X --test", "ask Rain?"):
        first = game(line)
        game("undo")
        assert game(line)["event"] == first["event"]


@pytest.mark.parametrize(
    ("topic", "old", "new"),
    [
        ("scene_tested", "interrupted", "expected"),
        ("event_happened", '"subject":"Marrow"', '"subject":"Other"'),
    ],
)
def test_verify_derives_each_result_again(game, topic, old, new):
    game.play(*WORLD, "scene Ford --test --dice 1,2,1,1")
    game.alter(topic, old, new)
    game.rechain()
    assert game.problems()[0]["check"] == "rules"


def test_a_card_is_rolled_from_the_tables_under_a_name_that_is_free(game):
    first, second = (game("npc --roll --dice 1,1,1")["card"] for _ in range(2))
    assert (first["name"], second["name"]) == ("Abrel", "Abrel 2") and "Wants: to pay" in first[
        "text"
    ]
    assert (
        game("place Fen --roll --hidden")["card"]["hidden"]
        and game("reveal Fen")
        and game("verify")["ok"]
    )


@pytest.fixture
def omens(game):
    Path("omens.txt").write_text("1-4 Crow\n5 Comet\n6 Bell\n")
    game("table add omens omens.txt")
    return game


@pytest.mark.parametrize(("shift", "text"), [("+1", "Comet"), ("+9", "Bell"), ("-9", "Crow")])
def test_a_modifier_stops_at_the_tables_ends(omens, shift, text):
    assert (
        omens(f"table roll omens --mod {shift} --dice 4")["text"] == text and omens("verify")["ok"]
    )


def test_unique_rolls_never_repeat(omens):
    rolled = omens("table roll omens -n 3 --unique")["results"]
    assert sorted(one["text"] for one in rolled) == ["Bell", "Comet", "Crow"]
    omens.refused("table roll omens -n 4 --unique", code="empty")


def test_a_deck_gives_each_row_once_until_it_is_shuffled(omens):
    drawn = [omens("table draw omens") for _ in range(3)]
    assert len({one["text"] for one in drawn}) == 3 and [one["left"] for one in drawn] == [2, 1, 0]
    assert "table shuffle" in omens.refused("table draw omens", code="empty")
    omens("undo")
    assert omens("table draw omens")["text"] == drawn[-1]["text"]
    assert omens("table shuffle omens")["left"] == 3 and omens("verify")["ok"]


def test_a_card_drawn_on_both_copies_is_drawn_once(omens, new_game):
    (copy := new_game())("import", omens.path)
    omens("table draw omens --dice 2")
    copy.play("table draw omens --dice 2", "table draw omens --dice 1")
    merge(omens, copy)
    last = omens("table draw omens")
    assert (last["text"], last["left"]) == ("Bell", 0)


def test_a_foundry_table_without_replacement_is_a_deck(game):
    rows = [{"type": 0, "text": text, "range": [n, n]} for n, text in enumerate("AB", 1)]
    Path("t.json").write_text(
        json.dumps({"name": "Deck", "formula": "1d2", "replacement": False, "results": rows})
    )
    game("table import t.json")
    assert {game("table roll deck")["text"] for _ in range(2)} == {"A", "B"}


def test_a_row_picks_one_of_the_journals_own(game):
    Path("t.txt").write_text(
        "{pc} meets {open npc} and {npc} at {open place}, about {thread}\n" * 2
    )
    assert game("table add meeting t.txt")["missing"] == []
    assert game("table roll meeting")["text"].startswith("you meets someone new")
    game.play(*WORLD, "npc Gone", "npc Gone --close")
    assert (
        game("table roll meeting")["text"] == "Brann meets Marrow and Marrow at Weir, about Mirror"
    )
    assert game("verify")["ok"]


def test_play_asks_after_the_tension_when_a_scene_ends_and_offers_a_test(game, write):
    game.play("tension 3", "scene Mill")
    write(game, "1\r", "Ford\r", "3\r", "\r")
    assert game("tension")["tension"] == 4 and events(game("log --all"), "scene_tested")
