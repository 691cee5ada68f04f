"""Orders, prepared fights, sealed checks, previews and the list of games."""

from datetime import timedelta

import pytest
from tarry.journal import clock
from tarry.journal.dice.seals import seal_of, sealed_face

from tests.support.game import BRANN, Game, rolls, who

PARTY = (
    BRANN,
    "pc add Mira --class wizard --level 3 --hp 7 --ac 9",
    "pc add Pip --class thief --level 4 --hp 12 --ac 7",
)
BRIDGE = "skirmish start Bridge --party --foe '2 goblins' --foe ogre"
STARTS = {"moves": "start", "battle": "battle start", "skirmish": "skirmish start"}


def misses(dice):
    return "skirmish round --dice " + ",".join("1" * dice)


def aims(reply):
    return [(roll["who"], roll["fact"]["against"]) for roll in rolls(reply)]


def posted(game, line="post"):
    return "\n".join(game(line)["messages"])


@pytest.fixture
def bridge(game):
    """The party has 6 dice, and so have the foes."""
    game.play(*PARTY, BRIDGE, "post")
    return game


def test_each_order_shortens_the_wait(bridge):
    assert bridge("resume")["waiting_for"] == ["Brann", "Mira", "Pip"]
    assert bridge("skirmish order mira --spell ogre:1")["waiting_for"] == ["Brann", "Pip"]
    assert "Waiting for Pip." in bridge.text("skirmish order Brann --move")
    assert "Everyone has orders" in bridge.text("skirmish order Pip --withdraw")


def test_a_round_says_which_orders_were_sent_standing_or_the_default(bridge):
    bridge.play("skirmish order Brann --attack Ogre --standing", "skirmish order Mira --move")
    reply = bridge(misses(11))
    assert reply["events"][0]["text"] == (
        "Round 1: Brann to attack Ogre with 3 dice (a standing order); "
        "Mira to move (as sent); Pip by default."
    )
    assert aims(reply)[:2] == [("Brann", "Ogre"), ("Pip", "Goblins")]
    assert reply["waiting_for"] == ["Mira", "Pip"]
    assert bridge("verify")["ok"]


def test_a_flag_beats_a_sent_order_which_beats_a_standing_one(bridge):
    bridge.play("skirmish order Brann --attack Ogre --standing", "skirmish order Brann --move")
    assert aims(bridge(misses(9)))[0][0] == "Mira"
    bridge("skirmish order Brann --move")
    assert aims(bridge(misses(12) + " --attack Brann=Goblins"))[0] == ("Brann", "Goblins")
    assert aims(bridge(misses(12)))[0] == ("Brann", "Ogre")
    assert bridge("verify")["ok"]


def test_a_standing_order_lapses_with_its_target(bridge):
    bridge("skirmish order Brann --attack Ogre --standing")
    assert "Brann" in bridge(misses(11) + " --spell Mira=Ogre:4")["waiting_for"]
    assert aims(bridge(misses(8)))[0] == ("Brann", "Goblins")


def test_a_split_that_no_longer_fits_goes_at_one_target(bridge):
    bridge("skirmish order Brann --attack Ogre:2,Goblins:1 --standing")
    assert who(bridge("skirmish round --dice 1,1,1,1,1,1,20,1,1,1,1,1"), "Brann")["hd"] == 2
    assert aims(bridge(misses(11)))[:2] == [("Brann", "Ogre"), ("Mira", "Goblins")]
    assert bridge("verify")["ok"]


def test_orders_lapse_with_the_name_that_they_were_given_under(bridge):
    bridge.play("skirmish order Pip --spell Ogre:1 --standing", "skirmish order Pip --spell Ogre:1")
    assert "Pippa" in bridge("pc set Pip --name Pippa")["waiting_for"]
    assert who(bridge(misses(12)), "Ogre")["hd"] == 4


def test_undo_takes_back_an_order_and_gives_back_those_a_round_used(bridge):
    bridge.play("skirmish order Pip --attack Ogre", "skirmish order Pip --move", "undo")
    assert ("Pip", "Ogre") in aims(bridge(misses(12)))
    assert bridge("undo")["waiting_for"] == ["Brann", "Mira"]
    assert bridge("undo")["waiting_for"] == ["Brann", "Mira", "Pip"]
    assert bridge("verify")["ok"]


