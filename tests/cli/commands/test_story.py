"""Scenes, play sessions, cards, counts and checks."""

import io
import re
import shutil
import sys
import textwrap
from datetime import timedelta

import pytest
from tarry.cli import commands
from tarry.journal import clock

from tests.support.game import BRANN, ROOT, rolls

EVENING = (
    BRANN,
    'scene "The drowned mill"',
    'npc Marrow "Ferryman. Owes us a crossing." --tag wary',
    'thread "Find the hag\'s mirror"',
    "clock Ritual 0/6",
    'check "Pick the lock" --dc 15 --mod +3',
    'note "Marrow will not meet my eye."',
    "clock Ritual +2",
    "gear Torch +3 --pc Brann",
    "ask 'Is the miller alive?' --dice 4,3",
)


def ago(**time):
    return clock.shifted(-timedelta(**time))


def height(screen):
    return sum(len(textwrap.wrap(line, 80)) or 1 for line in screen.splitlines())


@pytest.fixture
def evening(game):
    with ago(days=22):
        game.play(*EVENING)
    return game


def test_three_weeks_later_bare_tarry_gives_the_story_back(evening):
    screen, now = evening.text(""), evening("resume")
    for part in ("3 weeks ago", "The drowned mill", "Marrow (wary)", "Find the hag's mirror",
                 "Ritual 2/6", "Torch x3", 'alive?" (even): No', "meet my eye"):  # fmt: skip
        assert part in screen
    assert now["scene"] == {"number": 1, "title": "The drowned mill"}
    assert now["clocks"] == [{"name": "Ritual", "filled": 2, "size": 6, "hidden": False}]
    assert now["gear"] == [{"name": "Torch", "amount": 3, "character": "Brann"}]
    assert [card["kind"] for card in now["cards"]] == ["npc", "thread"]


@pytest.mark.parametrize(
    "fight", ["note x", "start X --foe ogre", "skirmish start X --foe '9 orcs'"]
)
def test_resume_fits_one_screen_with_200_cards(evening, fight):
    tags = " ".join(
        f"[{kind}:{kind} number {n}|some tag]" for n in range(67) for kind in ("N", "L", "Thread")
    )
    evening.play(
        f"note --tags '{tags}'", "scene 'The weir'", f"note 'N number 7 {'waits ' * 99}'", fight
    )
    screen = evening.text("").replace(f" -j {evening.path}", "")
    assert height(screen) <= 24
    assert re.search(r"Here +N number 7 \(some tag\)\n", screen)
    assert all(part in screen for part in ("The weir", "Ritual 2/6", "miller alive", " more"))
    assert len(evening("resume")["cards"]) == 203


def test_show_finds_every_entry_that_names_a_card_by_any_of_its_names(evening):
    evening.play("note 'Marrowbone soup'", "npc marrow --name Morrow", "note 'MORROW’s boat'")
    evening.play("note 'Morrow lied'", "undo", "note 'Morrow is dead'")
    evening("note 'Nobody is dead' --amend", evening("log --last 1")["events"][0]["n"])
    shown = evening("show morrow")
    assert shown["card"] == {
        "kind": "npc", "name": "Morrow", "text": "Ferryman. Owes us a crossing.", "tags": ["wary"],
        "closed": False, "hidden": False, "aliases": [], "secret": None, "image": None,
    }  # fmt: skip
    assert [event["type"][:4] for event in shown["mentions"]] == ["card", "note", "card", "note"]


def test_show_knows_characters_clocks_and_monsters(evening):
    assert "Torch x3" in evening.text("show brann")
    assert evening("show rit")["clock"]["filled"] == 2
    assert evening("show goblin")["monster"]["ac"] == 6
    evening("place Marrow")
    assert "the npc or the place" in evening.refused("show Marrow", code="ambiguous")
    assert evening("show Marrow --kind place")["card"]["kind"] == "place"
    assert "Marrow" in evening.refused("show Marow", code="not_found")


def test_a_card_is_changed_closed_reopened_and_undone(evening):
    assert evening("npc Marrow --tag ally --untag WARY --close")["card"]["tags"] == ["ally"]
    assert [card["name"] for card in evening("resume")["cards"]] == ["Find the hag's mirror"]
    assert not evening("npc Marrow --reopen")["card"]["closed"]
    evening.play("undo", "undo")
    assert evening("npc")["cards"][0]["tags"] == evening("npc Marrow")["card"]["tags"] == ["wary"]
    evening.refused("npc Marrow --tag Wary", code="no_change")
    evening.refused("npc Nobody --close", code="not_found")


