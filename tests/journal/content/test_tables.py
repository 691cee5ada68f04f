import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tarry.journal.content.tables import read_table
from tarry.journal.content.tables.markdown import read_page, rollable_blocks
from tarry.journal.content.tables.text import read_pasted
from tarry.rules.refusal import Refusal

ROWS = [(1, 3, "Rain, at last"), (4, 5, "2 wolves"), (6, 6, "Snow")]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain, at last\n4-5 2 wolves\n6 Snow",
        "Weather (d6)\n\n1–3: Rain,\nat last\n4 - 5. 2 wolves\n06) Snow\n",
        "# Weather\n| d6 | Result |\n|:--|---|\n"
        "| 1-3 | Rain, at last |\n| 4–5 | 2 wolves |\n| 6 | Snow |",
        'Roll,Result\n1-3,"Rain, at last"\n,\n4-5,2 wolves\n6,Snow',
        "Weather;\nRoll;Result\n1-3;Rain, at last\n4-5;2 wolves\n6;Snow",
        'Result,Roll\n"Rain, at last",1-3\n2 wolves,4-5\nSnow,6',
        '"Rain, at last";1-3\n2 wolves;4-5\nSnow;6',
        "From\tTo\tResult\n1\t3\tRain, at last\n4\t5\t2 wolves\n6\t6\tSnow",
    ],
)
def test_a_table_as_people_paste_it(text):
    table = read_table("weather", text).table
    assert (table.dice.removeprefix("1"), list(table.rows)) == ("d6", ROWS)


@pytest.mark.parametrize(
    ("text", "dice", "size"),
    [
        ("- Rain\n- 3 goblins\n- Sun", "1d3", 3), ("1. Rain\n1. Sun", "1d2", 2),
        ("2-6 Rain\n7-12 Sun", "2d6", 2), ("01-50 Rain\n51-00 Sun", "1d100", 2),
        ("2d6\n3 or less Foe\n4-11 Wary\n12+ Friend", "2d6", 3),
        ("11-36 Rain\n41-66 Sun", "1d6*10+1d6", 2),
    ],
)  # fmt: skip
def test_the_rows_tell_the_dice(text, dice, size):
    table = read_table("x", text).table
    assert (table.dice, len(table.rows)) == (dice, size)


@pytest.mark.parametrize(
    ("text", "why"),
    [("1-2 A\n4 B", "No row covers 3"), ("1-3 A\n3-4 B", "both cover 3"), ("", "no rows"),
     ("d8\n1-3 A\n4-6 B", "d8 gives 1 to 8"), ("1-Feb,A\n3,B\n4,C", "1-Feb"),
     ("4-5 A\n6 B", "first one missing"), ("Roll,Result", "no rows"), ("1-3\n4-6", "no text")],
)  # fmt: skip
def test_an_unclear_table_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_table("x", text)


def read(text, name="x"):
    """The table on one line: its dice, then each row."""
    table = read_table(name, text).table
    rows = (f"{low}{f'..{high}' * (high > low)} {text}" for low, high, text in table.rows)
    return f"{table.dice}: {' / '.join(rows)}"


@pytest.mark.parametrize(
    "text",
    ["|Bird|\n|-|\n|heron|\n|rook|", "| Bird |\n|---|\n| heron |\n| rook |\nSeen at dawn.\n^birds",
     "Nr|Vogel\n-|-\n1|heron\n2|rook", "Wurf;Vogel\n1;heron\n2;rook", "heron\nrook\n^birds",
     "- heron\n* rook ^birds", "Roll once a day.\n\n- heron\n- rook\n\nThen rest.",
     "---\ntags:\n  - fen\n---\nheron\nrook", "Roll once a day.\n\nheron\nrook\n\nThen rest.",
     "1 heron\n2 rook\n\nFrom the fen book", "> [!note]\n> - heron\n> - rook",
     "Birds\n=====\nheron\nrook", "Birds, mostly\nRoll,Bird\n1,heron\n2,rook\nBy Ann,",
     "They stay 1d4 days.\n\n- heron\n- rook", "1—heron\n2—rook", "Name,Kind\n,heron\n,rook",
     "1\nheron\n2\nrook", "Birds\n1\n\nheron\n\n2\n\nrook", "| 1 | heron |\n| 2 | rook |"],
)  # fmt: skip
def test_what_stands_around_the_rows_is_never_a_row(text):
    assert read(text) == "1d2: 1 heron / 2 rook"


