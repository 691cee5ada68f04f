"""What a form means, as a browser with no script sends it."""

from pathlib import Path

import pytest
from tarry.journal.service.admission import Admission
from tarry.web.pages.routes import respond
from tarry.web.pages.visit import Guest, Visit

from tests.support.game import BRANN, Game


@pytest.fixture
def game():
    return Game(Path("home/fen.tarry").resolve())


def sent(command, *arguments, **fields):
    form = {"command": command, **{f"arg{at}": one for at, one in enumerate(arguments)}, **fields}
    form = {name.replace("__", "."): [value] for name, value in form.items()}
    return respond(Visit(Guest(Admission(everywhere=True)), "/g/fen/do", {}, form))


@pytest.mark.parametrize(
    ("line", "again"),
    [
        ("npc Marrow Old", ("npc", "marrow", "New")),
        ("place Weir Old --hidden", ("place", "Weir", "New")),
        ("clock Ritual 1/6", ("clock", "RITUAL", "0/4")),
        ("seat Ann", ("seat", "ann")),
    ],
)
def test_a_new_one_never_replaces_an_old_one(game, line, again):
    receipt = game(line)["receipt"]
    answer = sent(*again, new="yes")
    assert answer.status == 422 and b"There is already one called" in answer.body
    assert game("receipt")["receipt"] == receipt


def test_a_cards_text_and_its_secret_can_be_emptied(game):
    game("npc Marrow Old --secret Spy")
    assert sent("npc", "Marrow", "", blank="arg1").status == 303
    answer = sent("npc", "Marrow", o__secret="", blank="o.secret")
    card = game("show Marrow")["card"]
    assert card["text"] == "" and (answer.status, card["secret"]) == (303, None)


def test_the_gm_rolls_for_a_slow_player_with_no_post(game):
    game.play(BRANN, "seat Ann --pc Brann", "check Hide --dc 9 --sealed")
    assert sent("check", o__word="oak").status == 303
    assert game("log --last 1")["events"][0]["source"] == "sealed"


def test_a_result_does_not_repeat_the_last_notice(game):
    game("clock Ritual 1/6")
    assert b"Ritual" not in sent("table list", show="yes", back="world?told=1").body


@pytest.mark.parametrize(
    ("parts", "foes"),
    [(("", "orc", "", ""), ["Orc"]), (("2", "Imp", "5", "1"), ["Imp 1", "Imp 2"])],
)
def test_a_foe_is_put_together_from_its_fields(game, parts, foes):
    game(BRANN)
    fields = {f"part.f.{at}": part for at, part in enumerate(parts)}
    sent("battle start", "X", pattern__f="foe=[{0} ]{1}[: AC {2}, HD {3}]", **fields)
    assert [one["name"] for one in game("resume")["participants"][1:]] == foes
