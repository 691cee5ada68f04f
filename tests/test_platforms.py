"""What differs on macOS and Windows, as far as it can be shown anywhere."""

import pytest
from tarry.cli.composing import editor_words
from tarry.journal.application import writing


def test_a_commit_reaches_the_disk_itself_on_macos(goblins):
    with writing(goblins.path) as journal:
        assert journal.store.db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_macos_attribute_files_are_not_games(game, tmp_path):
    game.path = "ferry"
    game("note Rain")
    (tmp_path / "home" / "._ferry.tarry").write_bytes(b"\0\5\x16\7")
    assert [one["name"] for one in game("games")["games"]] == game("use")["journals"] == ["ferry"]


@pytest.mark.parametrize("name", ["CONIN$", "conout$", "COM¹", "nul"])
def test_a_windows_device_is_no_name_for_a_journal(game, name):
    game.refused("use", name, code="bad_name")


@pytest.mark.parametrize(
    ("editor", "words"),
    [
        ("code --wait", [r"C:\bin\code.CMD", "--wait"]),
        (r'"C:\Program Files\ed.exe" -n', [r"C:\Program Files\ed.exe", "-n"]),
    ],
)
def test_an_editor_is_looked_up_as_windows_would(monkeypatch, editor, words):
    monkeypatch.setattr("shutil.which", {"code": r"C:\bin\code.CMD"}.get)
    assert editor_words(editor, windows=True) == words
