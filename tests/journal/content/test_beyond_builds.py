"""D&D Beyond: values set by hand, features that change a weapon, and what is left out."""

import json

import pytest
from tarry.journal.content.characters.hero import best
from tarry.journal.content.characters.reader import read_hero
from tarry.rules.refusal import Refusal

from tests.journal.content.sheet_samples import beyond, blade, career, gear, imported, modifier

SHIELD = gear("Shield", armorTypeId=4, armorClass=2)
LEATHER = gear("Leather", armorTypeId=1, armorClass=11)
PLUS_TWO = modifier("bonus", "magic", 2)
MONK = [career("Monk")]
NIMBLE = modifier("set", "dexterity-score", 20)
CLEVER = modifier("set", "intelligence-score", 20)
CHARMING = modifier("set", "charisma-score", 20)


def read(data):
    return read_hero(json.dumps(data))


def slay(data):
    return best(read(data).attacks).value


def by_hand(kind, value, subject=7, **more):
    return [{"typeId": kind, "value": value, "valueId": str(subject), **more}]


def gunner(values):
    """At level 5, with STR 16 and a +3 weapon that no class trains: +6, or +9 if proficient."""
    gun = blade("Gun", modifier("bonus", "magic", 3), categoryId=3, baseItemId=40, id=9000)
    return beyond(classes=[career(level=5)], inventory=[gun], characterValues=values)


@pytest.mark.parametrize(
    ("values", "bonus"),
    [
        ([], 6),
        (by_hand(33, 3, 40, valueTypeId="1782728300"), 9),
        (by_hand(33, 3, 3, valueTypeId=660121713), 9),
        (by_hand(33, 3, 3, valueTypeId=1782728300), 6),
        (by_hand(33, 1, 40), 6),
        (by_hand(17, True), 9),
        (by_hand(17, False), 6),
        (by_hand(28, True), 9),
        (by_hand(12, 2), 8),
        (by_hand(13, 11), 11),
    ],
)
def test_a_weapon_takes_what_was_set_for_it_by_hand(game, values, bonus):
    assert imported(game, gunner(values))["modifiers"]["slay"] == bonus


@pytest.mark.parametrize("kind", range(1, 61))
def test_every_type_of_value_set_by_hand_changes_a_figure_or_is_reported(kind):
    plain, changed = read(gunner([])), read(gunner(by_hand(kind, 3, 11)))
    assert changed._replace(assumed=()) != plain or "by hand" in changed.assumed[0]


def test_a_value_of_an_unknown_type_is_reported_by_its_number(game):
    (note,) = imported(game, gunner(by_hand(56, True)))["assumed"]
    assert "type 56" in note


def test_values_that_change_no_figure_share_one_sentence():
    values = by_hand(9, "a gift") + by_hand(22, 0) + by_hand(22, 1, 8) + by_hand(33, 3, 99)
    assert read(gunner(values)).assumed == (
        "Some values set by hand change no figure here: notes, weights and weapon proficiencies.",
    )


def feat(name="Gift", **more):
    return [{"definition": {"id": 50, "name": name, **more}}]


def granting(name):
    return {"definition": {"grantedFeats": [{"name": name, "featIds": [50]}]}}


@pytest.mark.parametrize(
    ("more", "strength"),
    [
        ({"feats": feat(categories=[{"tagName": "__INITIAL_ASI"}])}, 13),
        ({"feats": feat("Soldier Ability Score Improvements")}, 13),
        ({"background": granting("Soldier Ability Score Improvements")}, 13),
        ({"background": granting("Attributswerte")}, 13),
        ({"feats": feat("Ability Score Improvement")}, 15),
        ({}, 15),
    ],
)
def test_under_the_2024_rules_the_backgrounds_increases_count_alone(more, strength):
    data = beyond(
        race=[modifier("bonus", "strength-score", 2)],
        feat=[modifier("bonus", "strength-score", 1, componentId=50)] * 3,
        **more,
    )
    data["stats"][0]["value"] = 10
    hero = read(data)
    assert (hero.scores["STR"].value, bool(hero.assumed)) == (strength, strength == 13)


