"""A post tells a player what they need, and nothing that was taken back."""

import hashlib

import pytest

from tests.support.game import BRANN, GOBLINS, THRIP, rolls


@pytest.mark.parametrize(
    "line",
    ["note 'The abbot did it'", "parley --say 'The abbot did it'", "ask 'Did the abbot do it?'",
     "roll d20 'the abbot'", "track abbots +1", "hurt Thrip 1 --why abbot", "pc add Abbot --hp 3",
     "abandon --say abbot", "pc set Thrip --name Abbot"],
)  # fmt: skip
def test_words_taken_back_before_they_are_sent_stay_unsent(goblins, line):
    goblins.play("post", line)
    assert goblins.text("undo --post").startswith("Reply with a move. The choices are the same.")


def test_a_note_amended_before_it_is_sent_goes_out_as_corrected(game):
    game.play("note 'The abbot did it'", "note Later", "note --amend 1 'The cook did it'")
    game("note --amend 3 'Someone did it'")
    assert game.text("post").splitlines()[:-1] == ["Someone did it", "Later"]
    assert "A correction: Nobody did" in game.text("note --amend 1 'Nobody did' --post")
    assert "abbot" not in "".join(game.text("undo --post") for _ in range(5))


def test_a_slay_reads_at_a_glance_and_names_a_natural_20(goblins):
    assert "Slay DC 19, hp lost on win/fail:\n- strong 2/8\n" in goblins.text("post")
    lines = goblins.text("slay strong --dice 20 --post").splitlines()
    assert "a natural 20" in lines[1]
    assert lines[2] == "> Thrip spends a strong attack (1 left)."
    assert max(len(line.removeprefix("> ")) for line in lines) <= 80


def test_a_skirmish_post_has_a_roster_and_the_players_own_orders(game):
    game.play(BRANN, "skirmish start X --foe '3 orcs'")
    posted = game.text("skirmish round --dice 20,1,1,20,1,1 --post")
    assert "Party: Brann at 2/3 HD\nFoes: Orc 1 down; Orc 2 and Orc 3 at 1 HD each\n" in posted
    assert "Reply with an order for Brann" in posted
    assert "withdraw" in posted


@pytest.mark.parametrize(
    "lines",
    [("skirmish start X --foe '3 orcs'", "skirmish round --dice 1,1,1,20,20,20"),
     ("battle start X --foe '3 orcs'", "battle roll --dice 6,2", "battle damage --dice 1,1"),
     ("battle start X --foe '3 orcs'", "battle roll --dice 1,6"),
     ("start X --foe orc", "surrender")],
)  # fmt: skip
def test_the_foes_choices_are_not_offered_to_the_player(game, lines):
    game.play(BRANN, *lines)
    posted = game.text("post")
    assert "That is the GM's to settle" in posted
    assert not any(word in posted for word in ("Reply with", "Killed", "Flee:", "Share"))


def test_a_note_reaches_both_open_fights_and_post_says_whom_else(game):
    game.play(THRIP, BRANN, f"{GOBLINS} --post", "start Ford --pc Brann --foe orc --post")
    game.play("note 'Thunder rolls'", "parley -e Thrip --dice 2")
    _, first, told = game.run("post")
    assert "tarry post -e 2" in told
    second = game("post -e 2")
    assert ["Thunder rolls" in text for text in (first, *second["messages"])] == [True, True]
    assert "Thrip" not in second["messages"][0]
    assert second["still_to_post"] == []
    assert "Thunder" not in game.text("post -e 1") + game.text("post -e 2")


def test_the_end_of_one_of_two_fights_is_still_to_be_posted(game):
    game.play(THRIP, BRANN, f"{GOBLINS} --post", "start Ford --pc Brann --foe orc --post")
    game("parley -e Thrip --dice 15")
    assert [one["number"] for one in game("post")["still_to_post"]] == [1]
    assert "Victory" in game.text("post -e 1")


def test_a_player_who_follows_the_manual_on_checking_gets_the_same_face(game):
    game.play(THRIP, f"{GOBLINS} --sealed --post")
    (roll,) = rolls(game("flee --word 'Red Fox!'"))
    digest = hashlib.sha256(f"{roll['secret']}:redfox:1".encode()).hexdigest()
    assert roll["faces"] == [int(digest[:12], 16) % 20 + 1]
