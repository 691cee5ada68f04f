"""The rules and the readers name options and commands, and leave their spelling to a front end."""

import re

import pytest
from tarry.journal.content.bestiary import Bestiary
from tarry.journal.content.books import read_book
from tarry.journal.content.files import naming_the_place
from tarry.journal.content.tables import read_table
from tarry.rules.creatures.creature import Need, Side
from tarry.rules.refusal import Refusal, Wording

from tests.support.game import ROOT

PAGE = Wording("<{}>".format, "[{}]".format)


def test_a_refusal_that_is_given_its_place_in_a_file_can_still_be_worded():
    with pytest.raises(Refusal) as refused, naming_the_place("trees.txt"):
        read_table("Trees", "1 Oak\n2+ Ash")
    assert refused.value.message.startswith("trees.txt: Line 2")
    assert refused.value.hint == "Name them with --die."
    assert refused.value.worded(PAGE)[1] == "Name them with <die>."


def test_a_command_in_a_hint_is_worded_by_the_front_end():
    with pytest.raises(Refusal) as refused:
        read_book("1,Oak", "trees.csv")
    assert refused.value.hint.endswith("tarry table add NAME FILE")
    assert refused.value.worded(PAGE)[1].endswith("[table add] NAME FILE")


def test_every_front_end_is_told_that_an_unknown_monster_may_be_given_figures():
    with pytest.raises(Refusal) as refused:
        Bestiary(()).troop("2 snarks", Side.FOES, None, Need.RATING)
    assert "Or give its figures" in refused.value.worded(PAGE)[1]


def test_what_was_assumed_names_no_option():
    assumed = read_table("Trees", "d4\n1 Oak\n2 Ash", "1d2").assumed
    assert "the dice given, 1d2, take the place of the file's d4" in assumed


def test_no_rule_and_no_reader_spells_a_flag_or_a_command():
    files = [*(ROOT / "rules").rglob("*.py"), *(ROOT / "journal" / "content").rglob("*.py")]
    spelt = re.compile(r"--[a-z{]|\btarry [a-z]")
    assert [path.name for path in files if spelt.search(path.read_text("utf-8"))] == []
