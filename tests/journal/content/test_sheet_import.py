"""Importing a character, once and again, and the files that are refused."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.journal.content.characters.conversion import converted, newcomer
from tarry.journal.content.characters.reader import read_hero
from tarry.rules.refusal import Refusal

from tests.journal.content.sheet_samples import (
    ascending,
    beyond,
    career,
    effect,
    foundry,
    full_beyond,
    full_foundry,
    imported,
    modifier,
    saved,
    vocation,
)
from tests.support.game import shared_data

STARTS = (
    'start Ambush --foe "2 goblins" --slay 12 --flee 12 --parley 12',
    'battle start Ambush --foe "2 goblins"',
    'skirmish start Ambush --foe "2 goblins"',
)


def fights_in_every_system(game, name):
    for start in STARTS:
        assert game(start, "--pc", name)["encounter"]
        game("abandon")
    assert game("verify")["ok"]


def test_every_published_character_reads_as_labelled_and_can_fight(new_game):
    folder = shared_data("characters")
    for file, label in json.loads((folder / "labels.json").read_text(encoding="utf-8")).items():
        game = new_game()
        sheet = game("pc import", folder / file)
        read = (sheet["name"], sheet["level"], sheet["max_hp"], ascending(sheet))
        assert read == (label["name"], label["level"], label["max_hp"], label["ac"]), file
        assert sheet["scores"] == {name.upper(): n for name, n in label["abilities"].items()}
        levels = " + ".join(f"{name} {n}" for name, n in label["classes"].items())
        assert sheet["derived"]["level"] == levels
        assert not game("pc import", folder / file)["changed"]
        fights_in_every_system(game, label["name"])


def test_the_screen_says_where_each_figure_came_from_and_what_was_assumed(game):
    data = full_beyond() | {"classes": [career("Artificer", 3, 8)]}
    screen = " ".join(game.text("pc import", saved(data)).split())
    assert "Max hp 28 hit dice 22 + CON 6 Hp 23 5 lost" in screen
    assert "AC 2 [17] Scale Mail 14 + DEX 2 + class 1" in screen
    assert "Slay +7 Longsword: STR 4 + proficiency 2 + its magic 1" in screen
    assert "Speaks Common, Elvish Assumed" in screen and "no Artificer class" in screen


@pytest.mark.parametrize(
    ("classes", "read"),
    [
        ([career("Artificer", 5, 8)], ("artificer", 5, "half-combatant", 3, 9)),
        ([career("Blood Hunter", 5, 10)], ("blood hunter", 5, "combatant", 5, 10)),
        ([career("Witch", 5, -1)], ("witch", 5, "non-combatant", 2, 13)),
        (
            [career(level=1), career("Wizard", 4, 6, first=False)],
            ("wizard", 5, "non-combatant", 2, 13),
        ),
        ([career("Rogue", 2, 8, first=False), career(level=2)], ("fighter", 4, "combatant", 4, 10)),
    ],
)
def test_any_class_is_reported_and_fights_in_every_system(game, classes, read):
    sheet = imported(game, beyond(classes=classes))
    assert tuple(sheet[key] for key in ("class", "level", "role", "max_hd", "save")) == read
    assert classes[0]["definition"]["name"] in " ".join(sheet["assumed"])
    fights_in_every_system(game, "Ilse")


def test_an_unknown_class_keeps_up_with_its_level_but_not_over_a_figure_set_by_hand(game):
    imported(game, beyond(classes=[career("Artificer", 3, 8)]))
    game("pc set Ilse --save 5")
    sheet = imported(game, beyond(classes=[career("Artificer", 5, 8)]))
    assert (sheet["max_hd"], sheet["save"]) == (3, 5)
    sheet = imported(game, beyond(classes=[career("Fighter", 6)]))
    assert (sheet["role"], sheet["max_hd"], sheet["save"]) == ("combatant", 6, 5)


def test_importing_again_is_one_change_that_keeps_wounds_and_what_only_tarry_knows(game):
    imported(game, beyond(removedHitPoints=3))
    game.play("hurt Ilse 4", 'pc set Ilse --attack "Smite: strong 2/short" --bonus sneak=4')
    reply = imported(game, beyond(classes=[career(level=4)], baseHitPoints=28))
    assert (reply["level"], reply["max_hp"], reply["hp"]) == (4, 36, 29)
    assert reply["modifiers"]["sneak"] == 4 and reply["attacks"][0]["name"] == "Smite"
    (change,) = reply["events"]
    assert change["fact"]["why"] == "imported from D&D Beyond"
    game("undo")
    assert game("pc show Ilse")["max_hp"] == 28


def test_importing_again_keeps_injuries_lost_hd_spent_uses_and_status():
    hero = read_hero(json.dumps(beyond()))
    sheet = converted(hero, newcomer(hero, 1, "Ilse")).sheet
    scarred = sheet._replace(
        hp=0,
        hd_lost=2,
        spent={"strong": 1},
        status="dead",
        injuries={"STR -1": 2, "A hand is lost: DEX -2": 1, "CHA -1": 9, "A scar": 1},
        scores={**sheet.scores, "STR": 14, "DEX": 12, "CHA": 3},
    )
    assert converted(hero, scarred).sheet == scarred
    stronger = read_hero(json.dumps(beyond(modifier("bonus", "strength-score", 2))))
    result = converted(stronger, scarred)
    assert result.sheet.scores["STR"] == 16
    assert result.derived["STR"] == "base 16 + class 2 - injuries 2"


def test_a_lower_maximum_does_not_fell_someone_who_was_standing(game):
    imported(game, beyond(removedHitPoints=26))
    assert imported(game, beyond(overrideHitPoints=10))["hp"] == 1


def test_an_import_in_mid_fight_reaches_the_fighter(game):
    imported(game, beyond())
    game(STARTS[0], "--pc", "Ilse")
    reply = imported(game, beyond(bonusHitPoints=2))
    assert reply["participants"][0]["max_hp"] == 30 and game("verify")["ok"]


def test_an_unchanged_file_says_so_and_writes_nothing(game):
    first = imported(game, foundry())
    game("hurt Ilse 4")
    before = game.bytes()
    again = imported(game, foundry())
    assert (again["changed"], again["hp"], again["events"]) == (False, 24, [])
    assert again.keys() == first.keys()
    assert "Ilse is unchanged" in game.text("pc import sheet.json")
    assert game.bytes() == before


def test_only_a_whole_name_chooses_the_character_to_update(game):
    game("pc add Ilsebet --hp 5")
    assert imported(game, beyond())["number"] == 2
    assert game("pc show Ilsebet")["max_hp"] == 5
    sheet = imported(game, beyond(), "--name", "ILSEBET")
    assert (sheet["name"], sheet["number"], sheet["max_hp"]) == ("Ilsebet", 1, 28)


def test_a_nameless_character_needs_a_name(game):
    assert "--name" in game.refused("pc import", saved(beyond(name=None)), code="empty")
    assert imported(game, beyond(name=None), "--name", "Ash")["name"] == "Ash"


REFUSED = {
    "monster or an NPC": foundry() | {"type": "npc"},
    "monster": [{"name": "Goblin", "challenge_rating": 0.25}] * 2,
    "table": {"name": "Loot", "formula": "1d2", "results": []},
    'error from D&D Beyond, not a character: "No access"': {
        "success": False,
        "message": "No access",
    },
    'Foundry "weapon"': {"name": "Axe", "type": "weapon", "system": {}},
    "not a Foundry actor of dnd5e": foundry() | {"_stats": {"systemId": "pf2e"}},
    "no class": foundry(classes=[]),
    "classes[0].level should be a whole number": beyond(classes=[career(level="three")]),
    "no STR in stats": beyond(stats=[]),
    "cut off": json.dumps(beyond())[:200],
    "not valid JSON at line 1": '{"name": Ilse, "stats": [], "classes": []}',
    "not JSON": "<!DOCTYPE html>",
    "empty": "",
    "not a character": "7",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_of_the_wrong_kind_is_refused_by_its_cause(game, cause):
    assert cause in game.refused("pc import", saved(REFUSED[cause]), code="bad_file")


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("100 levels", lambda: "[" * 101 + "]" * 101),
        ("100 levels", lambda: "[" * 200_000),
        ("20,000,000 characters", lambda: " " * 20_000_001),
        ("1,000,000 values", lambda: [0] * 1_000_001),
        ("of formulas", lambda: foundry(effects=[effect("attributes.prof", 2, "x" * 400)] * 501)),
        ("5,000 entries", lambda: beyond(inventory=[{}] * 5_001)),
        ("2,000 modifiers", lambda: beyond(*[modifier("bonus", "speed", 1)] * 2_001)),
    ],
)
def test_a_file_past_a_limit_is_refused(game, limit, make):
    assert limit in game.refused("pc import", saved(make()), code="limit")


def test_a_figure_that_no_sheet_can_hold_is_refused(game):
    data = foundry(classes=[vocation(levels=10**9)])
    assert "level of Fighter" in game.refused("pc import", saved(data), code="bad_number")


def places(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from([10**400, -1, "\ud800", "1/0", "@prof", "1d4", "max", "custom", "class"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["value", "type", "data", "system", "id"]), inner, max_size=2
        )
    ),
    max_leaves=3,
)


@settings(max_examples=400)
@given(st.sampled_from([full_beyond, full_foundry]), st.data())
def test_any_json_gives_a_sheet_or_a_refusal(sample, data):
    holder = [sample()]
    for _ in range(data.draw(st.integers(1, 3))):
        found = list(places(holder))
        parent, key = found[data.draw(st.integers(0, len(found) - 1))]
        parent[key] = data.draw(ANYTHING)
    try:
        hero = read_hero(json.dumps(holder[0]))
        result = converted(hero, newcomer(hero, 1, "Ilse"))
    except Refusal as refusal:
        assert refusal.message.encode()
    else:
        sheet = result.sheet
        assert 0 <= sheet.hp <= sheet.max_hp and sheet.battle_role and sheet.max_hd
        assert json.dumps(result, ensure_ascii=False).encode()


def test_an_import_leaves_a_dead_namesake_as_they_were(game, tmp_path):
    (tmp_path / "hero.json").write_text(json.dumps(full_foundry()))
    game.play("pc add Ann --hp 5", "pc die Ann")
    game("pc import hero.json --name Ann")
    assert game("show Ann")["character"]["number"] == 2
