"""The manual's commands and the examples are run, and its links and reference are checked."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from tarry.cli import commands
from tarry.cli.help import build
from tarry.cli.main import main
from tarry.journal.domain.events import BY_TOPIC
from tarry.journal.service.parameters import values_for
from tarry.journal.service.words import request_from

from tests.support.game import ROOT, TARRY, posix

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def commands_in(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", read(page), re.S | re.M)
    return [line for block in blocks for line in block.splitlines() if re.match(r"tarry\b", line)]


@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.name)
def test_every_command_on_a_page_runs_in_order(page, capsys):
    for name, text in re.findall(r"`(\w+\.\w+)`:\n\n```\w+\n(.*?)```", read(page), re.S):
        Path(name).write_text(text, encoding="utf-8")
    for line in commands_in(page):
        assert main(shlex.split(line, comments=True)[1:]) == 0, (line, capsys.readouterr().err)


def test_the_api_page_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", read(ROOT / "docs" / "api.md"), re.S)[1], {})
    assert "## Two angry goblins" in capsys.readouterr().out


def test_the_command_reference_is_not_stale():
    reference = runpy.run_path(ROOT / "docs" / "generate.py")["reference"]
    assert read(ROOT / "docs" / "commands.md") == reference(), "run python docs/generate.py"


def test_the_file_format_names_every_kind_of_event():
    assert [
        topic for topic in BY_TOPIC if f"`{topic}`" not in read(ROOT / "docs" / "file-format.md")
    ] == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", read(page)):
            path = page.parent / target
            assert path.is_file()
            headings = re.findall(r"^#+ (.*)", read(path), re.M) if anchor else []
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert not anchor or anchor in slugs


@pytest.mark.parametrize("name", commands.names())
def test_each_commands_help_has_an_example_that_parses(name, game):
    example = build(name).epilog
    assert f"Example:\n  {example}" in game.text(f"{name} --help")
    asked = request_from(shlex.split(example)[1:], commands.GRAMMAR)
    assert asked.command == name
    values_for([*commands.GRAMMAR.find(name).parameters, *commands.GRAMMAR.everywhere], asked)


@posix
@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("two-moves.sh", "15 -> 13 hp"),
        ("battle.sh", "Pursuit: Orcs at the ford"),
        ("skirmish.sh", "18 -> 9 hp"),
        ("all-three.sh", "19/24 hp"),
        ("game-by-text.sh", "for 1 die (as sent); Pip by default"),
        ("bot.py", "Stay back!"),
    ],
)
def test_an_example_runs(script, says, tmp_path):
    shim = tmp_path / "tarry"
    shim.write_text(f'#!/bin/sh\nexec {shlex.join(TARRY)} "$@"\n')
    shim.chmod(0o755)
    paths = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT),
        "TMPDIR": str(tmp_path),
    }
    runner = "sh" if script.endswith(".sh") else sys.executable
    done = subprocess.run(
        [runner, ROOT / "examples" / script], env=os.environ | paths, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert says in done.stdout


def test_the_benchmark_journal_verifies_and_has_parley_open(game):
    make_journal = runpy.run_path(ROOT / "tests" / "bench" / "make_journal.py")["make_journal"]
    assert make_journal(game.path, 1500) == game("verify")["events"] == 1500
    assert {one["system"] for one in game("list")["encounters"]} == {"moves", "battle", "skirmish"}
    assert game("parley")["events"][0]["type"] == "move_chosen"
