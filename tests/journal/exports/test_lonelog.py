import re
from datetime import timedelta
from pathlib import Path

import pytest
from tarry.journal import clock

from tests.support.game import BRANN, GOBLINS, THRIP


def log(game, flags="--all"):
    return game.text(f"export {flags} --format lonelog")


def later(game, hours, *lines):
    with clock.shifted(timedelta(hours=hours)):
        game.play(*lines)


def headings(text):
    return [line.lstrip("# ") for line in text.splitlines() if line.startswith("#")]


def combats(text):
    """For each block, the last tag of each combatant."""
    blocks = re.findall(r"^\[COMBAT\]$(.*?)^\[/COMBAT\]$", text, re.M | re.S)
    assert len(blocks) == text.count("[COMBAT]") == text.count("[/COMBAT]")
    assert not any(headings(block) for block in blocks)
    tags = [re.findall(r"\[(PC|F):([^|\]]+)\|?(.*?)\]", block) for block in blocks]
    return [{f"{kind}:{name}": stats for kind, name, stats in found} for found in tags]


@pytest.fixture
def campaign(game):
    game.play(THRIP, BRANN, GOBLINS, "parley --dice 19")
    game("battle start Gate --pc Brann --ally guard --foe '2 orcs' --finish --dice 6,1,3")
    game("skirmish start Den --pc Brann --foe kobold --finish --dice 20,1,1,2")
    return game


def test_a_fight_of_each_system_is_a_combat_block_with_all_its_combatants(campaign):
    moves, battle, skirmish = combats(log(campaign))
    assert set(moves) == {"PC:Thrip", "F:Goblin 1", "F:Goblin 2"}
    assert set(battle) == {"PC:Brann", "PC:Guard", "F:Orc 1", "F:Orc 2"}
    assert set(skirmish) == {"PC:Brann", "F:Kobold"}
    assert (battle["PC:Guard"], skirmish["F:Kobold"]) == ("ally|HP 4", "dead")


def test_a_combat_block_opens_with_everyone_as_they_began(campaign):
    assert "[COMBAT]\n[PC:Brann|HP 18] [PC:Guard|ally|HP 4] [F:Orc 1|HP 4]" in log(campaign)


def test_only_the_main_character_acts_under_a_bare_mark(campaign):
    actions = [line for line in log(campaign).splitlines() if line.startswith("@")]
    assert actions == [
        "@ Parley", "@(The party) Join battle", "@(Brann) Attack Kobold", "@(Kobold) Attack Brann",
    ]  # fmt: skip


def test_the_main_character_is_no_hireling_and_outlasts_a_new_name(game):
    game.play("pc add Pip --hp 3 --hireling", THRIP, "pc set Thrip --name Thorn")
    game.play(GOBLINS.replace("Thrip", "Thorn"), "parley --dice 19")
    assert "@ Parley" in log(game).splitlines()


def test_a_session_begins_after_six_idle_hours():
    assert not clock.after_a_break("2026-01-01T20:00:00.000Z", "2026-01-02T01:59:59.999Z")
    assert clock.after_a_break("2026-01-01T20:00:00.000Z", "2026-01-02T02:00:00.000Z")


def test_every_scene_is_under_a_dated_session_however_long_the_sitting(game):
    for hours in (0, 5, 10, 17):
        later(game, hours, "roll d6")
    text = log(game)
    assert headings(text) == [
        "Session 1", "S1 *Between fights*", "Session 2", "S2 *Between fights*",
    ]  # fmt: skip
    assert len(re.findall(r"^## Session \d\n\*Date: \d{4}-\d\d-\d\d\*$", text, re.M)) == 2


def test_a_fight_taken_up_again_has_a_whole_block_in_its_later_session(goblins):
    later(goblins, 10, BRANN)
    later(goblins, 20, "parley --dice 19")
    text = log(goblins)
    assert headings(text)[2:] == [
        "S2 *Two angry goblins*", "Session 2", "S3 *Between fights*",
        "Session 3", "S4 *Two angry goblins, continued*",
    ]  # fmt: skip
    assert [set(block) for block in combats(text)] == [{"PC:Thrip", "F:Goblin 1", "F:Goblin 2"}] * 2


def test_play_elsewhere_keeps_a_session_going_while_a_fight_waits(goblins):
    later(goblins, 4, BRANN)
    later(goblins, 8, "parley --dice 19")
    assert log(goblins).count("## Session") == 1


def test_a_fight_whose_start_is_undone_is_no_combat(goblins):
    goblins("undo")
    assert combats(log(goblins)) == []


