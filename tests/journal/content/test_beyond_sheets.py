"""How a D&D Beyond character's figures are derived."""

import pytest

from tests.journal.content.sheet_samples import (
    ascending,
    beyond,
    blade,
    career,
    gear,
    imported,
    modifier,
)

SHIELD = gear("Shield", armorTypeId=4, armorClass=2)
PLATE = gear("Plate", armorTypeId=3, armorClass=18)
WARD = modifier("bonus", "armor-class", 1)
MONKS_DEFENCE = modifier("set", "unarmored-armor-class", statId=5)
NIMBLE = modifier("bonus", "dexterity-score", 4)


def custom(kind, value, subject=None):
    return {"typeId": kind, "value": value, "valueId": subject}


@pytest.mark.parametrize("wrap", [dict, lambda x: {"data": x}, lambda x: {"character": x}])
def test_a_character_reads_the_same_bare_or_wrapped(game, wrap):
    sheet = imported(game, wrap(beyond(removedHitPoints=5)))
    assert (sheet["hp"], sheet["max_hp"], ascending(sheet), sheet["assumed"]) == (23, 28, 12, [])


@pytest.mark.parametrize(
    ("data", "strength"),
    [
        (beyond(*[modifier("bonus", "strength-score", 1, isGranted=False)] * 2), 18),
        (beyond(modifier("bonus", "strength-score", 6)), 20),
        (beyond(modifier("bonus", "strength-score", 6, restriction="Maximum of 24")), 22),
        (
            beyond(
                modifier("bonus", "strength-score", 8),
                modifier("bonus", "ability-score-maximum", 4, statId=1),
            ),
            24,
        ),
        (beyond(inventory=[gear("Belt", modifier("set", "strength-score", 21))]), 21),
        (beyond(modifier("set", "strength-score", 13)), 16),
        (beyond(bonusStats=[{"id": 1, "value": 5}]), 21),
        (beyond(overrideStats=[{"id": 1, "value": 9}]), 9),
    ],
)
def test_a_score_is_its_base_and_increases_to_a_maximum_unless_it_is_set(game, data, strength):
    assert imported(game, data)["scores"]["STR"] == strength


def test_a_2024_backgrounds_increases_replace_an_older_species(game):
    data = beyond(
        race=[modifier("bonus", "strength-score", 2)],
        feat=[modifier("bonus", "strength-score", 1)],
        background={"definition": {"grantedFeats": [{"name": "Ability Scores"}]}},
    )
    assert imported(game, data)["scores"]["STR"] == 17


def test_a_classs_hp_per_level_counts_its_own_levels_and_a_feats_counts_all(game):
    data = beyond(
        modifier("bonus", "hit-points-per-level", 1, componentId=9),
        feat=[modifier("bonus", "hit-points-per-level", 2)],
        classes=[career(), career("Sorcerer", 2, 6, first=False, features=[(9, 1)])],
    )
    assert imported(game, data)["max_hp"] == 22 + 10 + 2 + 10


def test_stored_hp_that_disagree_with_fixed_hp_are_reported(game):
    sheet = imported(game, beyond(baseHitPoints=20, preferences={"hitPointType": 1}))
    assert sheet["max_hp"] == 26 and "would give 22" in sheet["assumed"][0]


@pytest.mark.parametrize(
    ("data", "ac"),
    [
        (beyond(inventory=[PLATE, SHIELD, SHIELD]), 20),
        (beyond(NIMBLE, inventory=[gear("Hide", armorTypeId=2, armorClass=12)]), 14),
        (beyond(NIMBLE, inventory=[gear("Leather", WARD, armorTypeId=1, armorClass=11)]), 16),
        (beyond(inventory=[gear("Ring", WARD, canAttune=True, attuned=True)]), 13),
        (beyond(inventory=[gear("Ring", WARD, canAttune=True)]), 12),
        (beyond(inventory=[gear("Ring", WARD, equipped=False)]), 12),
        (beyond(MONKS_DEFENCE), 13),
        (beyond(MONKS_DEFENCE, inventory=[SHIELD]), 14),
        (beyond(modifier("set", "unarmored-armor-class", statId=3), inventory=[SHIELD]), 16),
        (
            beyond(
                race=[
                    modifier("set", "unarmored-armor-class", 7),
                    modifier("ignore", "unarmored-dex-ac-bonus"),
                ]
            ),
            17,
        ),
        (beyond(feat=[modifier("bonus", "armored-armor-class", 1)], inventory=[PLATE]), 19),
        (beyond(feat=[modifier("bonus", "armored-armor-class", 1)]), 12),
        (beyond(WARD | {"componentId": 9}, classes=[career(features=[(9, 4)])]), 12),
        (beyond(characterValues=[custom(2, 1), custom(3, 2)]), 15),
        (beyond(characterValues=[custom(1, 19)], inventory=[SHIELD]), 19),
    ],
)
def test_ac_is_the_best_protection_with_the_bonuses_in_force(game, data, ac):
    assert ascending(imported(game, data)) == ac


