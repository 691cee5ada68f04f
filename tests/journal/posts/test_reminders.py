"""What a post leaves out, a nudge, and the story so far."""

from tests.support.game import BRANN


def test_the_menu_is_offered_again_only_when_it_has_changed(goblins):
    assert "Flee DC 17" in goblins.text("post")
    again = goblins.text("note Rain --post")
    assert "Flee" not in again and "Reply with a move. The choices are the same." in again
    assert "Flee DC 17" in goblins.text("parley --dice 1 --post")


def test_a_step_that_was_undone_before_anyone_saw_it_is_not_told(goblins):
    goblins.play("post", "parley --dice 1", "undo")
    post = goblins.text("parley --dice 11 --post")
    assert post.count("rolls") == 1 and "ndone" not in post and "took back" not in post


def test_an_undone_sealed_roll_is_told_since_it_opened_a_seal(game):
    game.play(BRANN, "start Toll --foe ogre --sealed --post", "flee --word oak", "undo --why typo")
    post = game.text("post")
    assert "Undone: Brann rolls" in post and 'took back a step: "typo"' in post


def test_a_nudge_names_who_is_waited_for_and_marks_nothing(game, hours):
    game.play(BRANN, "skirmish start Den --foe wolf", "note Rain")
    hours(72)
    nudge = game("post --nudge")
    assert nudge["messages"] == ['Waiting for Brann in "Den", since 1 March 2026 (3 days ago).']
    assert nudge["waiting_for"] == ["Brann"] and "Rain" in game.text("post")
    game("abandon")
    game.refused("post --nudge", code="not_now")


def test_a_recap_catches_a_player_up(game, hours):
    receipt = game.play(BRANN, "scene Mill", "note Rain")["receipt"]
    hours(72)
    game.play("scene Weir", "note Snow", "npc Marrow", "npc Spy --hidden", "note Plot --hidden")
    for flags in (f"--since {receipt}", "--since 2026-03-03", "--since yesterday", "--scene 2"):
        for told in (game.text(f"recap {flags}"), game.text(f"recap {flags} --post")):
            assert "Snow" in told and "Marrow" in told
            assert not any(word in told for word in ("Rain", "Spy", "Plot"))
    assert "Rain" in game.text("recap --since none --for discord") and "Rain" in game.text("post")
    assert game("recap --since 2027-01-01")["events"] == []
