"""Foundry: unarmoured defences, `@` references, and features that change a weapon."""

import json

import pytest
from tarry.journal.content.characters.hero import best
from tarry.journal.content.characters.reader import read_hero

from tests.journal.content.sheet_samples import (
    ascending,
    effect,
    foundry,
    imported,
    item,
    suit,
    vocation,
    weapon,
)

ADD, OVERRIDE = 2, 5
SHIELD, LEATHER = suit("Shield", "shield", 2), suit("Leather", "light", 11)
MONKS_FORMULA = "10 + @abilities.wis.mod + @abilities.dex.mod"


def read(data):
    return read_hero(json.dumps(data))


def gifted(career, *items, **more):
    """With STR 10, and every other score 16."""
    scores = {name: {"value": 16} for name in ("dex", "con", "int", "wis", "cha")}
    abilities = scores | {"str": {"value": 10}}
    return foundry(*items, classes=[vocation(career)], abilities=abilities, **more)


def test_a_shield_ends_a_monks_unarmoured_defence(game):
    sheet = imported(game, gifted("Monk", SHIELD, ac={"calc": "unarmoredMonk"}))
    assert ascending(sheet) == 15
    assert sheet["assumed"] == ["Left out Unarmored Defense, which does not work with a shield."]


@pytest.mark.parametrize(
    "chosen",
    [
        lambda calc: {"ac": {"calc": calc}},
        lambda calc: {"effects": [effect("attributes.ac.calc", OVERRIDE, calc)]},
        lambda calc: {"ac": {"calcs": ["unarmored", "armored", calc]}},
    ],
    ids=["stored", "by an effect", "listed"],
)
@pytest.mark.parametrize(
    ("career", "calc", "with_shield"),
    [
        ("Monk", "unarmoredMonk", 15),
        ("Bard", "unarmoredBard", 15),
        ("Sorcerer", "unarmoredBard", 18),
        ("Barbarian", "unarmoredBarb", 18),
        ("Sorcerer", "draconic", 18),
        ("Wizard", "mage", 18),
    ],
)
def test_armour_ends_every_unarmoured_defence_and_a_shield_some(chosen, career, calc, with_shield):
    stowed = suit("Shield", "shield", 2, equipped=False)
    kits = [], [SHIELD], [LEATHER], [LEATHER, SHIELD], [stowed]
    found = [read(gifted(career, *kit, **chosen(calc))).ac.value for kit in kits]
    assert found == [16, with_shield, 14, 16, 16]


@pytest.mark.parametrize(("career", "ac"), [("Monk", 15), ("Druid", 18)])
def test_a_monks_own_formula_is_their_unarmoured_defence(career, ac):
    data = gifted(career, SHIELD, ac={"calc": "custom", "formula": MONKS_FORMULA})
    assert read(data).ac.value == ac


def test_of_two_unarmoured_defences_a_shield_leaves_the_barbarians():
    both = [effect("attributes.ac.calc", OVERRIDE, f"unarmored{one}") for one in ("Barb", "Monk")]
    assert read(gifted("Monk", SHIELD, effects=both)).ac.value == 18


def druid(formula):
    """Level 3, with STR 16, DEX 14, CON 14 and WIS 12. The formula is a bonus to Deception."""
    die = {"identifier": "die", "scale": {"1": {"number": 1, "faces": 6}, "3": {"faces": 8}}}
    career = vocation("Druid", spellcasting={"ability": "wis"})
    career["system"]["advancement"].append({"type": "ScaleValue", "configuration": die})
    career["system"]["hd"]["spent"] = 1
    data = foundry(
        item("Moon", "subclass", classIdentifier="druid"),
        item("Ring", "equipment", attuned=True),
        LEATHER,
        SHIELD,
        classes=[career],
        effects=[effect("attributes.movement.walk", ADD, "10")],
        skills={"dec": {"bonuses": {"check": formula}}, "prc": {"value": 1}},
        bonuses={"spell": {"dc": "1"}, "abilities": {"save": "@prof"}},
    )
    data["system"]["attributes"] |= {"spellcasting": "wis", "movement": {"walk": "30"}}
    data["system"]["abilities"]["con"]["proficient"] = 1
    return data | {"flags": {"world": {"luck": 4}}}


@pytest.mark.parametrize(
    ("reference", "value"),
    [
        ("attributes.spell.mod", 1), ("attributes.spell.attack", 3), ("attributes.spell.dc", 12),
        ("attributes.spellmod", 1), ("attributes.spelldc", 12), ("abilities.str.dc", 14),
        ("abilities.str.attack", 5), ("abilities.con.save", 6), ("abilities.dex.save.value", 4),
        ("abilities.str.checkBonus", 0), ("prof.flat", 2), ("details.tier", 1),
        ("attributes.hd", 2), ("attributes.hd.max", 3), ("attributes.hp.max", 28),
        ("attributes.attunement.value", 1), ("attributes.init.mod", 2),
        ("attributes.ac.value", 15), ("attributes.ac.base", 13), ("attributes.ac.shield", 2),
        ("attributes.movement.walk", 40), ("bonuses.abilities.save", 2),
        ("skills.prc.mod", 1), ("skills.prc.total", 3), ("skills.prc.passive", 13),
        ("classes.druid.spellcasting.save", 12), ("classes.druid.hd.spent", 1),
        ("subclasses.moon.levels", 3), ("scale.druid.die.faces", 8), ("scale.druid.die.number", 1),
        ("flags.world.luck", 4), ("mod", -1),
    ],
)  # fmt: skip
def test_a_reference_is_worked_out_as_foundry_would(reference, value):
    hero = read(druid(f"@{reference}"))
    assert (hero.skills["Deception"].value + 1, hero.assumed) == (value, ())


