"""Honest play is clean, and each liberty is found at its event."""

from pathlib import Path
from random import Random

import pytest

from tests.journal.content.sheet_samples import full_beyond, saved
from tests.support.game import BRANN, GOBLINS, THRIP
from tests.support.honest import Honest

OGRE = "start Toll --pc Ann --foe ogre"
FORD = "battle start Ford --pc Ann --foe '5 orcs'"
DEN = "skirmish start Den --pc Ann --pc Bo --foe ogre --foe '2 orcs'"
EASY_MOVES = """name = "easy"
[moves.smite]
success = "win"
dc = 2
attack = true
"""

# What is typed. The line with a kind beside it is the one at which that is to be found.
LIBERTIES = {
    "a low DC": [("dc", f"{OGRE} --slay 4")],
    "a low DC for a foe with no CR": [("dc", "start X --pc Ann --foe Thing --slay 3")],
    "a low DC in our set": [("dc", "start X --pc Ann --moves sneak --dc creep=2")],
    "parley with a wolf": [("dc", "start X --pc Bo --foe '3 wolves' --parley 10")],
    "a cut CR": [("monster", "start X --pc Ann --foe 'Ogre: CR 1/8'")],
    "a cut foe": [("monster", "skirmish start X --pc Ann --foe 'Ogre: AC 9, HD 1'")],
    "a frail foe": [("monster", "battle start X --pc Ann --foe 'Ogre: hp 1'")],
    "a cut bestiary": [
        "bestiary add 'Troll: AC 9, HD 1'", ("monster", "battle start X --pc Ann --foe troll"),
    ],
    "a home-made monster, cut later": [
        "bestiary add 'Imp: AC 3, HD 5'",
        ("monster", "skirmish start X --pc Ann --foe 'Imp: AC 3, HD 2'"),
    ],
    "home-made moves": [("home_made_moves", f"{OGRE} --moves easy.toml")],
    "an ally": [("ally", f"{FORD} --ally troll")],
    "surprise": [("surprise", f"{FORD} --surprise party")],
    "missiles": [("missiles", f"{FORD} --missiles party")],
    "a tactic": [("tactic", f"{FORD} --tactic party:+30:hill")],
    "a tactic against the foes": [("tactic", f"{FORD} --tactic foes:-5:mud")],
    "a prepared fight": [f"{OGRE} --slay 4 --later", ("dc", "begin Toll")],
    "a house rule": [
        ("house_rule", "house skirmish-order party-first"), ("house_rule", DEN),
        "house skirmish-order simultaneous",
    ],
    "a kind death table": [("house_rule", "table add death death.txt"), "table drop death"],
    "a modifier": [OGRE, ("modifier", "flee --mod 12")],
    "advantage": [OGRE, ("advantage", "slay sword --advantage")],
    "declared advantage": [OGRE, ("advantage", "flee --advantage --declare"), "next"],
    "a total": [OGRE, ("total", "flee --total 19 --dice 4")],
    "a fighter's spell": [DEN, ("spell", "skirmish round --spell Ann=Ogre:20")],
    "a wizard's great spell": [
        DEN, ("spell", "skirmish round --spell Bo=Ogre:3 --spell Bo=Ogre:3"),
    ],
    "a spell sent ahead": [DEN, "skirmish order Ann --spell Ogre:4", ("spell", "next")],
    "an idle foe": [DEN, ("foes_orders", "skirmish round --move Ogre")],
    "another move": [OGRE, "slay weak --dice 2", "undo", ("undo", "flee")],
    "another power": [OGRE, "slay weak --dice 19", "undo", ("undo", "slay strong")],
    "a reroll": [DEN, "skirmish round", "undo", ("reroll", "skirmish round --reroll")],
    "other faces": [FORD, "battle roll --dice 1,6", "undo", ("reroll", "battle roll --dice 6,1")],
    "an undo and a surrender": [OGRE, "slay weak --dice 2", "undo", ("undo", "surrender")],
    "a roll undone for good": [
        "start Cave --pc Ann --foe basilisk", "slay weak --dice 2", ("undo", "undo"), "abandon",
    ],
    "undo and restart": [OGRE, "flee --dice 2", "undo", "undo", ("restart", OGRE)],
    "a loss undone for good": [
        "start Lair --pc Ann --foe chimera", "slay weak --dice 2", "undo", ("undo", "undo"),
    ],
    "abandon and restart": [OGRE, "flee --dice 2", "abandon", ("restart", OGRE)],
    "surrender and restart": [
        OGRE, "flee --dice 2", "surrender", "fate ignored", ("restart", OGRE),
    ],
    "a loss abandoned": [
        "battle start Lair --pc Ann --foe '3 chimeras'", "battle roll", ("abandon", "abandon"),
    ],
    "a question repeated": ["ask 'Is he in?'", "note hm", ("asked_again", "ask 'is he  in'")],
    "a question reworded": [
        "ask 'Is he out?' --dice 2,3", "undo", ("asked_again", "ask 'Has he left?' --dice 19,3"),
    ],
    "a question at better odds": [
        "ask 'Is it gold?' --dice 8,3", "undo", ("asked_again", "ask 'Is it gold?' --odds likely"),
    ],
    "a check repeated": [
        "check Climb --dc 15 --pc Ann --dice 2", ("asked_again", "check climb --dc 15 --pc Ann"),
    ],
    "a check undone": ["check Swim --dc 15 --pc Bo --dice 2", ("undo", "undo"), *["note x"] * 5],
    "a roll relabelled": [
        "roll d100 Loot --dice 1", "undo", ("reroll", "roll d100 Hoard --dice 99"),
    ],
    "a rest rerolled": [
        "hurt Bo 9", "rest days 1 --pc Bo --dice 1", "undo",
        ("reroll", "rest days 1 --pc Bo --dice 3"),
    ],
    "the best of hidden rolls": [
        "roll d20 --hidden", "roll d20 --hidden", ("hidden_roll", "reveal LAST"),
    ],
    "a free roll's modifier": [("free_roll", "roll d20+13")],
    "a free roll's advantage": [("advantage", "roll d20adv")],
    "a check's modifier": [("check", "check Lift --dc 20 --pc Ann --ability str --mod 9")],
    "a check's advantage": [("check", "check Spot --dc 12 --pc Ann --advantage")],
    "a check's total": [("total", "check Jump --dc 12 --pc Ann --total 31")],
    "a heal": ["hurt Ann 5", ("heal", "heal Ann 1d4")],
    "a heal in mid-fight": [OGRE, "hurt Ann 20", ("heal", "heal Ann 20")],
    "hit points set": ["hurt Bo 5", ("sheet", "pc set Bo --current-hp 14")],
    "a better modifier": [("sheet", "pc set Bo --flee +4")],
    "a level with extras": [("sheet", "pc set Bo --level 5 --hp 19 --ac 0")],
    "five levels": [("sheet", "pc set Ann --level 12")],
    "a new attack": [("sheet", "pc set Ann --attack 'Doom: strong 9/short'")],
    "back from retirement": ["pc retire Bo", ("sheet", "pc set Bo --revive")],
    "made again": [
        "pc add Cy --hp 5", "pc retire Cy", ("sheet", "pc add Cy --hp 50"),
    ],
    "a head start": [("sheet", "pc add Di --class thief --hp 5 --hd 9 --slay +30")],
    "harm undone": ["hurt Bo 1d4", ("undo", "undo"), *["note x"] * 5],
    "a windfall": [("gain", "track gold +5000")],
    "a heap of gear": [("gain", "gear Potion +900")],
    "the day turned back": ["day 9", ("day", "day -3")],
}  # fmt: skip


