from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tarry.rules.combat.battle.tables import ac_bonus, damage_to_victor, victory_margin
from tarry.rules.combat.death import DEATH_TABLE
from tarry.rules.combat.facts import Edge, Order, Tie
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll
from tarry.rules.refusal import Refusal

from tests.support.table import Fight, Scripted, Seeded, only, pc

ORCS = "6 Orcs: AC 6, HD 1, hp 4"


def strength(sheet, **terms):
    return Fight("battle", [sheet], ORCS, **terms).state.targets.strength(Side.PARTY)


@pytest.mark.parametrize(
    ("margin", "name", "flight"),
    [(1, "narrow", 1), (4, "narrow", 1), (5, "sound", 2), (10, "sound", 2),
     (11, "triumphant", 3), (15, "triumphant", 3), (16, "rout", 4)],
)  # fmt: skip
def test_each_boundary_of_the_margins(margin, name, flight):
    assert (victory_margin(margin).name, victory_margin(margin).flight_dice) == (name, flight)


@pytest.mark.parametrize(
    ("ac", "bonus"), [(9, 0), (8, 0), (7, 1), (6, 1), (5, 2), (4, 2), (3, 3), (2, 4), (-1, 4)]
)
def test_each_boundary_of_the_ac_bands(ac, bonus):
    assert ac_bonus(ac) == bonus


@pytest.mark.parametrize(
    ("hd", "dice"),
    [(1, (0, 0, 0)), (2, (1, 1, 0)), (3, (2, 1, 0)), (4, (3, 2, 1)), (6, (4, 3, 1)),
     (8, (6, 4, 2)), (12, (9, 6, 3)), (20, (15, 10, 5))],
)  # fmt: skip
def test_the_victor_takes_a_share_of_the_defeated_hd(hd, dice):
    taken = [damage_to_victor(victory_margin(margin), hd, False) for margin in (1, 5, 11, 16)]
    assert taken == [*((n, 0) for n in dice), (0, hd)]


@pytest.mark.parametrize(("hp", "now", "total"), [(10, 5, 7), (10, 4, 4), (11, 6, 7), (11, 5, 4)])
def test_wounded_is_strictly_below_half_and_halves_only_the_hd(hp, now, total):
    assert strength(pc("Ann", level=5, hp=hp, now=now, ac=5)) == total


def test_a_pc_counts_at_most_9_hd():
    assert strength(pc("Ann", level=14)) == 9


def test_the_half_combatants_house_rule():
    cleric = pc("Osric", "cleric", 6)
    assert (strength(cleric), strength(cleric, house={"half_combatants": "on"})) == (1, 3)


def test_the_rout_cap_house_rule():
    for rule, points in (("off", 6), ("on", 1)):
        dragon = (Edge(Side.PARTY, "a dragon", 40),)
        fight = Fight("battle", [pc("Ann")], ORCS, house={"rout_cap": rule}, tactics=dragon)
        fight.play("roll", 1, 1)
        assert fight.state.outcome.damage_points == points


def test_mutual_surprise_cancels():
    sides = tuple(Side)
    assert strength(pc("Ann"), surprise=sides[:1]) == 5
    assert strength(pc("Ann"), surprise=sides) == 1


def test_a_typed_tie_is_recorded_and_waits():
    fight = Fight("battle", [pc("Ann", level=2)], "Orc: AC 6, HD 1, hp 4")
    assert only(fight.play("roll", 3, 3), Tie) == [Tie(5)]
    assert list(fight.options) == ["roll"]


def test_creatures_under_one_hd_count_half_in_the_defeated_total():
    fight = Fight("battle", [pc("Ann", level=5)], "5 Rats: AC 9, HD 1/2, hp 1")
    fight.play("roll", 6, 1)
    assert fight.state.outcome.damage_dice == 1


def test_a_combatant_declares_from_one_to_its_hd():
    fight = Fight("battle", [pc("Ann", level=2, ac=2), pc("Bo", "thief", ac=2)], ORCS)
    fight.play("roll", 6, 1)
    for order in (Order("take", "Ann", dice=3), Order("take", "Bo", dice=1)):
        with pytest.raises(Refusal):
            fight.play("damage", orders=(order,))


