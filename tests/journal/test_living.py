"""Skills, party checks, spell slots, conditions, levels and deaths."""

import pytest
from tarry.rules.characters.spells import slots_for

from tests.support.devices import merge
from tests.support.game import BRANN, options, rolls, shared_data

MIRA = (
    "pc add Mira --class wizard --level 4 --hp 16 --ac 9 --con 14 --int 16 --dex 14 --slay +5"
    " --bonus Arcana=5 --bonus 'dex save=4' --bonus history=7 --slots 1=4,2=3"
)


@pytest.fixture
def mira(game):
    game(MIRA)
    return game


@pytest.fixture
def party(mira):
    mira.play(BRANN, "seat Ann --pc Mira", "seat Bea --pc Brann")
    return mira


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Arcana", 15), ("ARCANA check", 15), ("Runes --skill arc", 15), ("Arcana --mod +1", 16),
        ("--save dex", 14), ("Dexterity saving throw", 14), ("--skill stealth", 12),
        ("Stealth", 10), ("Arcana lore", 10), ("Arcana --ability con", 12),
    ],
)  # fmt: skip
def test_a_check_adds_the_sheets_bonus(mira, line, total):
    assert mira(f"check {line} --dc 12 --dice 10")["total"] == total


def test_a_party_check_is_one_step(party):
    assert party("check Arcana --dc 12 --party --dice 10,10")["results"] == [
        {"who": "Mira", "total": 15, "success": True},
        {"who": "Brann", "total": 10, "success": False},
    ]
    party("undo")
    assert all(event["undone"] for event in rolls(party("log --all"))) and party("verify")["ok"]


def test_an_asked_check_is_one_bare_command_for_each_player(party):
    asked = party("check Arcana --dc 12 --ask --post")
    assert (
        asked["waiting_for"] == ["Mira", "Brann"]
        and "Mira and Brann: roll for" in asked["messages"][0]
    )
    (offer,) = party("--seat Bea resume")["offers"]
    assert offer["action"] == {"command": "check", "arguments": [], "options": {"pc": "Brann"}}
    party.refused("--seat Bea check --pc Mira", code="forbidden")
    assert party("--seat Bea check")["waiting_for"] == ["Mira"]
    assert rolls(party("--seat Ann check"))[0]["modifier"] == 5
    assert party("resume")["waiting_for"] == [] and party("audit")["ok"]


def left(game):
    return [one["left"] for one in game("pc show Mira")["slots"]]


def test_a_spell_spends_a_slot_and_a_rest_restores_it(mira):
    mira.play("cast Sleep", "cast Light --level 0", *["cast Web --level 2"] * 3, "rest short")
    assert left(mira) == [3, 0] and "L1 3/4 L2 0/3" in mira.text("resume")
    mira.refused("cast Web --level 2", code="no_uses")
    mira("rest night")
    assert left(mira) == [4, 3] and mira("verify")["ok"]


def test_a_warlocks_slots_serve_any_lower_level_and_come_back_on_a_short_rest(game):
    game.play("pc add Mira --class warlock --hp 9 --slots 3=2", "cast Hex --level 1")
    assert left(game) == [1] and game("rest short") and left(game) == [2]


def test_a_skirmish_spell_spends_one_slot_whatever_its_targets(party):
    party.play("skirmish start X --party --foe '9 zombies' --foe ogre", "pc set Mira --slots 1=1")
    party("skirmish round --spell Mira=Zombies:1,Ogre:1 --attack Zombies=Brann --move Ogre")
    assert left(party) == [0] and party("verify")["ok"]
    party("undo")
    assert left(party) == [1]
    party("cast Shield --pc Mira")
    party.refused("skirmish order Mira --spell Ogre:1", code="no_uses")


def test_a_slot_spent_on_each_copy_is_two_spent(mira, new_game):
    (copy := new_game())("import", mira.path)
    mira("cast Sleep")
    copy("cast Shield")
    merge(mira, copy)
    assert left(mira) == [2, 3]


@pytest.mark.parametrize(
    ("careers", "slots"),
    [
        ([("full", 5)], [4, 3, 2]), ([("half", 1)], []), ([("half", 5)], [4, 2]),
        ([("third", 7)], [4, 2]), ([("half", 5), ("full", 1)], [4, 2]), ([("pact", 11)], [3]),
        ([("full", 1), ("pact", 2), ("", 4)], [2, 2]),
        ([("full", 20)], [4, 3, 3, 3, 3, 2, 2, 1, 1]),
    ],
)  # fmt: skip
def test_slots_are_the_srds(careers, slots):
    assert [one.most for one in slots_for(careers)] == slots


