"""What each tag does. It does the same in a log that is imported and in a note."""

from pathlib import Path

import pytest


@pytest.fixture(params=["import", "note"])
def tagged(request, game):
    """Applies the tags in a text as one step, and gives what was said to be left out."""

    def apply(text):
        if request.param == "note":
            return " ".join(game("note --tags", text)["left_out"])
        Path("log.md").write_text(f"@ Row\n{text}", encoding="utf-8")
        return " ".join(game("import log.md")["left_out"])

    return apply


def gear(game):
    return {one["name"]: one["amount"] for one in game("resume")["gear"]}


def clocks(game):
    return {one["name"]: f"{one['filled']}/{one['size']}" for one in game("clock")["clocks"]}


def cards(game, kind="npc"):
    return {card["name"]: card["tags"] for card in game(kind)["cards"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[N:A|wary|HP 8] [N:A|wary→calm|HP-3]", ["calm", "HP 5"]),
        ("[N:A|wary|HP 8] [N:A|wary>calm|HP 8>6]", ["calm", "HP 6"]),
        ("[N:A|HP 8] [N:A HP-3]", ["HP 5"]),
        ("[N:A|HP 8/9] [N:A|HP 8->2]", ["HP 2"]),
        ("[N:A|stat:HP 8,AC 4] [N:A|HP-3]", ["stat:AC 4", "stat:HP 5"]),
        ("[N:A|Wits +2] [N:A|Wits +2] [N:A|Wits+1]", ["Wits +3"]),
        ("[N:A|6 XP] [N:A|7 XP]", ["7 XP"]),
        ("[N:A|×6] [N:A|x-2]", ["×4"]),
        ("[N:A×6] [N:A×6→5]", ["×5"]),
        ("[N:A|mood:wary,sly] [N:A|-sly|mood:wary→calm]", ["mood:calm"]),
        ("[N:A|wet|mood:wary,sly] [N:A|Mood: calm]", ["wet", "Mood: calm"]),
        ("[N:A|mood:wary,sly] [N:A|mood:+calm,-sly]", ["mood:wary", "mood:calm"]),
        ("[N:A|owes:a boat|owes:a song]", ["owes:a boat", "owes:a song"]),
        ("[N:A\n  | mood: wary, sly\n  | wet\n]", ["mood: wary", "mood: sly", "wet"]),
        ("[N:A\n  wary | sly\n  wet]", ["wary", "sly", "wet"]),
        ("[N:[[A]]|owes us\na crossing]", ["owes us a crossing"]),
        (r"| [N:A\|wary] |", ["wary"]),
    ],
)
def test_a_cards_tags_add_up_and_change(game, tagged, text, expected):
    assert tagged(text) == ""
    assert cards(game) == {"A": expected}


@pytest.mark.parametrize(
    ("text", "closed", "tags"),
    [
        ("[Thread:A|Open] [Thread:A|Open>Closed]", True, []),
        ("[Thread:A|Abandoned] [Thread:A|Abandoned>Urgent]", False, ["Urgent"]),
        ("[Thread:A|late|Closed] [Thread:A|odd]", True, ["late", "odd"]),
    ],
)
def test_a_thread_has_one_state(game, tagged, text, closed, tags):
    assert tagged(text) == ""
    assert [(one["closed"], one["tags"]) for one in game("thread")["cards"]] == [(closed, tags)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Track:Iron Barrow|Progress 2/10]", {"Iron Barrow": "2/10"}),
        ("[Track:Barrow|progress: 2 / 10] [Track:Barrow|Progress+3]", {"Barrow": "5/10"}),
        ("[Track:Barrow|Boxes 2/10] [Track:Barrow|Progress 2→4]", {"Barrow": "4/10"}),
        ("[Clock:Cell 9|Alarm 2/6]", {"Cell 9": "2/6"}),
        ("[Clock:Cell 9|2/6] [Clock:Cell 9+1]", {"Cell 9": "3/6"}),
        ("[E:Flood 2/6] [E:Flood 3]", {"Flood": "3/6"}),
        ("[Track:Flood 2/6→3/6] [Track:Flood 3/6>4/6]", {"Flood": "4/6"}),
        ("[Clock:Flood 0/6 ->2/6] [Clock:Flood –1]", {"Flood": "1/6"}),
        ("[Clock:A (2/6)] [Clock:B - 2/6] [Clock:C — 2 of 6]", dict.fromkeys("ABC", "2/6")),
        ("[Timer:Dawn 3] [Timer:Dawn-1]", {"Dawn": "1/3"}),
        ("[Timer:Dawn|3 turns] [Timer:Dawn 3→2]", {"Dawn": "1/3"}),
        ("[Timer:Dawn 3] [Timer:Dawn-1] [Timer:Dawn+3]", {"Dawn": "0/5"}),
        ("[Clock:Cell 9|1/4] [Clock:Cell 9|Destroyed]", {}),
    ],
)
def test_a_clock_is_set_changed_or_ended(game, tagged, text, expected):
    assert tagged(text) == ""
    assert clocks(game) == expected