def test_a_conditional_or_unknown_bonus_is_left_out_and_reported(game):
    data = beyond(WARD | {"restriction": "While dancing"}, modifier("bonus", "lunar-armor", 3))
    sheet = imported(game, data)
    assert ascending(sheet) == 12
    assert "While dancing" in sheet["assumed"][0] and "lunar armor" in sheet["assumed"][1]


def test_rules_that_do_not_apply_just_now_are_not_reported(game):
    data = beyond(modifier("bonus", "armored-armor-class", 1), modifier("set", "extra-attacks", 1))
    assert imported(game, data)["assumed"] == []


@pytest.mark.parametrize(
    ("data", "slay"),
    [
        (beyond(), 5),
        (beyond(inventory=[blade("Axe", modifier("bonus", "magic", 2))]), 7),
        (beyond(inventory=[blade("Axe", modifier("bonus", "magic", 2), canAttune=True)]), 5),
        (beyond(inventory=[blade("Gun", modifier("bonus", "magic", 3), categoryId=3)]), 6),
        (beyond(NIMBLE, inventory=[blade("Rapier", properties=[{"name": "Finesse"}])]), 6),
        (
            beyond(
                modifier("bonus", "ranged-weapon-attacks", 2),
                inventory=[blade("Bow", attackType=2)],
            ),
            6,
        ),
        (
            beyond(
                modifier("bonus", "spell-attacks", 3),
                classes=[career("Cleric", canCastSpells=True, spellCastingAbilityId=5)],
            ),
            6,
        ),
        (
            beyond(
                modifier("set", "charisma-score", 20),
                inventory=[blade()],
                characterValues=[custom(29, True, "7")],
            ),
            7,
        ),
    ],
)
def test_slay_is_the_best_attack(game, data, slay):
    assert imported(game, data)["modifiers"]["slay"] == slay


@pytest.mark.parametrize(
    ("data", "moves"),
    [
        (beyond(), (3, 3, -1)),
        (
            beyond(modifier("expertise", "acrobatics"), modifier("proficiency", "deception")),
            (3, 6, 1),
        ),
        (
            beyond(
                modifier("half-proficiency", "ability-checks"), modifier("proficiency", "athletics")
            ),
            (5, 5, 0),
        ),
        (
            beyond(
                modifier("half-proficiency-round-up", "strength-ability-checks"),
                classes=[career(level=7)],
            ),
            (5, 5, -1),
        ),
        (
            beyond(
                modifier("bonus", "ability-checks", 1), modifier("bonus", "persuasion", statId=5)
            ),
            (4, 4, 1),
        ),
        (
            beyond(characterValues=[custom(26, 4, "17"), custom(27, 1, "17"), custom(23, 0, 2)]),
            (0, 2, 7),
        ),
    ],
)
def test_disarm_flee_and_parley_are_the_best_of_their_skills(game, data, moves):
    found = imported(game, data)["modifiers"]
    assert (found["disarm"], found["flee"], found["parley"]) == moves


def test_languages_come_from_modifiers_and_from_the_player(game):
    data = beyond(
        modifier("language", "deep-speech"),
        modifier("language", "choose-a-language"),
        customProficiencies=[{"type": 3, "name": "Owl"}, {"type": 2, "name": "Kazoo"}],
        characterValues=[custom(35, 3, "3") | {"valueTypeId": "906033267"}],
    )
    assert imported(game, data)["languages"] == ["Common", "Deep Speech", "Owl", "Elvish"]


def test_retyped_keywords_and_ids_with_a_point_read_the_same(game):
    data = beyond(modifier("Proficiency", "PERSUASION"), characterValues=[custom(24.0, 2.0, 19.0)])
    assert imported(game, data)["modifiers"]["parley"] == 3