@pytest.mark.parametrize(
    ("name", "slots", "saves"),
    [
        ("ddb-arken-fighter-wizard", [(1, 4, 4), (2, 3, 3), (3, 2, 3), (4, 2, 3), (5, 1, 1)],
         {"CON": 6, "INT": 5}),
        ("ddb-damiel-cleric", [(1, 4, 4), (2, 3, 3), (3, 2, 2)], {"WIS": 8, "STR": 2}),
        ("ddb-hermer-rogue", [], {"DEX": 7, "INT": 4}),
        ("ddb-ort-monk", [], {"DEX": 8, "CON": 6}),
        ("foundry-2014-akra-cleric", [(1, 2, 2)], {"WIS": 4}),
        ("foundry-2014-morthos-sorcerer", [(1, 2, 2)], {"WIS": -1}),
        ("foundry-2024-merric-barbarian-11", [], {"WIS": 0}),
        ("foundry-2024-perrin-monk-5", [], {"WIS": 2}),
        ("foundry-2024-sefris-warlock-5", [(3, 2, 2)], {"WIS": 2}),
    ],
)  # fmt: skip
def test_a_public_sheet_brings_its_skills_saves_and_slots(game, name, slots, saves):
    sheet = game("pc import", shared_data(f"characters/{name}.json"))
    assert [(one["level"], one["left"], one["max"]) for one in sheet["slots"]] == slots
    assert saves.items() <= sheet["saves"].items() and len(sheet["skills"]) == 18
    assert game("check Arcana --dc 9 --dice 10")["total"] == 10 + sheet["skills"]["arcana"]
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("condition", "check", "slay", "flee"),
    [("Poisoned", 2, True, True), ("prone", 1, True, False), ("exhaustion 1", 2, False, True),
     ("cursed", 1, False, False)],
)  # fmt: skip
def test_a_condition_gives_the_srds_disadvantage(mira, condition, check, slay, flee):
    mira.play("start X --foe ogre --slay 16 --flee 11", f"condition {condition}")
    offered = options(mira("resume"))
    assert (offered["slay"]["disadvantage"], offered["flee"]["disadvantage"]) == (slay, flee)
    assert len(mira("check Leap --dc 9")["faces"]) == check
    assert len(mira("check --save dex --dc 9")["faces"]) == 1
    assert condition.lower() in mira.text("resume") and mira("verify")["ok"]


def test_the_odds_equal_brute_force_when_a_condition_applies(mira):
    mira.play("condition poisoned", "start X --foe ogre --slay 16 --flee 11")
    plans = {tuple(plan["moves"]): plan["win"] for plan in mira("odds")["plans"]}
    lower = [min(a, b) for a in range(1, 21) for b in range(1, 21)]
    wins = sum(first >= 11 or second + 5 >= 16 for first in lower for second in lower)
    assert plans["flee", "slay:strong"] == pytest.approx(wins / 400**2)


def test_a_condition_lasts_until_its_rest_or_until_it_is_dropped(mira):
    mira.play(
        "condition prone --until rest", "condition cursed", "condition weak --until 'long rest'"
    )
    mira("rest short")
    assert mira("pc show Mira")["conditions"] == ["cursed", "weak"]
    mira.play("rest long", "condition curs --drop")
    assert mira("pc show Mira")["conditions"] == []


def test_experience_says_when_a_level_is_due_and_the_level_raises_what_follows(mira):
    assert mira("xp +6000")["offers"] == [] and "pc level Mira" in mira.text("xp +500 --pc Mira")
    assert "level 5 is due" in mira.text("resume")
    sheet = mira("pc level Mira --dice 3")
    assert (sheet["level"], sheet["max_hp"], sheet["xp"], sheet["next_level"]) == (
        5,
        21,
        6500,
        14_000,
    )
    assert (sheet["skills"], sheet["saves"]) == ({"arcana": 6, "history": 9}, {"DEX": 5})
    assert sheet["modifiers"]["slay"] == 6 and left(mira) == [4, 3, 2]
    assert mira("pc level Mira --average")["max_hp"] == 27 and mira("verify")["ok"]
    assert "reaches level 5" in mira.text("recap").splitlines()[3]


def test_a_player_gains_only_a_level_that_is_due(party):
    party.refused("--seat Bea pc level", code="forbidden")
    party("xp +2700")
    assert party("--seat Bea pc level")["level"] == 4


def test_a_won_fight_says_what_its_foes_were_worth(goblins):
    assert "worth 100 XP" in goblins.text("slay strong --dice 19")
    assert goblins("replay")["encounter"]["xp"] == 100


@pytest.mark.parametrize(("dice", "status", "hp"), [("12", "dead", 0), ("13,5", "active", 1)])
def test_one_who_falls_down_a_pit_is_offered_the_death_save(mira, dice, status, hp):
    mira.refused("pc save Mira", code="illegal")
    assert "pc save Mira" in mira.text("hurt Mira 99") and "pc save Mira" in mira.text("resume")
    assert "pc save Mira" in mira.run("rest short")[2]
    sheet = mira(f"pc save Mira --dice {dice}")
    assert (sheet["status"], sheet["hp"]) == (status, hp) and mira("verify")["ok"]
    assert "pc save" not in mira.text("resume")


