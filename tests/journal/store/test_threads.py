"""Several threads of one program, on one journal."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from tarry.journal.application import reading, writing

import tarry
from tests.support.game import BRANN, posix

TAKES_THE_LOCK = """
import sqlite3, sys
sqlite3.connect(sys.argv[1], timeout=0, isolation_level=None).execute("BEGIN IMMEDIATE")
"""


def read(path):
    with reading(path) as journal:
        return journal.head.n


@posix
def test_a_reading_thread_leaves_a_writers_lock_in_place(goblins):
    with writing(goblins.path), ThreadPoolExecutor(1) as pool:
        assert pool.submit(read, goblins.path).result()
        other = [sys.executable, "-c", TAKES_THE_LOCK, goblins.path]
        assert b"database is locked" in subprocess.run(other, capture_output=True).stderr


def test_two_threads_that_send_one_fight_step_fight_one_round(game, monkeypatch):
    game.play(BRANN, "pc set Brann --level 20", "skirmish start Den --foe '40 ogres'")
    journal, arrived = tarry.open(game.path), threading.Barrier(2)
    last_kept = tarry.journal.store.file.last_kept
    monkeypatch.setattr(
        "tarry.journal.store.file.last_kept", lambda store: (last_kept(store), arrived.wait(30))[0]
    )
    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(journal.step, "skirmish round") for _ in range(2)]
    assert sorted(getattr(one.exception(), "code", "") for one in tries) == ["", "raced"]


def test_true_is_no_value_so_the_next_word_cannot_become_a_flag(goblins):
    with pytest.raises(tarry.Refusal) as refused:
        tarry.open(goblins.path).step("slay", "--dice=20", "strong", say=True)
    assert refused.value.code == "usage"


def test_an_answer_says_when_a_seal_is_dropped(game, monkeypatch, tmp_path):
    game.play(BRANN, "start Toll --foe ogre --sealed --post")
    monkeypatch.setenv("TARRY_HOME", str(tmp_path / "elsewhere"))
    journal = tarry.open(game.path)
    assert "would drop it" in journal.situation()["warnings"][0]["message"]
    assert "seal was dropped" in journal.step("flee", word="oak")["warnings"][0]["message"]
