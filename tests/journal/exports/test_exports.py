import csv
import hashlib
import io
import json
import re
import tomllib
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support.game import BRANN, GOBLINS, ROOT, THRIP

HOSTILE = "@everyone <@123> ``` [b] [[x]] #tag <script>alert(1)</script> | *a* =1+1\n# Head\n```"
FORMATS = ("text", "markdown", "lonelog", "html", "csv")


@pytest.fixture
def played(game):
    game.play(THRIP, GOBLINS, "flee --dice 2", "parley --dice 4,18", "undo", "parley --dice 19,7")
    game("note", HOSTILE)
    game.play("roll 1d6 =1+1 --who=@all", "hurt Thrip 2", "rest long", BRANN)
    game("skirmish start --pc Brann --foe", "2 [Orcs|x]: AC 6, HD 1", 'Mara "Ace" Voss: act 1/2')
    game("finish")
    return game


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", FORMATS)
def test_every_roll_names_who_and_why_and_shows_both_faces(played, name):
    lines = played.text("export --all --format", name).splitlines()
    assert any(all(part in line for part in ("Thrip", "Parley", "19", "7")) for line in lines)


@pytest.mark.parametrize("name", FORMATS[:-1])
def test_hp_by_hand_and_rests_are_on_the_record(played, name):
    text = played.text("export --all --format", name)
    assert "by hand" in text
    assert "long rest" in text


@pytest.mark.parametrize(
    ("name", "mark"),
    [("text", "[undone]"), ("markdown", "~~"), ("html", "<del>"), ("lonelog", "undone: ")],
)
def test_undone_steps_are_struck_through_or_left_out(played, name, mark):
    assert mark in played.text("export -e 1 --format", name)
    assert mark not in played.text("export -e 1 --no-undone --format", name)


def test_markdown_keeps_users_text_as_text(played):
    source = played.text("export --all --format markdown")
    page = Tags(MarkdownIt().enable("table").render(source.partition("\n---\n")[2]))
    assert set(page.tags) <= {"h2", "h3", "p", "em", "ul", "li", "strong", "br", "blockquote"}
    assert (page.tags.count("h2"), page.tags.count("h3")) == (1, 2)
    assert HOSTILE.splitlines()[0].replace("*a*", "a") in page.text
    assert not re.search(r"\[\[|(?<![\\#])#tag|@everyone", source)


def rendered(game, flags=""):
    markdown = game.text(f"export --format markdown {flags}")
    return MarkdownIt().enable("strikethrough").render(markdown)


def test_a_notes_paragraphs_and_lines_are_kept_in_markdown(game):
    game("note", "Rain.\nMore rain.\r\n \r\n\r\nThen sun.")
    assert rendered(game).endswith("</em></p>\n<p>Rain.<br />\nMore rain.</p>\n<p>Then sun.</p>\n")


@pytest.mark.parametrize(
    "forged",
    [
        "    Ann rolls 20",
        "Ann rolls 20\n=",
        "> Ann rolls 20",
    ],
)
def test_a_notes_later_paragraph_cannot_pass_for_a_roll_in_markdown(game, forged):
    game("note", f"Rain.\n\n{forged}")
    inside = Tags(rendered(game).partition("</em></p>")[2])
    assert set(inside.tags) - {"br"} == {"p"}
    assert forged.strip() in inside.text


def test_a_long_question_and_its_answer_are_one_quiet_line(game):
    game("ask --dice 15,3", "Is it so?\n\nTruly?")
    assert (
        "<blockquote>\n<p>Asked &quot;Is it so?  Truly?&quot; (even): <strong>Yes</strong>"
        in rendered(game)
    )


def test_every_paragraph_of_an_undone_note_is_struck_through(game):
    game("note", "Rain.\n\nSun.")
    game("undo")
    assert "<p><s>Rain.</s></p>\n<p><s>Sun.</s></p>" in rendered(game, "--undone")


def test_a_link_in_a_note_is_a_link_in_markdown(game):
    game("note", "See https://example.com/@gm/my_map?a=1&b=2#top.")
    assert '<a href="https://example.com/@gm/my_map?a=1&amp;b=2#top">' in rendered(game)


def test_the_srd_is_credited_in_its_own_words_in_the_readme_and_the_wheel():
    required = (
        "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by "
        "Wizards of the Coast LLC and available at "
        "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed "
        "under the Creative Commons Attribution 4.0 International License available at "
        "https://creativecommons.org/licenses/by/4.0/legalcode."
    )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["license-files"] == ["LICENSE", "NOTICE"]
    for name in ("README.md", "NOTICE"):
        assert required in " ".join((ROOT / name).read_text(encoding="utf-8").split())


