from concurrent.futures import ThreadPoolExecutor

import pytest

import tarry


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
