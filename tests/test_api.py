import subprocess
import sys
import typing
from concurrent.futures import ThreadPoolExecutor

import pytest
from tarry.journal.application import writing

import tarry
from tests.support.game import ROOT


@pytest.fixture
def journal(goblins):
    return tarry.open(goblins.path)


def test_the_api_gives_what_the_commands_give(journal, goblins):
    reply = journal.step("flee", dice=[3, 19], advantage=True, mod=0, say=None)
    assert reply["encounter"]["winner"] == "party"
    assert journal.history() == goblins("log")["events"]
    assert journal.situation(1)["participants"] == reply["participants"]
    assert journal.odds()["win"] == 1
    assert journal.export("markdown", everything=True) == goblins.text("export --all --format md")
    assert reply["receipt"] in journal.post("discord")[0]


def test_a_players_text_is_never_a_flag_or_a_file(journal):
    assert journal.step("note", "--help")["events"][0]["fact"]["text"] == "--help"
    assert journal.step("parley", say="--dice=20")["events"][1]["source"] == "random"
    for command, arguments, options in (
        ("export", (), {"output": "x"}),
        ("note", ("x",), {"journal": "other"}),
        ("note", ("x",), {"Journal": "other"}),
        ("start", ("x",), {"moves": "x.toml"}),
        ("note", ("x",), {"no_such_flag": 1}),
    ):
        with pytest.raises(tarry.Refusal) as refused:
            journal.step(command, *arguments, **options)
        assert refused.value.code == "usage"


def test_threads_take_turns(journal, goblins):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: journal.step("note", n), range(12)))
    assert goblins("verify")["steps"] == 14


def test_false_turns_a_setting_off(journal):
    assert journal.step("pc set", "Thrip", magic_weapon=True)["magic_weapon"]
    assert not journal.step("pc set", "Thrip", magic_weapon=False)["magic_weapon"]


def test_a_read_goes_through_no_command_line(goblins):
    script = (
        "import sys, tarry; j = tarry.open(sys.argv[1])\n"
        "j.situation(), j.odds(), j.history(), j.export(), j.post()\n"
        "print([name for name in sys.modules if name.startswith(('typer', 'tarry.cli'))])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, goblins.path], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_one_journals_lock_does_not_hold_up_another(journal, new_game):
    other = tarry.open(new_game().path)
    with ThreadPoolExecutor(1) as pool, writing(journal.path):
        assert pool.submit(other.step, "note", "x").result(timeout=60)["receipt"]


def test_the_answers_have_the_keys_that_their_types_declare(journal):
    for method, answer in (
        (journal.situation, journal.situation()),
        (journal.odds, journal.odds()),
        (journal.step, journal.step("roll", "d6", post=True)),
    ):
        shape = typing.get_type_hints(method)["return"]
        assert shape.__required_keys__ <= answer.keys() <= shape.__annotations__.keys()
    assert all(event.keys() <= tarry.Event.__annotations__.keys() for event in journal.history())


def test_a_receipt_with_the_wrong_step_is_not_the_journals(journal):
    code = journal.situation()["receipt"].partition("-")[2]
    with pytest.raises(tarry.Refusal, match="not a receipt of this journal"):
        journal.changes(f"999-{code}")