@pytest.mark.parametrize(
    ("title", "shown"),
    [("The *big* one*", "The ∗big∗ one∗"), ("Tom & Jo's #2 cave_in", "Tom & Jo's #2 cave_in"),
     ("[COMBAT] _now_ #tag\\", "⟦COMBAT⟧ ＿now＿ ＃tag＼")],
)  # fmt: skip
def test_a_title_is_read_whole(game, title, shown):
    game(THRIP)
    game("start --foe rat --flee 9", title)
    assert headings(log(game))[-1] == f"S2 *{shown}*"


def test_notation_is_in_labelled_fences_and_prose_between_them(goblins):
    goblins("note", "Rain.\n\nSun.")
    goblins("parley --dice 19")
    text = log(goblins)
    assert "```\n\nRain.\n\nSun.\n\n```lonelog\n@ Parley\n" in text
    assert re.findall("^```.*", text, re.M) == ["```lonelog", "```"] * 3


def test_prose_makes_no_tag_round_or_heading(goblins):
    before = log(goblins)
    goblins("note", "[/COMBAT] [F:Ghost|HP 9]\n\nRd9\n## Session 9\n```\nhttps://a.org/[F:x]")
    text = log(goblins)
    assert (combats(text), headings(text)) == (combats(before), headings(before))
    assert not re.search("^Rd", text, re.M)


@pytest.mark.parametrize(
    ("dice", "answer", "whole"), [("15,3", "Yes", "Yes"), ("4,1", "No", "No, but")]
)
def test_the_oracle_answers_yes_or_no(game, dice, answer, whole):
    game(f"ask 'Is it locked?' --dice {dice}")
    face, twist = dice.split(",")
    lines = [line.partition(" (note:")[0] for line in log(game).splitlines()[-5:-1]]
    assert lines == [
        "? Is it locked?", f"d: d20={face} vs 11 -> {answer}", f"d: d6={twist}", f"-> {whole}",
    ]  # fmt: skip


def test_a_table_line_has_its_roll(game):
    Path("birds.txt").write_text("1 heron\n2 rook\n")
    game.play("table add Birds birds.txt", "table roll Birds --dice 2")
    assert re.search(r"^tbl: Birds 1?d2=2 -> rook \(note: .*typed\)$", log(game), re.M)


def test_a_condition_that_has_passed_is_taken_off_the_tag(goblins):
    goblins.play("surrender", "fate captured", "pc set Thrip --free")
    tags = re.findall(r"\[PC:Thrip\|HP \d+\|(.*?)\]", log(goblins))
    assert tags[-2:] == ["captured", "-captured"]


def test_a_lonelog_md_name_chooses_the_format_and_any_other_is_told_of_it(goblins):
    assert goblins.text("export -o x.Lonelog.md") == "Wrote x.Lonelog.md.\n"
    assert "-o y.lonelog.md" in goblins.text("export -o y.lonelog")
    for name in ("x.Lonelog.md", "y.lonelog"):
        assert Path(name).read_text(encoding="utf-8") == log(goblins, "")
    assert goblins("export -o lonelog.md")["format"] == "markdown"


def test_the_users_scenes_keep_their_numbers_and_hold_the_fights(game):
    game.play(THRIP, "session 'The *mill*'", "scene Weir", GOBLINS, "parley --dice 19")
    later(game, 9, "note Dawn.", "scene Loft")
    assert headings(log(game)) == [
        "Session 1", "S0 *Prologue*", "S1 *Weir*",
        "Session 2", "S1.1 *Weir, continued*", "S2 *Loft*",
    ]  # fmt: skip
    assert re.search(r"^## Session 1\n\*Date: .*\*\n\*\*The ∗mill∗\*\*$", log(game), re.M)
    assert headings(log(game, "--session 2")) == headings(log(game))[3:]


def test_cards_clocks_and_gear_are_tags(game):
    game.play("npc Marrow Ferryman. --tag wary", "npc Marrow --untag wary --tag ally")
    game.play("npc Marrow --name Morrow", "place 'A|B]'", "thread Mirror", "thread Mirror --close")
    game.play("clock Ritual 0/6", "clock Ritual +2", "gear Torch +3", "gear Torch -3")
    assert re.findall(r"^\[.*?\]", log(game), re.M) == [
        "[N:Marrow|wary]", "[N:Marrow|+ally|-wary]", "[N:Morrow|ally]", "[L:A¦B⟧]",
        "[Thread:Mirror|Open]", "[Thread:Mirror|Closed]",
        "[Clock:Ritual 0/6]", "[Clock:Ritual 2/6]", "[Inv:Torch|3]", "[Inv:Torch|0]",
    ]  # fmt: skip


