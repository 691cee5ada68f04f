"""Importing every table in a file. The labels of the shared files are model-labelled."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.journal.content.books import read_book
from tarry.journal.content.books.markup import from_markdown
from tarry.rules.refusal import Refusal

from tests.support.game import shared_data


def oracle(key, name, *rows):
    rows = [
        {"roll": {"min": n, "max": n}} | ({"text": row} if isinstance(row, str) else row)
        for n, row in enumerate(rows, 1)
    ]
    identity = {"_id": f"oracle_rollable:fen/{key}", "type": "oracle_rollable", "name": name}
    return identity | {"dice": f"1d{len(rows)}", "rows": rows}


def calls(key, times=1, auto=True):
    return {"oracle": key and f"oracle_rollable:{key}", "number_of_rolls": times, "auto": auto}


LINK = "[Beast](datasworn:oracle_rollable:fen/bog/beast)"
PACKAGE = {
    "datasworn_version": "0.1.0", "title": "The Fen", "authors": [{"name": "Ann"}],
    "license": "CC0",
    "oracles": {
        "bog": {"name": "Bog", "contents": {"beast": oracle("bog/beast", "Beast", "Eel", "Toad")}},
        "hill": {"name": "Hill", "collections": {"top": {"name": "Top", "contents": {
            "beast": oracle("hill/top/beast", "Beast", {"text": "__Goat__", "text2": "{odd}"}),
            "sight": oracle(
                "hill/top/sight", "Sight",
                f"See {LINK}",
                {"text": f"A {LINK}", "oracle_rolls": [calls("fen/bog/beast")]},
                {"text": "Roll twice", "oracle_rolls": [calls(None, 2)]},
                {"text": "Tracks.", "embed_table": "oracle_rollable:fen/bog/beast"},
                {"text": "x", "template": {"text": "Old {{text>oracle_rollable:fen/hill/beast}}"}},
                {"text": "Far", "oracle_rolls": [calls("sea/deep/beast", auto=False)]},
            ),
        }}}},
    },
}  # fmt: skip
LOOT = {
    "_id": "a1", "name": "Loot", "formula": "1d4", "description": "<p>Source: Ann</p>",
    "results": [
        {"type": 0, "range": [1, 3], "weight": 9, "text": "<p>A <b>box</b> &amp; lid</p>"},
        {"type": 1, "range": [3, 3], "text": "Old", "collection": "RollTable", "resultId": "b2"},
        {"type": "text", "range": [2, 2], "description": "[[/r 2d6 # gold]] @UUID[Item.x]{coins}"},
    ],
}  # fmt: skip
GEMS = {"_id": "b2", "name": "Gems", "formula": "", "results": [{"range": [1, 2], "text": "Opal"}]}
PAGE = """---
author: Ann | Bo
---
# Folk

| Name | Job |
|---|---|
| *Ida* | [[Trades\\|smith]] |
| Jo | cook<br>spy |

^folk

| `dice: 1d100` | Result |
|---|---|
| 01-97 | `dice: 1d4\\|nodice` of `dice: [[Page#^folk]]\\|Job` |
| 98-00 | `dice: 2d[[Other^far-away]]` and {2d6} |

^road

