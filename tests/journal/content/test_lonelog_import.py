"""`import`, given a Lonelog log."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.game import events, posix, shared_data

LOG = """\
---
title: The mill
---
# The mill

## Session 1: Low water
*Date: 2025-03-14*

### S1 *The ferry*

```lonelog
@ Hail the ferryman
d: d20+2=17 vs DC 12 -> Success
=> He rows over. [N:Marrow|wary] [Clock:Flood 1/4] [Inv:Torches|3]
```

He will not meet my eye.
[Thread:The mirror|Open] [PC:Brann|HP 18] [F:Eel|HP 2]

=== Session 2 ===
[Date] 2025-03-21

S2 *The weir*
> Light a torch
=> [Inv:Torch-1] [L:Weir|loud] [Timer:Dawn 3]
=> [N:Marrow|wary→afraid] [Clock:Flood +1]
"""
NOTHING = dict.fromkeys(("sessions", "scenes", "notes", "cards", "clocks", "gear"), 0)


def saved(text, name="log.md"):
    Path(name).write_bytes(text.encode())
    return name


def cards(game, kind):
    return {card["name"]: card for card in game(kind)["cards"]}


def clocks(game):
    return {one["name"]: f"{one['filled']}/{one['size']}" for one in game("clock")["clocks"]}


def story(game):
    sessions = [(one["title"], one["started"][:10]) for one in game("session")["sessions"]]
    filed = [game(kind)["cards"] for kind in ("npc", "place", "thread")]
    return sessions, game("scene")["scenes"], filed, clocks(game)


def test_a_log_becomes_sessions_scenes_cards_clocks_gear_and_notes(game):
    reply = game("import", saved(LOG))
    assert reply["added"] == dict(zip(NOTHING, (2, 2, 4, 3, 2, 1), strict=True))
    assert game("resume").items() <= reply.items()
    assert story(game)[0] == [("Low water", "2025-03-14"), ("", "2025-03-21")]
    assert [scene["title"] for scene in game("scene")["scenes"]] == ["The ferry", "The weir"]
    assert {name: card["tags"] for name, card in cards(game, "npc").items()} == {
        "Marrow": ["afraid"]
    }
    assert clocks(game) == {"Flood": "2/4", "Dawn": "0/3"}
    assert [(one["name"], one["amount"]) for one in reply["gear"]] == [("Torches", 2)]
    front, rolls, others = reply["left_out"]
    assert "front matter" in front and "Line 13: Rolls" in rolls and "[PC:] and [F:]" in others
    assert game("verify")["ok"] and not events(game("log"), "roll_made")


@posix
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Auckland", "Pacific/Honolulu"])
def test_a_logs_date_is_the_same_day_in_every_time_zone(game, zone):
    saved("=== Session 1 ===\n[Date] 2025-05-10\n@ Row")
    there = {"env": os.environ | {"TZ": zone}}
    assert game.process("import log.md", **there).returncode == 0
    assert game("session")["sessions"][0]["date"] == "2025-05-10"
    assert "*Date: 2025-05-10*" in game.process("export --format lonelog", **there).stdout
    assert "10 May 2025" in game.process("recap", **there).stdout


def test_one_undo_takes_it_all_back_and_then_it_is_new_again(game):
    added = game("import", saved(LOG))["added"]
    game("undo")
    assert story(game)[1:] == ([], [[], [], []], {})
    assert game("import log.md")["added"] == added
    assert len(game("session")["sessions"]) == 2


def test_no_note_goes_in_an_open_fight(goblins):
    goblins("import", saved(LOG))
    notes = goblins.sql("SELECT originator_id FROM stored_events WHERE topic LIKE 'note%'")
    assert notes == [("campaign",)] * 4


@pytest.mark.parametrize(
    "again",
    [LOG, "\ufeff" + LOG.replace("\n", "\r\n"), LOG.replace("\n", " \r"), LOG.split("===")[0]],
    ids=["the same", "Windows", "old Mac", "an older save"],
)
def test_importing_twice_adds_nothing(game, again):
    game("import", saved(LOG))
    game("note 'Played on.'")
    before = game.bytes()
    assert "nothing new" in game.text("import", saved(again, "again.txt"))
    assert game("import again.txt")["added"] == NOTHING
    assert game.bytes() == before


def test_a_log_that_has_grown_adds_only_its_new_part(game):
    game("import", saved(LOG))
    game.play("note 'Played on.'", "scene Elsewhere")
    reply = game("import", saved(LOG + "=> [Clock:Flood +1]\n\nS3 *The loft*\n"))
    assert reply["added"] == NOTHING | {"notes": 1, "scenes": 1}
    assert (clocks(game)["Flood"], reply["left_out"]) == ("3/4", [])
    assert game("import log.md")["added"] == NOTHING


def test_a_log_imported_line_by_line_comes_to_the_same_story(game, new_game):
    lines = LOG.replace("*Date: 2025-03-14*\n", "").replace("[Date] 2025-03-21\n", "").split("\n")
    for count in range(1, len(lines) + 1):
        game.run("import", saved("\n".join(lines[:count])))
    whole = new_game()
    whole("import log.md")
    assert story(game) == story(whole)


def test_a_log_edited_above_its_end_is_refused_rather_than_doubled(game):
    game("import", saved(LOG))
    edited = saved(LOG.replace("my eye", "my gaze"))
    assert "line 17" in game.refused("import", edited, code="diverged")


def test_another_log_that_begins_alike_is_imported_whole(game):
    game("import", saved(LOG))
    other = LOG.split("```")[0] + "@ Swim instead"
    assert game("import", saved(other))["added"] == NOTHING | {
        "sessions": 1,
        "scenes": 1,
        "notes": 2,
    }


def test_a_note_of_ones_own_is_not_taken_for_the_start_of_a_log(game):
    game("note The")
    game("import", saved("The mill turns. [L:Mill]"))
    assert "The mill turns." in game.text("log")


@pytest.mark.parametrize(
    "tag", ["[Clock:Doom]", "[Clock:Doom 9/6]", "[N:|wary]", "[Inv:Oar-1]", "[N:Hag|old"]
)
def test_a_faulty_tag_stays_as_text_and_is_reported(game, tag):
    reply = game("import", saved(f"@ Row\n=> {tag} [L:Weir]"))
    assert reply["added"] == NOTHING | {"notes": 1, "cards": 1}
    assert [said.startswith(f"Line 2: {tag}") for said in reply["left_out"]] == [True]
    assert tag in game.text("log")


def test_a_notebooks_status_block_is_said_to_stay_as_text(game):
    reply = game("import", saved("S1\n--- RESOURCES ---\nInv: Oil ×2\n--- END RESOURCES ---"))
    assert reply["gear"] == [] and "Line 2: A notebook's status block" in reply["left_out"][0]


def test_a_clock_that_ends_as_a_word_is_dropped_for_that_reason(game):
    game("import", saved("[Clock:Flood 3/4]\n[Clock:Flood|Destroyed]"))
    assert clocks(game) == {}
    assert game.sql("SELECT state ->> '$.fact.why' FROM stored_events")[-2] == ("Destroyed",)


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("# Soup\n\n> Stir well.\n```js\n=> done\n```", "not_a_log", "none of Lonelog's marks"),
        ("S1\n```\n@ Row", "cut_off", "fence that opens on line 2"),
        ("S1\n=> [N:Marrow\n | wa", "cut_off", "tag that opens on line 2"),
        ("---\ntitle: The mill\n", "cut_off", "front matter"),
        ("@ Row\0", "bad_file", "not UTF-8"),
        ("@ Row\n" * 50_001, "limit", "50,000 lines"),
        ("@ " + "w" * 100_000, "limit", "Line 1"),
        ("[N:A]\n" * 25_001, "limit", "25,000 tags"),
    ],
    ids=["prose", "fence", "tag", "front matter", "NUL", "lines", "line", "tags"],
)
def test_a_wrong_cut_off_or_huge_file_is_refused(game, text, code, cause):
    assert cause in game.refused("import", saved(text), code=code)


def test_a_run_too_long_for_one_note_becomes_several(game):
    assert game("import", saved("@ Row on and on\n" * 9_000))["added"]["notes"] == 3


def test_a_journal_or_an_export_is_no_log_whatever_its_name(game, new_game):
    game.play("note '@ Row'", "backup copy.md", "export -o all.jsonl")
    text = Path("all.jsonl").read_text()
    assert new_game()("import copy.md")["steps"] == 1
    assert new_game()("import", saved(text, "all.txt"))["steps"] == 1
    assert "cut short" in new_game().refused("import", saved(text[:-9]), code="damaged")
    assert "line 1" in new_game().refused("import", saved(text[5:]), code="not_a_journal")


def test_a_log_can_be_kept_as_a_journal_of_its_own(game):
    assert "tarry use mill" in game.text("import --as mill", saved(LOG))
    assert game.bytes() is None
    assert game("import --as mill log.md")["scene"]["title"] == "The weir"


CREDIT = "*In Lonelog 1.6 and its combat add-on 1.1, a notation by Roberto Bisceglie.*\n@ Row\n"
BITS = [*"|]]/+-→:,×\n \x1c\u200b²", "A", "0", "3", "9" * 30, "HP", "Open", "Slot 1", *".>x(½"]
LABELS = ["[N:", "[Thread:", "[Clock:", "[Timer:", "[Inv:", "\nS1 ", "\n## Session 1 "]


@settings(max_examples=40)
@given(
    st.sampled_from(["@ Row ", CREDIT]),
    st.lists(st.tuples(st.sampled_from(LABELS), st.lists(st.sampled_from(BITS))), max_size=12),
)
def test_any_tags_import_once_and_verify(new_game, start, written):
    game = new_game()
    game("import", saved(start + "".join(f"{a}{''.join(b)}]\n" for a, b in written)))
    assert game("import log.md")["added"] == NOTHING
    assert game("verify")["ok"]


def test_only_an_export_renames_closes_and_describes_people(game, new_game):
    tags = "[N:Stranger|wet] (note: Tall.)\n[N:Marrow|Closed|wet] (note: was Stranger)"
    game("import", saved(CREDIT + tags))
    assert [(c["name"], c["text"], c["closed"]) for c in game("npc")["cards"]] == [
        ("Marrow", "Tall.", True)
    ]
    other = new_game()
    other("import", saved(tags))
    assert [c["tags"] for c in other("npc")["cards"]] == [["Closed", "wet"], ["wet"]]


@pytest.mark.parametrize(
    "name", ["clearview-digital.md", "clearview-long-legacy.md", "dockside-combat.txt"]
)
def test_the_notations_own_examples_read_as_labelled(game, name):
    label = json.loads(shared_data("lonelog/labels.json").read_text(encoding="utf-8"))[name]
    added = game("import", shared_data(f"lonelog/{name}"))["added"]
    assert (added["sessions"], added["scenes"]) == (label["sessions"], label["scenes"])
    assert len(game("session")["sessions"]) == max(1, label["sessions"])
    if "Jordan" in label["npcs"]:  # the label is of his last tag alone, but tags persist
        label["npcs"]["Jordan"] += ["ally", "Close"]
    for kind, labelled in (("npc", label["npcs"]), ("place", label["locations"])):
        found = {name: set(card["tags"]) for name, card in cards(game, kind).items()}
        assert found == {name: set(tags) for name, tags in labelled.items()}
    threads = cards(game, "thread").items()
    assert {name: "Closed" if c["closed"] else "Open" for name, c in threads} == label["threads"]
    counted = label["clocks"] | label["events"] | label["tracks"]
    assert clocks(game) == {name: fill for name, fill in counted.items() if "/" in fill}
