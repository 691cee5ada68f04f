"""Block ids in a Markdown page, and the Dice Roller links that lead to them."""

from pathlib import Path

import pytest
from tarry.journal.content.books import read_book
from tarry.journal.content.tables import read_table
from tarry.rules.refusal import Refusal

METALS = "| Metal | Use |\n|---|---|\n| tin | cups |\n| lead | pipes |\n\n^metal\n\n"


def read(page):
    return {table.name: [row.text for row in table.rows] for table in read_book(page).tables}


def page_with(roller):
    return f"{METALS}| Find |\n|---|\n| {roller} |\n\n^find\n"


@pytest.mark.parametrize(
    "page",
    [
        "- sun\n- moon\n^sky\n\n- tin\n- lead\n^metal",
        "- sun\n- moon\n\n^sky\n\n- tin\n- lead\n\n^metal\n",
        "- sun\n- moon\n^sky\n- tin\n- lead\n^metal",
        "- sun\n- moon ^sky\n\n- tin\n- lead ^metal",
        "- sun\n- moon\n^sky\n* tin\n* lead\n^metal",
        "- sun\n  ^item\n- moon\n^sky\n\n- tin ^other\n- lead\n^metal",
        "1. sun\n2. moon\n^sky\n\n1. tin\n2. lead\n^metal",
        "> - sun\n> - moon\n> ^sky\n>\n> - tin\n> - lead\n> ^metal",
        "|A|\n|-|\n|sun|\n|moon|\n^sky\n|B|\n|-|\n|tin|\n|lead|\n^metal",
    ],
)
def test_a_block_id_ends_its_list(page):
    assert read(page) == {"sky": ["sun", "moon"], "metal": ["tin", "lead"]}
    assert [row.text for row in read_table("metal", page).table.rows] == ["tin", "lead"]


@pytest.mark.parametrize(
    ("roller", "row"),
    [
        (r"dice: [[a#^metal\|Some metal]]", "{metal}"),
        (r"dice: [[a^metal&#124;Some metal]]", "{metal}"),
        (r"dice:[[#^Metal]]", "{metal}"),
        (r"Dice: ![[Tables/a b.md#^metal]]", "{metal}"),
        (r"dice-mod: [[a^metal]]\|nodice\|round\|text(a\|b)", "{metal}"),
        (r"dice: [Some metal](a%20b.md#^metal)", "{metal}"),
        (r"dice: [x](<a (old).md#%5Emetal>)\|Use", "{metal Use}"),
        (r"dice: [[a#^metal\|Use]]\|Metal\|noform", "{metal Metal}"),
        (r"dice: 2[[a^metal]]", "{metal}; {metal}"),
        (r"dice: 2D [[a#^metal\|two]]", "{metal}; {metal}"),
        (r"dice: 1d4[[a^metal]]", "{1d4 x metal}"),
        (r"dice: 1d4 * 2 + 1 [[a#^metal\|x]]\|Use", "{1d4*2+1 x metal Use}"),
        (r"dice: d6[x](a#^metal)", "{d6 x metal}"),
    ],
)
def test_a_link_rolls_its_table_however_it_is_spelled(roller, row):
    book = read_book(page_with(f"`{roller}`"))
    assert book.tables[1].rows[0].text == row
    assert not [guess for guess in book.assumed if not guess.startswith("in ")]


def test_in_a_list_the_pipe_of_an_alias_needs_no_escape():
    page = f"{METALS}- `dice: [[a#^metal|Some metal]]|Use`\n- `dice: [[a^metal\\|x]]`\n^find"
    assert read(page)["find"] == ["{metal Use}", "{metal}"]


@pytest.mark.parametrize(
    ("roller", "cells"),
    [
        (r"dice: [[a^metal]]\|xy", ["cups", "pipes"]),
        ("rdm:[@metal.xy]", ["tin", "cups", "lead", "pipes"]),
    ],
)
def test_any_cell_of_a_grid_leaves_out_the_first_column_only_for_dice_roller(roller, cells):
    assert read(page_with(f"`{roller}`"))["metal xy"] == cells


def test_a_rolled_count_gives_that_many_results(game):
    Path("a.md").write_text(page_with(r"`dice: 1d4[[a^metal]]\|Metal`"))
    assert game("table import a.md")["missing"] == []
    assert game("table roll find --dice 1,3,2,1,2")["text"] == "lead; tin; lead"
    assert game("verify")["ok"]


@pytest.mark.parametrize(
    ("roller", "why"),
    [("1d200[[a^metal]]", "100 rolls"), ("1d4![[a^metal]]", "100 rolls"), ("1d4[[a^12]]", "dice")],
)
def test_a_count_that_cannot_be_rolled_is_refused(roller, why):
    with pytest.raises(Refusal, match=f"find: .*{why}"):
        read_book(page_with(f"`dice: {roller}`"))


@pytest.mark.parametrize("roller", ["[[a]]", "[[a#Metals]]", "#metal", "many[[a^metal]]"])
def test_a_roller_that_tarry_lacks_is_reported(roller):
    assumed = read_book(page_with(f"`dice: {roller}`")).assumed
    assert any("cannot roll" in guess or "rolled once" in guess for guess in assumed)


def test_a_name_that_would_read_as_a_count_is_changed():
    assert list(read("## 2 x Trouble\n- rain\n")) == ["Table 2 x Trouble"]


def test_a_pages_hidden_text_is_left_out():
    book = read_book('- A ring %%cursed%%\n- A 5% ale <span class="secret">cursed</span>\n^loot')
    assert [row.text for row in book.tables[0].rows] == ["A ring", "A 5% ale"]
    assert book.left_out == [f"loot, row {n}, text that is marked as secret" for n in (1, 2)]


def test_adding_one_table_says_that_its_links_stay_text():
    assert "imported" in read_table("x", "- `dice: [[a^metal]]`\n- dust").assumed[-1]
