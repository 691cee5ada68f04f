from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.journal.content.bestiary import bundled
from tarry.journal.content.monster_files import read_monsters
from tarry.rules.refusal import Refusal

from tests.support.game import shared_data

MONSTERS = [("Bog Imp", 0.5, 6), ("Ash Drake", 10, -1)]
FILES = [
    "name,hd,ac\nBog Imp,1/2,6\nAsh Drake,10,-1\n",
    "My monsters;;\r\n;;\r\nNAME;Hit Dice;Armour Class\r\n"
    "Bog Imp;0,5;6,0\r\n;;\r\nAsh Drake;10**;−1\r\n",
    "sep=\t\nMonster\tHD\tAAC\nBog Imp\t½\t13\nAsh Drake\t10\t20\n",
    "| Name | HD | AC |\n|---|---|---|\n| Bog Imp | 1/2 | 6 [13] |\n| Ash Drake | 10 | -1 |\n",
    "# The fen\n\nBog Imp: AC 6, HD 1/2\n\nAsh Drake: AC -1,\nHD 10, Att 1\n",
    "Bog Imp\nAC 6 [13], HD ½, Att 1 × claw,\nML 7\n\nAsh Drake\nAC –1 [20]\nHD 10\n",
    "```csv\nname,hd,ac\n**Bog Imp**,5e-01,6\nAsh Drake,10,-1\nTotal,10.5,5\n```\n",
    "Bog Imp: HD 1/2, AC\n6\nAsh Drake: AC -1, HD 10\n",
    '[{"Name": "Bog Imp", "HD": 0.5, "AC": 6}, {"name": "Ash Drake", "hd": 10, "ac": -1}]',
]


@pytest.mark.parametrize("text", FILES)
def test_monsters_as_people_save_them(game, text):
    Path("m").write_bytes(text.encode("utf-8-sig"))
    assert game("bestiary import m")["imported"] == 2
    found = [game("bestiary show", name) for name, _, _ in MONSTERS]
    assert [(one["name"], one["hd"], one["ac"]) for one in found] == MONSTERS


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name,hd,ac\nImp,1-Jan,6\n", "Line 2.*HD of Imp"),
        ("name,hd,ac\nImp,01/02/2026,6\n", "HD of Imp"),
        ("name,hd,ac\nImp,1,6\nOrc,1,14\n", "Line 3.*ambiguous"),
        ("name,hd,ac\nImp, the small,1,6\n", "more cells"),
        ("Imp: AC 6, HD 1\nImp: AC 5, HD 1\n", "different figures"),
        ('[{"name": "Imp"', "cut off at line 1"),
        ("just some words", "no monsters"),
    ],
)
def test_an_unclear_file_is_refused_with_its_place(text, why):
    with pytest.raises(Refusal, match=why):
        read_monsters(text, None)


def test_a_file_in_another_encoding_is_named_as_such(game):
    Path("m.csv").write_bytes("name,hd,ac\nÉlan,1,6\n".encode("cp1252"))
    assert "UTF-8" in game.refused("bestiary import m.csv", code="bad_file")


@pytest.mark.parametrize(
    ("name", "number"), [("5e-bits-monsters.json", 334), ("open5e-creatures.json", 325)]
)
def test_every_public_monster_imports_in_one_step(game, name, number):
    reply = game("bestiary import", shared_data(name))
    assert (reply["imported"], len(reply["events"])) == (number, 1)
    goblin, aboleth = game("bestiary show goblin"), game("bestiary show aboleth")
    assert (goblin["cr"], goblin["hd"], goblin["ac"], goblin["dexterity"]) == ("1/4", 1, 6, 14)
    assert (aboleth["cr"], aboleth["hd"], aboleth["ac"]) == ("10", None, 2)
    assert aboleth["languages"] == ["Deep Speech"]


def test_the_bundled_monsters_have_both_kinds_of_figures():
    creatures = list(bundled())
    assert len(creatures) >= 60
    assert all(one.hd and one.cr and one.save and one.dexterity for one in creatures)


PIECES = [
    "\n",
    ",",
    ";",
    "|",
    " ",
    '"',
    "1",
    "2-3",
    "00",
    "name",
    "hd",
    "ac",
    "AC 5",
    "HD 1",
    "x",
    "d6",
    "[",
    "{",
    ":",
]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    with suppress(Refusal):
        assert read_monsters(text, None).creatures
