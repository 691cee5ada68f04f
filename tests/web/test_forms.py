"""What a form means, as a browser with no script sends it."""

from pathlib import Path

import pytest
from tarry.journal.service.admission import Admission, GameSeat
from tarry.web.pages.routes import respond
from tarry.web.pages.visit import Guest, Visit

from tests.support.game import BRANN, Game


@pytest.fixture
def game():
    return Game(Path("home/fen.tarry").resolve())


def page(name=""):
    return respond(Visit(Guest(Admission(everywhere=True)), f"/g/fen/{name}")).body.decode()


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
    answer = sent(*again, o__new="yes")
    assert answer.status == 422 and b"There is already a" in answer.body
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


def test_a_new_one_that_is_sent_twice_is_made_once_and_not_refused(game):
    game(BRANN)
    assert [sent("npc", "Zed", o__new="yes", once="k").status for _ in range(2)] == [303, 303]
    assert len(game("npc")["cards"]) == 1


def test_a_fight_alone_offers_its_experience_to_the_one_who_fought(game):
    game.play(BRANN, "pc add Bo --hp 5", "start X --pc Bo --foe goblin", "slay strong --dice 20")
    assert "Give Bo 50 XP" in page() and "Give everyone" not in page()


def test_a_recap_has_no_secret_unless_it_is_asked_for(game):
    game.play("note Dinner", "note --hidden 'The butler did it'")
    assert b"butler" not in sent("recap", show="yes").body
    assert b"butler" in sent("recap", show="yes", o__with_hidden="yes").body


def test_any_command_takes_several_arguments(game):
    game(BRANN)
    sent("table roll", args="action\r\ntheme")
    told = [e["fact"]["table"] for e in game("log --all")["events"] if e["type"] == "table_rolled"]
    assert told == ["action", "theme"]


def test_a_session_and_an_old_scene_have_their_new_titles(game):
    game.play("session Old", "note x", "scene Mill", *(f"scene Later{n}" for n in range(31)))
    game.play("session New --amend 1", "scene Weir --amend 1")
    assert ">New<" in page() and ">Weir<" in page() and "Mill" not in page()


def test_a_player_is_warned_of_the_round_that_they_send_orders_for(game):
    game.play("pc add Bo --class wizard --hp 9 --ac 9", "seat Ann --pc Bo")
    game("skirmish start X --foe '6 goblins'")
    guest = Guest(Admission((GameSeat(game.path, "Ann"),)))
    assert b"Danger: Bo (1 HD)" in respond(Visit(guest, "/g/fen/")).body
