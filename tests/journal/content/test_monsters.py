import json
from pathlib import Path

import pytest
from tarry.journal.content.monster_files import read_monsters
from tarry.rules.creatures.statline import read_troop
from tarry.rules.refusal import Refusal
from tarry.rules.typed import as_name, fold

from tests.support.game import BRANN

TRAITS = """\
Reed Step. The reedling can turn into a beast of
CR 2 or lower, and has AC 16 while it stands still.
Actions
Snare (Recharge 5–6). Ranged Weapon Attack: +4 to hit. The snare can be cut
(AC 10; hp 5; immune to poison). A creature of Int 3 or less must save, DC 12.
"""
BOOK = f"""\
Reedling
Small fey (sprite), chaotic neutral
Armor Class 12 (15 with bark)
Hit Points 9 (2d6 + 2)
Speed 30 ft., swim 30 ft.
STR DEX CON INT WIS CHA
8 (−1) 18 (+4) 10 (+0) 6 (−2) 10 (+0) 7 (−2)
Saving Throws Dex +6, Int +0
Senses darkvision 60 ft., passive Perception 10
Languages Common,
Sylvan
Challenge 1/2 (100 XP)
{TRAITS}"""
BLOCKS = {
    "2014": BOOK,
    "run together": " ".join(BOOK.split()),
    "2024": f"""\
Reedling
Small or Medium Fey, Chaotic Neutral
AC 12 Initiative +4 (14)
HP 9 (2d6 + 2)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 8 −1 −1 Dex 18 +4 +6 Con 10 +0 +0
Int 6 −2 −2 Wis 10 +0 +0 Cha 7 −2 −2
Languages Common, Sylvan; telepathy 30 ft.
CR 1/2 (XP 100; PB +2)
Traits
{TRAITS}""",
    "web page": "Reedling\n\nA thin green thing that hides among the\nreeds and steals eggs.\n\n"
    "Armor Class\n12\nHit Points\n9 (2d6 + 2)\nSTR\n8 (-1)\nDEX\n18 (+4)\nCON\n10 (+0)\nINT\n6\n"
    "(-2)\nWIS\n10 (+0)\nCHA\n7 (-2)\nLanguages\nCommon, Sylvan\nChallenge\n1/2 (100 XP)\n"
    f"Proficiency Bonus +2\n{TRAITS}",
    "markdown": """\
___
> ## Reedling
> *Small fey, chaotic neutral*
> ___
> - **Armor Class** 12
> - **Hit Points** 9 (2d6 + 2)
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |8 (-1)|18 (+4)|10 (+0)|6 (-2)|10 (+0)|7 (-2)|
> - **Languages** [Common](https://example.com/common), Sylvan
> - **Challenge** 1/2 (100 XP)
> ### Actions
> ***Snare.*** It can be cut (AC 10, hp 5).
""",
    "markdown down": """\
**Reedling**
A thief of eggs
| Armor Class | 12 |
|---|---|
| Hit Points | 9 |
| Challenge Rating | ½ |

| Ability | Score | Mod | Save |
|---|---|---|---|
| Strength | 8 | -1 | -1 |
| Dexterity | 18 | +4 | +6 |
| Constitution | 10 | 0 | 0 |
| Intelligence | 6 | -2 | -2 |
| Wisdom | 10 | 0 | 0 |
| Charisma | 7 | -2 | -2 |

**Languages:** Common, Sylvan
""",
    "short": "Reedling\nAC 12, hp 9, CR 1/2\nSTR DEX CON INT WIS CHA\n"
    "8 (-1) 18 (+4) 10 (+0) 6 (-2) 10 (+0) 7 (-2)\nLanguages Common, Sylvan",
    "rows of scores": "Reedling\nSmall fey, neutral\nAC 12, hp 9, CR 1/2\n"
    "| | Str | Dex | Con | Int | Wis | Cha |\n|-|-|-|-|-|-|-|\n"
    "| Score | 8 | 18 | 10 | 6 | 10 | 7 |\n"
    "| Mod | -1 | +4 | 0 | -2 | 0 | -2 |\n| Save | 1 | 6 | 0 | -2 | 0 | -2 |\n"
    "Languages Common, Sylvan",
}
REEDLING = {
    "name": "Reedling", "hd": None, "ac": 7, "hp": 9, "save": None, "to_hit": 0, "cr": "1/2",
    "dexterity": 18, "intelligence": 6, "languages": ["Common", "Sylvan"],
}  # fmt: skip


