"""Reading a command's words, and wrapping prose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tarry.cli.play.wrapping import row_starts
from tarry.journal.service.lines import quoted, split


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "thread The hag's mirror isn't here",
            ["thread", "The", "hag's", "mirror", "isn't", "here"],
        ),
        ("npc 'Old Marrow' 'He won't row'", ["npc", "Old Marrow", "He won't row"]),
        ("note 'tis dark", ["note", "'tis", "dark"]),
        ('npc Marrow "Owes us --tag wary', ["npc", "Marrow", "Owes us", "--tag", "wary"]),
        ("scene “The mill”", ["scene", "The mill"]),
        ('gear 6" --pc=B', ["gear", '6"', "--pc=B"]),
        (r'backup C:\games\a "D:\my games\"', ["backup", r"C:\games\a", "D:\\my games\\"]),
        ('x --spell Ann="Big Ogre":4 ""', ["x", "--spell", "Ann=Big Ogre:4", ""]),
    ],
)
def test_quotes_group_words_and_are_never_an_error(text, words):
    assert split(text) == words


@given(st.lists(st.text("a '\"“”=-~/\n"), max_size=4))
def test_a_command_that_is_shown_reads_back_as_the_same_words(words):
    assert split(" ".join(map(quoted, words))) == words


def test_prose_wraps_after_a_word_unless_the_word_fills_the_row():
    assert row_starts("the old mill", 10) == [0, 8]
    assert row_starts("a" * 25, 10) == [0, 10, 20]
    assert row_starts("龍" * 6, 10) == [0, 5]
