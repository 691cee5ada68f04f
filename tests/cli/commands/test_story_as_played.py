"""Play sessions, mentions and the way back in, as players meet them."""

import time
from pathlib import Path

import pytest

from tests.support.game import BRANN, posix


def mentions(game, name):
    return [
        e["fact"]["text"] for e in game("show", name)["mentions"] if e["type"] == "note_written"
    ]


def page(game):
    game("export --format obsidian -o vault")
    return Path("vault/Sessions/Session 1.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    ["pc set Brann --hp 20", "track gold 5", "gear Rope", "day 1", "npc Orla", "clock Doom 0/4",
     "note --hidden Plot", "undo"],
)  # fmt: skip
def test_a_title_names_a_session_that_has_only_been_set_up(game, line):
    sessions = game.play(BRANN, line, "session First")["sessions"]
    assert [(one["number"], one["title"]) for one in sessions] == [(1, "First")]
    assert "Session 1: First" in game.text("export --all")


def test_a_session_that_has_been_played_gives_way_to_the_next(game):
    assert len(game.play(BRANN, "note Rain", "session Second")["sessions"]) == 2


def test_preparing_between_evenings_begins_no_session(game, hours):
    game("note Sunday"), hours(48), game("note --hidden Plot"), hours(48)
    assert len(game.play("note Thursday", "session")["sessions"]) == 2
    assert "Session 2\n" in game.text("export --all") and game("verify")["ok"]


