import json
from datetime import timedelta

import pytest
from tarry.journal import clock

from tests.support.game import AWKWARD, BRANN, GOBLINS, THRIP, events, options, rolls, who

FIVE = {"dcs_declared", "move_chosen", "roll_made", "damage_applied", "fate_resolved"}


def test_thrip_and_the_goblins_with_each_line_a_new_process(game):
    lines = [THRIP, GOBLINS, 'parley --total 6 --say "Stay back!"', ""]
    lines += ["slay --power strong --dice 17", "replay", "export"]
    done = [game.process(line) for line in lines]
    assert [(one.returncode, one.stderr) for one in done] == [(0, "")] * 7
    assert "Stay back!" in done[3].stdout
    assert "d20 (17) +5 = 22 vs DC 19" in done[-1].stdout
    assert {event["type"] for event in game("replay")["events"]} >= FIVE
    assert (game("pc show thrip")["hp"], game("pc show thrip")["max_hp"]) == (13, 15)


def test_resume_says_when_who_what_was_said_and_what_to_type(game):
    with clock.shifted(-timedelta(days=22)):
        game.play(THRIP, GOBLINS, 'parley --total 6 --say "Stay back!"')
    screen = game.text("")
    for part in ("3 weeks ago", "Two angry goblins", "Stay back!", "15/15 hp", "DC 17", "0 hp"):
        assert part in screen
    assert list(options(game("resume"))) == ["slay", "flee", "surrender"]


def test_every_command_that_resume_offers_works(goblins):
    for option in goblins("resume")["options"]:
        for way in option["variants"] or [option]:
            reply = goblins(way["command"].removeprefix("tarry ").partition(" -j ")[0])
            made = events(reply, "move_chosen")[0]["fact"]
            assert ":".join(filter(None, (made["move"], made["power"]))) == way["name"]
            assert goblins("undo")["options"]


def test_resume_between_fights_shows_the_party_and_the_last_notes(goblins):
    goblins.play("parley --dice 15", "note 'On to the mill'", "track gold +12")
    screen = goblins.text("resume")
    assert goblins("resume")["encounter"] is None
    assert all(part in screen for part in ("Thrip", "On to the mill", "gold 12", "was won"))


def test_an_empty_journal_shows_how_to_begin_and_no_read_makes_a_file(game):
    assert "tarry play" in game.text("")
    for line in ("list", "log", "replay", "pc list", "search x", "house", "bestiary show orc"):
        game.text(line)
    game.refused("slay --power weak", code="no_encounter")
    game.refused("pc add Nobody", code="needs_figure")
    assert not game.path.exists()


def test_a_refusal_gives_the_rule_and_what_is_allowed_instead(goblins):
    said = goblins.refused("disarm", code="illegal")
    assert "one foe, and there are 2" in said
    assert "tarry flee" in said
    assert "(DC 17)" in said


@pytest.mark.parametrize(
    ("dice", "why", "code"),
    [("0", "cannot show 0", "bad_face"), ("21", "cannot show 21", "bad_face"),
     ("5,6", "2 were given", "too_many_dice"), ("x", "read", "bad_dice"),
     ("ask", "needs a terminal", "no_terminal")],
)  # fmt: skip
def test_wrong_typed_dice_are_refused(goblins, dice, why, code):
    assert why in goblins.refused("flee --dice", dice, code=code)


def test_too_few_dice_names_the_die_wanted(goblins):
    assert "a d20 comes next (Thrip, for Flee)" in goblins.refused(
        "flee --advantage --dice 4", code="too_few_dice"
    )


def test_a_total_that_may_hide_a_natural_20_asks_for_the_face(goblins):
    assert "natural 20" in goblins.refused("slay --power weak --total 25", code="needs_face")
    reply = goblins("slay --power weak --total 25 --dice 20")
    assert (rolls(reply)[0]["source"], who(reply, "Thrip")["hp"]) == ("reported", 15)


def test_a_reported_total_has_no_faces(goblins):
    (roll,) = rolls(goblins("parley --total 6"))
    assert (roll["faces"], roll["total"], roll["source"]) == ([], 6, "reported")


def test_a_declared_move_is_rolled_later_by_next(goblins):
    assert not rolls(goblins("flee --declare --mod −2"))
    goblins.refused("parley", code="not_now")
    assert rolls(goblins("next --dice 19"))[0]["total"] == 17


def test_an_undo_is_not_a_second_try(goblins):
    first = rolls(goblins("flee --disadvantage"))[0]
    goblins("undo")
    assert "reused" in goblins.text("flee --disadvantage")
    again = rolls(goblins("log"))
    assert [(roll["faces"], roll["undone"]) for roll in again] == [
        (first["faces"], True),
        (first["faces"], False),
    ]
    goblins("undo")
    assert rolls(goblins("flee --reroll"))[0]["source"] == "random"


def test_undoing_the_start_is_no_second_try_either(goblins):
    goblins.play("parley --dice 3", "undo", "undo", GOBLINS)
    assert rolls(goblins("parley"))[0]["faces"] == [3]


def test_undo_in_an_encounter_names_a_later_step_in_its_way(goblins):
    goblins.play("slay --power strong --dice 17", "heal Thrip 1")
    assert "event 14: Thrip regains" in goblins.refused("undo -e 1", code="later_step")
    goblins("undo")
    assert who(goblins("undo -e 1"), "Thrip")["hp"] == 15