def test_a_backgrounds_own_modifiers_may_hold_its_increases():
    data = beyond(race=[modifier("bonus", "wisdom-score", 2)])
    data["modifiers"]["background"] = [modifier("bonus", "charisma-score", n) for n in (2, 1)]
    assert [read(data).scores[name].value for name in ("WIS", "CHA")] == [12, 11]


def test_a_stacking_bonus_adds_to_a_score_that_is_set_up_to_the_maximum():
    raised = modifier("bonus", "ability-score-maximum", 4, statId=1)
    hammer = gear("Hammer", modifier("stacking-bonus", "strength-score", 4), raised)
    belt = gear("Belt", modifier("set", "strength-score", 21))
    assert read(beyond(inventory=[hammer, belt])).scores["STR"].value == 24


@pytest.mark.parametrize(
    ("axe", "bonus", "stowed"),
    [
        (blade("Axe", PLUS_TWO, equipped=False), 7, True),
        (blade("Axe", PLUS_TWO, equipped=False, canAttune=True, attuned=True), 7, True),
        (blade("Axe", PLUS_TWO, equipped=False, canAttune=True), 5, False),
        (blade("Axe", PLUS_TWO | {"requiresAttunement": False}, canAttune=True), 7, False),
        (blade("Axe", PLUS_TWO) | {"quantity": 0}, 5, False),
        (blade("Axe", modifier("bonus", "weapon-attacks", 2), equipped=False), 5, False),
        (gear("Staff", PLUS_TWO, weaponBehaviors=[{"attackType": 1, "categoryId": 2}]), 7, False),
    ],
)
def test_a_stowed_weapon_keeps_its_own_magic_and_gives_nothing_else(axe, bonus, stowed):
    hero = read(beyond(inventory=[axe]))
    assert best(hero.attacks).value == bonus
    assert hero.assumed == ("Slay is with Axe, which is carried but not equipped.",) * stowed


def replacing(ability, **more):
    return modifier("replace-weapon-ability", f"{ability}-score", **more)


HEX = [modifier("enable-feature", "enable-hex-weapon"), replacing("charisma"), CHARMING]
PACT = [modifier("enable-feature", "enable-pact-weapon"), replacing("charisma"), CHARMING]
BATTLE_READY = modifier("bonus", "magic-item-attack-with-intelligence")
IMPROVED = {"class": [{"definition": {"id": 1, "name": "Improved Pact Weapon"}}]}
STAFF = blade("Staff", PLUS_TWO, isMonkWeapon=True)
SWORD = blade("Longsword", PLUS_TWO)