@pytest.mark.parametrize(
    ("text", "table"),
    [("|1dF|Mood|\n|-|-|\n|-1|Grim|\n|0|Calm|\n|1|Glad|", "1df: -1 Grim / 0 Calm / 1 Glad"),
     ("4dF\n−4–−2 Grim\n-1 to +1 Calm\n+2+ Glad", "4df: -4..-2 Grim / -1..1 Calm / 2..4 Glad"),
     ("|d4|Door|\n|-|-|\n|1,2|Oak|\n|3,4|Iron|", "d4: 1..2 Oak / 3..4 Iron"),
     ("1,2 Oak\n3, 4 Iron", "1d4: 1..2 Oak / 3..4 Iron"),
     ("01-97 Oak\n98-00 Iron", "1d100: 1..97 Oak / 98..100 Iron"),
     ("00-49 Oak\n50-99 Iron", "1d100-1: 0..49 Oak / 50..99 Iron"),
     ("1. Oak\n2-3. Ash\n4. Elm", "1d4: 1 Oak / 2..3 Ash / 4 Elm"),
     ("- 1-3 Oak\n- 4 Ash", "1d4: 1..3 Oak / 4 Ash"),
     ("1\n2 wolves\n2\n3 bears", "1d2: 1 2 wolves / 2 3 bears"),
     ("1-3\nA bell\nrings\n4\nSmoke", "1d4: 1..3 A bell rings / 4 Smoke"),
     ("|d4|A|d4|A|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|", "d4: 1 a / 2 b / 3 c / 4 d")],
)  # fmt: skip
def test_a_range_is_read_however_it_is_written(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    ("heading", "dice"),
    [("2d6kh1", "2d6kh1"), ("`2d6kl1`", "2d6kl1"), ("dice: 1d6", "1d6"), ("**D6**", "d6"),
     ("`dice: 3d6dl2`", "3d6dl2"), ("Roll (d6)", "d6")],
)  # fmt: skip
def test_the_table_is_rolled_with_the_dice_of_its_heading(heading, dice):
    text = f"|{heading}|Luck|\n|-|-|\n|1-3|Poor|\n|4-6|Good|"
    assert read(text) == f"{dice}: 1..3 Poor / 4..6 Good"


@pytest.mark.parametrize(
    ("text", "rows"),
    [("- 2 potions\n- 1 ring\n- 3 rubies", ["2 potions", "1 ring", "3 rubies"]),
     ("2 potions\n1 ring\n3 rubies", ["2 potions", "1 ring", "3 rubies"]),
     ("1,000 gp\n2,000 gp", ["1,000 gp", "2,000 gp"]),
     ("• 1 ring\n• 2 potions", ["1 ring", "2 potions"]),
     ("1\n50\n2\n100", ["50", "100"]), ("1,2 Oak, old\n3,4 Iron", ["Oak, old", "Iron"]),
     ("|Foe|No. (1d6)|\n|-|-|\n|rat|3|\n|bat|1|", ["rat; 3", "bat; 1"]),
     ("1.5 miles\n2.5 miles", ["1.5 miles", "2.5 miles"]),
     ("+1 sword\n+2 shield", ["+1 sword", "+2 shield"]),
     ("1d4 rats\nRain, then sun", ["1d4 rats", "Rain, then sun"]),
     ("Roll,Loot\n1,100 gp\n2,200 gp", ["100 gp", "200 gp"]),
     ("|Place|\n|-|\n|[[Mill\\|the mill]]|", ["[[Mill|the mill]]"]),
     ("Item,Cost\nRope,3\nSalt,1", ["Rope, 3", "Salt, 1"]),
     ("Name,Job\nAlia,baker\nBorin,guard", ["Alia, baker", "Borin, guard"]),
     ("|d2|Name|Job|\n|-|-|-|\n|1|Al|cook|\n|2|Bo|spy|", ["Al; cook", "Bo; spy"])],
)  # fmt: skip
def test_a_row_keeps_all_of_its_text(text, rows):
    assert [row.text for row in read_table("x", text).table.rows] == rows