@pytest.mark.parametrize(
    ("text", "fill"),
    [
        ("[Track:Cross the waste 1.5/10]", "1/10"),
        ("[Track:Cross the waste 1,5/10]", "1/10"),
        ("[Track:Cross the waste 2¾/10]", "2/10"),
        ("[Track:Cross the waste|Progress .25/10]", "0/10"),
        ("[Track:Cross the waste 0.5/10 ->1.5/10]", "1/10"),
        ("[Track:Cross the waste 1.5/10] [Track:Cross the waste +0.5]", "2/10"),
        ("[Timer:Cross the waste 2.5]", "0/3"),
    ],
)
def test_a_clock_keeps_whole_segments_and_says_so(game, tagged, text, fill):
    assert "fraction stays as text: [T" in tagged(text)
    assert clocks(game) == {"Cross the waste": fill}


@pytest.mark.parametrize(
    "text",
    [
        "[Inv:Arrow|12]", "[Inv:Arrow|×12]", "[Inv:Arrow|x12]", "[Inv:Arrow|qty: 12]",
        "[Inv:Arrow×12]", "[Inv:Arrowx12]", "[Inv:Arrow x 12]", "[Inv:Arrow X12]",
        "[Inv:Arrow (12)]", "[Inv:Arrow (x12)]", "[Inv:Arrow — 12]", "[Inv:Arrow: 12]",
        "[Inv:12x Arrow]", "[Inv:Arrow 13→12]", "[Inv:Arrow|×13>12]", "[Inv:Arrow|13->12]",
        "[Inv:Slot 1|Arrow|12]", "[Inv:Slot 1|Arrow|×12]", "[Inv:Quiver 1|Arrowx12]",
        "[Inv:Arrow|13] [Inv:Arrows-1]", "[Inv:Arrow|13] [Inv:Arrow|×-1]",
        "[Inv:Arrow|10] [Inv:Arrow +2]", "[Inv:Arrow+10] [Inv:Arrow|×+2]",
        "[Inv:Arrow|13] [Inv:Arrow −1]", "[Inv:Arrow|12] [Inv:Arrow]",
        "[Inv:ArrowX12]", "[Inv:Arrow|12x]",
    ],
)  # fmt: skip
def test_twelve_arrows_may_be_written_in_many_ways(game, tagged, text):
    assert tagged(text) == ""
    assert gear(game) == {"Arrow": 12}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Inv:Pack 1|Ration×5]", {"Ration": 5}),
        ("[Inv:Pack 1|Sword] [Inv:Pack 1|Ration×5] [Inv:Pack 1|-Sword]", {"Ration": 5}),
        ("[Inv:Sword] [Inv:Pack 1|-Sword]", {}),
        ("[Inv:Pack 1|Ration×5, Rope, Oil x2]", {"Ration": 5, "Rope": 1, "Oil": 2}),
        ("[Inv:Pack 1|Oil×5,Rope] [Inv:Pack 1|-Rope, +Flint, -Oil×2]", {"Oil": 3, "Flint": 1}),
        ("[Inv:Pack 1|Oil×5|Nail×2]", {"Oil": 5, "Nail": 2}),
        ("[Inv:Oil×2, Rope, 3 Nails]", {"Oil": 2, "Rope": 1, "Nails": 3}),
        ("[Inv:Mule 2|Oats×3] [Inv:Backpack|Oil×2]", {"Oats": 3, "Oil": 2}),
        ("[Inv:Mule 2|Rope] [Inv:Sack|Nail|5] [Inv:Pack B|Oil]", {"Rope": 1, "Nail": 5, "Oil": 1}),
        ("[Inv:Slot 1|Pick] [Inv:Slot 1|Pick→empty] [Inv:Axe (+1)]", {"Axe (+1)": 1}),
        ("[Inv:Left hand|Pick] [Inv:Left hand|Pick→Spade]", {"Spade": 1}),
        ("[Inv:Slot 1|Oil×3] [Inv:Slot 2|Oil×3] [Inv:Slot 2|Oil×3]", {"Oil": 6}),
        ("[Inv:Slot 1|Oil×3] [Inv:Slot 2|Oil×3] [Inv:Oil-4] [Inv:Slot 2|Oil×1]", {"Oil": 1}),
        ("[Inv:Slot 1|Oil×3] [Inv:Slot 2|Oil×2] [Inv:Slot 1|empty]", {"Oil": 2}),
        ("[Inv:Slot 1|Pick] [Inv:Slot 1|Spade]", {"Spade": 1}),
        ("[Inv:Pack 1|Oil×3] [Inv:Pack 1|-Oil] [Inv:Pack 2|Oil×3]", {"Oil": 3}),
        ("[Inv:Slot 1|Sword +1] [Inv:Slot 2|Rope 50ft]", {"Sword +1": 1, "Rope 50ft": 1}),
        ("[Inv:Pack 1|3] [Inv:Mark-4|1]", {"Pack 1": 3, "Mark-4": 1}),
        ("[Inv:Arrow +2|5] [Inv:Arrow +2] [Inv:Arrow +2-1]", {"Arrow +2": 4}),
        ("[Inv:Arrow +2|5] [Inv:Arrow +2|depleted]", {}),
        ("[Inv:Rations, iron|5] [Inv:Gold|1,200]", {"Rations, iron": 5, "Gold": 1200}),
        ("[Inv:10 foot pole] [Inv:Box3] [Inv:Boxx3]", {"10 foot pole": 1, "Box3": 1, "Box": 3}),
    ],
)
def test_slots_packs_and_lists_come_to_one_count_for_each_thing(game, tagged, text, expected):
    assert tagged(text) == ""
    assert gear(game) == expected