def test_the_death_table_stands_in_outside_a_fight_too(mira):
    mira.play("house death table", "hurt Mira 99")
    assert mira("pc save Mira --dice 3,3")["scores"]["DEX"] == 12 and mira("verify")["ok"]


def test_a_death_that_the_story_decided_leads_the_recap(mira):
    mira.play("scene Bridge", "note Rain")
    assert mira("pc die Mira --why 'holds the bridge'")["status"] == "dead"
    assert mira.text("recap").splitlines()[3] == 'Mira dies: "holds the bridge"'
    assert "Mira dies" in mira.text("export --story") and mira("verify")["ok"]


def test_a_hireling_with_a_card_is_one_person(game):
    game.play("npc Marrow Ferryman.", "pc add Marrow --hireling --class commoner --hp 4")
    shown = game("show Marrow")
    assert (shown["card"]["text"], shown["character"]["hp"]) == ("Ferryman.", 4)
    assert game.text("export --story").partition("The cast")[2].count("Marrow") == 1


def test_bare_tarry_fits_one_screen_with_all_of_it(party):
    for name in ("Cy", "Di", "Ed", "Flo"):
        party.play(MIRA.replace("Mira", name), f"condition poisoned --pc {name}")
    party.play(
        "tension 4", "scene Mill", "npc Marrow", "thread Mirror", "clock Doom 1/4", "xp +9000"
    )
    party.play(*["note 'The wheel turns, though the race is dry.'"] * 3, "event", "ask Rain?")
    screen = party.text("resume")
    assert sum(-(-max(1, len(line)) // 80) for line in screen.splitlines()) <= 24
    assert all(word in screen.lower() for word in ("tension 4", "poisoned", "slots", "is due"))


@pytest.mark.parametrize(
    "lines",
    [
        ["pc die Brann"],
        ["pc retire Brann"],
        ["hurt Brann 99", "pc save Brann --dice 1"],
        ["start X --pc Brann --foe ogre", "surrender", "fate killed"],
    ],
)
def test_a_check_does_not_wait_for_one_who_is_gone(game, lines):
    game.play(BRANN, "check Hide --dc 9 --ask", *lines)
    assert game("resume")["waiting_for"] == [] and game("verify")["ok"]
    game("undo")
    assert "Brann" in game("resume")["waiting_for"]
    game("redo")
    assert game("resume")["waiting_for"] == [] and game("verify")["ok"]


@pytest.mark.parametrize("line", ["check Climb --dc 9 --pc Brann", "gear Rope --pc Brann"])
def test_the_dead_do_nothing(game, line):
    game.play(BRANN, "pc die Brann")
    assert "Brann is dead" in game.refused(line, code="dead")


def test_a_name_is_its_newest_bearers_in_any_letter_case(game):
    game.play(BRANN, "pc die Brann", "pc add BRANN --hp 7", "hurt brann 1", "hurt Brann 1")
    assert game("show brann")["character"]["hp"] == 5


def test_a_condition_may_follow_a_name_and_a_slip_is_pointed_out(game):
    game.play(BRANN, "pc add 'Old Bo' --hp 5", "condition old bo prone")
    assert game("condition")["conditions"] == [{"character": "Old Bo", "name": "prone"}]
    assert "Did you mean poisoned?" in game.run("condition Brann posioned")[2]


def test_experience_can_be_set_as_a_track_can(game):
    game.play(BRANN, "xp +50")
    assert game("xp =100")["characters"][0]["xp"] == 100


@pytest.mark.parametrize("spelt", ["magic user", "Magic-User", "MU"])
def test_the_hit_die_is_the_classes_however_it_is_spelt(game, spelt):
    game(f"pc add Bo --class '{spelt}' --hp 4")
    assert game.play("pc level --average", "show Bo")["character"]["max_hp"] == 8


def test_pact_slots_stop_growing_at_any_level():
    assert slots_for([("pact", 100)]) == slots_for([("pact", 17)])


def test_a_caster_with_no_slots_is_offered_those_of_their_level(game):
    game("pc add Bo --class wizard --level 3 --hp 9")
    assert "1=4,2=2" in game.refused("cast Sleep", code="needs_figure")


def test_a_skill_that_is_not_on_the_sheet_adds_nothing_and_says_so(game):
    game("pc add Kell --hp 9 --wis 16 --bonus medicine=5")
    said = " ".join(game.text("check Perception --dc 12 --dice 10").split())
    assert "failure" in said and "Kell. --skill would add WIS." in said
    assert game("check --skill perception --dc 12 --dice 10")["total"] == 13
    assert "would add" not in game.text("check Medicine --dc 12 --dice 10")
    assert game.text("pc show Kell").count("Medicine +5") == 1
