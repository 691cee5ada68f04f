"""What a liberty was worth agrees with `odds`, and with icepool."""

from collections import Counter

import icepool
import pytest
from icepool import d6, d20
from pytest import approx
from tarry.journal.verification.audit.chance import at_least
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Order
from tarry.rules.combat.house import House
from tarry.rules.combat.skirmish.next_round import ends_of_round

from tests.support.exact import icepool_skirmish, ranks_of_one_hd
from tests.support.game import BRANN, GOBLINS, THRIP

SOLDIER = "pc add Sal --class soldier --hp 6 --ac 6"


def worth(game):
    (one,) = game("audit --summary")["irregularities"]
    return one["win_before"], one["win_after"]


def win(game, *lines):
    game.play(*lines)
    return game("odds")["win"]


@pytest.mark.parametrize(
    ("by_the_book", "as_played"),
    [
        (["start X --pc Thrip --foe ogre"], ["start X --pc Thrip --foe ogre --slay 5"]),
        ([GOBLINS, "flee --declare"], [GOBLINS, "flee --advantage --declare"]),
        ([GOBLINS, "slay weak --declare"], [GOBLINS, "slay weak --mod 11 --declare"]),
        (["battle start X --pc Brann --foe '3 orcs'"],
         ["battle start X --pc Brann --foe '3 orcs' --tactic party:+3:hill"]),
        (["skirmish start X --pc Brann --foe ogre"],
         ["skirmish start X --pc Brann --foe 'Ogre: AC 7, HD 3'"]),
        (["skirmish start X --pc Brann --foe ogre"],
         ["skirmish start X --pc Brann --foe ogre", "pc set Brann --to-hit 4"]),
        ([GOBLINS, "flee --dice 2"], [GOBLINS, "flee --dice 2", "undo", "parley --declare"]),
        ([GOBLINS, "flee --dice 2"], [GOBLINS, "flee --dice 2", "abandon", GOBLINS]),
    ],
)  # fmt: skip
def test_both_chances_are_what_odds_gives_at_those_states(new_game, by_the_book, as_played):
    honest, bent = new_game(), new_game()
    expected = win(honest, THRIP, BRANN, *by_the_book), win(bent, THRIP, BRANN, *as_played)
    assert worth(bent) == approx(expected)


def test_a_last_move_with_advantage_agrees_with_icepool(goblins):
    goblins.play("parley --dice 2", "flee --advantage")
    chances = (die + 2 >= 17 for die in (d20, d20.highest(2)))
    assert worth(goblins) == approx([float(one.probability(True)) for one in chances])


def test_a_tactic_agrees_with_icepool(game):
    game.play(BRANN, "battle start X --foe '3 orcs' --tactic party:+3:hill")
    leads = ((d6 - d6 + lead).reroll([0], depth="inf") for lead in (5 - 6, 8 - 6))
    assert worth(game) == approx([float(one.probability(">", 0)) for one in leads])


def test_a_spell_agrees_with_icepool(game):
    """It fells one orc of two for certain, while both strike back."""
    game.play(SOLDIER, "skirmish start X --foe '2 orcs'", "skirmish round --spell Sal=Orcs:1")
    unhurt = float((2 @ (d20 >= 13)).probability(0))
    assert worth(game) == approx(
        (icepool_skirmish(1, 13, 2, 13), unhurt * icepool_skirmish(1, 13, 1, 13))
    )


@pytest.mark.parametrize("order", ["simultaneous", "party-first", "foes-first"])
def test_a_round_under_the_default_orders_leaves_the_odds_as_they_were(order):
    fight = ranks_of_one_hd(3, 5, 4, 6)
    fight = fight._replace(terms=fight.terms._replace(house=House(skirmish_order=order)))
    odds, orders = referee.system(fight).odds, (Order("attack", "Guards", "Orcs", 3),)
    ends = ends_of_round(fight, orders)
    assert sum(chance * odds(end).win for chance, end in ends) == approx(odds(fight).win)


def test_past_the_limits_the_worth_is_unknown(game):
    game.play(BRANN, "skirmish start War --ally '40 ogres' --foe '40 ogres' --finish")
    report = game("audit --summary")
    (one,) = report["irregularities"]
    assert (one["win_before"], one["win_after"]) == (None, None) and "unknown" in one["text"]
    assert (report["luck"]["fights"], report["luck"]["too_large"]) == (0, 1)


def test_luck_keeps_typed_dice_apart_and_says_how_rare_they_were(game):
    chance = win(game, BRANN, "battle start X --foe '4 orcs'")
    game.play("battle roll --dice 6,1", "abandon --dice 1,1,1")
    for _ in range(3):
        game.play("rest long", "battle start X --foe '4 orcs'", "battle roll --dice 6,1")
        game("abandon --dice 1,1,1")
    other = win(game, "rest long", "start Y --foe ogre")
    game("finish")
    luck = game("audit --summary")["luck"]
    assert (luck["fights"], luck["expected_wins"]) == (5, approx(4 * chance + other))
    typed = luck["typed"]
    assert (typed["wins"], typed["chance"], typed["verdict"]) == (4, approx(chance**4), "rare")
    assert luck["generated"]["verdict"] == "ordinary"


def test_the_chance_of_so_many_wins_agrees_with_icepool():
    wins = 7 @ (d20 >= 6) + 5 @ (d6 >= 5) + 2 @ icepool.Die([True])
    for number in range(16):
        found = at_least(number, Counter({0.75: 7, 1 / 3: 5, 1.0: 2}))
        assert found == approx(float(wins.probability(">=", number)), abs=1e-12)


def test_a_long_run_is_judged_by_the_normal_curve():
    wins = 500 @ (d6 >= 4).simplify()
    assert at_least(276, Counter({0.5: 500})) == approx(float(wins.probability(">=", 276)), 0.02)