@pytest.mark.parametrize(
    ("text", "expected", "said"),
    [
        ("[Inv:Rope|50ft|×2]", {"Rope": 2}, '"50ft"'),
        ("[Inv:Rope|50 ft]", {"Rope": 1}, '"50 ft"'),
        ("[Inv:Oats|5 days]", {"Oats": 5}, '"5 days"'),
        ("[Inv:Lamp|wick d4→depleted]", {"Lamp": 1}, '"wick d4→depleted"'),
        ("[Inv:Water|1.5]", {"Water": 2}, "fraction"),
        ("[Inv:Key to cell 9]", {"Key to cell": 9}, 'read as 9 of "Key to cell"'),
        ("[Inv:Sword +1]", {"Sword": 1}, 'read as 1 of "Sword"'),
        ("[Inv:+2 Arrows]", {"Arrows": 2}, 'read as 2 of "Arrows"'),
        ("[Inv:Rope, Oil|3]", {"Rope, Oil": 3}, 'read as 3 of "Rope, Oil"'),
        ("[Inv:Lantern, hooded]", {"Lantern, hooded": 1}, 'read as 1 of "Lantern, hooded"'),
        ("[Inv:Oil|5] [Inv:Slot 1|Oil×3]", {"Oil": 3}, "no slot was known for the 5"),
        ("[Inv:Oil - 8]", {}, "Write Oil|8 or Oil-8."),
        ("[Inv:Torch-1]", {}, '[Inv:Torch-1] stays as text. The party has no "Torch".'),
        ("[Inv:Pack 1|-Sword, Oil×2]", {"Oil": 2}, 'The party has no "Sword".'),
        ("[Inv:Oil|2] [Inv:Oil-3]", {"Oil": 2}, "has only 2"),
        ("[Inv:Slot 4-6|empty]", {}, "[Inv:Slot 4-6|empty]"),
    ],
)
def test_gear_that_is_not_read_whole_or_is_in_doubt_is_reported(game, tagged, text, expected, said):
    assert said in tagged(text)
    assert gear(game) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[Wealth:Gold 45] [PC:Brann|HP-2]", "[Wealth:] and [PC:] tags stay as text"),
        ("[Deck:Main|×52] [Omen:Crows] [quest:Eel]", "[Deck:], [Omen:] and [quest:] tags"),
        ("[E:The weir bursts] [E:Raid on cell 9]", "[E:The weir bursts] and [E:Raid on cell 9]"),
        ("[#N:Hag|hurt]", "is a mention"),
        ("[N:Hag|old [L:Weir]", "not a whole tag"),
        ("[N:Hag|-old]", 'Hag has no tag "old"'),
        ("[N:Hag|HP-2]", 'Hag has no figure "HP"'),
        ("[N:Hag|HP 1] [N:Hag|HP-2]", "stops at 0"),
        ("[Clock:Flood 4/4] [Clock:Flood+1]", "Flood is at 4/4 already"),
        ("[Track:Vow|Rank 3|Progress 2/10]", '"Rank 3"'),
        ("[Clock:Flood 1/4] [Clock:Flood|rising]", "so the clock is dropped"),
    ],
)
def test_a_tag_that_does_not_do_all_that_it_says_is_reported(tagged, text, said):
    assert said in tagged(text)


