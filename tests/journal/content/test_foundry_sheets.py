"""How a Foundry actor's figures are derived."""

import json

import pytest
from tarry.journal.content.characters.formulas import Unreadable, evaluate

from tests.journal.content.sheet_samples import (
    ascending,
    effect,
    foundry,
    full_foundry,
    imported,
    item,
    suit,
    vocation,
    weapon,
)

ADD, DOWNGRADE, UPGRADE, OVERRIDE = 2, 3, 4, 5
WARD = effect("attributes.ac.bonus", ADD, "+1")
SHIELD = suit("Shield", "shield", 2)


def plus_one(path, **more):
    changes = [*effect(path, UPGRADE, "1")["changes"], *effect("properties", ADD, "mgc")["changes"]]
    return {"type": "enchantment", "origin": "Item.forge", "changes": changes, **more}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("+ 2 - 1 - 1", 0),
        ("floor(@classes.blood-hunter.levels / 2)", 2),
        ("@prof-1", 2),
        ("max(1, min(@prof, 2)) * (1 + 1)", 4),
        ("round(2.5)", 3),
    ],
)
def test_a_formula_is_arithmetic_over_references(formula, value):
    assert evaluate(formula, {"prof": 3, "classes.blood-hunter.levels": 5}.get) == value


@pytest.mark.parametrize(
    "formula", ["1 / 0", "2 ** 9", "@luck", "open(1)", "1 +", "(1", "1 2", "9" * 400, "(" * 400]
)
def test_anything_else_in_a_formula_is_unreadable(formula):
    with pytest.raises(Unreadable):
        evaluate(formula, {}.get)


@pytest.mark.parametrize(
    ("data", "most"),
    [
        (foundry(), 28),
        (
            foundry(
                classes=[
                    vocation(
                        advancement={
                            "a": {"type": "HitPoints", "value": {"1": "max", "2": 1, "3": 1}}
                        }
                    )
                ]
            ),
            18,
        ),
        (foundry(classes=[vocation(), vocation("Wizard", ["avg"], "d6")]), 34),
        (foundry(classes=[vocation(advancement=[])]), 28),
        (foundry(hp={"bonuses": {"level": "1", "overall": "@classes.fighter.levels * 2"}}), 37),
        (foundry(effects=[effect("attributes.hp.bonuses.level", ADD, "2")]), 34),
        (foundry(effects=[effect("abilities.con.value", UPGRADE, "19")]), 34),
        (
            foundry(
                classes=[vocation(rolls=["max", 1])],
                effects=[effect("abilities.con.value", OVERRIDE, "6")],
            ),
            9,
        ),
        (foundry(hp={"max": 40, "tempmax": 5, "bonuses": {"level": "1"}}), 40),
    ],
)
def test_maximum_hp_is_each_levels_roll_with_con_and_bonuses(game, data, most):
    assert imported(game, data)["max_hp"] == most


def test_changes_apply_in_order_of_mode(game):
    changes = [
        effect("abilities.str.value", DOWNGRADE, "20"),
        effect("abilities.str.value", ADD, "6"),
    ]
    assert imported(game, foundry(effects=changes))["scores"]["STR"] == 20


@pytest.mark.parametrize(
    ("ring", "ac"),
    [
        (item("Ring", "equipment", WARD, equipped=True), 13),
        (item("Ring", "equipment", WARD, equipped=False), 12),
        (item("Ring", "equipment", WARD, equipped=True, attunement="required", attuned=True), 13),
        (item("Ring", "equipment", WARD, equipped=True, attunement="required"), 12),
        (item("Ring", "equipment", WARD, equipped=True, attunement=1), 12),
        (item("Knack", "feat", WARD | {"disabled": True}), 12),
        (item("Ward", "spell", WARD | {"transfer": False}), 12),
    ],
)
def test_an_items_effect_counts_only_if_it_transfers_and_the_item_is_in_use(game, ring, ac):
    assert ascending(imported(game, foundry(ring))) == ac


@pytest.mark.parametrize(("equipped", "ac"), [(True, 13), (False, 12)])
def test_an_older_actors_copy_of_an_items_effect_counts_once(game, equipped, ac):
    ring = item("Ring", "equipment", WARD, equipped=equipped)
    data = foundry(ring, effects=[WARD | {"origin": "Actor.ilse.Item.Ring"}])
    assert ascending(imported(game, data)) == ac


@pytest.mark.parametrize(
    ("data", "ac"),
    [
        (foundry(suit("Plate", "heavy", 18), SHIELD), 20),
        (foundry(suit("Hide", "medium", 12, dex=1)), 13),
        (foundry(suit("Leather", "light", 11, plus_one("armor.magicalBonus"))), 14),
        (foundry(suit("Orb", "trinket", 15)), 12),
        (foundry(SHIELD, effects=[effect("attributes.ac.calc", OVERRIDE, "unarmoredBarb")]), 16),
        (foundry(SHIELD, ac={"calc": "flat", "flat": 17}), 17),
        (foundry(SHIELD, ac={"calc": "natural", "flat": 17}), 19),
        (
            foundry(ac={"calc": "custom", "formula": "@attributes.ac.armor + @abilities.str.mod"}),
            13,
        ),
        (foundry(effects=[effect("attributes.ac.min", UPGRADE, "16")]), 16),
        (foundry(ac={"calcs": ["unarmored", "armored", "unarmoredMonk"]}), 13),
        (foundry(SHIELD, ac={"calcs": ["unarmored", "armored", "unarmoredMonk"]}), 14),
        (
            foundry(
                effects=[
                    {
                        "system": {
                            "changes": [
                                {"key": "system.attributes.ac.bonus", "type": "add", "value": 2}
                            ]
                        }
                    }
                ]
            ),
            14,
        ),
    ],
)
def test_ac_follows_the_chosen_calculation(game, data, ac):
    assert ascending(imported(game, data)) == ac