def test_drop_takes_back_standing_orders_too(bridge):
    bridge.play("skirmish order Pip --attack Ogre --standing", "skirmish order Pip --move")
    assert "Pip" in bridge("skirmish order Pip --drop")["waiting_for"]
    bridge.refused("skirmish order Pip --drop", code="no_change")


def test_verify_catches_an_order_that_was_changed_after_its_round(bridge):
    bridge.play("skirmish order Pip --attack Ogre", misses(12))
    ((topic,),) = bridge.sql("SELECT topic FROM stored_events WHERE topic LIKE '%order%'")
    bridge.alter(topic, "Ogre", "Goblins")
    bridge.rechain()
    assert bridge.problems()


def test_a_bad_order_is_refused_as_it_arrives_with_a_hint_that_works(bridge):
    bridge.refused("skirmish order Pip", code="usage", status=2)
    assert "a target" in bridge.refused("skirmish order Pip --attack ''", code="usage", status=2)
    bridge.refused("skirmish order Pip --attack Brann", code="illegal")
    bridge.refused("skirmish order Pip --attack Ogre --move", code="illegal")
    assert '--attack "Ogre:2"' in bridge.refused(
        "skirmish order Pip --attack Ogre:5", code="illegal"
    )
    assert '--spell "Ogre:1"' in bridge.refused("skirmish order Mira --spell Ogre", code="illegal")


def test_a_post_says_whose_orders_are_in_and_asks_only_the_rest(bridge):
    post = posted(bridge, "skirmish order Brann --attack Ogre --standing --post")
    assert "Round 1: orders are in for Brann (standing). Without one, the party hits" in post
    assert "Reply with an order for Mira and Pip. The choices are the same." in post
    bridge.play("skirmish order Mira --move", "skirmish order Pip --move")
    assert "Mira and Pip.\nReply only to change one.\nReceipt" in posted(bridge)


def test_a_rounds_post_repeats_an_order_only_for_its_words(bridge):
    bridge.play("skirmish order Pip --move", "skirmish order Mira --move --say Run!")
    post = posted(bridge, misses(9) + " --post")
    assert (post.count("Pip to move"), post.count("Run!")) == (1, 1)


def test_the_foes_orders_are_not_posted_before_the_round(bridge):
    for line in ("skirmish order Ogre --attack Mira", "undo", "skirmish order Goblins --move"):
        post = posted(bridge, f"{line} --post")
        assert " to attack" not in post and " to move" not in post and "are in" not in post
    assert "Goblins to move" in posted(bridge, misses(10) + " --post")


@pytest.mark.parametrize("system", STARTS)
def test_a_prepared_fight_is_secret_and_begins_with_the_sheets_as_they_stand(system, game):
    game.play(BRANN, f"{STARTS[system]} Ambush --foe '2 bugbears' --sealed --later")
    assert game("resume")["encounter"] is None
    assert game("begin")["prepared"] == ["Ambush"]
    for text in (posted(game), game.text("export --format jsonl")):
        assert "ambush" not in text.lower() and "bugbear" not in text.lower()
    game("hurt Brann 5")
    reply = game("begin amb --post")
    assert (reply["encounter"]["system"], who(reply, "Brann")["hp"]) == (system, 13)
    assert "Revealed, as it was fixed on" in reply["messages"][0]
    assert f"Seal {reply['encounter']['seal']}" in reply["messages"][0]
    assert game("begin")["prepared"] == []
    assert game.play("finish --word oak", "verify")["ok"]


@pytest.mark.parametrize("system", STARTS)
def test_undoing_a_begin_leaves_the_fight_prepared(system, game):
    game.play(BRANN, f"{STARTS[system]} Ambush --foe '1d4 bugbears' --later", "begin Ambush")
    assert game("undo") and game("begin")["prepared"] == ["Ambush"]
    assert "bugbear" not in posted(game).lower()
    assert game.play("begin Ambush", "verify")["ok"]


def test_begin_may_choose_other_characters(game):
    game.play(*PARTY, f"{BRIDGE} --later")
    game.refused(f"{BRIDGE} --later", code="name_taken")
    party = [one for one in game("begin Bridge --pc Pip")["participants"] if one["side"] == "party"]
    assert [one["name"] for one in party] == ["Pip"]