def found(game, flags=""):
    report = game(f"audit --summary {flags}")
    assert report["ok"] and not report["warnings"]
    return report["irregularities"]


def plant(player, lines):
    """The kinds that are to be found, each with the events of its step."""
    planted, events = [], []
    for line in lines:
        kind, line = line if isinstance(line, tuple) else (None, line)
        reply = player(line.replace("LAST", str(events[-1:] and events[-1])))
        events = [event["n"] for event in reply["events"]]
        planted += [(kind, range(min(events), max(events) + 1))] if kind else []
    for fight in player("list --open")["encounters"]:
        player(f"finish -e {fight['number']}")
    player.recover()
    return planted


@pytest.mark.parametrize("system", ["moves", "battle", "skirmish"])
def test_honest_play_has_no_irregularity(game, system):
    player = Honest(game, system)
    for _ in range(8):
        player.turn(system)
    assert found(game) == []
    assert "Nothing departs" in game.text("audit")


@pytest.mark.parametrize("part", range(6))
def test_each_liberty_is_found_at_its_event_and_nothing_else_is(game, part):
    Path("easy.toml").write_text(EASY_MOVES)
    Path("death.txt").write_text("1-6 A scar\n")
    random, player = Random(part), Honest(game, part)
    turns = [*list(LIBERTIES)[part::6], None, None, None]
    random.shuffle(turns)
    planted = []
    for name in turns:
        if name is None:
            player.turn()
        else:
            planted += [(name, *one) for one in plant(player, LIBERTIES[name])]
    left = found(game)
    for name, kind, events in planted:
        here = [one for one in left if one["n"] in events and one["kind"] == kind]
        assert len(here) == 1, (name, left)
        left.remove(here[0])
    assert [one for one in left if one["kind"] not in ("treasure", "level")] == []  # unearned too


