import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.rules.creatures.creature import Dialect
from tarry.rules.creatures.statline import range_as_dice, read_troop
from tarry.rules.refusal import Refusal

from tests.support.game import shared_data

LINES = {
    "5 Bog Imps: AC 6 [13], HD 1–1 (3hp), Att 1 × spear (1d6), THAC0 19 [0], "
    "SV D14 W15 P16 B17 S18 (NH), ML 7": ("5", 1, 6, 3, 14),
    "**Cave Brute** ×2: **AC** 5 [14], **HD** 4+1* (19hp)": ("2", 4, 5, 19, None),
    "Tunnel Rats (6): AC 7; HD ½; hp 2 each": ("6", 0.5, 7, 2, None),
    "3 Reavers: AC 14, HD 2, #At 1, Dam 1d8, Mv 30', Sv F2, Ml 8": ("3", 2, 6, None, 12),
    "Reaver: AC 14 (11), HD 2, #At 1, Dam 1d8, Mv 30', Sv F2, Ml 8": ("1", 2, 6, None, 12),
    "Mire Hound: HD 3; AC 7[12]; Atk 1 bite (1d6); Move 15; Save 14; CL/XP 3/60": (
        "1", 3, 7, None, 14,
    ),
    "Ash Drake: AC –1 [20], HD 10**": ("1", 10, -1, None, None),
    "Fen Folk (1d6) [AL C, MV 120' (40'), AC 7, HD 2, #AT 1, DG 1d6, SV F2, ML 8]": (
        "1d6", 2, 7, None, 12,
    ),
    '4 Pit Guards (AC 5; MV 9"; HD 1+1; hp 7; #AT 1; D 1-8; AL LE)': ("4", 1, 5, 7, None),
    "2-8 Crows: Armor Class: 8, Hit Dice: 1/2, Save As: Normal Man": ("2d4", 0.5, 8, None, 14),
    "2\u00a0Moles: AC\u00a07, HD\n2, hp\u00a09": ("2", 2, 7, 9, None),
    "Imp: AC 6 [13], HD 1, SV D12": ("1", 1, 6, None, 12),
    "Delver: AC 4, HD 1, SV D1": ("1", 1, 4, None, 8),
    "12. Guard Room: 3 Orcs (H.P.: 4; A.C. 6; H.D. 1; SV D14)": ("3", 1, 6, 4, 14),
    "two headed troll: AC 4, HD 10": ("1", 10, 4, None, None),
    "Cutpurse: AC 12 [7], HD 1, hp 3": ("1", 1, 7, 3, None),
    "Bear: AC 6, HD 4, hp 20, 2 claws 1d4": ("1", 4, 6, 20, None),
    "Shambler: AC 8, CR 1/4": ("1", None, 11, None, None),
}  # fmt: skip


@pytest.mark.parametrize("line", LINES)
def test_a_stat_line_in_each_dialect(line):
    troop = read_troop(line)
    creature = troop.creature
    assert (troop.number, creature.hd, creature.ac, creature.hp, creature.save) == LINES[line]


def test_hp_as_listed():
    assert read_troop("3 Guards: AC 5, HD 1, hp 6, 4, 3").hit_points == (6, 4, 3)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Wight Lord: AC 2 [17], HD 7 to 9**", "pick one HD"),
        ("Raider: HD 1 AC 14", "say whether AC ascends"),
        ("2 Guards: AC 5, HD 1, hp 6, 4, 3", "hp for 3"),
        ("AC 5, HD 1", "no name"),
        ("Imp: AC 6, HD 1, SV D10", "death save or a level"),
        ("Chief: AC 6, HD 2, hp 12/15", "two creatures, or one"),
        ("8 Skeletons: AC 7, HD 1, hp 8, 7, 2x6", "Cannot read the hp"),
        ("2 orcs and 3 goblins", "more than one kind"),
        ("Titan: AC 5, HD 101", "limit of 100"),
    ],
)
def test_an_unclear_line_is_refused_by_name(line, why):
    with pytest.raises(Refusal, match=why):
        read_troop(line)


def test_a_flag_tells_the_dialect():
    assert [read_troop("Raider: HD 1 AC 12", one).creature.ac for one in Dialect] == [12, 7, 8]


def test_the_published_lines_are_read_as_labelled_or_refused():
    text = shared_data("statlines.jsonl").read_text(encoding="utf-8")
    rows, read = list(map(json.loads, text.splitlines())), 0
    for row in rows:
        named = not row["line"].lstrip("(*").startswith(("HD", "AC"))
        try:
            troop = read_troop(row["line"] if named else f"{row['name']}: {row['line']}")
        except Refusal:
            continue
        count = str(row["count"] or 1)
        count = range_as_dice(*map(int, count.split("-"))) if "-" in count else count
        found = (troop.number, troop.creature.hd, troop.creature.ac)
        assert found == (count, row["hd"], row["ac"]), row
        read += 1
    assert read >= 0.97 * len(rows)


WORDS = [
    *[
        "AC",
        "HD",
        "hp",
        "SV",
        "CR",
        "AAC",
        "Orc",
        "3",
        "12",
        "1/2",
        "½",
        "1-1",
        "2d6",
        "0",
        "999999999999",
        "F2",
        "to",
        ":",
        ",",
        "(",
        ")",
        "[",
        "]",
        "×",
        "-",
        "²",
    ],
    "",
]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    with suppress(Refusal):
        assert read_troop(text).creature.name


@pytest.mark.parametrize("mark", "_:,(-")
def test_a_name_with_a_very_long_run_of_marks_is_refused(mark):
    with pytest.raises(Refusal, match="over the limit"):
        read_troop(f"Orc{mark * 99_000}x: AC 6, HD 1")


def test_thousands_of_labels_that_each_wait_for_the_next_line_are_refused():
    with pytest.raises(Refusal):
        read_troop("Orc, HD" + "\n2, HD" * 15_000)