@pytest.mark.parametrize(
    "text",
    ["Item,Weight\nRope,3\nSalt,1", "Weight;Item\n3.0;Rope\n0;Gold\n1;Salt\n4;Total",
     "|Item|Weight|\n|-|-|\n|Rope|3|\n|Salt|1|"],
)  # fmt: skip
def test_a_weights_column_gives_the_odds_and_says_so(text):
    assert read(text) == "1d4: 1..3 Rope / 4 Salt"
    assert "read the Weight column as weights" in read_table("x", text).assumed


@pytest.mark.parametrize(
    ("text", "why"),
    [("1 Oak\n2 Ash\n3", "Line 3: row 3 is empty"), ("1 Oak\n2\n3 Elm", "Line 2: row 2 is empty"),
     ("|d4|A|\n|-|-|\n|1,3|Oak|\n|2,4|Ash|", 'Line 3: "1,3" is not'),
     ("|A|\n|-|\n|[[Mill|the mill]]|", "Line 3.*more cells"),
     ("|A|\n|-|\n|Oak|\n\n|Ash|", "Line 5.*outside the table"),
     ("Item,Weight\nRope,3\nSalt,0.5", 'Line 3: the weight "0.5"'),
     ("Roll,Result\n1-Feb,A\n3-Apr,B", 'Line 2: "1-Feb"'),
     ("Item,Weight\nRope,3e0\nSalt,1e0", 'Line 2: the weight "3e0"'),
     ('Roll,Result\n1,"Oak\n2,Ash', "Line 2: a quote"),
     ("Rain\n2-8 wolves\nSun", "Line 2: only this row"),
     ("2 rats\n3 bats\n1 cat", "Line 3.*may be quantities"),
     ("# A\nOak\nAsh\n# B\nElm", "Line 4.*second table"),
     ("-1 A\n0 B\n1-2 C\n2 D", "Lines 3 and 4"), ("-2--1 A\n1 B", "No row covers 0"),
     ("- a\n- b\n\nOr:\n\n- c", "2 tables or lists: at line 1 and line 6")],
)  # fmt: skip
def test_what_is_ambiguous_is_refused_with_its_line_and_cause(text, why):
    with pytest.raises(Refusal, match=why) as refused:
        read_table("x", text)
    assert refused.value.code == "bad_table"


