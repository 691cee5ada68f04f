"""Restores, power cuts, full disks, mistyped journals and secrets."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from tarry.cli.main import main
from tarry.journal.application import writing

from tests.support.game import BRANN, GOBLINS, THRIP, Game, posix, rolls

KILLED_AT_ITS_COMMIT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript('''PRAGMA cache_size = 1; BEGIN; PRAGMA user_version = 1;
    DELETE FROM stored_events; UPDATE head SET n = 0;
    INSERT INTO local VALUES (1, zeroblob(1e6))''')
os._exit(0)
"""


@pytest.fixture
def interrupted(goblins):
    """Backed up, played on, and killed with its side file still there."""
    goblins.play("backup saved.tarry", *[f"note {'later ' * 999}"] * 3)
    subprocess.run([sys.executable, "-c", KILLED_AT_ITS_COMMIT, goblins.path], check=True)
    assert Path(f"{goblins.path}-journal").stat().st_size
    return goblins


@pytest.mark.parametrize("deleted", [False, True])
def test_a_backup_restored_over_a_killed_write_verifies(interrupted, deleted):
    saved = Game(Path("saved.tarry"))
    if deleted:
        interrupted.path.unlink()
    saved("backup --force", interrupted.path)
    assert interrupted("verify")["ok"]
    assert interrupted("receipt") == saved("receipt")


def test_a_backup_copied_over_a_killed_write_is_not_spoiled_by_its_side_file(interrupted):
    shutil.copyfile("saved.tarry", interrupted.path)
    assert "-journal is left from a killed write" in interrupted.refused(
        "resume", code="stale_side_file"
    )
    Path(f"{interrupted.path}-journal").unlink()
    assert interrupted("verify")["ok"]


def test_a_commit_is_synced_with_its_folder(goblins):
    with writing(goblins.path) as journal:
        assert journal.store.db.execute("PRAGMA synchronous").fetchone() == (3,)  # EXTRA


@pytest.mark.parametrize("line", ["export -o out.txt", "backup out.txt"])
def test_a_file_is_synced_before_it_takes_its_name(goblins, monkeypatch, line):
    synced = []
    monkeypatch.setattr(
        os,
        "fsync",
        lambda handle: synced.append((os.fstat(handle).st_ino, Path("out.txt").exists())),
    )
    goblins(line)
    assert synced[0] == (Path("out.txt").stat().st_ino, False)


@pytest.mark.parametrize("line", ["export -o out.csv", "backup out.csv"])
def test_a_file_that_windows_holds_open_is_kept_and_the_cure_named(goblins, monkeypatch, line):
    def denied(draft, target):
        error = PermissionError(errno.EACCES, "Access is denied", draft, None, target)
        error.winerror = 5
        raise error

    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", denied)
    Path("out.csv").write_bytes(b"old")
    with Path("out.csv").open("rb"):
        assert "close it there" in goblins.refused(f"{line} --force", code="file")
    assert Path("out.csv").read_bytes() == b"old"
    assert list(Path().glob(".tarry-*")) == []


@posix
def test_a_first_write_to_a_full_disk_leaves_nothing(game, tmp_path):
    import resource

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))

    done = game.process("note hello", preexec_fn=no_room)
    assert (done.returncode, "disk is full" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_a_mistyped_journal_still_works_and_names_the_near_match(capsys):
    said = []
    for line in ("-j ann note hi", "-j ann note hi", "-j anne", "-j anne note hi"):
        assert main(line.split()) == 0
        said.append(capsys.readouterr().err)
    assert said == [
        'Began a new journal "ann".\n',
        "",
        'There is no journal called "anne". Did you mean ann?\n',
        'Began a new journal "anne". Did you mean ann?\n',
    ]


def secrets():
    return list(Path(os.environ["TARRY_HOME"], "secrets").iterdir())


@pytest.fixture
def elsewhere(game):
    """A sealed fight, on a device that lacks its secret."""
    game.play(THRIP, f"{GOBLINS} --sealed --post")
    secrets()[0].unlink()
    return game


def test_a_script_is_told_of_a_missing_secret_and_gets_its_roll(elsewhere):
    assert "not on this device" in elsewhere.text("resume")
    status, out, err = elsewhere.run("flee --word oak")
    assert (status, "rolls for Flee" in out, "not on this device" in err) == (0, True, True)


@pytest.mark.parametrize(("answer", "rolled"), [("", 0), ("y", 1)])
def test_a_person_is_asked_before_a_seal_is_dropped(elsewhere, monkeypatch, answer, rolled):
    monkeypatch.setattr(
        "tarry.cli.terminal.Terminal.has_person", property(lambda call: not call.json)
    )
    monkeypatch.setattr("builtins.input", lambda question: answer)
    assert elsewhere.run("flee --word oak")[0] == 1 - rolled
    assert len(rolls(elsewhere("log"))) == rolled


@pytest.mark.parametrize("ending", ["abandon", "parley --mod 30 --word oak"])
def test_a_fights_last_secret_goes_once_no_undo_can_need_it(game, ending):
    seal = game.play(THRIP, f"{GOBLINS} --sealed --post", ending, "undo")["encounter"]["seal"]
    assert [path.name for path in secrets()] == [seal]
    game.play("abandon", BRANN)
    assert secrets() == []
    assert game.play("undo", "undo --post")["encounter"]["seal"] not in (None, seal)
    assert rolls(game("flee --word elm"))[0]["source"] == "sealed"
    game.play("undo -e 1", "undo -e 1")
    assert secrets() == []
    assert game("verify")["ok"]