def test_a_capitalised_start_of_a_name_is_a_new_card_and_says_so(evening):
    assert "If you meant Marrow" in evening.text("npc Mar")
    assert evening("npc marr --tag wet")["card"]["name"] == "Marrow"
    assert "already a card" in evening.refused("npc Mar --name marrow", code="name_taken")


def test_a_pick_is_a_roll_among_the_open_cards(game):
    game.refused("npc --pick", code="empty")
    game.play("npc Cy", "npc Ann", "npc Bo", "npc Bo --close")
    assert game("npc --pick --dice 2")["card"]["name"] == "Cy"
    game("undo")
    assert game("npc --pick")["card"]["name"] == "Cy"
    n = game.alter("card_picked", "Cy", "Ann")
    game.rechain()
    assert game.problems()[0]["n"] == n


def test_a_clock_fills_says_so_and_stops(evening):
    assert "6/6 (+4). It is full" in evening.text("clock rit +9")
    evening.refused("clock Ritual +1", code="no_change")
    assert evening("clock Ritual −1")["clocks"][0]["filled"] == 5
    assert evening("clock Ritual '5 / 8'")["clocks"][0]["size"] == 8
    evening.refused("clock Ritual 9/8", code="bad_number")
    evening.refused("clock Flood +1", code="not_found")
    assert evening("clock Ritual --drop")["clocks"] == []


def test_gear_is_one_by_default_and_goes_when_it_is_used_up(evening):
    assert evening("gear Rope")["gear"][1] == {"name": "Rope", "amount": 1, "character": None}
    assert "only 3 of Torch" in evening.refused("gear torches -4 --pc Brann", code="not_enough")
    assert [one["name"] for one in evening("gear torch -3 --pc Brann")["gear"]] == ["Rope"]
    assert evening("pc show Brann")["gear"] == evening("track")["tracks"] == []


def test_once_the_day_is_set_rests_move_it_on(evening):
    assert evening.play("rest long", "day")["day"] is None
    days = [evening.play(line, "day")["day"] for line in
            ("day 10", "rest short", "rest night", "rest long", "rest days 3", "undo",
            "day +2")]  # fmt: skip
    assert days == [10, 10, 11, 12, 15, 12, 14]
    assert evening("verify")["ok"]


@pytest.mark.parametrize(
    ("flags", "total", "success"),
    [("--dc 15 --mod +3 --dice 12", 15, True), ("--dc 15 --ability DEX --dice 13", 14, False),
     ("--dc 15 --advantage --dice 3,15", 15, True), ("--dc 15 --disadvantage --dice 3,15", 3,
     False),
     ("--dc 15 --total 16", 16, True), ("--under --ability dexterity --dice 12", 12, True),
     ("--under --ability dex --mod -1 --dice 12", 12, False),
     ("--under --dc 8 --advantage --dice 19,8", 8, True), ("--dc 25 --dice 20", 20, False)],
)  # fmt: skip
def test_a_check(game, flags, total, success):
    reply = game.play(BRANN, f"check Leap {flags}")
    assert (reply["total"], reply["success"], rolls(reply)[0]["who"]) == (total, success, "Brann")
    assert game("verify")["ok"]


def test_a_check_names_what_it_lacks(game):
    game(BRANN)
    assert "--str N" in game.refused("check Lift --dc 9 --ability str", code="needs_figure")
    assert "--dc" in game.refused("check Lift", code="usage", status=2)


def test_an_undone_check_keeps_its_face_and_plants_none_for_a_move(goblins):
    goblins.play("check Flee --dc 9 --dice 20", "undo")
    assert rolls(goblins("flee"))[0]["source"] == "random"
    assert rolls(goblins.play("undo", "check Flee --dc 5"))[0]["faces"] == [20]


def sessions(game):
    return [(one["number"], one["title"]) for one in game("session")["sessions"]]


def test_a_session_begins_after_six_idle_hours_or_when_it_is_opened(game):
    for hours, line in ((30, BRANN), (29.9, "session First"), (24, "note a"), (17, "note b")):
        with ago(hours=hours):
            game(line)
    assert sessions(game) == [(1, "First"), (2, "")]
    game.play("session Third", "note c", "session Fourth")
    assert sessions(game)[2:] == [(3, "Third"), (4, "Fourth")]
    game.play("undo", "undo", "undo")
    assert sessions(game) == [(1, "First"), (2, ""), (3, "")]
    assert game("verify")["ok"]


