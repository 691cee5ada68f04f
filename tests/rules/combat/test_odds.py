import re
from collections import Counter
from copy import copy
from math import sqrt
from random import Random

import icepool
import pytest
from pytest import approx
from tarry.journal.content.move_sets import move_set
from tarry.rules.combat.facts import DC, Edge
from tarry.rules.combat.skirmish.odds import odds as skirmish_odds
from tarry.rules.creatures.creature import Side

from tests.support.exact import icepool_skirmish, ranks_of_one_hd
from tests.support.game import ROOT
from tests.support.table import THRIP, Fight, Seeded, pc

DCS = (DC("slay", 19), DC("flee", 17), DC("parley", 10))
PLANS = {
    "parley slay:strong": (0.87, 1.16, 0.06, 0),
    "parley slay:moderate": (0.87, 1.8, 0.06, 0),
    "parley slay:weak": (0.87, 2.43, 0.06, 0.13),
    "parley flee": (0.86, 0, 0.06, 0),
    "flee parley": (0.748, 0, 0.05175, 0),
    "flee slay:strong": (0.545, 4.06, 0.085, 0),
    "flee slay:moderate": (0.545, 6.3, 0.085, 0),
    "flee slay:weak": (0.545, 8.505, 0.085, 0.455),
    "slay:strong parley": (0.766, 5.8, 0.051625, 0),
    "slay:moderate parley": (0.766, 9, 0.051625, 0),
    "slay:strong flee": (0.545, 5.8, 0.0825, 0),
    "slay:moderate flee": (0.545, 9, 0.0825, 0),
    "slay:weak": (0.35, 12.15, 0.05, 0.65),
}


def close(value):
    return approx(value, abs=1e-6)


def plans(hp):
    found = Fight("moves", [THRIP._replace(hp=hp)], "2 goblins", dcs=DCS).odds.plans
    return {" ".join(p.moves): (p.win, p.hp_lost, p.natural_20, p.zero_hp) for p in found}


def test_thrips_thirteen_plans_best_first():
    assert plans(15) == {name: close(figures) for name, figures in PLANS.items()}
    assert next(iter(plans(15))) == "parley slay:strong"


@pytest.mark.parametrize(
    ("hp", "plan", "figures"),
    [(9, "slay:strong flee", (0.545, 5.8, 0)), (8, "slay:strong", (0.35, 5.8, 0.65)),
     (2, "slay:strong", (0.35, 1.9, 0.95)), (8, "slay:weak", (0.35, 7.6, 0.95))],
)  # fmt: skip
def test_a_wounded_start(hp, plan, figures):
    win, lost, _, zero = plans(hp)[plan]
    assert (win, lost, zero) == close(figures)


def test_a_move_at_disadvantage_agrees_with_icepool():
    flee = (icepool.d20 + 2 >= 17).probability(True)
    parley = (icepool.d20.lowest(2) + 5 >= 10).probability(True)
    assert plans(15)["flee parley"][0] == close(float(flee + (1 - flee) * parley))


@pytest.mark.parametrize(
    ("lead", "tie", "win", "margins"),
    [
        (0, 1 / 6, 1 / 2, (7 / 15, 1 / 30, 0, 0)), (1, 5 / 36, 21 / 31, (18 / 31, 3 / 31, 0, 0)),
        (2, 1 / 9, 13 / 16, (5 / 8, 3 / 16, 0, 0)), (3, 1 / 12, 10 / 11, (20 / 33, 10 / 33, 0, 0)),
        (4, 1 / 18, 33 / 34, (9 / 17, 15 / 34, 0, 0)), (5, 1 / 36, 1, (2 / 5, 3 / 5, 0, 0)),
        (6, 0, 1, (5 / 18, 25 / 36, 1 / 36, 0)), (10, 0, 1, (0, 7 / 12, 5 / 12, 0)),
        (11, 0, 1, (0, 5 / 12, 5 / 9, 1 / 36)), (16, 0, 1, (0, 0, 5 / 12, 7 / 12)),
        (21, 0, 1, (0, 0, 0, 1)),
    ],
)  # fmt: skip
def test_battle_odds_by_lead(lead, tie, win, margins):
    edge = (Edge(Side.PARTY, "lead", lead),)
    odds = Fight("battle", [pc("Ann")], "Orc: AC 9, HD 1, hp 4", tactics=edge).odds
    assert (odds.tie, odds.win, *odds.margins["party"].values()) == close((tie, win, *margins))
    margin = (icepool.d6 - icepool.d6 + lead).reroll([0], depth="inf")
    assert odds.win == close(float(margin.probability(">", 0)))


def fighter_and_goblins(hd, goblins, **house):
    return Fight(
        "skirmish", [pc("Ann", level=hd, ac=4)], f"{goblins} Goblins: AC 6, HD 1", house=house
    )