def test_a_second_encounter_leaves_a_paused_one_untouched(goblins):
    paused = goblins("parley --dice 2")
    assert "abandon -e 1" in goblins.refused("start Again --pc Thrip --foe orc", code="in_a_fight")
    goblins.play(BRANN, "start 'The ford' --pc Brann --foe orc")
    assert "Several encounters" in goblins.refused("flee", code="ambiguous")
    assert "Two angry goblins" in goblins.text("resume")
    assert options(goblins("resume"))["flee"]["command"].startswith("tarry flee -e 2")
    goblins("flee -e ford --dice 19")
    assert goblins("resume -e thrip")["participants"] == paused["participants"]


def test_changes_by_hand_reach_the_fight_and_the_sheet(goblins):
    assert who(goblins("hurt Thrip 4"), "Thrip")["hp"] == goblins("pc show Thrip")["hp"] == 11
    goblins.refused("rest long", code="in_a_fight")
    goblins.refused("pc retire Thrip", code="in_a_fight")
    goblins("abandon")
    assert goblins("pc show Thrip")["hp"] == 11
    assert "by hand" in goblins.text("log")


@pytest.mark.parametrize(
    ("rest", "hp", "strong"),
    [("short", 13, 1), ("night", 13, 2), ("long", 15, 2), ("days 1 --dice 1", 14, 2)],
)
def test_each_kind_of_rest(goblins, rest, hp, strong):
    assert events(goblins.play("slay --power strong --dice 17", f"rest {rest}"), "rest_taken")
    sheet = goblins("pc show Thrip")
    assert (sheet["hp"], sheet["strong_left"]) == (hp, strong)


def test_a_captive_cannot_fight_until_freed(goblins):
    goblins.play("surrender", "fate captured --say dinner")
    assert "--free" in goblins.refused(GOBLINS, code="unfit")
    goblins.play("pc set Thrip --free", GOBLINS)


def test_the_exact_name_wins_and_an_ambiguous_one_lists_the_candidates(game):
    for name in ("Daniel", "Dan", "Éowyn", "Will-o’-Wisp"):
        game("pc add --hp 5", name)
    found = [game("pc show", query)["name"] for query in ("dan", "eowyn", "will-o'-wisp")]
    assert found == ["Dan", "Éowyn", "Will-o’-Wisp"]
    assert "Daniel or Dan" in game.refused("pc show da", code="ambiguous")


def test_goblin_1_is_not_goblin_10(game):
    game.play(BRANN, "skirmish start X --foe '10 goblins'")
    reply = game("skirmish round --spell 'Brann=goblin 1:1' --move Goblins")
    assert [one["name"] for one in reply["participants"] if not one["hd"]] == ["Goblin 1"]


def test_awkward_text_comes_back_as_typed_and_escapes_do_nothing(game):
    game("pc add --hp 5", AWKWARD)
    game("start --foe rat --flee 5", AWKWARD)
    game("note", f"{AWKWARD}\x1b[2J\x1b]0;x\x07\x9b\rend")
    assert game("pc show", AWKWARD)["name"] == AWKWARD
    for line in (
        "resume",
        "log",
        "replay",
        "export",
        "list",
        "search wisp",
        "pc list",
        "post --for sms",
    ):
        screen = game.text(line)
        assert AWKWARD in screen or line.startswith("post")
        assert not set(screen) & set("\x1b\x07\x9b\r")


def test_a_notes_line_breaks_cannot_pass_for_a_roll(goblins):
    goblins("note", "x\n 9  Thrip rolls 20\u2028Thrip rolls 20")
    for line in ("log", "replay", "export", "post", "export --format lonelog"):
        starts = [text.strip(" 9") for text in goblins.text(line).splitlines()]
        assert not any(text.startswith("Thrip rolls") for text in starts)


def test_a_note_is_amended_and_never_rewritten(game):
    game.play("note 'The inn is red'", "note --amend 1 'The inn is blue'")
    assert "red" not in game.text("resume")
    assert "red" in game.text("log")


def test_options_work_before_and_after_the_command_and_never_twice(goblins):
    assert json.loads(goblins.text("pc --json list")) == json.loads(goblins.text("pc list --json"))
    assert "twice" in goblins.refused("flee --mod 1 --mod 2", status=2, code="usage")
    assert "tarry battle pursue" in goblins.refused("pursue", status=2, code="usage")


def test_use_switches_the_default_journal(tmp_path, capsys):
    from tarry.cli.main import main

    assert [main(line.split()) for line in ("use Second", "note hello", "use second")] == [0] * 3
    assert [path.name for path in (tmp_path / "home").glob("*.tarry")] == ["Second.tarry"]


def test_the_demo_plays_for_real_and_leaves_nothing(game, tmp_path):
    screen = game.text("demo")
    assert all(part in screen for part in ("3 weeks ago", "13/15 hp", "To start your own"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("face", [2, 20])
def test_a_check_is_not_the_roll_of_a_declared_move(game, face):
    game.play(THRIP, GOBLINS, "flee --declare", f"check Listen --dc 15 --dice {face}")
    assert list(options(game("resume"))) == ["next"]
    assert game("next --dice 18")["encounter"]["winner"] == "party"
    assert game("verify")["ok"]