def test_log_takes_a_session_a_scene_or_the_last_few(evening):
    evening.play("undo", "scene Weir", "note loud", "start X --foe rat --slay 5")

    def types(flags):
        return [event["type"] for event in evening(f"log {flags}")["events"]]

    assert types("--scene 2") == [
        "scene_opened",
        "note_written",
        "encounter_started",
        "dcs_declared",
    ]
    assert types("--session 2") == ["step_undone", *types("--scene 2")]
    assert types("--last 3") == types("--scene 2")[1:]
    assert evening("log --session 1")["events"][-1]["undone"]
    assert "no session 3" in evening.refused("log --session 3", code="not_found")


def test_recap_tells_a_session_in_a_screenful(evening):
    evening.play("start Rats --foe rat --slay 5", "slay strong --dice 9", "thread find --close")
    old, new = evening.text("recap --session 1"), evening.text("recap")
    assert all(part in old for part in ("The drowned mill", "Marrow", "Ritual 2/6", "Torch 3"))
    assert re.search(r"Rats \(Brann, Rat\): won\n.*Closed +Find the hag's mirror", new, re.S)
    assert evening("recap")["session"]["number"] == 2
    evening.play(*[f"scene 'Room {n}'" for n in range(40)])
    assert height(evening.text("recap")) <= 24
    assert "Room 39" in evening.text("recap")


def test_a_note_is_stored_as_it_is_given_and_its_tags_count_only_when_asked(game):
    text = "[N:Marrow|wary|HP 8] rows to [L:Weir] [Thread:Mirror|Open] [Clock:Ritual 2/6] [#N:Hag]"
    assert len(game("note", text)["events"]) == 1
    assert game("note --tags", text)["events"][0]["fact"]["text"] == text
    game("note --tags '[n:marrow|wary→afraid|HP 4|+wet] [Thread:Mirror|Closed] [Clock:Ritual +1]'")
    now = game("resume")
    assert {card["name"]: card["tags"] for card in now["cards"]} == {
        "Marrow": ["afraid", "HP 4", "wet"], "Weir": [],
    }  # fmt: skip
    assert now["clocks"][0]["filled"] == 3
    assert "how full" in game.refused("note --tags '[Clock:Doom]'", code="bad_tag")


def test_a_note_is_read_from_a_pipe(game):
    text = "One.\n\n```\nTwo é\n```"
    assert game.process("note", input=f"{text}\n").returncode == 0
    assert game("log")["events"][0]["fact"]["text"] == text
    assert "empty" in game.process("note", input="\n").stderr


def test_a_note_is_written_in_the_editor_and_kept_if_it_is_refused(game, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", type("Terminal", (io.StringIO,), {"isatty": lambda _: True})())
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    editor = tmp_path / "an editor.py"
    editor.write_text("import sys\nwith open(sys.argv[1], 'a') as note: print(' more', file=note)")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')
    game.play("note", "note --amend 1")
    assert game("log")["events"][1]["fact"]["text"] == "more more"
    assert "What you wrote is in" in game.refused("note -e 9", code="not_found")
    assert [path.read_text() for path in tmp_path.glob("tarry-note-*")] == [" more\n"]


def test_every_new_step_is_posted_searched_and_undone(evening):
    posted = evening.text("post")
    for word in ("mill", "Ferryman", "mirror", "Ritual", "lock", "Torch"):
        assert word in posted
        assert evening("search", word)["hits"]
    evening.play(*["undo"] * 9)
    now = evening("resume")
    assert [now[key] for key in ("scene", "cards", "clocks", "gear", "oracle")] == [
        None,
        [],
        [],
        [],
        None,
    ]
    assert evening("verify")["ok"]


def test_a_format_1_journal_has_sessions_is_not_changed_by_reading_and_takes_the_new_steps(game):
    shutil.copyfile(ROOT / "tests" / "fixtures" / "format-1" / "journal.tarry", game.path)
    before = game.bytes()
    assert len(sessions(game)) == 62  # its steps are seven hours apart
    for line in ("resume", "recap", "npc", "show Thrip", "log --session 5"):
        game(line)
    assert game.bytes() == before
    game.play(*EVENING[1:])
    assert (game("verify")["ok"], game.sql("PRAGMA user_version")) == (True, [(3,)])


def test_the_help_is_one_screen_and_names_every_command(game):
    screen = game.text("--help")
    assert len(screen.splitlines()) <= 26
    assert {name.split()[0] for name in commands.names()} <= set(screen.split())