def test_a_sealed_check_is_declared_posted_and_then_rolled(game):
    seal = game.play(BRANN, "check Climb --dc 12 --mod +2 --sealed")["seal"]
    game.refused("check --word oak", code="unposted")
    assert f"Brann: reply with a new word, to roll for Climb.\nSeal {seal}" in posted(game)
    game.refused("check --word oak --dice 20", code="sealed")
    (roll,) = rolls(game("check --word Oak!"))
    assert seal_of(roll["secret"]) == seal
    assert roll["total"] == sealed_face(roll["secret"], "oak", 1, 20) + 2
    game.refused("check --word elm", code="not_sealed")
    assert game("verify")["ok"]


def test_an_undone_sealed_check_keeps_its_face(game):
    first = game.play(BRANN, "check Climb --dc 12 --sealed --post", "check --word oak")
    again = game.play("undo", "check --word elm")
    assert (again["faces"], again["source"]) == (first["faces"], "reused")
    assert game("verify")["ok"]


def test_several_players_may_each_have_a_sealed_check(game):
    game.play(*PARTY, *(f"check Hide --pc {pc} --dc 9 --sealed --post" for pc in ("Mira", "Pip")))
    game.refused("check Run --pc Pip --dc 9 --sealed", code="not_now")
    game.refused("check --word oak", code="ambiguous")
    assert rolls(game("check --pc Pip --word oak"))[0]["who"] == "Pip"
    game.refused("check --word oak", code="used_word")
    assert rolls(game("check --word elm"))[0]["who"] == "Mira"


def test_a_preview_is_the_post_and_changes_nothing(game):
    game.play(BRANN, "start Toll --foe ogre --sealed")
    before = game.bytes()
    preview = game("post --preview --for discord")["messages"]
    assert game.bytes() == before
    game.refused("flee --word oak", code="unposted")
    assert game("post --for discord")["messages"] == preview
    assert "nothing is marked as sent" in game.run("post --preview")[2]


@pytest.fixture
def named(tmp_path):
    (tmp_path / "home").mkdir()
    return lambda name: Game(tmp_path / "home" / f"{name}.tarry")


def listing(game):
    return {one["name"]: one for one in game("games")["games"]}


def test_games_says_whom_each_waits_for_and_what_is_unposted(named, game):
    assert "no journals" in game.text("games")
    named("bridge").play(*PARTY, BRIDGE, "post", "skirmish order Mira --move")
    named("cliff").play(BRANN, "check Climb --dc 9 --sealed --post", "note Loose --hidden")
    named("quiet").play("note Rain", "post")
    found = {name: (one["waiting_for"], one["unposted"]) for name, one in listing(game).items()}
    assert found == {"bridge": (["Brann", "Pip"], 1), "cliff": (["Brann"], 0), "quiet": ([], 0)}
    assert "waits for Brann and Pip" in game.text("games")


def test_an_order_or_a_note_does_not_restart_the_wait(named, game, monkeypatch):
    named("bridge").play(*PARTY, BRIDGE)
    named("cliff").play(BRANN, "check Climb --dc 9 --sealed")
    since = [one["since"] for one in listing(game).values()]
    later = clock.now() + timedelta(days=2)
    monkeypatch.setattr(clock, "now", lambda: later)
    named("bridge").play("skirmish order Mira --move", "note Rain")
    named("cliff")("note Rain")
    assert [one["since"] for one in listing(game).values()] == since
    named("bridge")(misses(11))
    assert listing(game)["bridge"]["since"] > since[0]


def test_games_names_what_it_cannot_read_and_lists_the_rest(named, game):
    for name in ("cut", "garbled", "whole"):
        named(name).play(*PARTY, BRIDGE)
    named("cut").path.write_bytes(named("cut").bytes()[:5000])
    named("garbled").sql("UPDATE stored_events SET state = '{' WHERE n = (SELECT n FROM head)")
    named("recipe").path.write_text("Two eggs, and a cup of flour.")
    named("folder").path.mkdir()
    before = [named(name).bytes() for name in ("cut", "garbled", "recipe")]
    found = listing(game)
    assert [name for name, one in found.items() if not one["error"]] == ["whole"]
    assert found["garbled"]["error"]["code"] != found["recipe"]["error"]["code"]
    assert all(name in game.text("games") for name in ("cut", "folder", "garbled", "recipe"))
    assert [named(name).bytes() for name in ("cut", "garbled", "recipe")] == before
