"""`tarry play` on a terminal, driven by keys."""

import re
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from tarry.cli.play import interviews, prompts
from tarry.cli.play.editor import Editor
from tarry.journal import service

from tests.support.game import BRANN, GOBLINS, ROOT, Game, events, posix

UP, LEFT, RUB_OUT, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x7f", "\x03", "\x04"


def facts(game, kind):
    return [event["fact"] for event in events(game("log"), kind) if not event["undone"]]


def notes(game):
    return [fact["text"] for fact in facts(game, "note_written")]


def test_a_new_journal_takes_prose_at_once_and_repeats_neither_it_nor_the_menu(game, write):
    screen = write(game, "The wheel turns.\r", "-5 torches, and it's --dark\r")
    assert notes(game) == ["The wheel turns.", "-5 torches, and it's --dark"]
    assert "wheel" not in screen
    assert screen.count("4 New character") == 1


def test_enter_alone_brings_the_menu_back(game, write):
    assert write(game, "Rain.\r", "\r").count("1 Scene") == 2


def test_tags_make_cards_and_clocks_in_the_notes_own_step(game, write):
    screen = write(game, "[N:Marrow|wary] rings it. [Clock:Ritual 2/6]\r")
    assert "A new person: Marrow (wary)." in screen
    assert game("clock")["clocks"][0]["filled"] == 2
    write(game, "/undo\r")
    assert (notes(game), game("npc")["cards"], game("clock")["clocks"]) == ([], [], [])


@pytest.mark.parametrize("start", ["One", "? One", "/One", "1"])
def test_a_paste_of_several_paragraphs_is_one_note(game, write, start):
    write(game, f"\x1b[200~{start}\r\n\r\nTwo.\x1b[201~\r")
    assert notes(game) == [f"{start}\n\nTwo."]


@pytest.mark.parametrize("key", ["\x1b\r", "\x0f"])
def test_a_key_begins_a_new_line(game, write, key):
    write(game, f"One.{key}Two.\r")
    assert notes(game) == ["One.\nTwo."]


def test_up_climbs_a_wrapped_paragraph_before_the_history(game, write):
    write(game, "Earlier.\r", "a" * 70 + " bbbbbbbbbb", UP, "X\r")
    assert notes(game)[1] == "a" * 10 + "X" + "a" * 60 + " bbbbbbbbbb"


def test_a_tag_that_did_nothing_is_said_to(game, write):
    screen = write(game, "[Inv:Torch|2] [Inv:Oil-1] [PC:Brann|HP-2]\r")
    assert "gains 2 x Torch" in screen and 'no "Oil"' in screen and "[PC:] tags stay" in screen


def test_a_faulty_tag_comes_back_to_be_mended(game, write):
    write(game, "It begins [Clock:Doom]\r", LEFT, " 1/4\r")
    assert notes(game) == ["It begins [Clock:Doom 1/4]"]
    assert game("clock")["clocks"][0]["size"] == 4


def test_a_faulty_tag_sent_again_is_a_plain_note(game, write):
    write(game, "[N:Marrow] [Clock:Doom]\r", "\r")
    assert (notes(game), game("npc")["cards"]) == (["[N:Marrow] [Clock:Doom]"], [])


def test_a_refused_command_comes_back_to_be_mended(game, write):
    screen = write(game, "/clock Ritual 2\r", "/6\r")
    assert "Try: /clock Ritual 2/6" in screen
    assert game("clock")["clocks"][0]["size"] == 6


def test_what_ctrl_c_clears_is_in_the_history(game, write):
    write(game, "Half a thought", CTRL_C)
    write(game, UP, ".\r")
    assert notes(game) == ["Half a thought."]


@posix
def test_history_outlasts_the_run_without_numbers_and_only_its_owner_reads_it(
    game, write, tmp_path
):
    history = tmp_path / "home" / "history"
    history.parent.mkdir()
    history.write_bytes(b"\xff not JSON\n")
    write(game, "One.\x0fTwo.\r", "7\r")
    write(game, UP, "\r")
    assert notes(game) == ["One.\nTwo."] * 2
    assert stat.S_IMODE(history.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("line", "odds"),
    [
        ("? Is it Marrow's?", "even"),
        ("?+ Is it Marrow's?", "likely"),
        ("?--Is it Marrow's?", "almost-impossible"),
        ("? Is it Marrow's? almost certain", "almost-certain"),
        ("? Is it Marrow's? --odds unlikely", "unlikely"),
    ],
)
def test_a_question_mark_asks_the_oracle(game, write, line, odds):
    write(game, f"{line}\r")
    (asked,) = facts(game, "oracle_answered")
    assert (asked["question"], asked["odds"]) == ("Is it Marrow's?", odds)


@pytest.mark.parametrize("leaving", ["/quit\r", CTRL_D, "7\r"])
def test_leaving_reads_no_more(game, write, leaving):
    write(game, "Kept.\r", leaving, "Never read.\r")
    assert notes(game) == ["Kept."]


@pytest.mark.parametrize("line", ["/play", "/--json PLAY"])
def test_play_inside_play_is_refused(game, write, line):
    assert "You are playing already." in write(game, f"{line}\r")


