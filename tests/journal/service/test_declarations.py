"""A command is declared once, and every front end and the policy read that."""

import ast
import re
import subprocess
import sys
from typing import Annotated

import pytest
from tarry.cli import commands
from tarry.journal.service import catalog, policy
from tarry.journal.service.layout import say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import argument, flag

import tarry
from tests.support.game import ROOT


def test_the_policy_names_every_command():
    assert set(policy.POLICY) == set(catalog.every())


def test_the_policy_names_only_parameters_that_some_such_command_has():
    for access in set(policy.POLICY.values()):
        names = [name for name, one in policy.POLICY.items() if one == access]
        fields = {one.field for name in names for one in catalog.find(name).parameters}
        shared = set(catalog.SHARED)
        assert set(f"{access.viewer or ''} {access.player or ''}".split()) - shared <= fields, names


@pytest.fixture
def hum(monkeypatch):
    catalog.every()
    monkeypatch.setattr(catalog, "_DECLARED", dict(catalog._DECLARED))

    @catalog.command("hum", "dirge")
    def body(
        call,
        tune: Annotated[str, argument("TUNE", "Which.")],
        loud: Annotated[bool, flag("loud", "Louder.")] = False,
    ):
        """Hum a tune."""
        heard = tune.upper() if loud else tune
        return Reply(lambda: {"heard": heard}, lambda: [say(heard)])


def test_a_new_command_is_in_the_cli_in_play_and_in_step(hum, game, write):
    assert "hum" in commands.names() and game.text("hum dirge --loud") == "DIRGE\n"
    assert tarry.open(game.path).step("hum", "reel", loud=True) == {"heard": "REEL"}
    assert "JIG" in write(game, "/hum jig --loud\r")


def test_a_command_that_the_policy_does_not_name_is_refused_to_every_seat(hum, game):
    game("seat Gil --role gm")
    for seat in ("players", "Gil"):
        game.refused(f"--seat {seat} hum dirge", code="forbidden")


def test_a_step_from_python_loads_no_terminal_library(game):
    program = (
        "import sys, tarry; tarry.open(sys.argv[1]).step('note', 'Rain');"
        "print({'typer', 'click', 'rich', 'tarry.cli'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program, game.path], capture_output=True, cwd=ROOT)
    assert done.stdout.strip() == b"set()"


def test_no_flag_is_spelt_below_the_service():
    sources = [*(ROOT / "journal").rglob("*.py"), *(ROOT / "rules").rglob("*.py")]
    spelt = [
        (path.name, node.value)
        for path in sources
        if "service" not in path.parts and path.name not in ("stylesheet.py", "refusal.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.search(r"(?<![\w-])--[a-z]{2}", str(node.value))
    ]
    assert spelt == []