@pytest.mark.parametrize("layout", BLOCKS)
def test_a_5e_block_reads_whole_by_every_route(new_game, layout):
    Path("m").write_text(BLOCKS[layout], encoding="utf-8")
    added, imported, fought = new_game(), new_game(), new_game()
    added("bestiary add", BLOCKS[layout])
    assert imported("bestiary import m")["imported"] == 1
    for game in (added, imported):
        assert REEDLING.items() <= game("bestiary show reedling").items()
    fought(BRANN)
    screen = fought.text("start X --foe", BLOCKS[layout]) + fought.text("log")
    assert "Reedling: AC 7 [12], hp 9, CR 1/2, DEX 18, INT 6" in screen


def test_a_file_parts_blocks_and_lines_in_any_order():
    texts = [text.replace("Reedling", f"Reedling {n}") for n, text in enumerate(BLOCKS.values())]
    text = "\n\n".join(["# The fen", *texts, "Imp: AC 6, HD 1", "Eel\nAC 7\nHD 2", BOOK])
    found = read_monsters(text, None).creatures
    names = [f"Reedling {n}" for n in range(len(BLOCKS))]
    assert [one.name for one in found] == [*names, "Imp", "Eel", "Reedling"]
    assert {(one.ac, one.hp, one.dexterity) for one in found if one.cr} == {(7, 9, 18)}


@pytest.mark.parametrize(
    "under",
    ["Small fey, neutral", "Small fey", "A lump of living mud.", "*Muddy*", "Sulky mud spirit",
     "lurks in mud", "**A muddy horror**",
     "It sulks in ditches, and is\nrarely seen by day", "Tiny Swamp Thing, Unaligned\nIt sulks."],
)  # fmt: skip
@pytest.mark.parametrize("figures", ["AC 12, hp 9, CR 1", "AC 7, HD 2"])
def test_the_lines_under_a_name_are_no_part_of_it(under, figures):
    text = f"Mudkin\n{under}\n{figures}"
    assert read_troop(text).creature.name == "Mudkin"
    assert [one.name for one in read_monsters(text, None).creatures] == ["Mudkin"]


def test_an_old_school_block_keeps_the_save_under_its_movement():
    text = "Eel\nArmour Class 7 [12]\nHit Dice 2\nMovement 90'\nSaving Throws D13 W14\nMorale 7"
    assert read_monsters(text, None).creatures[0].save == 13


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (BOOK + BOOK, "twice"),
        ("Imp\nAC 12, CR 1\nSTR DEX CON INT WIS CHA\n8 18 10 6 10", "6 headings and 5 scores"),
        ("Mudkin\nSwamp Dweller\nAC 12, CR 1", '"Mudkin" or "Swamp Dweller"'),
        ("Small fey, neutral\nAC 12, CR 1", "no name"),
        ("(12) 3 orcs: AC 6, HD 1", "two numbers"),
        ("Roc: AC 4, HD 8, SV 4", "death save or a level"),
    ],
)
def test_an_unclear_paste_is_refused_by_name(text, why):
    with pytest.raises(Refusal, match=why):
        read_troop(text)


@pytest.mark.parametrize(
    ("figures", "save"),
    [("HD 3 SV 1", 12), ("HD 3 SV 3", 12), ("HD 5, Save 5", 10), ("HD 1 SV 0", 14),
     ("HD 9, Save as 9", 8), ("HD 4, Save: level 7", 8), ("HD 2, SV 5th level cleric", 9),
     ("HD 3 SV 14", 14), ("HD 10; Save 5", 5), ("HD 12; Save 3", 3), ("HD 4, save 6", 6),
     ("HD 7, Save 4+", 4), ("HD 7, SV 4/5/6/5/8", 4)],
)  # fmt: skip
def test_a_save_too_good_for_its_hd_is_a_level(figures, save):
    assert read_troop(f"Ash Newt: AC 7, {figures}").creature.save == save