def test_mentions_links_and_other_brackets_are_no_tags(game, tagged):
    text = "[#N:Hag] [Date] [Close>Far] [[N:Hag]] [L:Weir](weir.md) +[power: sly] [https://a.org]"
    assert tagged(text) == ""
    assert game("resume")["cards"] == []


def test_a_note_changes_gear_in_its_own_step_and_shows_what_it_did_not_do(game):
    game("gear Torch 3")
    screen = game.text("note --tags", "Light. [Inv:Torch-1] [Wealth:Gold+5]")
    assert "loses Torch (2 left)" in screen and "[Wealth:] tags stay as text" in screen
    game("undo")
    assert gear(game) == {"Torch": 3}
    assert game("note [Wealth:Gold+5]")["left_out"] == []


def test_what_a_posted_note_did_not_do_is_told_beside_the_post(game):
    _, post, aside = game.run("note --tags --post [PC:Brann|HP-2]")
    assert "stay as text" in aside and "stay as text" not in post


def test_a_hidden_note_cannot_change_gear(game):
    game.refused("note --tags --hidden [Inv:Torch|3]", code="not_hidden")


def test_a_log_that_has_grown_remembers_its_slots(game):
    for more in ("", "[Inv:Slot 2|Oil×2]\n", "[Inv:Slot 2|Oil×2]\n[Inv:Slot 1|empty]"):
        Path("log.md").write_text(f"[Inv:Slot 1|Oil×3]\n{more}", encoding="utf-8")
        assert game("import log.md")["left_out"] == []
    assert gear(game) == {"Oil": 2}


def test_gear_reads_as_its_name_in_a_story_and_a_tag_that_did_nothing_stays(game):
    game("note --tags", "I take the [Inv:Rope|2] down. [Inv:Oil|1] [E:The descent]")
    assert "I take the Rope down. [E:The descent]" in game.text("export --all")
