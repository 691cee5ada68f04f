"""Words become a request in one way, at the terminal and in a chat."""

import subprocess
import sys

import pytest
from tarry.cli.commands import GRAMMAR
from tarry.journal.service import FrontEnd, Game, Refusal, request
from tarry.journal.service.lines import line_for, request_in
from tarry.journal.service.vocabulary import text_of
from tarry.journal.service.words import request_from

from tests.support.game import BRANN, TARRY


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("", request("resume")),
        ("PC", request("pc list")),
        ("pc set Bo --no-hireling", request("pc set", "Bo", hireling=False)),
        ("-e2 slay strong", request("slay", "strong", encounter="2")),
        ("-e 2 slay -e 3", request("slay", encounter="3")),
        ("-e 2 pc list", request("pc list")),
        ("track gold -5 —WHY=a=b", request("track", "gold", "-5", why="a=b")),
        ("npc A --tag x --tag -y", request("npc", "A", tag=["x", "-y"])),
        ("note -- --hidden", request("note", "--hidden")),
        ("battle", request("battle", help=True)),
        ("help pc add", request("pc add", help=True)),
    ],
)
def test_both_read_a_line_alike(line, meant):
    assert request_in(line) == request_from(line.split(), GRAMMAR) == meant


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("check x --dce 3", "No such option: --dce. Did you mean --dice or --dc?"),
        ("roll d6 --dice 1 --dice 2", "--dice is given twice."),
        ("roll d6 --dice", "--dice needs a value."),
        ("note x --hidden=no", "--hidden takes no value."),
        ("-x note", "No such option: -x"),
        ("pc nope", 'There is no command "pc nope".'),
        ("games", 'There is no command "games".'),
    ],
)
def test_a_slip_is_named(line, said):
    with pytest.raises(Refusal) as refusal:
        request_in(line)
    assert refusal.value.message.startswith(said)


@pytest.mark.parametrize("name", ["Run!", 'The "Ace"', "It's $5", "--x", "~/a", "a=‘b’ “c”"])
def test_a_suggestion_is_read_back_as_it_was_meant(name):
    asked = request("clock", name, "0/6", why=name)
    assert request_in(line_for(asked)) == asked


def test_a_chat_has_help_with_only_what_the_seat_may_use(game):
    game.play(BRANN, "seat Ann --pc Brann")
    chat = Game(game.path, FrontEnd(line_for, as_data=False, takes_lines=True), "Ann")
    every, note = (
        " ".join(text_of(row.spans) for row in chat.do(request_in(line)).rows())
        for line in ("help", "note --help")
    )
    assert "slay" in every and "reveal" not in every
    assert "--amend" in note and "--hidden" not in note


def test_a_step_at_the_terminal_does_not_load_typer(game):
    command = [sys.executable, "-X", "importtime", *TARRY[1:], "-j", game.path, "note", "x"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "eventsourcing" in loaded and "typer" not in loaded