@pytest.mark.parametrize(
    "text",
    ["1-999999999999 Oak", f"1-{'9' * 5000} Oak", "1 Oak\n99999999999 Ash", "-9999999-1 Oak",
     "Roll,Tree\n1-99999999,Oak", "Tree,Weight\nOak,999999999999", "d9999999\n1 Oak\n2 Ash",
     "1-2,000,000 Oak"],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_a_huge_number_is_refused_as_past_the_limit(text):
    with pytest.raises(Refusal) as refused:
        read_table("x", text)
    assert refused.value.code == "limit"


PAGE = "# Fen\n\n- fog\n- rain\n\n^sky\n\n## Doors\nRoll d2.\n\n|Door|\n|-|\n|Oak|\n|Iron|\n"


def test_a_page_yields_each_block_with_its_id_heading_and_dice():
    found = [
        (block.kind, block.block_id, block.heading, block.dice, [row.cells for row in block.rows])
        for block in rollable_blocks(read_page(PAGE))
    ]
    assert found == [
        ("list", "sky", "Fen", None, [("fog",), ("rain",)]),
        ("table", None, "Doors", "d2", [("Oak",), ("Iron",)]),
    ]


def test_the_name_picks_one_of_several_blocks_by_its_id_or_heading():
    assert read(PAGE, "sky") == "1d2: 1 fog / 2 rain"
    assert read(PAGE, "doors") == "d2: 1 Oak / 2 Iron"


def test_the_command_says_what_it_left_out_and_assumed(game):
    Path("t.csv").write_text("Stores\nItem,Weight\nRope,3\nSalt,1\n")
    reply = game("table add gear t.csv")
    assert reply["left_out"] == ['line 1, title: "Stores"', 'line 2, header: "Item | Weight"']
    assert reply["assumed"] == [
        "read the Weight column as weights",
        "the dice are 1d4, as the rows run from 1 to 4",
    ]
    screen = game.text("table add gear t.csv --force")
    assert all(part in screen for part in reply["left_out"] + reply["assumed"])


def test_a_markdown_table_that_is_only_a_header_has_no_rows():
    with pytest.raises(Refusal, match="no rows"):
        read_table("x", "|Bird\n---")


PIECES = [*'\n,;| "x[{:', "1", "2-3", "00", "name", "hd", "ac", "AC 5", "HD 1", "d6", "- ", "1. "]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_table_or_a_refusal(text):
    with suppress(Refusal):
        assert read_table("x", text).table.rows


# Each @ becomes a word of its own, and each N the row's number.
AROUND = ["", "@", "# @", "@ @.", "@:", "^@", "---\n@: @\n---", "<!-- @ -->", "> @", "[@]: @"]
SHAPES = [
    ("", ["@", "@, @", "7 @", "@ ^@", '"@"']),
    ("", ["N @", "N. @", "N\n@", "N: @\n@"]),
    ("", ["- @", "- 2 @", "* @\n  - @", "- @\n@"]),
    ("|@|@|\n|-|-|", ["|N|@|", "|N|@\\|@|", "|N|@|@|"]),
    ("|@|@|\n|-|-|", ["|@|@|", "|@|", "@"]),
    ("@,@", ["N,@", 'N,"@\n@"', "N,@,@"]),
    ("@;Weight;@", ["@;N;@", "@;0;@", "@;2"]),
    ("@\t@", ["@\t@", "@\t"]),
]


@st.composite
def files(draw):
    header, forms = draw(st.sampled_from(SHAPES))
    rows = draw(st.lists(st.sampled_from(forms), min_size=1, max_size=5))
    body = "\n".join([header, *(row.replace("N", str(n)) for n, row in enumerate(rows, 1))])
    above, below = draw(st.sampled_from(AROUND)), draw(st.sampled_from(AROUND))
    text = draw(st.sampled_from(["\n", "\n\n"])).join([above, body.strip(), below])
    return re.sub("@", lambda found: f"w{found.start()}z", text)


@settings(max_examples=400)
@given(files())
def test_every_word_is_in_a_row_or_in_what_was_left_out(text):
    with suppress(Refusal):
        table, left_out, _ = read_table("x", text)
        said = " ".join([*(row.text for row in table.rows), *left_out])
        assert sorted(re.findall(r"w\d+z", said)) == sorted(re.findall(r"w\d+z", text))


def test_a_very_long_column_of_bare_numbers_is_read():
    assert len(read_pasted("t", ["1", *["2"] * 50_000], None).rows) == 50_001


def test_a_row_of_thousands_of_cells_is_refused():
    with pytest.raises(Refusal, match="1,000 columns"):
        read_table("t", "name,hd,ac\nImp, the small" + ",1" * 22_000)
