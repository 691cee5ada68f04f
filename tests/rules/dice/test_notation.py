from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.rules.dice.expression import roll_expression
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal

from tests.support.table import Scripted, Seeded


class Extreme:
    def __init__(self, top):
        self.top = top

    def roll(self, ask):
        return Roll("", "", ask.sides, (ask.lowest + (ask.sides - 1) * self.top,) * ask.dice)


def roll(text, *faces):
    return roll_expression(text, "Ann", "", Scripted(*faces))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("1d20−2", -1, 18), ("1d20–2", -1, 18), ("2D6", 2, 12), ("2d6+0", 2, 12),
        ("1d6 + -1", 0, 5), ("1d6-6", -5, 0), ("0d6", 0, 0), ("d%", 1, 100),
        ("3d6x10", 30, 180), ("3d6×10", 30, 180), ("3d6*10", 30, 180),
        ("4d6dl1", 3, 18), ("4d6kh3", 3, 18), ("4d6k3", 3, 18), ("4d6dh1", 3, 18),
        ("2d20kh", 1, 20), ("2d20kl1+5", 6, 25), ("4dF", -4, 4), ("1d8+1d6[fire]", 2, 14),
        ("/r 1d20+3", 4, 23), ("!r 1d20+3", 4, 23), ("(1d4+1)*2", 4, 10), ("1d6/2", 0, 3),
        ("-1+d6", 0, 5), ("adv+3", 4, 23), ("d20+3 dis", 4, 23),
    ],
)  # fmt: skip
def test_the_range_of_an_expression(text, low, high):
    assert [roll_expression(text, "", "", Extreme(top)).total for top in (0, 1)] == [low, high]


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("4d6dl1", (5, 1, 6, 3), 14, (1,)), ("d20adv", (4, 17), 17, (0,)),
        ("d20dis+1", (4, 17), 5, (1,)), ("1d6!", (6, 6, 2), 14, ()),
        ("2d6r1", (1, 4, 1, 5), 9, (0, 2)), ("1d6ro1", (1, 1), 1, (0,)),
    ],
)  # fmt: skip
def test_every_face_is_kept(text, faces, total, dropped):
    made = roll(text, *faces)
    assert (made.faces, made.total, made.dropped) == (faces, total, dropped)


@pytest.mark.parametrize(
    "text",
    ["4d6qq1", "1d0", "1d6/0", "1d1!", "9999999d99999999", "", "1d6+", "2d6 fire", "1d6r<7",
     "1001d6", "1d1000001", "1+" * 250 + "1", "(" * 21 + "1" + ")" * 21, "d66+" * 60 + "1"],
)  # fmt: skip
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(Refusal):
        roll_expression(text, "", "", Seeded(Random(1)))


@pytest.mark.parametrize(
    ("text", "pool", "sides"),
    [("d20! adv", "d20adv!", 20), ("d20 r1 dis", "d20dis r1", 20), ("2d6 kh1", "2d6 kh1", 6),
     ("d 66", "d 66", 66)],
)  # fmt: skip
def test_a_spaced_expression_on_record_gives_the_same_facts_again(text, pool, sides):
    made = roll_expression(text, "", "", Seeded(Random(1)))
    assert (made.expression, made.terms[0].text, made.sides) == (text, pool, sides)


@settings(max_examples=600)
@given(st.text() | st.text("0123456789dDFkhlro!<>=%+-*/x()[] −adv", max_size=14))
def test_any_text_gives_a_result_or_a_refusal(text):
    with suppress(Refusal):
        assert isinstance(roll_expression(text, "", "", Seeded(Random(1))).total, int)