@pytest.mark.parametrize(
    ("data", "bonus"),
    [
        (beyond(*HEX, inventory=[blade()], characterValues=by_hand(29, True)), 7),
        (beyond(*HEX, inventory=[blade(magic=True)]), 5),
        (beyond(*PACT, inventory=[blade()], characterValues=by_hand(28, True)), 7),
        (beyond(feat=PACT, inventory=[blade()], characterValues=by_hand(28, True)), 7),
        (beyond(inventory=[blade()], characterValues=by_hand(28, True), options=IMPROVED), 6),
        (beyond(inventory=[SWORD], characterValues=by_hand(28, True), options=IMPROVED), 7),
        (beyond(CLEVER, BATTLE_READY, inventory=[blade(magic=True)]), 7),
        (beyond(CLEVER, BATTLE_READY, inventory=[blade()]), 5),
        (beyond(CLEVER, replacing("intelligence"), inventory=[blade(magic=True)]), 7),
        (beyond(CLEVER, inventory=[blade("Axe", replacing("intelligence"), equipped=False)]), 7),
        (beyond(CLEVER, inventory=[blade("Axe", replacing("intelligence")), SWORD]), 7),
        (beyond(NIMBLE, classes=MONK), 7),
        (beyond(NIMBLE, classes=MONK, inventory=[STAFF]), 9),
        (beyond(NIMBLE, classes=MONK, inventory=[STAFF, SHIELD]), 7),
        (beyond(NIMBLE, classes=MONK, inventory=[LEATHER]), 5),
        (beyond(NIMBLE, classes=MONK, inventory=[SWORD]), 7),
        (beyond(NIMBLE, classes=MONK, inventory=[SWORD], characterValues=by_hand(48, True)), 9),
        (beyond(NIMBLE, modifier("monk-weapon", "longsword"), classes=MONK, inventory=[SWORD]), 9),
        (beyond(modifier("bonus", "one-handed-melee-attacks", 1), inventory=[SWORD]), 8),
        (beyond(modifier("bonus", "two-handed-melee-attacks", 1), inventory=[SWORD]), 7),
        (beyond(modifier("bonus", "strength-attacks", 1), inventory=[SWORD]), 8),
        (beyond(modifier("bonus", "longsword", 1), inventory=[SWORD]), 8),
    ],
)
def test_a_feature_changes_only_the_weapons_that_it_is_for(data, bonus):
    assert slay(data) == bonus


def test_a_replaced_ability_that_no_weapon_has_is_reported():
    (note,) = read(beyond(*HEX, inventory=[blade()])).assumed
    assert "can make a weapon use CHA" in note


def spell(name, **more):
    return {"id": 3, "spellCastingAbilityId": 4, "definition": {"name": name, **more}}


GAUNTLETS = {"id": 3, "name": "Gauntlets", "actionType": 1, "attackTypeRange": 1}
GAUNTLETS |= {"abilityModifierStatId": 4, "isProficient": True, "componentId": 9}
WIZARD = [career("Wizard", canCastSpells=True, spellCastingAbilityId=4) | {"id": 1}]
RAYS = [{"characterClassId": 1, "spells": [spell("Ray", requiresAttackRoll=True)]}]


@pytest.mark.parametrize(
    ("more", "bonus"),
    [
        ({"spells": {"feat": [spell("Shillelagh")]}}, 7),
        ({"spells": {"race": [spell("Fire Bolt", requiresAttackRoll=True)]}}, 7),
        ({"spells": {"race": [spell("Light")]}}, 5),
        ({"classes": WIZARD, "classSpells": RAYS, "characterValues": by_hand(12, 2, 3)}, 9),
        ({"actions": {"class": [GAUNTLETS]}}, 7),
        ({"actions": {"class": [GAUNTLETS]}, "characterValues": by_hand(12, 1, 3)}, 8),
        ({"actions": {"class": [GAUNTLETS]}, "classes": [career(features=[(9, 4)])]}, 5),
        ({"customActions": [{"name": "Glare", "rangeId": 2, "statId": 4, "toHitBonus": 3}]}, 8),
    ],
)
def test_a_features_spell_or_action_is_an_attack_too(more, bonus):
    assert slay(beyond(CLEVER, **more)) == bonus


@pytest.mark.parametrize(
    ("more", "limit"),
    [
        ({"inventory": [blade("Axe", *[PLUS_TWO] * 2_001, equipped=False)]}, "2,000 modifiers"),
        ({"customActions": [{"rangeId": 1}] * 500}, "500 attacks"),
    ],
)
def test_stowed_weapons_and_actions_count_towards_the_limits(more, limit):
    with pytest.raises(Refusal, match=limit):
        read(beyond(**more))


def defence(name, stat=None, value=None):
    """With DEX, CON, WIS and CHA at 16."""
    scores = [
        modifier("set", f"{score}-score", 16)
        for score in ("dexterity", "constitution", "wisdom", "charisma")
    ]
    feature = modifier("set", "unarmored-armor-class", value, statId=stat, componentId=9)
    return beyond(feature, *scores, classes=[career(name, features=[(9, 1)])])


