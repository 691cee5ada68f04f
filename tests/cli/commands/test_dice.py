import pytest

from tests.support.game import rolls


@pytest.mark.parametrize(
    ("words", "faces", "total"),
    [
        ("4d6 d1", "6,5,4,1", 15), ("4d6 d 1", "6,5,4,1", 15), ("4d6 D2", "6,5,4,1", 11),
        ("4d6 k3", "6,5,4,1", 15), ("4d6 kh 3", "6,5,4,1", 15), ("4d6 k h 3", "6,5,4,1", 15),
        ("4d6 dl 1 + 2", "6,5,4,1", 17), ("4d6 d1+2", "6,5,4,1", 17), ("4 d 6 k 2", "6,5,4,1", 11),
        ("4d6 r1 kh3", "6,5,4,1,6", 17), ("4d6 r1kh3", "6,5,4,1,6", 17), ("2d20 kh", "3,9", 9),
        ("2d20 k", "3,9", 9), ("1d6 !", "6,2", 8), ("1d6 ! >4", "5,2", 7), ("1d6 !>=5", "5,2", 7),
        ("1d6 ! 5", "5,2", 7), ("1d6 r < 3", "2,4", 4), ("1d6 rr1", "1,4", 4),
        ("d20 ro1 adv", "1,8,12", 12), ("d20ro1 adv", "1,8,12", 12), ("d20 adv ro1", "1,8,12", 12),
        ("d20 ro 1 dis + 2", "1,8,12", 10), ("d20 adv+3", "4,9", 12), ("d20 disadv", "4,9", 4),
        ("( 1d4 + 1 ) * 2", "3", 8), ("1d8 [fire] + 1d6", "2,3", 5), ("1d6 x10+1", "2", 21),
        ("1d6 r = 2", "2,4", 4), ("4d6 d l 1", "6,5,4,1", 15),
        ("1d6 ÷ 2", "5", 2), ("d 20", "7", 7), ("d 66", "2,3", 23), ("1 d66", "40", 40),
    ],
)  # fmt: skip
def test_spaces_change_no_roll_whether_or_not_the_shell_splits_them(game, words, faces, total):
    for form in (words.split(), [words], [words.replace(" ", "")]):
        reply = game(f"roll --dice {faces}", *form)
        assert (reply["total"], rolls(reply)[0]["purpose"]) == (total, "a free roll")
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("words", "faces", "total", "label"),
    [
        ("4d6 d1 Strength", "6,5,4,1", 15, "Strength"),
        ("4d6 kh 3 Strength", "6,5,4,1", 15, "Strength"),
        ("1d20 d6 goblins", "7", 7, "d6 goblins"),
        ("1d6! 3 goblins", "2", 2, "3 goblins"),
        ("1d20 3 goblins", "7", 7, "3 goblins"),
        ("1d20 disarm the trap", "7", 7, "disarm the trap"),
        ("1d20 'keep 3 watches'", "7", 7, "keep 3 watches"),
        ("1d20 [Stealth]", "7", 7, "[Stealth]"),
    ],
)
def test_the_label_begins_where_the_notation_ends(game, words, faces, total, label):
    reply = game(f"roll {words} --dice {faces}")
    assert (reply["total"], rolls(reply)[0]["purpose"]) == (total, label)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("8d6 d4", "dice to drop, or another die"),
        ("1d20 d6", "dice to drop, or another die"),
        ("4d6 drop lowest", "a rule, or a label"),
        ("d20 with advantage", "a rule, or a label"),
        ("5d10 '>7'", "not understood"),
        ("2d6 min2", "not understood"),
        ("d20adv dis", "only one of"),
        ("1d6 !!", "repeats a rule"),
    ],
)
def test_a_rule_that_is_unclear_or_unknown_is_refused(game, words, why):
    assert why in game.refused(f"roll {words}", code="bad_dice")
