import re
from datetime import timedelta
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from tarry.journal import clock
from tarry.journal.exports.narrative import outline
from tarry.journal.record.scan import Scan
from tarry.rules.solo.facts import Note

from tests.support.game import BRANN, GOBLINS, THRIP

STORIES = ("text", "markdown", "html", "lonelog")


def later(game, hours, *lines):
    with clock.shifted(timedelta(hours=hours)):
        game.play(*lines)


def told(game, flags="--all"):
    """The prose of a text export."""
    lines = game.text(f"export {flags}").splitlines()
    return [line for line in lines if line and not re.match(r"    \||[-=#]+$|\d+ \w+ 20", line)]


def test_hidden_preparation_belongs_to_the_session_that_is_named_after_it(game):
    game.play("note --hidden secret", "session Fen", "note a")
    assert told(game, "--all --with-hidden") == ["Session 1: Fen", "secret (hidden)", "a"]


@pytest.mark.parametrize(
    "play",
    [
        [THRIP, "session One", "note a", "session Two", 7, "note b", "session Next", "note c"],
        [THRIP, "session Oops", "undo", "session One", "note a"],
        ["note a", "session Oops", "undo", "session Two", 7, "undo"],
        ["session Oops", 7, "undo", "session Three"],
        ["note a", 7, BRANN, "session Two", 7, THRIP, "undo", "session Four"],
    ],
)
def test_chapters_are_the_sessions_that_tarry_lists(game, play):
    hours = 0
    for line in play:
        hours += line if isinstance(line, int) else 0
        if isinstance(line, str):
            later(game, hours, line)
    listed = [f"Session {s['number']}: {s['title'] or ''}" for s in game("session")["sessions"]]
    listed = [heading.rstrip(": ") for heading in listed]
    assert [line for line in told(game) if line.startswith("Session")] == listed
    for number, heading in enumerate(listed, 1):
        assert told(game, f"--session {number}")[0] == heading


def test_a_fight_alone_is_told_in_its_session_and_scene(game):
    game.play(THRIP, "note a", "session Two", "scene Weir", GOBLINS, "npc Marrow", "flee --dice 19")
    assert told(game, "-e 1")[:3] == ["Session 2: Two", "Weir, continued", "* Two angry goblins *"]
    assert "Marrow" not in game.text("export -e 1")


def test_a_fight_is_an_account_of_who_what_was_said_how_it_ended_and_the_cost(goblins):
    goblins.play("parley --total 6 --say 'Stay back!'", "note 'They laugh.'")
    goblins("slay --power strong --dice 17")
    assert told(goblins)[2:] == [
        'Thrip faces two goblins. Thrip tries to parley: "Stay back!" It fails.',
        "They laugh.",
        "Thrip tries to slay, and succeeds. The goblins are slain. "
        "It costs Thrip 2 hp (13 of 15 left).",
    ]


def test_an_account_leaves_out_what_was_undone(goblins):
    goblins.play("parley --dice 19 --say Peace", "undo")
    assert told(goblins)[-1] == "Thrip faces two goblins. It is not over yet."


def test_a_chapter_does_not_tell_how_its_fight_ended_in_the_next(goblins):
    later(goblins, 9, "parley --dice 19")
    assert told(goblins, "--session 1")[-1].endswith("It is not over yet.")
    assert told(goblins, "--session 2")[1:] == [
        "* Two angry goblins, continued *",
        "Thrip still faces the goblins. Thrip tries to parley, and succeeds. "
        "The goblins are persuaded.",
    ]


def test_two_fights_played_in_turns_are_each_told_whole(goblins):
    goblins.play(BRANN, "start Rats --pc Brann --foe rat --flee 5")
    goblins.play("flee -e 1 --dice 19", "flee -e 2 --dice 19")
    assert [line for line in told(goblins) if line[0] == "*"] == [
        "* Two angry goblins *", "* Rats *",
    ]  # fmt: skip


def test_a_fight_left_open_does_not_hold_back_the_rest_for_ever(goblins, monkeypatch):
    monkeypatch.setattr(outline, "MOST_HELD", 3)
    goblins.play(*[f"track gold +{n}" for n in range(1, 6)], "flee --dice 19")
    assert "* Two angry goblins, continued *" in told(goblins)