@posix
def test_a_sessions_date_is_the_one_where_it_was_played(game, hours, monkeypatch):
    def travel(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    travel("Pacific/Auckland")
    Path("log.md").write_text("## Session 1\n[Date] 2025-05-10\n\nS1 *Inn*\n@ Knock\n")
    game("import log.md"), hours(24 + 4), game("note 'Two in the morning, on 3 March'")
    for zone in ("Pacific/Auckland", "UTC", "Pacific/Pago_Pago"):
        travel(zone)
        assert [one["date"] for one in game("session")["sessions"]] == ["2025-05-10", "2026-03-03"]
        for line in (
            "session",
            *(f"export --all --format {kind}" for kind in ("text", "md", "html")),
        ):
            assert "10 May 2025" in game.text(line) and "3 March 2026" in game.text(line)
        assert "2025-05-10" in game.text("export --all --format lonelog")


@pytest.mark.parametrize(
    ("made", "renamed"), [("npc Orla", "npc Orla"), ("pc add Orla --hp 4", "pc set Orla")]
)
def test_a_mention_goes_to_whoever_had_the_name_then(game, made, renamed):
    game.play("note 'Ask for Orla.'", made, "note 'Orla rows.'", f"{renamed} --name 'Captain Reed'")
    game.play(
        "note 'Orla salutes.'", "npc Orla", "note 'Orla is six.'", "note --amend 3 'Orla sails.'"
    )
    assert mentions(game, "Captain Reed") == ["Ask for Orla.", "Orla salutes.", "Orla sails."]
    assert mentions(game, "Orla") == ["Orla is six."]
    assert "[[Captain Reed|Orla]] sails." in page(game) and "[[Orla]] is six." in page(game)


@pytest.mark.parametrize(
    ("card", "text", "meant"),
    [
        ('npc "D\'Arcy"', "D’Arcy bows.", True),
        ("npc D’Arcy", "I greet d'arcy.", True),
        ("npc Éowyn", "Eowyn rides.", True),
        ("npc Will", "Tomorrow we will go.", False),
        ("npc Will", "Will you come?", False),
        ("npc Will", "Will rows, and we will follow.", True),
        ("npc Rose", "The sun rose.", False),
        ("place Well", "All is well.", False),
        ("place Well", "It is down the well.", True),
    ],
)
def test_a_name_is_known_however_it_is_typed_but_not_in_an_everyday_word(game, card, text, meant):
    game.play(card, "scene Road"), game("note", text)
    assert mentions(game, card.partition(" ")[2].strip('"')) == [text] * meant
    assert ("[[" in page(game).partition("Road")[2]) == meant == ("Here" in game.text(""))


@pytest.mark.parametrize(
    "more", ["1d4", "1d4 bless", "and 1d4", "plus d4", "2d6+1 damage", "'1d4 + 1'"]
)
def test_more_dice_are_not_taken_for_a_label(game, more):
    assert "1d20+" in game.refused(f"roll 1d20 {more}", code="bad_dice")


def test_bare_tarry_leads_with_the_story_and_keeps_gold_and_gear(game, hours):
    game.play(BRANN, "ask 'Is it barred?'", "table roll action theme", "track gold 40", "gear Rope")
    hours(24 * 21)
    game.play(
        "scene Weir", "npc Orla", "place Mill", "thread Mirror", "clock Doom 1/4", "hurt Brann 2"
    )
    game.play(*(f"note 'Part {n} of the story. {'On it goes. ' * 12}'" for n in range(3)))
    screen = game.text("")
    assert screen.index("Part 2") < screen.index("Earlier: Asked")
    assert "gold 40" in screen and "Rope" in screen


def test_a_sheet_has_the_characters_own_counts(game):
    game.play(BRANN, "track xp 300 --pc Brann", "track gold 9")
    for line in ("pc show Brann", "show Brann"):
        assert game(line)["tracks"] == [{"name": "xp", "amount": 300, "character": "Brann"}]
        assert "xp 300" in game.text(line)


@pytest.mark.parametrize("system", ["skirmish", "battle"])
def test_a_choice_that_is_likely_to_kill_says_so(game, system):
    game.play(
        "pc add Pip --class wizard --hp 3 --ac 9",
        "pc add Hero --class fighter --level 9 --hp 90 --ac 2",
    )
    assert "Danger: Pip" in game.text(f"{system} start Den --pc Pip --foe '3 orcs'")
    assert "Danger" not in game.text(f"{system} start Rat --pc Hero --foe kobold")


def test_post_again_gives_the_last_post_that_had_news(goblins):
    real = goblins.play("note 'The door opens.'", "post")["messages"]
    assert "door" not in goblins("post")["messages"][0]
    assert goblins("post --again")["messages"] == real


def test_only_the_order_that_stands_is_posted(game):
    game.play(BRANN, "skirmish start Den --foe ogre --foe wolf --post")
    game.play("skirmish order Brann --attack Wolf --standing", "skirmish order Brann --withdraw")
    (post,) = game("skirmish order Brann --attack Ogre --post")["messages"]
    assert "Brann to withdraw" not in post
    assert "Brann to attack Ogre" in post and "Brann to attack Wolf" in post


def test_the_gms_own_roll_is_the_gms(game):
    assert "The GM rolls" in game("roll 1d20 --post")["messages"][0]
    faces = game("roll 1d100")["faces"]
    assert "The player" not in game.text("table roll action --post")
    again = game.play("undo", "undo", "roll 1d100")["events"][0]
    assert (again["who"], again["faces"], again["source"]) == ("The GM", faces, "reused")


def test_a_note_that_is_only_tags_is_left_out_of_the_story(game):
    game.play("note 'It tolls.'", "note --tags '[N:Marrow|wary] [Clock:Ritual 2/6]'")
    for line in ("post", "recap", *(f"export --format {kind}" for kind in ("text", "md", "html"))):
        told = game.text(line)
        assert "Marrow" in told and "It tolls" in told and "N:Marrow" not in told
    assert "[N:Marrow|wary]" in game.text("export --format lonelog")


@pytest.mark.parametrize("line", ["'[Trap: the third stair]'", "--tags '[PC:Brann|third stair]'"])
def test_a_note_whose_only_tag_changes_nothing_is_still_told(game, line):
    game.play("note 'We enter.'", f"note {line}")
    assert "third stair" in game.text("export --all") and "third stair" in game.text("post")