@pytest.mark.parametrize(
    "lines",
    [
        ["start X --pc Thrip --foe ogre --slay 25 --flee 20", "flee --mod -2 --disadvantage"],
        ["start X --pc Thrip --foe 'Hag of the Fen' --slay 14 --parley 12"],
        ["start X --pc Thrip --foe ogre", "flee --mod 3 --disadvantage --dice 9,9"],
        ["battle start X --pc Brann --foe '4 orcs' --tactic party:+1:a --tactic foes:+4:b"],
        ["battle start X --pc Brann --foe '4 orcs' --missiles party --missiles foes"],
        ["skirmish start X --pc Brann --foe 'Orc: AC 2, HD 3'", "skirmish round --move Brann"],
        ["skirmish start X --pc Brann --foe 'Bog Imp: AC 9, HD 1'", "abandon"],
        ["house skirmish-order foes-first", "skirmish start X --pc Brann --foe orc --finish"],
        ["pc set Brann --ac 7 --hp 10", "pc set Thrip --ac 7 --dex 15 --name Thripp"],
        ["pc set Thrip --level 3 --hp 22 --slay +6 --attack 'Hex: strong 2/short'"],
        ["roll d20 --hidden", "scene Later", "roll d20 --hidden", "reveal 5"],
        ["ask 'Is it locked?'", "scene Cellar", "ask 'Is it locked?'"],
        ["check Climb --dc 5 --pc Brann --dice 19", "check Climb --dc 5 --pc Brann"],
        ["roll d20+13 --who Dragon", "roll d20dis", "roll d20*10"],
        [f"track renown +{gain}" for gain in (300, 450, 1100, 700, 2300, 1800)],
        [GOBLINS, "flee --advantage --declare", "undo", "parley --dice 20"],
    ],
)
def test_what_does_not_help_the_party_is_no_irregularity(game, lines):
    game.play(THRIP, BRANN, *lines)
    assert found(game) == []


def test_a_reason_stands_beside_its_finding(goblins):
    goblins.play("flee --advantage --say 'a smoke bomb' --dice 1,1", "track gold +5000 --why dowry")
    told = {one["kind"]: one["text"] for one in found(goblins)}
    assert "a smoke bomb" in told["advantage"] and "dowry" in told["gain"]


def test_since_a_receipt_checks_it_and_audits_what_came_after(goblins):
    receipt = goblins("flee --mod 9 --dice 2")["receipt"]
    goblins("roll d20+13")
    report = goblins(f"audit --since {receipt}")
    assert [one["kind"] for one in report["irregularities"]] == ["free_roll"]
    assert len(report["rolls"]) == 1
    status, screen, _ = goblins.run(f"audit --since {receipt[:-4]}0000")
    assert status == 1 and "does not match" in screen
    goblins.refused(f"audit --since {receipt[:-1]}", code="bad_receipt")


def test_the_filters_choose_among_irregularities(goblins):
    goblins.play(BRANN, "flee --mod 9 --dice 2", "pc set Brann --ac 0")
    assert [one["kind"] for one in found(goblins, "--pc Brann")] == ["sheet"]
    assert [one["kind"] for one in found(goblins, "-e 1")] == ["modifier"]
    assert found(goblins, "--until yesterday") == []


def test_the_first_screen_has_the_weightiest_and_the_rest_can_be_seen(goblins, monkeypatch):
    goblins.play(*(f"roll d20+{bonus}" for bonus in range(10, 70)), "flee --mod 12 --dice 2")
    whole = goblins.text("audit")
    assert all(f"rolled d20+{bonus};" in whole for bonus in range(10, 70))
    monkeypatch.setattr("tarry.cli.terminal.Terminal.has_person", True)
    screen = goblins.text("audit").splitlines()
    assert len(screen) < 24
    assert "verifies" in screen[1] and "made Flee at +12" in screen[3] and "--all" in screen[-1]
    assert goblins.text("audit --all") == whole


def test_rolls_beyond_one_batch_come_back_in_order(game, monkeypatch):
    monkeypatch.setattr("tarry.journal.verification.audit.spilling._BATCH", 3)
    game.play(*(f"roll d8 --dice {face}" for face in range(1, 9)))
    assert [roll["total"] for roll in game("audit")["rolls"]] == list(range(1, 9))


def test_importing_a_sheet_again_is_an_edit(game):
    hero = full_beyond()
    game("pc import", saved(hero))
    game("pc import", saved(hero | {"baseHitPoints": 90}))
    (one,) = found(game)
    assert one["kind"] == "sheet" and "max hp" in one["text"] and "imported" in one["text"]