- just a remark
"""


def read(value):
    book = read_book(value if isinstance(value, str) else json.dumps(value), "page.md")
    return {table.name: [row.text for row in table.rows] for table in book.tables}


def saved(value, name="book.json"):
    Path(name).write_text(value if isinstance(value, str) else json.dumps(value))
    return name


def test_datasworn_nesting_becomes_references_and_namesakes_take_their_collections():
    assert read(PACKAGE) == {
        "Bog Beast": ["Eel", "Toad"],
        "Top Beast": ["Goat; {odd}"],
        "Sight": [
            "See Beast", "A {Bog Beast}", "Roll twice: {Sight}; {Sight}", "Tracks. {Bog Beast}",
            "Old {Top Beast}", "Far: {Beast}",
        ],
    }  # fmt: skip


def test_a_link_that_skips_a_collection_finds_its_table():
    assert read(PACKAGE)["Sight"][4] == "Old {Top Beast}"


def test_an_early_datasworn_package_has_other_keys():
    rows = [{"min": 1, "max": 100, "result": "[Fog](id:a/b)"}, {"min": None, "result": "Aside"}]
    package = {"oracles": {"a": {"contents": {"b": {"id": "a/b", "name": "Sky", "rows": rows}}}}}
    assert read(package) == {"Sky": ["Fog"]}
    assert read_book(json.dumps(package)).left_out == ['Sky, a row with no range: "Aside"']


def test_every_foundry_match_is_drawn_and_a_gap_rolls_again(game):
    game("table import", saved([LOOT, GEMS]))
    assert game("table roll loot --dice 3,1")["text"] == "A box & lid; Opal"
    assert game("table roll loot --dice 4,2,5,6")["text"] == "A box & lid; 11 coins"
    assert "Credit: Source: Ann" in game.text("table show loot") and game("verify")["ok"]


@pytest.mark.parametrize(
    ("formula", "dice"),
    [("1d6x6", "1d6!6"), ("1d6r1", "1d6ro1"), ("d66", "1d66"), ("1d6+@a.b", "1d6+0"), ("", "1d2")],
)
def test_a_foundry_formula_means_what_it_does_in_foundry(formula, dice):
    assert read_book(json.dumps(GEMS | {"formula": formula})).tables[0].dice == dice


def test_names_are_distinct_and_never_dice_or_the_death_table():
    names = ["Gems", "gems", "Gems 2", "Death", "2d6", "{x}"]
    lines = "\n".join(json.dumps(GEMS | {"name": name}) for name in names)
    assert list(read(lines)) == ["Gems", "gems 3", "Gems 2", "Death table", "2d6 table", "(x)"]


def test_dice_roller_links_become_references_and_a_column_a_table(game):
    assert read(PAGE) == {
        "folk": ["Ida; smith", "Jo; cook; spy"],
        "road": ["{1d4} of {folk Job}", "{far-away}; {far-away} and {2d6}"],
        "folk Job": ["smith", "cook; spy"],
    }
    reply = game("table import", saved(PAGE, "page.md"))
    assert (reply["missing"], reply["tables"][0]["credit"]) == (["far-away"], "Ann | Bo")
    assert reply["left_out"] == ["line 20, a list with no block id or dice"]


def test_without_block_ids_headings_name_the_tables():
    assert read("## Trees (d2)\n1. Oak\n2. Ash\n\n## Birds\n- Wren\n") == {
        "Trees": ["Oak", "Ash"],
        "Birds": ["Wren"],
    }


def test_an_import_is_one_step_told_in_a_few_lines(game):
    screen = game.text("table import", saved([GEMS] * 60))
    assert "59 more tables" in screen and len(screen.splitlines()) < 10
    assert len(game.text("undo").splitlines()) < 4
    assert game("table list")["tables"] == [] and game("verify")["ok"]


def test_importing_again_changes_nothing_and_says_so(game):
    first, before = game("table import", saved(PACKAGE)), game.bytes()
    assert first["tables"][0]["credit"] == "The Fen, by Ann, CC0"
    assert "Nothing changed" in game.text("table import book.json")
    again = game("table import book.json --force")
    assert (again["changed"], again["tables"], game.bytes()) == (False, first["tables"], before)


def test_one_taken_name_stops_the_whole_import_unless_it_is_forced(game):
    game("table import", saved(GEMS | {"formula": "1d1"}))
    assert '"Gems"' in game.refused("table import", saved([LOOT, GEMS]), code="name_taken")
    game("table import book.json --force")
    assert [table["dice"] for table in game("table list")["tables"]] == ["1d2", "1d4"]


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        ("", "bad_file", "empty"),
        (json.dumps(PACKAGE)[:500], "bad_file", "cut off"),
        ({"name": "Brann", "items": []}, "bad_file", "neither a Datasworn"),
        ([GEMS, 3], "bad_file", "Item 2"),
        ("Only prose.", "bad_file", "no Markdown table"),
        ('[{"a":' * 9000, "limit", "100 levels"),
        ([GEMS] * 2001, "limit", "2,000 tables"),
        ("- a\n" * 20_001, "limit", "20,000 lines"),
        ([LOOT, GEMS | {"results": [{"range": [2, 1]}]}], "bad_table", "Gems, result 1"),
        (GEMS | {"formula": "lots"}, "bad_dice", "Gems: Cannot roll"),
        (PAGE[: PAGE.index("| 98")], "bad_table", "1 to 97"),
        ("| A |\n|---|\n| x |\n\n| y |\n", "bad_table", "Line 5"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_bad_file_is_refused_with_its_cause(game, content, code, cause):
    assert cause in game.refused("table import", saved(content, "book"), code=code)


SCRAPS = st.lists(
    st.sampled_from([
        *"{}[]|`*<>^\n-#\ud800\x02", "1d6", "0", "[[/r ", "]]", "@UUID[", "&#", "`dice: ", "{{a:",
        "[[a^folk]]", "\\|xy", "- ", "| 1 |", "9" * 30,
    ]),
    max_size=8,
).map("".join)  # fmt: skip
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SCRAPS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=3,
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        yield from places(value[key]) if isinstance(value[key], dict | list) else ()


@settings(max_examples=400)
@given(st.sampled_from([PACKAGE, [LOOT, GEMS], PAGE]), st.integers(0, 9999), VALUES, SCRAPS)
def test_any_input_gives_tables_or_a_refusal(sample, where, value, scrap):
    if isinstance(sample, str):
        text = sample[: where % len(sample)] + scrap + sample[where % len(sample) :]
    else:
        every = list(places(copy := json.loads(json.dumps(sample))))
        holder, key = every[where % len(every)]
        holder[key] = value
        text = json.dumps(copy)
    with suppress(Refusal):
        assert read_book(text).tables


def test_the_shared_files_read_as_labelled(new_game):
    for file, label in json.loads(shared_data("tables/labels.json").read_text()).items():
        game = new_game()
        tables = game("table import", shared_data(f"tables/{file}"))["tables"]
        # That label counts only the lookup table. Its note gives four rollable blocks.
        assert len(tables) == (4 if file.endswith(".md") else label["tables"])
        for sample in label["samples"]:
            reply = game("table roll --dice", sample["roll"], sample["name"])
            assert reply["events"][0]["fact"]["expression"] == sample["dice"]
            texts = sample.get("all_texts", [sample["text"]])
            assert reply["text"] == "; ".join(map(from_markdown, texts))


def test_a_nested_roll_from_the_shared_package_verifies_undoes_and_exports(game):
    game("table import", shared_data("tables/datasworn-classic.json"))
    text = game("table roll settlement name --dice 36,4")["text"]
    assert text.endswith("Ravencliff")
    assert game.play("undo", "table roll settlement name")["text"] == text
    for kind in ("markdown", "html", "lonelog", "jsonl"):
        assert "Ravencliff" in game.text("export --format", kind)
    assert game("verify")["ok"]