@pytest.mark.parametrize(
    "reference",
    [
        "skills.dec.total",
        "skills.dec.bonuses.check",
        "attributes.spellcasting",
        "item.level",
        "x.y",
    ],
)
def test_a_reference_to_itself_or_to_no_number_is_reported(reference):
    hero = read(druid(f"@{reference}"))
    assert "cannot be worked out" in hero.assumed[0]


def test_the_spellcasting_modifier_counts_in_an_ac_formula(game):
    data = druid("")
    data["system"]["attributes"]["ac"] = {"calc": "custom", "formula": "13 + @attributes.spell.mod"}
    assert ascending(imported(game, data)) == 16


def test_mod_is_the_ability_of_each_roll():
    hero = read(foundry(bonuses={"abilities": {"skill": "@mod"}, "mwak": {"attack": "@mod"}}))
    assert [hero.skills[name].value for name in ("Athletics", "Acrobatics")] == [6, 4]
    assert best(hero.attacks).value == 8


def enchantment(*changes, **more):
    keyed = [
        {"key": f"activities[attack].attack.{field}", "type": kind, "value": value}
        for field, kind, value in changes
    ]
    system = {"changes": keyed, "origin": {"item": "Item.spell"}}
    return {"name": "Shillelagh", "type": "enchantment", "system": system, **more}


SHILLELAGH = enchantment(
    ("ability", "override", "none"),
    ("bonus", "add", "max(@abilities.str.mod, @attributes.spell.mod)"),
)
FLAT_SIX = ("flat", "override", True), ("bonus", "override", "6")
PLUS_ONE = {"magicalBonus": 1, "properties": ["mgc"], "proficient": 1}
STAFF = weapon("Staff", "simpleM", **PLUS_ONE)


def with_wisdom(data):
    data["system"]["attributes"]["spellcasting"] = "wis"
    return data


@pytest.mark.parametrize(
    ("data", "bonus"),
    [
        (with_wisdom(gifted("Druid", weapon("Staff", "simpleM", SHILLELAGH, **PLUS_ONE))), 6),
        (gifted("Hex", weapon("Axe", "martialM", enchantment(("ability", "override", "cha")))), 5),
        (foundry(weapon("Axe", "martialM", enchantment(*FLAT_SIX))), 6),
        (gifted("Monk"), 5),
        (gifted("Monk", SHIELD), 2),
        (gifted("Monk", LEATHER), 2),
        (foundry(weapon("Axe", "martialM", equipped=False, **PLUS_ONE)), 6),
        (foundry(weapon("Axe", "martialM", attunement="required", **PLUS_ONE)), 5),
        (foundry(weapon("Axe", "martialM", quantity=0, **PLUS_ONE)), 5),
        (foundry(weapon("Axe", "martialM", enchantment(("bonus", "add", "@item.n")), n=2)), 7),
    ],
)
def test_a_weapon_has_the_ability_and_the_magic_that_foundry_shows(data, bonus):
    assert best(read(data).attacks).value == bonus


@pytest.mark.parametrize(
    ("career", "feature", "bonus"),
    [
        ("Artificer", "Battle Ready", 3),
        ("Warlock", "Hex Warrior", 3),
        ("Warlock", "Pact of the Blade", 3),
        ("Monk", "Martial Arts", 5),
    ],
)
def test_a_feature_that_the_file_does_not_apply_is_reported_with_its_worth(career, feature, bonus):
    feat = item(feature, "feat", source={"rules": "2024"})
    hero = read(gifted(career, STAFF, feat))
    (note,) = hero.assumed
    assert best(hero.attacks).value == bonus and feature in note and "+6" in note
    assert read(gifted(career, feat)).assumed == ()


def changing(key, kind="add", **more):
    change = {"key": key, "type": kind, "value": "2", **more}
    return foundry(effects=[{"name": "Boon", "system": {"changes": [change]}}])


@pytest.mark.parametrize(
    "data",
    [
        changing("attack", "dnd5e.bonus"),
        changing("system.bonuses.weapon.attack"),
        changing("system.skills.ath.total"),
        changing("system.attributes.ac.calc", "override", value="mage", conditions={"k": "x"}),
        changing("system.attributes.ac.bonus", conditions='{"k": "statuses", "v": "prone"}'),
    ],
)
def test_a_change_that_could_alter_a_figure_and_is_not_applied_is_reported(data):
    hero = read(data)
    assert hero._replace(assumed=()) == read(foundry()) and "Boon" in hero.assumed[0]


def test_a_save_in_a_formula_is_the_sheets_own():
    data = gifted("Monk", ac={"calc": "custom", "formula": "10 + @abilities.wis.save"})
    hero = read(data | {"flags": {"dnd5e": {"diamondSoul": True}}})
    assert hero.ac.value == 10 + hero.saves["WIS"].value == 15
