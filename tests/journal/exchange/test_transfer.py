import threading
from pathlib import Path

import pytest

from tests.support.game import Game


@pytest.fixture
def exported(goblins):
    goblins.play("note Café", "parley --dice 2", "export -o all.jsonl")
    return Path("all.jsonl")


def test_import_is_idempotent_and_writes_no_event_of_its_own(exported, goblins, new_game):
    other = new_game()
    assert other("import", exported)["receipt"] == goblins("receipt")["receipt"]
    before = other.bytes()
    assert other("import", exported)["events"] == 0
    assert other.bytes() == before


def test_a_file_that_windows_or_a_mail_program_saved_again_still_imports(exported, new_game):
    exported.write_bytes(b"\xef\xbb\xbf" + exported.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert new_game()("import", exported)["steps"] == 4


@pytest.mark.parametrize(
    ("spoil", "place"),
    [
        (lambda text: text[:-30], "Line 8 of all.jsonl is cut short"),
        (lambda text: text.rsplit("\n", 2)[0] + "\n", "Event 7 is missing"),
        (lambda text: text.replace("[2]", "[20]"), "Event 7 has been altered"),
        (lambda text: text + text.splitlines()[3], "Line 9"),
        (lambda text: text.partition("\n")[2], "line 1"),
        (lambda text: text.replace('"version":3,"id"', '"version":4,"id"'), "newer Tarry"),
    ],
)
def test_a_spoiled_file_is_refused_with_the_place_named(exported, new_game, spoil, place):
    exported.write_text(spoil(exported.read_text()))
    code = {"line 1": "not_a_journal", "newer Tarry": "newer"}.get(place, "damaged")
    assert place in new_game().refused("import", exported, code=code)


def test_diverged_copies_are_both_shown_and_one_can_be_kept_apart(
    exported, goblins, new_game, tmp_path
):
    other = new_game()
    other.play(f"import {exported}", "note 'on the desktop'")
    goblins("note 'on the laptop'")
    said = goblins.refused("import", other.path, code="diverged")
    assert all(part in said for part in ("event 8", "on the desktop", "on the laptop", "--as"))
    goblins("import --as desk", other.path)
    assert Game(tmp_path / "home" / "desk.tarry")("receipt") == other("receipt")


def test_another_games_journal_is_not_merged(exported, new_game):
    other = new_game()
    other("note mine")
    assert "another game" in other.refused("import", exported, code="another_journal")


def test_a_backup_never_replaces_the_journal_or_a_file(goblins):
    assert goblins("backup copy.tarry")["receipt"] == goblins("receipt")["receipt"]
    assert "--force" in goblins.refused("backup copy.tarry", code="exists")
    assert "journal itself" in goblins.refused("backup --force", goblins.path, code="is_journal")


def test_a_backup_taken_during_writes_is_whole(goblins):
    writer = threading.Thread(target=lambda: [goblins.process(f"note {n}") for n in range(4)])
    writer.start()
    while writer.is_alive():
        goblins("backup copy.tarry --force")
        assert goblins("verify copy.tarry")["ok"]
