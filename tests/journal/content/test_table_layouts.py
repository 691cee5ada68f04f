"""Tables that were printed in columns, cut short, or are too big."""

import pytest
from tarry.journal.content.books import read_book
from tarry.journal.content.tables import read_table
from tarry.rules.refusal import Refusal

TREES = ["Oak", "Ash", "Fir", "Yew", "Elm", "Box"]


def rows(text):
    return [tuple(row) for row in read_table("x", text).table.rows]


def texts(text):
    return [text for _, _, text in rows(text)]


@pytest.mark.parametrize(
    "text",
    [
        "1 Oak 4 Yew\n2 Ash 5 Elm\n3 Fir 6 Box",
        "1 Oak      4 Yew\n2 Ash\t5 Elm\n3 Fir   6 Box\n",
        "1. Oak 4. Yew\n2. Ash 5. Elm\n3. Fir 6. Box",
        "d6 Tree d6 Tree\n1 Oak 4 Yew\n2 Ash 5 Elm\n3 Fir 6 Box",
        "1 Oak 3 Fir 5 Elm\n2 Ash 4 Yew 6 Box",
        "1 Oak 2 Ash\n3 Fir 4 Yew\n5 Elm 6 Box",
        "1) Oak 2) Ash 3) Fir\n4) Yew 5) Elm 6) Box",
        "1 Oak 2 Ash 3 Fir 4 Yew 5 Elm 6 Box",
        "1. Oak, 2. Ash, 3. Fir, 4. Yew, 5. Elm, 6. Box",
        "Trees (d6)\n1 Oak 5 Elm\n2 Ash 6 Box\n3 Fir\n4 Yew",
        "1 Oak | 4 Yew\n2 Ash | 5 Elm\n3 Fir | 6 Box",
        "1\tOak\t4\tYew\n2\tAsh\t5\tElm\n3\tFir\t6\tBox",
        "1,Oak,,4,Yew\n2,Ash,,5,Elm\n3,Fir,,6,Box",
        "d6,Tree,,d6,Tree\n1,Oak,,5,Elm\n2,Ash,,6,Box\n3,Fir\n4,Yew,,,",
        "|A|B|\n|-|-|\n|1 Oak|4 Yew|\n|2 Ash|5 Elm|\n|3 Fir|6 Box|",
    ],
)
def test_columns_that_stand_side_by_side_are_one_table(text):
    table, _, assumed = read_table("x", text)
    assert table.dice in ("1d6", "d6")
    assert list(table.rows) == [(n, n, tree) for n, tree in enumerate(TREES, 1)]
    assert any("columns" in guess or "cell" in guess for guess in assumed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "01–20 Oak 51–70 Yew 00 Box\n21–50 2 ashes 71–99 Elm, 3 years old",
            [(1, 20, "Oak"), (21, 50, "2 ashes"), (51, 70, "Yew"), (71, 99, "Elm, 3 years old"),
             (100, 100, "Box")],
        ),
        (
            "2-4 Oak 8-9 Yew\n5-6 Ash 10-12 Elm\n7 Fir",
            [(2, 4, "Oak"), (5, 6, "Ash"), (7, 7, "Fir"), (8, 9, "Yew"), (10, 12, "Elm")],
        ),
        (
            "11-16 Oak 41-46 Yew\n21-36 Ash 51-66 Elm",
            [(11, 16, "Oak"), (21, 36, "Ash"), (41, 46, "Yew"), (51, 66, "Elm")],
        ),
        (
            "1 Pack of 3 wolves 3 Bear\n2 Owl 4 Elk",
            [(1, 1, "Pack of 3 wolves"), (2, 2, "Owl"), (3, 3, "Bear"), (4, 4, "Elk")],
        ),
        ("1 oak 3 fir\n2 ash 4 yew", [(1, 1, "oak"), (2, 2, "ash"), (3, 3, "fir"), (4, 4, "yew")]),
        ("d3\n1 Oak 3 Fir\n2 Ash", [(1, 1, "Oak"), (2, 2, "Ash"), (3, 3, "Fir")]),
    ],
)  # fmt: skip
def test_columns_may_have_ranges_quantities_and_a_short_last_one(text, expected):
    assert rows(text) == expected


@pytest.mark.parametrize("columns", [2, 3, 5, 100])
@pytest.mark.parametrize("across", [False, True])
def test_a_d100_reads_the_same_in_any_number_of_columns(columns, across):
    cells = [f"{n % 100:02} Tree{n}" for n in range(1, 101)]
    height = -(-100 // columns)
    lines = [cells[n * columns :][:columns] if across else cells[n::height] for n in range(height)]
    assert texts("\n".join(map(" ".join, lines))) == [f"Tree{n}" for n in range(1, 101)]


def test_a_list_in_columns_is_parted_on_import_too():
    (table,) = read_book("## Trees\n1. Oak 4. Yew\n2. Ash 5. Elm\n3. Fir 6. Box\n", "a.md").tables
    assert [row.text for row in table.rows] == TREES


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 Ambush by 3 orcs\n2 Camp of 4 elves", "part of its text"),
        ("1 Bag of 4 Rubies\n2 Rope\n3 Lamp", "part of its text"),
        ("1 Oak 1 Red\n2 Ash 2 Blue", "comes twice"),
        ("d2\n1 Gain 3 XP\n2 Gain 4 XP", "not quantities"),
    ],
)
def test_a_number_that_is_part_of_a_row_stays_in_it(text, said):
    table, _, assumed = read_table("x", text)
    assert [f"{row.low} {row.text}" for row in table.rows] == text.removeprefix("d2\n").split("\n")
    assert any(said in guess for guess in assumed)