def test_dice_and_unreadable_formulas_are_left_out_and_reported(game):
    effects = [
        effect("bonuses.mwak.attack", ADD, "1d4 + 1"),
        effect("attributes.ac.bonus", ADD, "@luck"),
    ]
    sheet = imported(game, foundry(effects=effects))
    assert (ascending(sheet), sheet["modifiers"]["slay"]) == (12, 6)
    assert "@luck" in sheet["assumed"][0] and "1d4" in sheet["assumed"][1]


@pytest.mark.parametrize(
    ("data", "slay"),
    [
        (foundry(weapon("Axe", "martialM", plus_one("magicalBonus"))), 6),
        (foundry(weapon("Axe", "martialM", plus_one("magicalBonus", origin=None))), 5),
        (foundry(weapon("Club", "simpleM", magicalBonus=3, properties=["mgc"])), 6),
        (foundry(weapon("Bow", "martialR"), bonuses={"rwak": {"attack": "+2"}}), 6),
        (
            foundry(
                weapon("Rapier", "martialM", properties=["fin"]),
                effects=[effect("abilities.dex.value", ADD, "6")],
            ),
            7,
        ),
        (foundry(item("Axe", "weapon", actionType="mwak", attackBonus="2", proficient=True)), 7),
        (
            foundry(
                classes=[vocation("Cleric", spellcasting={"ability": "wis"})],
                bonuses={"rsak": {"attack": "3"}},
            ),
            6,
        ),
    ],
)
def test_slay_is_the_best_attack(game, data, slay):
    assert imported(game, data)["modifiers"]["slay"] == slay


@pytest.mark.parametrize(
    ("data", "moves"),
    [
        (foundry(skills={"acr": {"value": 2}, "itm": {"value": 1, "ability": "str"}}), (3, 6, 5)),
        (
            foundry(skills={"ath": {"value": 0.5, "bonuses": {"check": "@abilities.wis.mod"}}}),
            (5, 5, -1),
        ),
        (foundry(effects=[effect("flags.dnd5e.jackOfAllTrades", OVERRIDE, "true")]), (4, 4, 0)),
        (
            foundry(
                effects=[effect("skills.per.value", UPGRADE, "1")],
                bonuses={"abilities": {"check": "1"}},
            ),
            (4, 4, 2),
        ),
    ],
)
def test_disarm_flee_and_parley_are_the_best_of_their_skills(game, data, moves):
    found = imported(game, data)["modifiers"]
    assert (found["disarm"], found["flee"], found["parley"]) == moves


def test_languages_come_from_the_list_from_effects_and_from_the_player(game):
    data = foundry(
        effects=[effect("traits.languages.value", ADD, "deep")],
        traits={"languages": {"value": ["common"], "custom": "Owl; Moth"}},
    )
    assert imported(game, data)["languages"] == ["Common", "Deep Speech", "Owl", "Moth"]


def test_a_translated_class_is_known_by_its_identifier(game):
    data = foundry(classes=[vocation("Guerrier", identifier="fighter")])
    assert imported(game, data)["class"] == "fighter"


def test_an_actor_from_before_foundry_10_reads_the_same(game):
    imported(game, full_foundry())
    assert not imported(game, json.dumps(full_foundry()).replace('"system', '"data'))["changed"]


def test_a_scale_value_is_the_one_for_its_classs_level(game):
    steps = {"1": {"value": 1}, "3": {"value": 2}, "10": {"value": 5}}
    scale = {"type": "ScaleValue", "configuration": {"identifier": "iron-skin", "scale": steps}}
    hardened = effect("attributes.ac.bonus", ADD, "@scale.fighter.iron-skin")
    data = foundry(classes=[vocation(advancement=[scale])], effects=[hardened])
    assert ascending(imported(game, data)) == 14


def test_an_actor_with_hp_and_no_class_is_an_adventurer(game):
    sheet = imported(game, foundry(classes=[], hp={"max": 30}))
    assert (sheet["class"], sheet["level"], sheet["max_hp"]) == ("adventurer", 1, 30)
    assert "no class" in sheet["assumed"][0]


def test_an_items_type_is_read_in_any_case_and_an_unknown_one_is_reported(game):
    sheet = imported(game, foundry(SHIELD | {"type": "Equipment"}, item("Rune", "runes.glyph")))
    assert ascending(sheet) == 14 and "runes.glyph" in sheet["assumed"][0]
