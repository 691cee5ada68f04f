"""What someone types who has forgotten the commands, and what they are told."""

import pytest
from tarry.cli.main import main

from tests.support.game import BRANN, Game, events, rolls


@pytest.mark.parametrize(
    ("line", "yes_on"),
    [
        ("'Is it dark?' likely", 6),
        ("Is it dark? '(Almost certain)'", 3),
        ("'Is it dark? very unlikely'", 19),
    ],
)
def test_odds_after_the_question_are_its_odds(game, line, yes_on):
    reply = game(f"ask {line}")
    assert reply["events"][-1]["fact"]["question"] == "Is it dark?"
    assert rolls(reply)[0]["target"] == yes_on


@pytest.mark.parametrize("question", ["Is rain likely", "Dark? Very dark", "Hurt? almost dead"])
def test_a_question_may_end_with_words_that_are_like_odds(game, question):
    reply = game(f"ask {question}")
    assert reply["events"][-1]["fact"]["question"] == question
    assert rolls(reply)[0]["target"] == 11


@pytest.mark.parametrize(
    ("line", "instead"),
    [("npc add Marrow", "npc NAME TEXT"), ("thread done mirror", "thread NAME --close")],
)
def test_a_verb_is_not_taken_for_a_cards_name(game, line, instead):
    assert instead in game.refused(line, code="usage", status=2)
    assert game("thread Done")["card"]["name"] == "Done"


def test_a_new_card_with_nearly_anothers_name_says_so(game):
    game("npc Marrow")
    assert "If you meant Marrow" in game.text("npc Marow 'Has a limp.'")
    assert "If you meant" not in game.text("npc Martha")


def test_a_sentence_is_offered_as_a_note(game):
    assert '"note"' in game.refused("'I walk into the mill'", code="usage", status=2)


def test_a_missing_argument_says_what_it_may_be(game):
    assert "short, night, long or days" in game.refused("rest", code="usage", status=2)


def test_a_slip_in_a_journals_name_is_told_at_once(game):
    Game("ferry")("note Here")
    assert "Did you mean ferry?" in game.text("use fery")


def test_a_card_is_revealed_only_once(game):
    game.play("npc Marrow --hidden", "reveal Marrow")
    assert "Nothing about Marrow" in game.refused("reveal marrow", code="not_hidden")


def test_a_post_that_leaves_out_its_hidden_step_tells_the_gm_alone(game):
    game("npc Ilse --hidden")
    _, post, aside = game.run("npc Ilse 'Sells eels.' --post")
    assert "kept hidden" in aside
    assert "hidden" not in post and "eels" not in post


def test_an_empty_journal_gets_no_clean_bill(capsys):
    assert main(["audit"]) == 0
    told = capsys.readouterr().out
    assert "It is empty" in told and "by the book" not in told


def test_the_panel_says_when_an_undone_roll_will_come_back(game):
    game.play(BRANN, "start X --foe orc --slay 5")
    assert "An undone roll" not in game.text("resume")
    game.play("slay strong --dice 1", "undo")
    assert "An undone roll" in game.text("resume")
    assert events(game("slay strong"), "roll_made")[0]["source"] == "reused"
    assert "An undone roll" not in game.text("resume")
    assert "1 taken on trust (1 typed) and 1 reused." in game.text("audit")


def test_a_recap_keeps_a_note_before_the_fight_that_followed_it(game):
    game.play(BRANN, "note 'A twig snaps.'", "start Ambush --foe orc", "abandon")
    told = game.text("recap")
    assert told.index("A twig snaps.") < told.index("Ambush")


def test_a_name_of_several_words_with_no_quotes_is_pointed_out(game):
    assert 'Its name is "Find"' in game.text("thread Find my brother")
    assert "Its name" not in game.text("thread Mirror 'It is lost'")


def test_a_last_name_alone_is_pointed_out(game):
    game("npc 'Old Sedge'")
    assert "If you meant Old Sedge" in game.text("npc Sedge")


def test_a_new_card_may_have_anothers_first_name(game):
    game.play("npc 'Orrin Thale'", "npc Orrin --new")
    assert [card["name"] for card in game("npc")["cards"]] == ["Orrin", "Orrin Thale"]


@pytest.mark.parametrize("command", ["gear", "track", "clock", "condition"])
def test_a_drop_with_no_name_is_not_taken_for_a_listing(game, command):
    assert "Say which" in game.refused(f"{command} --drop", code="usage", status=2)


def test_one_characters_gear_is_listed_alone(game):
    game.play(BRANN, "gear Rope --pc Brann", "gear Cart")
    assert [one["name"] for one in game("gear --pc Brann")["gear"]] == ["Rope"]


def test_a_hint_keeps_the_journal_and_can_be_typed(game):
    game("note Dawn")
    assert f"tarry export --session 1 -j {game.path}" in game.text("recap")
    assert '-o "my story.lonelog.md"' in game.text("export --format lonelog -o 'my story.txt'")
    game("export -o copy.jsonl")
    assert 'tarry use "My game"' in game.text("import copy.jsonl --as 'My game'")


def test_a_home_folder_that_is_nobodys_is_only_a_name():
    assert main(["-j", "~nobody-at-all/a.tarry", "resume"]) == 0