@pytest.mark.parametrize(("heading", "save"), [("Save", 10), ("Save As", 10), ("Death Save", 4)])
def test_a_heading_tells_a_level_from_a_save(heading, save):
    assert read_monsters(f"Name,HD,AC,{heading}\nImp,5,6,4", None).creatures[0].save == save


@pytest.mark.parametrize(
    "head",
    ["[3] bog eels", "(3) bog eels", "{3} bog eels", "<3> bog eels", "【3】bog eels",
     "[x3] bog eels", "(three) bog eels", "bog eels [3]", "bog eels {3}", "bog eels (×3)"],
)  # fmt: skip
@pytest.mark.parametrize("figures", ["", " (HD 1 AC 7)", ": HD 1, AC 7"])
def test_a_count_may_stand_in_any_brackets(head, figures):
    troop = read_troop(head + figures)
    assert (troop.number, troop.creature.name) == ("3", "Bog Eel")


@pytest.mark.parametrize(
    "text",
    ["Name,HD,AC\n<b>Bog Imp</b>&nbsp;,1,6", "<h2>Bog Imp</h2>\n<b>AC</b>&nbsp;6, HD 1",
     "Monsters\nBog Imp\nAC 6, HD 1", "Bog Imp.\nAC 6, HD 1",
     "Bog Imp\nNo. Enc.: 2d4\nAlignment: Chaotic\nArmor Class: 6\nHit Dice: 1"],
)  # fmt: skip
def test_markup_headings_and_other_figures_stay_out_of_a_name(text):
    assert [(one.name, one.ac) for one in read_monsters(text, None).creatures] == [("Bog Imp", 6)]


def test_a_choice_of_languages_is_any_language():
    line = "Sage: AC 10, CR 1, Languages Common plus two other languages"
    assert read_troop(line).creature.languages == ("Common", "any")


def test_an_ability_score_may_pass_30(game):
    fields = {"name": "Star Mind", "challenge_rating": "30", "ability_score_intelligence": 36}
    Path("m").write_text(json.dumps([{"fields": fields}, {"name": "Imp", "cr": 1}]))
    assert game("bestiary import m")["imported"] == 2
    assert game("bestiary show star")["intelligence"] == 36
    assert game("bestiary add 'Gale: AC 20, CR 25, DEX 34'")["dexterity"] == 34


@pytest.mark.parametrize("mark", "\u200e\u200f\u061c\u202a\u2066\u2063\u200b\u200d\ufe0f")
def test_a_name_pasted_with_unseen_marks_is_found_by_typing_it(game, mark):
    game("bestiary add", f"{mark}Fen {mark}Hag{mark}: AC 4, HD 5")
    assert game("bestiary show 'fen hag'")["hd"] == 5
    assert "empty" in game.refused("pc add --hp 3", mark, code="empty")


@pytest.mark.parametrize("name", ["🧙\u200d♀\ufe0f", "علی\u200cرضا"])
def test_a_name_keeps_its_joiners_and_is_compared_without_them(name):
    assert as_name(f"\u200f{name}\u200e") == name
    assert fold(name) == fold(name.translate(dict.fromkeys((0x200C, 0x200D, 0xFE0F))))


def test_the_rat_saves_as_a_fighter_and_the_hydra_has_8_hp_a_head(game):
    assert (game("bestiary show giant rat")["save"], game("bestiary show hydra")["hp"]) == (12, 40)


@pytest.mark.parametrize(
    "text",
    ["Gale" + " e:" * 30_000 + " AC 20, CR 2", "Orc: AC 6, HD 1, STR 8, DEX " + "18" * 45_000],
    ids=["a name", "a score"],
)
def test_a_very_long_part_of_a_stat_line_is_refused(text):
    with pytest.raises(Refusal):
        read_monsters(text, None)