@pytest.mark.parametrize("line", ["/note x -j other", "/-jother note x", "/note x —journal=other"])
def test_j_writes_to_no_other_journal(game, write, tmp_path, line):
    assert "Try: /use other" in write(game, f"{line}\r")
    assert not list(tmp_path.rglob("*.tarry"))


def test_use_moves_the_screen_and_the_writing_together(game, write, tmp_path):
    other = Game(tmp_path / "other.tarry")
    other("scene Elsewhere")
    screen = write(game, "/use\r", "Here.\r", "/use other.tarry\r", "There.\r")
    assert "Scene 1: Elsewhere" in screen
    assert (notes(game), notes(other)) == (["Here."], ["There."])


def test_the_menu_opens_a_scene_and_rolls_an_idea(game, write):
    screen = write(game, "1\r", "The mil", "l\r", "2\r")
    assert game("resume")["scene"]["title"] == "The mill"
    assert "/table roll action theme\n" in screen
    assert [e["fact"]["table"] for e in game("log")["events"] if "table" in e["fact"]] == [
        "action",
        "theme",
    ]


def test_an_interviews_answers_are_edited_and_a_refused_short_one_is_cleared(game, write):
    keys = ("Brnn", LEFT * 2, "a\r", "ranger\r", "1\r", "3x\r", "3\r\r1\r", "\r" * 5)
    write(game, "4\r", *keys)
    sheet = game("pc show Brann")
    assert (sheet["name"], sheet["level"]) == ("Brann", 3)


def test_a_refused_stat_line_comes_back_to_be_mended():
    drafts, answers = [], iter(["Imp: AC 6, HD", "Imp: AC 6, HD 1", ""])
    token = prompts.ASKER.set(lambda _, draft: drafts.append(draft) or next(answers))
    assert interviews._foes(service.Game(Path("none.tarry")), False) == ["Imp: AC 6, HD 1"]
    prompts.ASKER.reset(token)
    assert drafts == ["", "Imp: AC 6, HD", ""]


def test_the_menu_is_printed_again_after_an_interviews_own(game, write):
    screen = write(game, "6\r", CTRL_C, "Still here.\r")
    assert screen.rindex("1 Scene") > screen.index("Back")
    assert notes(game) == ["Still here."]


def test_a_fights_menu_follows_its_commands_and_not_its_prose(goblins, write):
    screen = write(goblins, "They snarl.\r", "/parley --dice 2\r", "5\r", CTRL_C, "6\r")
    assert screen.count("Slay, strong") == 2
    assert "The menu has no 5." in screen  # Parley was 5 until it failed
    assert "/surrender\n" in screen


def test_a_number_does_nothing_if_the_game_has_moved_on_elsewhere(game, write, monkeypatch):
    game(BRANN)
    line, elsewhere = Editor.line, [GOBLINS.replace("Thrip", "Brann")]

    def meanwhile(editor, draft):
        if elsewhere:
            game(elsewhere.pop())
        return line(editor, draft)

    monkeypatch.setattr(Editor, "line", meanwhile)
    screen = write(game, "6\r")  # New character, which has become Surrender
    assert screen.index("nothing was done") < screen.index("6  Surrender")
    assert not game("resume")["encounter"]["ended"]


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ("I ask mar\t.", "I ask Marrow."),
        ("At the dr\t", "At The Drowned Mill"),
        ("[L:\t|dark]", "[L:The Drowned Mill|dark]"),
        ("[Clock:r\t +1]", "[Clock:Ritual +1]"),
        ("bra\t meets 2 hobg\t", "Brann meets 2 Hobgoblins"),
        ("/note --ta\t[N:Ma\t]", "[N:Marrow]"),
    ],
)
def test_tab_completes_names_in_prose_and_tags(game, write, keys, note):
    game.play(BRANN, "npc Marrow", 'place "The Drowned Mill"', "clock Ritual 0/6")
    write(game, f"{keys}\r")
    assert notes(game) == [note]


def test_tab_completes_commands_flags_and_a_name_that_needs_quotes(game, write, tmp_path):
    (tmp_path / "sky.txt").write_text("Rain\nSun\n")
    game('table add "Fen sky" sky.txt')
    assert "Fen sky table: Sun" in write(game, "/table ro\tfen\t --di\t2\r")


def test_a_pipe_never_loads_prompt_toolkit(game):
    command = [sys.executable, "-X", "importtime", ROOT / "tarry.py", "-j", game.path, "play"]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert "tarry.cli.play.menus_only" in done.stderr
    assert "prompt_toolkit" not in done.stderr


def test_a_choice_keeps_its_number_from_turn_to_turn(game, write):
    def numbers():
        menu = re.findall(r"  (\d+) +([A-Z][a-z]+(?:,? [a-z]+)*)", write(game, "\r"))
        return {label: number for number, label in menu if label != "Brann is down"}

    seen = [numbers()]
    for line in (BRANN, "hurt Brann 18", "heal Brann 18"):
        game(line)
        seen.append(numbers())
    game("start Toll --foe ogre")
    fight = [numbers(), game("disarm --dice 1") and numbers()]
    assert len(fight[0]) > len(fight[1]) > 6 and len(seen[1]) > len(seen[0]) == 7
    for first, *later in (fight, seen[1:] + seen[:1]):
        assert all(menu.items() <= first.items() for menu in later)
