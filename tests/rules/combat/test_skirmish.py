import pytest
from tarry.rules.combat.facts import Order
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal

from tests.support.table import Fight, only, pc

ORC = "Orc: AC 6, HD 1"


@pytest.mark.parametrize(
    ("kind", "level", "hd"),
    [("fighter", 5, 5), ("dwarf", 3, 3), ("cleric", 5, 3), ("elf", 4, 2), ("thief", 1, 1),
     ("wizard", 3, 1), ("Magic User", 4, 2), ("soldier", 0, 1)],
)  # fmt: skip
def test_hit_dice_by_class(kind, level, hd):
    assert pc("Ann", kind, level).max_hd == hd


@pytest.mark.parametrize(
    ("to_hit", "face", "hits"), [(0, 13, 1), (0, 12, 0), (1, 12, 1), (-20, 20, 1), (20, 1, 0)]
)
def test_a_die_hits_on_19_less_ac_a_20_always_and_a_1_never(to_hit, face, hits):
    facts = Fight("skirmish", [pc("Ann", to_hit=to_hit)], ORC).play("round", face, 2)
    assert only(facts, Roll)[0].hits == hits


def test_the_felled_still_strike_and_both_falling_is_a_draw():
    fight = Fight("skirmish", [pc("Ann")], ORC)
    fight.play("round", 20, 20)
    assert fight.winner == "draw"


@pytest.mark.parametrize(("order", "winner"), [("party-first", "party"), ("foes-first", "foes")])
def test_the_skirmish_order_house_rule(order, winner):
    fight = Fight("skirmish", [pc("Ann")], ORC, house={"skirmish_order": order})
    fight.play("round", 20)
    assert fight.winner == winner


@pytest.mark.parametrize(
    ("rule", "dice", "hits"), [("all", 12, 12), ("roll-10", 10, 10), ("best-10", 12, 10)]
)
def test_the_attack_dice_house_rule(rule, dice, hits):
    fight = Fight("skirmish", [pc("Ann")], "Titan: AC 0, HD 12", house={"attack_dice": rule})
    assert only(fight.play("round", 2, *[15] * dice), Roll)[1].hits == hits


def test_hits_go_to_the_weakest_and_those_beyond_the_group_are_lost():
    fight = Fight("skirmish", [pc("Ann", level=2)], "Chief: AC 6, HD 3", ORC, "Ogre: AC 5, HD 1")
    fight.play("round", 20, 20, 1, 1, 1, 1, 1)
    assert [f.hd for f in fight.state.fighters] == [2, 2, 0, 1]
    fight.play("round", 1, 1, 1, orders=(Order("spell", "Ann", "Chief", 9),))
    assert fight["Ogre"].hd == 1


def test_healing_does_not_raise_the_defeated():
    fight = Fight("skirmish", [pc("Ann"), pc("Bo", "cleric", ac=5)], ORC)
    fight.play("round", 1, 1, 20)
    with pytest.raises(Refusal, match="is down"):
        fight.play("round", orders=(Order("heal", "Bo", "Ann", 1),))


def test_withdrawing_suffers_the_round_and_leaves_undefeated():
    fight = Fight("skirmish", [pc("Ann", level=2)], ORC)
    fight.play("round", 20, orders=(Order("withdraw", "Ann"),))
    fight.play("aftermath", 4)
    assert (fight.winner, fight["Ann"].state, fight["Ann"].hp) == ("foes", "withdrawn", 6)


def test_only_hd_lost_in_this_fight_cost_hp():
    fight = Fight("skirmish", [pc("Ann", level=3, hd_lost=1)], ORC)
    fight.play("round", 20, 1, 20)
    fight.play("aftermath", 5)
    assert (fight["Ann"].hp, fight["Ann"].sheet.current_hd) == (5, 1)


def test_an_attack_must_split_exactly_the_dice_there_are():
    with pytest.raises(Refusal, match="exactly 2 attack dice"):
        Fight("skirmish", [pc("Ann", level=2)], ORC).play(
            "round", orders=(Order("attack", "Ann", "Orc", 3),)
        )