@pytest.mark.parametrize(
    "text",
    [
        "1 Gain 3 XP\n2 Gain 4 HP",
        "1 Gain 3 XP\n2 Lose 4 XP",
        "1 Gain 3 XP\n2 Rest",
        "1 Oak 5 Elm\n2 Ash 6 Box\n3 Fir\n4 Yew",
        "1. An old 3. A yew\noak\n2. Ash 4. Elm",
        "1 Room 3 West 3 Hall\n2 Cell 4 Well",
    ],
)
def test_lines_that_may_or_may_not_be_columns_are_refused(text):
    with pytest.raises(Refusal, match=r"Line 1: .*several columns"):
        read_table("x", text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Roll,Name,Job\n1,Al,cook\n2,Bo", "Line 3: .*cut short"),
        ("Roll;Name;Job\n1;Al;cook\n2;Bo\n3;Cy;spy\n", "Line 3: .*cut short"),
        ("Roll\tName\tJob\n1\tAl\tcook\n2\tBo\n", "Line 3: .*cut short"),
        ("Name,Job\nAl,cook\nBo,spy\nC", "Line 4: .*cut short"),
        ("Name,Job\nAl,cook\nBo\nCy,spy", "Line 3: .*cut short"),
        ("Name,Job,Home\nAl,cook,Ely\nBo,sp", "Line 3: .*cut short"),
        ("1,Al,cook\n2,Bo,spy\n3,C", "Line 3: .*cut short"),
        ("Roll,Name\n1,Al\n2", "Line 3: .*cut short"),
        ("Roll,Name\n1,Al\n2,", "Line 3: .*empty"),
        ("| d2 | Name | Job |\n|-|-|-|\n| 1 | Al | cook |\n| 2 | B", "Line 4: .*cut short"),
        ('Roll,Name\n1,Al\n2,"Bo, the', "Line 3: a quote"),
        ('Roll,Name\n1,Al\n2,"Bo, the\n', "Line 3: a quote"),
        ('Roll,Name\n1,"Al\n2,"Bo\n3,Cy\n', "Line 2: a quote"),
        ('Roll,Name\n1,"Al\n2,"Bo"\n', "Line 2: a quote"),
        ('Name,Job\n"Al,cook\nBo,spy\n', "Line 2: a quote"),
        ("sun\nmoon\n^sky\n\ntin\nlead\n^metal", "Line 3: this block id ends a table"),
    ],
)
def test_a_row_that_is_cut_short_or_runs_on_is_refused_with_its_line(text, why):
    with pytest.raises(Refusal, match=why):
        read_table("x", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roll,Name,Job\n1,Al,cook\n2,Bo,", ["Al, cook", "Bo"]),
        ("Roll,Name,Notes\n1,Al\n2,Bo,old\n3,Cy", ["Al", "Bo, old", "Cy"]),
        ("Roll,Name,Job\n1,Al,cook\n2,Bo,spy\nBy Ann", ["Al, cook", "Bo, spy"]),
        ("1,Rain, then sun\n2,Fog, thick\n3,Snow", ["Rain, then sun", "Fog, thick", "Snow"]),
        ('Roll,Name\n1,"Al\nthe cook" \n2,A 6" nail', ["Al\nthe cook", 'A 6" nail']),
        ('"Halt, he cries\nRain, then sun', ['"Halt, he cries', "Rain, then sun"]),
        ("| Name | Job |\n|-|-|\n| Al | cook |\n| Bo |", ["Al; cook", "Bo"]),
    ],
)
def test_empty_cells_footers_and_quotes_in_text_are_no_fault(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "Oak\n" * 1_000_000, "100,000 rows"),
        (lambda: "Roll,Tree\n" + "1,Oak\n" * 200_000, "100,000 rows"),
        (lambda: "- Oak\n" * 100_200, "100,000 rows"),
        (lambda: "Oak" + "\n" * 500_001, "500,000 lines"),
        (lambda: ("a," * 1_001 + "\n") * 1_000, "1,000 columns"),
        (lambda: "| a " * 1_001 + "|\n" + "|-" * 1_001 + "|\n", "1,000 columns"),
        (lambda: "Oak\n" + "long " * 30_000, "100,000 characters"),
    ],
)
def test_text_past_a_limit_is_refused_before_it_is_parsed(make, limit, monkeypatch):
    monkeypatch.delattr("tarry.journal.content.tables.reader.read_page")
    with pytest.raises(Refusal, match=limit):
        read_table("x", make())


@pytest.mark.parametrize("row", ['{"range": [1, 1]}', '{"roll": {"min": 1, "max": 1}}'])
def test_json_of_too_many_rows_is_refused_before_it_is_parsed(row, monkeypatch):
    monkeypatch.delattr("tarry.journal.content.books.reader.documents")
    with pytest.raises(Refusal, match="100,000 rows"):
        read_book(f'{{"name": "x", "results": [{", ".join([row] * 100_001)}]}}')


def test_the_limit_on_rows_is_exact_and_leaves_out_the_header(monkeypatch):
    monkeypatch.setattr("tarry.journal.content.tables.draft.MOST_ROWS", 3)
    assert texts("Trees\nRoll,Tree\n1,Oak\n2,Ash\n3,Fir") == TREES[:3]
    with pytest.raises(Refusal, match="3 rows"):
        read_table("x", "\n".join(TREES[:4]))