def test_one_fighter_against_four_goblins():
    odds = fighter_and_goblins(3, 4).odds
    assert odds[:4] == close((0.3239443937, 0.6362103788, 0.0398452275, 3.0414222073))
    assert odds.falls == {"Ann": close(1 - 0.3239443937)}
    assert fighter_and_goblins(3, 4, skirmish_order="party-first").odds.win == close(0.548248)
    assert fighter_and_goblins(3, 4, skirmish_order="foes-first").odds.win == close(0.209049)
    assert fighter_and_goblins(1, 1).odds[:3] == close((14 / 29, 9 / 29, 6 / 29))


def test_the_hd_that_the_fighter_wins_with():
    """Three fighters of 1 HD fall in turn, as one fighter's three HD do."""
    three = [pc(name, ac=4) for name in ("First", "Second", "Third")]
    stands = [1 - p for p in Fight("skirmish", three, "4 Goblins: AC 6, HD 1").odds.falls.values()]
    left = (stands[0], stands[1] - stands[0], stands[2] - stands[1])
    assert left == close((0.0519066023, 0.1320196218, 0.1400181696))


def test_the_fighter_wins_from_every_state():
    table = [[fighter_and_goblins(hd, n).odds.win for n in (1, 2, 3, 4)] for hd in (1, 2, 3)]
    assert table == [
        close([0.48275862, 0.13402364, 0.02315291, 0.00259785]),
        close([0.92531809, 0.58380686, 0.24301641, 0.07029628]),
        close([0.99429855, 0.89995176, 0.63062505, 0.32394439]),
    ]


def test_a_skirmish_agrees_with_icepool():
    assert skirmish_odds(ranks_of_one_hd(7, 4, 9, 6)).win == close(icepool_skirmish(7, 13, 9, 15))
    assert skirmish_odds(ranks_of_one_hd(20, 4, 20, 6)).win == close(0.84797307)


def test_only_past_100_hd_a_side_is_it_an_estimate():
    assert not skirmish_odds(ranks_of_one_hd(100, 5, 100, 5)).estimate
    large = skirmish_odds(ranks_of_one_hd(200, 5, 200, 5))
    assert large.estimate
    assert "Estimated" in large.summary()
    assert large.win == approx(0.5, abs=0.06)


def played(fight, times=600):
    dice = Seeded(Random(3))
    return [copy(fight).finish(dice) for _ in range(times)]


def agrees(chance, seen):
    return abs(sum(seen) / len(seen) - chance) <= 4 * sqrt(chance * (1 - chance) / len(seen)) + 1e-9


@pytest.mark.parametrize(
    "house",
    [{}, {"skirmish_order": "party-first"}, {"skirmish_order": "foes-first"},
     {"attack_dice": "roll-10"}, {"attack_dice": "best-10"}],
)  # fmt: skip
def test_skirmish_odds_agree_with_play_over_mixed_acs(house):
    party = [
        pc("Ann", level=4, ac=3, to_hit=2),
        pc("Bo", "thief", 4, ac=7),
        pc("Cy", level=13, ac=3),
    ]
    foes = ("3 Orcs: AC 7, HD 1", "Titan: AC 2, HD 14", "Chief: AC 7, HD 2")
    fight = Fight("skirmish", party, *foes, house=house)
    ends, odds = played(fight), fight.odds
    for name, chance in (("party", odds.win), ("foes", odds.lose), ("draw", odds.draw)):
        assert agrees(chance, [end.outcome.winner == name for end in ends])
    assert agrees(odds.falls["Ann"], [end.fighter("Ann").hd == 0 for end in ends])
    assert sum(end.progress.rounds for end in ends) / len(ends) == approx(odds.rounds, rel=0.05)


def test_battle_odds_agree_with_play():
    party = [pc("Osric", "cleric", 6, hp=40, ac=4, scores={"DEX": 11})]
    fight = Fight("battle", party, "3 Orcs: AC 6, HD 1, hp 4", house={"half_combatants": "on"})
    ends, odds = played(fight), fight.odds
    seen = Counter((end.outcome.winner, end.outcome.victory) for end in ends)
    for side, margins in odds.margins.items():
        for name, chance in margins.items():
            assert agrees(chance, [n < seen[side, name] for n in range(len(ends))])
    lost = [end.fighter("Osric") for end in ends if end.outcome.winner == "foes"]
    assert agrees(odds.escape["Osric"], [fighter.state == "escaped" for fighter in lost])


@pytest.mark.parametrize("name", ["combat", "sneak", "loot", "explore"])
def test_the_best_plan_agrees_with_play_in_every_set(name):
    moves = move_set(name)
    dcs = tuple(DC(rule.name, rule.dc or 6) for rule in moves.moves)
    fight = Fight("moves", [THRIP], "ogre", moves=moves, dcs=dcs, house={"natural_one": "all"})
    assert agrees(fight.odds.win, [end.outcome.winner == "party" for end in played(fight, 300)])


def test_no_cache_in_the_rules_grows_without_bound():
    """But for the modules of the three systems."""
    unbounded = [
        path.name
        for path in (ROOT / "rules").rglob("*.py")
        if re.search(r"^@cache$|maxsize=None", path.read_text(encoding="utf-8"), re.M)
    ]
    assert unbounded == ["referee.py"]