@pytest.mark.parametrize(("dex", "face", "away"), [(3, 1, True), (18, 20, False), (9, 11, True)])
def test_a_1_escapes_a_20_does_not_and_a_non_combatant_has_2_more(dex, face, away):
    fight = Fight("battle", [pc("Pip", "thief", hp=30, scores={"DEX": dex})], ORCS)
    fight.play("roll", 6, 1)
    fight.play("flee", 1, 1, face, names=("Pip",))
    assert (fight["Pip"].state == "escaped") is away


def beaten(**terms):
    fight = Fight("battle", [pc("Ann", scores={"DEX": 4, "STR": 3})], ORCS, **terms)
    fight.play("roll", 6, 1)
    fight.play("flee", names=())
    return fight


def test_the_death_save_and_its_lasting_injury():
    dead, alive = beaten(), beaten()
    dead.play("fate", 11, choice="ignored")
    alive.play("fate", 12, 1, choice="ignored")
    assert dead["Ann"].sheet.status == "dead"
    assert (alive["Ann"].hp, alive["Ann"].sheet.scores["STR"]) == (1, 3)
    assert alive["Ann"].sheet.injuries == {"STR -1": 1}


def test_the_death_house_rule_rolls_on_a_table_instead():
    dead, maimed = beaten(death_table=DEATH_TABLE), beaten(death_table=DEATH_TABLE)
    dead.play("fate", 1, 2, choice="ignored")
    maimed.play("fate", 3, 3, choice="ignored")
    assert dead["Ann"].state == "dead"
    assert maimed["Ann"].sheet.scores["DEX"] == 3


def test_no_default_kills_a_character_without_a_save():
    assert only(beaten().next(Scripted(20, 2)), Roll)[0].purpose == "a death save"


sheets = st.lists(
    st.tuples(
        st.sampled_from(["fighter", "cleric", "thief"]),
        st.integers(1, 9),
        st.integers(1, 30),
        st.integers(0, 9),
    ),
    min_size=1,
    max_size=6,
).map(
    lambda drawn: [
        pc(f"PC{n}", kind, level, hp, number=n, ac=ac, scores={"DEX": 10})
        for n, (kind, level, hp, ac) in enumerate(drawn, 1)
    ]
)
foes = st.builds(
    "{} Orcs: AC {}, HD {}, hp 6".format, st.integers(2, 12), st.integers(0, 9), st.integers(1, 4)
)


@given(sheets, foes, st.integers(), st.sampled_from(["off", "on"]))
def test_every_damage_die_is_assigned_once_and_the_defaults_end_it(party, foe, seed, half):
    fight, dice = Fight("battle", party, foe, house={"half_combatants": half}), Seeded(Random(seed))
    facts = []
    while not fight.state.ended:
        facts += fight.next(dice)
        assert len(facts) < 500
    outcome = fight.state.outcome
    thrown = [roll for roll in only(facts, Roll) if roll.purpose == "battle damage"]
    assert sum(len(roll.faces) for roll in thrown) == outcome.damage_dice
    assert len({roll.who for roll in thrown}) == len(thrown)
    assert all(fight[roll.who].side == outcome.winner for roll in thrown)
    assert all(f.fate for f in fight.state.fighters if f.side != outcome.winner)


@given(sheets, foes, st.integers(), st.sampled_from(["simultaneous", "party-first", "foes-first"]))
def test_in_a_skirmish_nobody_defeated_acts_and_the_defaults_end_it(party, foe, seed, order):
    fight, dice = (
        Fight("skirmish", party, foe, house={"skirmish_order": order}),
        Seeded(Random(seed)),
    )
    for _ in range(300):
        if fight.state.ended:
            break
        left = {f.name: f.hd for f in fight.state.fighters if f.standing}
        left["Orcs"] = sum(hd for name, hd in left.items() if name.startswith("Orc "))
        for roll in only(fight.next(dice), Roll):
            assert roll.hits is None or len(roll.faces) <= left[roll.who]
    assert fight.state.ended