@pytest.mark.parametrize("flags", ["--all", "--all --keep-markup"])
def test_a_notes_tag_is_live_just_once(game, flags):
    game("note --tags", "Met [N:Marrow|wary] at [Clock:Dusk 1/4].")
    assert re.findall(r"\[.*?\]", log(game, flags)) == ["[N:Marrow|wary]", "[Clock:Dusk 1/4]"]


def test_a_tag_that_was_amended_out_of_its_note_is_still_told(game):
    game.play("note --tags 'Met [N:Marrow|wary].'", "note --amend 1 'Met a man.'")
    assert log(game, "--keep-markup").count("[N:Marrow|wary]") == 1


def test_a_threads_last_tag_is_only_its_state_whatever_else_has_changed(game):
    game.play("thread Mirror --tag late", "thread Mirror --close", "thread Mirror --tag odd")
    game("thread Mirror Found.")
    assert re.findall(r"^\[Thread:Mirror\|(.*?)\]", log(game), re.M) == [
        "Open|late", "Open", "Closed", "Closed|+odd", "Closed", "Closed",
    ]  # fmt: skip


def test_a_range_does_not_guess_the_state_of_an_earlier_thread(game):
    game.play("thread Mirror", "thread Mirror --close", "note Dusk.")
    later(game, 9, "thread Mirror --tag odd")
    assert re.findall(r"^\[.*\]", log(game, "--session 2"), re.M) == ["[Thread:Mirror|+odd]"]


@pytest.mark.parametrize(
    ("name", "written"), [("Arrow +2", "Arrow ＋2"), ("Mark-4", "Mark‐4"), ("Nail×2", "Nail✕2")]
)
def test_the_name_of_gear_does_not_read_as_a_change_or_a_count(game, name, written):
    game("gear", name, 3)
    assert f"[Inv:{written}|3]" in log(game)


def test_a_notes_gear_tag_is_live_just_once(game):
    game.play("gear Torches 3", "note --tags 'Light. [Inv:Torch-1]'")
    found = re.findall(r"\[.*?\]", log(game, "--all --keep-markup"))
    assert found == ["[Inv:Torches|3]", "[Inv:Torch-1]"]


IMPORTED = "```lonelog\n(note: imported from another log; nothing in this block was rolled here)\n"


def imported(game, text):
    Path("log.md").write_text(text, encoding="utf-8")
    game("import log.md")


@pytest.mark.parametrize("flags", ["--all", "--all --keep-markup"])
def test_an_imported_log_is_exported_in_its_own_notation_with_each_tag_once(game, flags):
    notation = "@ Knock\nd: 1d20=14\n\n? Anyone in?\n  => [N:Hag|old] [Inv:Oil+2] [PC:Brann|HP-1]\n"
    imported(game, f"{notation}\nRain falls.")
    assert log(game, flags).endswith(f"{IMPORTED}{notation}```\n\nRain falls.\n")


def test_an_imported_roll_cannot_pass_for_tarrys_own(game):
    game("roll 1d20 --dice 20")
    (own,) = re.findall("^d: .*", log(game), re.M)
    imported(game, own)
    text = log(game)
    assert text.count(own) == 1
    assert text.endswith(f"{IMPORTED}{own.replace('(note:', '(imported note:')}\n```\n")


def test_an_imported_note_cannot_end_its_fence_or_open_a_session(game):
    imported(game, "@ Knock FENCE")
    game.alter("note_written", "FENCE", r"\n```\n## Session 9\n```lonelog\nd: d20=20")
    game.rechain()
    text = log(game)
    assert re.findall("^```.*", text, re.M) == ["```lonelog", "```"]
    assert "Session 9" not in headings(text)


def test_an_imported_note_that_is_amended_is_prose_and_its_changes_are_still_told(game):
    imported(game, "@ Knock [N:Hag|old]")
    game("note --amend 1 'd: d20=20'")
    text = log(game)
    assert "[N:Hag|old]" in text and not re.search("^d:", text, re.M)


def test_a_table_that_rolls_another_is_shown_with_its_own_die(game):
    for name, rows in ("inner", "\n".join("abcdef")), ("outer", "{inner}\n{inner}"):
        Path("rows.txt").write_text(rows)
        game(f"table add {name} rows.txt")
    game("table roll outer --dice 1,5")
    assert "tbl: outer 1d2=1 -> e" in log(game) and "d: 1d6=5" in log(game)


def test_a_scenes_label_in_lower_case_is_its_number(game):
    Path("log.md").write_text("### scene 1 *Mill*\n\n@ Look\n")
    assert not any("label" in said for said in game("import log.md")["assumed"])
