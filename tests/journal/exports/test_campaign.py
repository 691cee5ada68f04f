import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support.game import ROOT, TARRY, posix

SCRIPT = ROOT / "examples" / "solo-campaign.sh"


@pytest.fixture
def campaign(game):
    game.play(*SCRIPT.read_text(encoding="utf-8").split("\ntarry ")[1:])
    return game


@posix
def test_the_example_runs_and_is_the_same_each_time(campaign, tmp_path):
    shim = tmp_path / "tarry"
    shim.write_text(f'#!/bin/sh\nexec {shlex.join(TARRY)} "$@"\n')
    shim.chmod(0o755)
    paths = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TMPDIR": str(tmp_path)}
    done = subprocess.run(["sh", SCRIPT], env=os.environ | paths, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith(campaign.text("export --story --title 'The Hag of Sallow Mill'"))


def test_a_battle_and_a_skirmish_are_told_to_their_ends(campaign):
    text = campaign.text("export --all")
    assert (
        "Brann faces two orcs. Brann wins, and it is a sound victory. The orcs are killed." in text
    )
    assert "The kobold is killed. It costs Brann 1 hit die and 2 hp (8 of 18 left)." in text


def test_html_anchors_each_told_event_once_and_every_link_lands(campaign):
    page = campaign.text("export --all --format html")
    anchors = re.findall(r' id="(.*?)"', page)
    assert len(anchors) == len(set(anchors))
    assert {f"e{event['n']}" for event in campaign("log --all")["events"]} <= set(anchors)
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(anchors)
    assert page.count("<details>") == 3


def test_html_lists_the_cast_as_the_story_leaves_it(campaign):
    cast = campaign.text("export --all --format html").partition('id="cast"')[2]
    assert re.findall("<dt><b><bdi>(.*?)</bdi></b> <small>(.*?)<", cast) == [
        ("Brann", "level 3 fighter"), ("Marrow", "ally"), ("Quillwort", "grateful"),
        ("Sallow Mill", ""), ("The hag&#x27;s mirror", "closed"), ("Thirty-nine other faces", ""),
    ]  # fmt: skip


def test_obsidian_has_the_whole_journal_by_default(campaign):
    assert campaign("export --format obsidian -o vault")["path"] == "vault"
    assert sorted(page.stem for page in Path("vault/Sessions").iterdir()) == [
        "Session 1", "Session 2", "Session 3",
    ]  # fmt: skip


def test_a_chapters_chart_begins_before_its_first_wound(campaign):
    assert "from 10 to 13 of 18 hp" in campaign.text("export --session 3 --format html")