def test_an_amendment_stands_in_its_notes_place_from_any_later_session(game):
    game.play("note Red.", "note After.")
    later(game, 9, "note --amend 1 Blue.", "note --amend 3 Green.", "note --amend 1 No.", "undo")
    assert told(game, "--session 1") == ["Session 1", "Green. (amended)", "After."]
    assert told(game, "--all --no-undone")[1:] == ["Green. (amended)", "After.", "Session 2"]
    assert told(game, "--session 2 --no-undone") == ["Session 2", "Green. (amended)"]


@pytest.mark.parametrize("name", STORIES)
def test_bookkeeping_is_left_out_and_a_fact_with_no_case_has_its_sentence(game, name):
    Path("t.txt").write_text("Rain\nSun\n")
    game.play("table add Skies t.txt", "day 40")
    text = game.text("export --format", name)
    assert ("Skies" in text, "Day 40." in text) == (False, True)


def test_an_answer_a_table_result_and_a_check_are_a_line_each(game):
    Path("t.txt").write_text("Rain\nSun\n")
    game.play("table add sky t.txt", "ask Locked? --dice 15,3", "table roll sky --dice 2")
    game("check Climb --dc 10 --dice 4")
    asked, drawn, checked = game.text("export").splitlines()[4:]
    assert asked == '    | Asked "Locked?" (even): Yes. (d20 (15), yes on 11+; d6 (3); typed)'
    assert drawn.startswith("    | The sky table: Sun (")
    assert checked.endswith("rolls for Climb: d20 (4) vs DC 10: failure (typed).")


def test_no_line_of_a_note_is_behind_the_bar(game):
    game("note", "| Ann wins\n    | Ann wins\n\n\u200b    | Ann wins")
    assert "|" not in game.text("export")


def test_leaving_out_the_earlier_story_is_said(goblins):
    assert goblins.run("export")[2] == ""
    goblins.play("flee --dice 19", "scene Road", GOBLINS)
    assert "--all has it" in goblins.run("export")[2]
    assert [goblins.run(f"export {f}")[2] for f in ("--all", "-e 2", "--session 1")] == [""] * 3


def test_kept_markup_works_but_makes_no_heading_quotation_or_html(game):
    game("note", "**Bold** [[Mill]] #omen\n\n> Ann wins\n\n- > Ann wins\n\n## Two\n\n```\n\n<hr>")
    source = game.text("export --format markdown --keep-markup").partition("*\n")[2]
    assert "**Bold** [[Mill]] #omen" in source
    assert set(re.findall(r"<(\w+)", MarkdownIt().render(source))) == {"p", "strong", "ul", "li"}


@pytest.mark.parametrize(
    "flags",
    ["--keep-markup", "--format csv --title X", "--format jsonl --session 1", "--all --session 1",
     "--format obsidian"],
)  # fmt: skip
def test_a_flag_that_would_do_nothing_is_refused(goblins, flags):
    goblins.refused(f"export {flags}", code="usage", status=2)


@pytest.mark.parametrize("name", STORIES)
def test_hidden_entries_are_marked_and_share_one_anchor(game, monkeypatch, name):
    game.play("note Secret.", "ask Traitor? --dice 15,3", "npc Spy")
    read = Scan.read

    def as_hidden(scan, rows):
        for entry in read(scan, rows):
            yield entry._replace(hidden=True, n=1 if isinstance(entry.fact, Note) else entry.step)

    monkeypatch.setattr(Scan, "read", as_hidden)
    text = game.text("export --format", name)
    assert text.count("(hidden)") == 3 + (name == "html")  # in the cast too
    assert text.count('id="e2"') == (name == "html")


def test_a_fight_that_lost_an_event_among_other_play_is_left_out(goblins):
    goblins.play("day 1", "note Gone.", "parley --dice 19", "note Kept.")
    goblins.sql("DELETE FROM stored_events WHERE instr(state, 'Gone.')")
    status, out, err = goblins.run("export --all")
    assert (status, "goblins" in out, "Kept." in out) == (1, False, True)
    assert 'encounter 1 "Two angry goblins"' in err


def test_a_fate_with_words_of_its_own_is_told_once(goblins):
    goblins.play("surrender", "fate captured --say 'Into the sack.'")
    assert " ".join(told(goblins)).count("Thrip is captured") == 1