def test_html_is_one_page_with_no_scripts_and_a_chart(played):
    source = played.text("export --all --format html")
    page = Tags(source)
    assert not {"script", "link", "img"} & set(page.tags)
    assert page.tags.count("svg") == 2
    assert HOSTILE.replace("*a*", "a") in page.text
    assert "from 15 to 15 of 15 hp, and 13 at the lowest" in page.text


def test_lonelog_has_its_marks_and_users_text_makes_none(played):
    played("ask 'Is the door locked' --dice 15,3")
    text = played.text("export --all --format lonelog")
    for line in ("@ Parley", "? Is the door locked", "-> Yes", "[COMBAT]", "Rd1", "[/COMBAT]"):
        assert line in text.splitlines()
    assert "d: 2d20kl+5=12 vs DC 10 -> Success" in text
    assert "[PC:Thrip|HP 13]" in text
    assert "Roberto Bisceglie" in text
    assert text.count("```") == 2 * text.count("### S")
    assert not re.search(r"\[(?!PC:|F:|/?COMBAT)|<script>|@everyone", text)


def test_csv_opens_right_and_runs_nothing(played):
    played("export --all -o rolls.csv")
    data = Path("rolls.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["who"], row["purpose"]) for row in rows if row["dice"] == "1d6"] == [
        ("'@all", "'=1+1")
    ]
    assert [row["undone"] for row in rows[:3]] == ["no", "yes", "no"]


def test_the_extension_gives_the_format_and_nothing_is_overwritten(played, tmp_path):
    assert played("export -o story.MD")["format"] == "markdown"
    assert "--force" in played.refused("export -o story.MD", code="exists")
    played("export -o story.MD --force")
    assert "--format" in played.refused("export -o story.docx", code="bad_format")
    assert "journal" in played.refused(
        "export --format text --force -o", played.path, code="is_journal"
    )
    assert "Cannot write" in played.refused("export -o missing/story.txt", code="file")
    assert {path.name for path in tmp_path.iterdir()} == {"story.MD", played.path.name}


def test_a_stranger_checks_the_chain_by_the_manual_and_the_standard_library(played):
    header, *lines = map(json.loads, played.text("export --format jsonl").splitlines())
    chain = hashlib.sha256(f"tarry:{header['id']}".encode()).hexdigest()
    for n, line in enumerate(lines, 1):
        state, veil, rest = line["state"].partition(',"veil":"')
        state += veil and f'{veil}{hashlib.sha256(rest.encode()).hexdigest()}"}}'
        parts = (chain, line["stream"], str(line["version"]), line["type"], state)
        chain = hashlib.sha256("\n".join(parts).encode()).hexdigest()
        assert (line["n"], line["hash"]) == (n, chain)
    assert (len(lines), chain) == (header["events"], header["head"])
    assert played("receipt")["receipt"] == f"{json.loads(lines[-1]['state'])['step']}-{chain[:20]}"


def test_the_manuals_own_checker_accepts_an_export(played, capsys):
    played("export -o journal.jsonl")
    manual = (ROOT / "docs" / "file-format.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    assert played("receipt")["receipt"] in capsys.readouterr().out


@pytest.mark.parametrize(
    ("query", "hits"),
    [("CAFE", 2), ("it's", 1), ("it’s", 1), ('"', 0), ("AND", 1), ("-orc", 1), ("hp:", 1),
     ("龍", 1), ("caf door", 1), ("back", 1), ("angry", 1), ("thrip", 2), ("NEAR(", 0), ("*", 0)],
)  # fmt: skip
def test_search_finds_text_or_nothing(goblins, query, hits):
    goblins.play("note 'A café door'", 'note "It\'s an orc and 赤龍王, hp: 3, at the Cafe"')
    goblins("parley --say 'Stay back!'")
    assert len(goblins("search", query)["hits"]) == hits


def test_search_gives_the_newest_20_with_their_place_and_date(goblins):
    goblins.play(*[f"note 'door {n}'" for n in range(22)])
    hits = goblins("search door")["hits"]
    assert [hit["fact"]["text"] for hit in hits] == [f"door {n}" for n in range(21, 1, -1)]
    assert re.match(
        r'\d+ \w+ 20\d\d, encounter 1, "Two angry goblins"', goblins.text("search door")
    )


def test_tags_that_acted_read_as_names(game):
    game("note --tags", "We hail [N:Marrow|wary] at [L:the weir]. [Clock:Flood 1/4] [N:Hag]")
    game("note", "A sign says [N:Nobody].")
    told = game.text("export --all").splitlines()
    assert "We hail Marrow at the weir." in told and "A sign says [N:Nobody]." in told
    assert "[N:Marrow|wary]" in game.text("export --all --format markdown --keep-markup")