@pytest.mark.parametrize(
    ("data", "bare", "with_shield"),
    [
        (defence("Monk", 5), 16, 15),
        (defence("Bard", 6), 16, 15),
        (defence("Barbarian", 3), 16, 18),
        (defence("Sorcerer", 6), 16, 18),
        (defence("Sorcerer", value=3), 16, 18),
    ],
)
def test_armour_ends_every_unarmoured_defence_and_a_shield_ends_some(data, bare, with_shield):
    kits = [], [SHIELD], [LEATHER], [LEATHER, SHIELD], [SHIELD | {"equipped": False}]
    found = [read(data | {"inventory": kit}).ac.value for kit in kits]
    assert found == [bare, with_shield, 14, 16, bare]


SCALES = modifier("set", "unarmored-armor-class", 3)
ONLY_BARE = modifier("ignore", "unarmored-while-armored")
TWO_BLADES = modifier("bonus", "dual-wield-armor-class", 1)
BRACERS = gear("Bracers", modifier("bonus", "unarmored-armor-class", 2))


@pytest.mark.parametrize(
    ("data", "ac"),
    [
        (beyond(race=[SCALES], inventory=[LEATHER, SHIELD]), 17),
        (beyond(race=[SCALES, ONLY_BARE], inventory=[LEATHER]), 13),
        (beyond(race=[SCALES, modifier("set", "ac-max-dex-unarmored-modifier", 1)]), 14),
        (beyond(race=[modifier("set", "armored-armor-class", 1)], inventory=[LEATHER]), 14),
        (beyond(inventory=[BRACERS]), 14),
        (beyond(inventory=[BRACERS, SHIELD]), 14),
        (beyond(TWO_BLADES, inventory=[SWORD] * 2, characterValues=by_hand(18, True)), 13),
        (beyond(TWO_BLADES, inventory=[SWORD, SHIELD], characterValues=by_hand(18, True)), 14),
        (defence("Monk", 5) | {"characterValues": by_hand(4, 11)}, 14),
    ],
)
def test_natural_armour_bracers_and_a_second_weapon_have_their_conditions(data, ac):
    assert read(data).ac.value == ac


@pytest.mark.parametrize(
    ("kind", "subject"),
    [
        ("lunar-boon", "tides"),
        ("twice-proficiency", "athletics"),
        ("set", "persuasion"),
        ("set", "armor-class"),
        ("set-base", "strength-score"),
        ("set", "hit-points"),
        ("bonus", "moonlit-attacks"),
        ("stacking-bonus", "proficiency-bonus"),
    ],
)
def test_a_modifier_that_could_alter_a_figure_and_is_not_applied_is_reported(kind, subject):
    (note,) = read(beyond(modifier(kind, subject, 2))).assumed
    assert subject.replace("-", " ") in note


def test_modifiers_that_alter_no_figure_or_are_overridden_are_not_reported():
    idle = [
        ("bonus", "speed"), ("bonus", "unarmored-movement"), ("advantage", "athletics"),
        ("proficiency", "heavy-armor"), ("bonus", "ranged-weapon-attacks"), ("set", "subclass"),
        ("half-proficiency", "initiative"), ("bonus", "wizard-spell-attacks"),
        ("bonus", "armor-class"), ("bonus", "strength-score"), ("proficiency", "athletics"),
        ("expertise", "athletics"), ("bonus", "hit-points-per-level"),
    ]  # fmt: skip
    data = beyond(
        *(modifier(kind, subject, 1) for kind, subject in idle),
        overrideHitPoints=30,
        overrideStats=[{"id": 1, "value": 9}],
        characterValues=by_hand(1, 15) + by_hand(23, 4, 2),
    )
    assert read(data).assumed == ()
