"""Three battles and a skirmish, number for number, with typed dice."""

from tests.support.game import events, rolls, who


def hp(reply):
    return {one["name"]: one["hp"] for one in reply["participants"]}


def states(reply, side):
    return [one["state"] for one in reply["participants"] if one["side"] == side]


def result(reply):
    return tuple(reply["battle"][key] for key in ("margin", "victory", "damage_dice"))


def test_a_narrow_victory_spills_dice_to_the_non_combatants(game):
    start = game.play(
        "pc add Brann --class fighter --level 3 --ac 4 --hp 18 --current-hp 16 --magic-weapon",
        "pc add Hilda --class fighter --level 2 --ac 5 --hp 11 --current-hp 4",
        "pc add Mira --class wizard --level 2 --ac 9 --hp 4 --con 10",
        "pc add Pip --class thief --level 2 --ac 7 --hp 7",
        'battle start Orcs --party --foe "6 Orcs: AC 6, HD 1, hp 4"',
    )
    assert start["battle"]["strength"] == {"party": 12, "foes": 12}
    assert result(start) == (None, None, None)
    assert result(game("battle roll --dice 5,2")) == (3, "narrow", 4)
    game("battle damage --take Hilda=1 --take Brann=1 --dice 4,2,5,3,14,5")
    end = game.play(
        'battle flee "Orc 3" "Orc 1" "Orc 2" --dice 2,10,3,11,4',
        'fate captured "Orc 2" "Orc 4"',
        'fate killed "Orc 3" "Orc 5"',
        'fate ignored "Orc 6" --dice 11',
    )
    assert list(hp(end).values()) == [12, 2, 1, 4, 2, 1, 0, 4, 0, 0]
    assert states(end, "foes") == ["escaped", "captured", "dead", "captured", "dead", "dead"]
    assert end["encounter"]["ended"]
    assert game("pc show Mira")["scores"] == {"CON": 9}
    assert game("verify")["ok"]


def test_a_tie_then_a_sound_victory_with_half_combatants(game):
    start = game.play(
        "house half-combatants on",
        "pc add Aldric --class fighter --level 2 --ac 2 --hp 14",
        "pc add Osric --class cleric --level 3 --ac 4 --hp 12",
        'battle start Ogres --party --foe "2 Ogres: AC 5, HD 4+1, hp 19" --surprise party '
        "--missiles party",
    )
    assert start["battle"]["strength"] == {"party": 17, "foes": 12}
    assert game("battle roll --dice 1,6")["encounter"]["winner"] is None
    assert result(game("battle roll --dice 4,2")) == (7, "sound", 4)
    game("battle damage --take Aldric=2 --take Osric=1 --dice 3,6,2,5")
    fled = game("battle flee Ogres --dice 4,5,7,6,6,18")
    assert list(hp(fled).values()) == [3, 7, 10, 7]
    assert states(game("fate killed"), "foes") == ["escaped", "dead"]
    chase = game("battle pursue")
    assert (chase["encounter"]["number"], hp(chase)) == (2, {"Aldric": 3, "Osric": 7, "Ogre 1": 10})
    assert game("verify")["ok"]


def test_the_party_is_routed_on_the_boundary(game):
    start = game.play(
        "pc add Cora --class fighter --level 2 --ac 4 --hp 14 --dex 9",
        "pc add Finn --class thief --level 2 --ac 7 --hp 8 --dex 14",
        "pc add Wen --class wizard --ac 9 --hp 3 --str 8",
        'battle start Gnolls --party --foe "6 Gnolls: AC 5, HD 2, hp 9"',
    )
    assert start["battle"]["strength"] == {"party": 7, "foes": 24}
    assert result(game("battle roll --dice 4,3")) == (16, "rout", 0)
    end = game.play(
        "battle damage",
        "battle flee Cora Finn --dice 3,2,4,1,15,1,2,1,3,16",
        "fate captured Cora",
        "fate ignored Wen --dice 13,1",
    )
    assert list(hp(end).values()) == [4, 1, 1, 8, 8, 8, 8, 8, 9]
    assert states(end, "party") == ["captured", "escaped", "injured"]
    assert game("pc show Wen")["scores"] == {"STR": 7}
    assert game("verify")["ok"]


def test_a_three_round_skirmish(game):
    game.play(
        "pc add Fighter --class fighter --level 3 --ac 4 --to-hit +1 --hp 18",
        "pc add Rogue --class rogue --level 4 --ac 7 --hp 12 --current-hp 5 --dex 13",
        "pc add Wizard --class wizard --level 3 --ac 9 --hp 7",
        "pc add Cleric --class cleric --level 2 --ac 5 --hp 9",
        'skirmish start Cave --party --foe "4 Goblins: AC 6, HD 1" --foe "Ogre: AC 5, HD 4"',
    )
    for orders, hits, left in (
        (
            '--spell Wizard=Ogre:1 --attack Cleric=Ogre --attack "Goblins=Rogue:2,Wizard:2" '
            "--dice 12,5,18,13,12,9,12,3,10,17,15,14,2,20",
            [2, 1, 0, 1, 2, 2],
            [1, 1, 0, 1, 0, 0, 0, 1, 3],
        ),
        (
            "--attack Fighter=Ogre --heal Cleric=Fighter:1 --attack Goblins=Rogue "
            "--dice 13,16,4,16,7,1",
            [1, 1, 0, 1],
            [1, 1, 0, 1, 0, 0, 0, 0, 2],
        ),
        (
            '--attack "Ogre=Fighter:1,Rogue:1" --dice 19,14,17,6,11',
            [1, 1, 1, 0, 0],
            [1, 1, 0, 1, 0, 0, 0, 0, 0],
        ),
    ):
        reply = game(f"skirmish round {orders}")
        assert [roll["fact"]["hits"] for roll in rolls(reply)] == hits
        assert [one["hd"] for one in reply["participants"]] == left
    end = game("next --dice 4,5,6,15,4,8")
    assert list(hp(end).values())[:4] == [9, 1, 0, 9]
    assert (who(end, "Wizard")["state"], len(events(end, "fate_resolved"))) == ("dead", 7)
    assert [game("pc show Fighter")["hd"], game("pc show Rogue")["scores"]] == [1, {"DEX": 12}]
    game("rest night")
    assert [game("pc show Fighter")[key] for key in ("hd", "hp")] == [3, 9]
    assert game("verify")["ok"]
