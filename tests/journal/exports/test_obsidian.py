import json
import os
import re
import subprocess
import sys
import unicodedata
from hashlib import sha256
from pathlib import Path

import pytest

from tests.support.game import BRANN, ROOT

EXPORT = "export --format obsidian -o vault"
AWKWARD = [
    "../../up", "a/b", "a\\b", "#^[]|:", "...", "v1.2.md", "CON", "nul.txt", "COM¹", "Contents",
    "session 1", "龍" * 60, "龍" * 59 + "虎", "Brann", "x]] [[y", "%%",
]  # fmt: skip


def files():
    found = (path for path in Path("vault").rglob("*") if path.is_file())
    return {path.relative_to("vault").as_posix(): path.read_text("utf-8") for path in found}


@pytest.fixture
def mill(game):
    game.play("note 'I ask for marrow.'", "npc Marrow Ferryman.", "place Weir", EXPORT)
    return game


def test_every_link_finds_one_page_whatever_the_names_hold(game):
    game(BRANN)
    for name in AWKWARD:
        game("npc", name.replace("session", "Session"))
    game.play("place BRANN", "place Café", "thread 'Cafe\u0301'")
    game("note", " and ".join(AWKWARD))
    game(EXPORT)
    pages = {path: text for path, text in files().items() if path.endswith(".md")}
    names = [Path(path).stem for path in pages]
    assert len({unicodedata.normalize("NFC", n).casefold() for n in names}) == len(AWKWARD) + 6
    for name in names:
        assert not re.search(r'[\\/:*?"<>|#^\[\].]|^(con|nul|com1)$', name, re.I)
        assert len(name.encode()) < 150
    targets = {to for text in pages.values() for to in re.findall(r"\[\[([^|\]]*)", text)}
    assert targets == set(names) - {"Contents"}


def test_prose_links_to_a_card_by_any_name_even_before_it_is_made(mill):
    mill.play("npc Marrow --name Morrow", "note 'Marrowbone? No!Morrow, at https://a.org/Weir'")
    mill(EXPORT)
    session = files()["Sessions/Session 1.md"]
    assert "I ask for [[Morrow|marrow]]." in session
    assert "Marrowbone? No&#33;[[Morrow]], at <https://a.org/Weir>" in session
    assert "- [[Session 1]]" in files()["People/Morrow.md"]
    assert "People/Marrow.md" not in files()


def test_a_writers_own_link_is_kept_and_not_linked_again(mill):
    mill.play("note '[[Marrow|he]] and **Weir** #Marrow'", f"{EXPORT} --keep-markup")
    assert "[[Marrow|he]] and **[[Weir]]** #Marrow" in files()["Sessions/Session 1.md"]


@pytest.mark.parametrize("page", ["People/Marrow.md", "Places/Loft.md"])
def test_a_page_that_is_edited_or_not_ours_is_named_and_the_rest_are_written(mill, page):
    Path("vault", page).write_text("Mine.")
    mill.play("npc Marrow --tag wary", "place Loft", "note Later")
    assert mill(f"{EXPORT} --force")["left_alone"] == [page]
    assert page in mill.text(EXPORT)
    assert files()[page] == "Mine." and "Later" in files()["Sessions/Session 1.md"]
    Path("vault", page).unlink()
    assert mill(EXPORT)["left_alone"] == [] and files()[page] != "Mine."


KILLED = """
import os, pathlib, sys
import tarry
from tarry.cli.main import main
replace, left = pathlib.Path.replace, [int(sys.argv[1])]
def dying(*paths):
    left[0] -= 1
    return replace(*paths) if left[0] else os._exit(9)
pathlib.Path.replace = dying
main(sys.argv[2:])
"""


@pytest.mark.parametrize("at", [1, 2, 3, 5])
def test_the_next_export_mends_one_that_was_killed(mill, at, tmp_path):
    mill.play("npc Marrow --tag wary", "place Weir --tag loud", "note First")
    (scratch := tmp_path / "tmp").mkdir()
    words = [sys.executable, "-c", KILLED, str(at), "-j", mill.path, *EXPORT.split()]
    told = {"PYTHONPATH": str(ROOT), "TMPDIR": str(scratch)}
    assert subprocess.run(words, env=os.environ | told).returncode == 9
    mill.play("npc Marrow --tag paid", "place Weir --tag deep", "note Second")
    assert mill(EXPORT)["left_alone"] == []
    assert "paid" in files()["People/Marrow.md"] and "deep" in files()["Places/Weir.md"]
    assert [path.name for path in Path("vault").rglob(".tarry*")] == [".tarry-manifest.json"]
    assert not list(scratch.iterdir())


def test_an_edited_page_stays_while_there_is_nothing_new_for_it(mill):
    for page in ("People/Marrow.md", "Places/Weir.md"):
        Path("vault", page).write_text("Mine.")
    mill.play("place Weir --name Dam", EXPORT)
    assert [files()[page] for page in ("People/Marrow.md", "Places/Weir.md")] == ["Mine."] * 2
    assert "Places/Dam.md" in files()


def test_a_manifest_cannot_have_other_files_removed(mill):
    Path("mine.md").write_text("Mine.")
    manifest = json.loads(files()[".tarry-manifest.json"])
    manifest["pages"]["../mine.md"] = sha256(b"Mine.").hexdigest()
    Path("vault/.tarry-manifest.json").write_text(json.dumps(manifest))
    mill(EXPORT)
    assert Path("mine.md").read_text() == "Mine."


def test_a_folder_holds_one_journal_and_is_no_file(mill, new_game):
    other = new_game()
    other("note Elsewhere.")
    assert "another journal" in other.refused(EXPORT, code="exists")
    assert "not a folder" in other.refused("export --format obsidian -o", other.path, code="file")
    assert "Cannot write" in other.refused("export --format obsidian -o no/where", code="file")


def test_a_story_has_one_page_for_a_hireling_with_a_card_and_none_for_a_thread(game):
    game.play("pc add Odo --hp 4 --hireling", "npc Odo Porter", "thread Mirror", "note 'Odo ran.'")
    game("export --format obsidian --story -o vault")
    assert sorted(path.stem for path in Path("vault").rglob("*.md")) == [
        "Contents", "Odo", "Session 1",
    ]  # fmt: skip
