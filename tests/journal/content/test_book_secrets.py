"""What an imported table marks as secret is never stored."""

import json
from pathlib import Path

import pytest
from tarry.journal.content.books import read_book

CURSE = '<section class="secret">It is cursed.</section>'


def loot(table=None, **result):
    results = [{"range": [1, 1], **result}]
    return json.dumps({"name": "Loot", "formula": "1d1", "results": results} | (table or {}))


def test_a_secret_is_in_neither_the_journal_nor_the_post_and_is_reported(game):
    Path("loot.json").write_text(loot(text=f"A ring. {CURSE}"))
    screen = game.text("table import loot.json")
    assert "Left out Loot, result 1, text that is marked as secret" in screen
    post = game.text("table roll loot --post")
    assert "A ring." in post and "cursed" not in screen + post
    assert b"cursed" not in game.bytes()


@pytest.mark.parametrize(
    "secret",
    [
        CURSE,
        "<section class='secret'>cursed</section>",
        "<section class=secret title=Bo's>cursed</section>",
        '<SECTION id="secret-a1"\nCLASS = "wide Secret">cursed</SECTION >',
        '<section title="a > b" class="secret">cursed</section>',
        '<section class="secret revealed">cursed</section>',
        '<section class="secret"><section>very</section> cursed</section>',
        f'<section class="secret">{CURSE} and cursed again</section>',
        '<section class="secret"><!-- </section> -->cursed</section>',
        '<section class="secret">[[/r 1d4]] @UUID[RollTable.x]{cursed}</section>',
        "<section class=“wide secret”>cursed</section>",
        "<secret-block><section>cursed</section></secret-block>",
        '<div class="secret"><div>very</div>cursed</div>',
        '<p class="gm-only">cursed</p>',
        '<span data-visibility="gm">cursed</span>',
        '<span style="color: red; display: none">cursed</span>',
        "<p hidden>cursed</p>",
        '<img class="secret" alt="cursed">',
    ],
)
@pytest.mark.parametrize("field", ["text", "name", "description"])
def test_a_secret_is_cut_out_however_it_is_marked(field, secret):
    book = read_book(loot(**{field: f"A ring. {secret} It glows."}))
    assert [row.text for row in book.tables[0].rows] == ["A ring. It glows."]
    assert book.left_out == ["Loot, result 1, text that is marked as secret"]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('A ring. <section class="secret">It is <b>cursed</b>', "A ring."),
        ('A ring. <section class="secret>It is cursed.</section>', "A ring."),
        (CURSE, "-"),
        (f"<section>A ring. {CURSE}</section>", "A ring."),
        ("A ring.<!-- cursed if a > b -->", "A ring."),
        ('<section class="secretary" title="secret">A secret door</section>', "A secret door"),
        ('<p title="hidden class=secret">A door</p>', "A door"),
    ],
)
def test_a_secret_runs_as_far_as_its_element_and_no_further(text, row):
    assert read_book(loot(text=text)).tables[0].rows[0].text == row


def test_a_tables_name_credit_and_links_lose_their_secrets():
    table = {"name": f"Loot {CURSE}", "description": f"<p>Source: Ann</p>{CURSE}"}
    book = read_book(loot(table, type=1, collection="RollTable", resultId="x", text=f"Gem{CURSE}"))
    (read,) = book.tables
    assert (read.name, read.credit, read.rows[0].text) == ("Loot", "Source: Ann", "{Gem}")
    assert len(book.left_out) == 3 and "cursed" not in str(book)


def test_a_blind_roll_is_reported_as_open():
    book = read_book(loot(text="[[/br 1d4]] charges"))
    assert book.assumed == ["the private roll of 1d4 is made in the open"]
