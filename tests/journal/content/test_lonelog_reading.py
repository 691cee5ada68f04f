"""The notation, as the reader takes it."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tarry.journal.content.lonelog.log import Passage, SceneHeading, SessionHeading
from tarry.journal.content.lonelog.reader import read_log
from tarry.rules.refusal import Refusal
from tarry.rules.story.tags.finding import find_tags


def pieces(text):
    return [(type(piece), *piece[1:]) for piece in read_log(text).pieces]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("## Session 1", ""),
        ("=== Session 12 ===", ""),
        ("**Session 3**", ""),
        ("# SESSION #4 – The weir", "The weir"),
        ("## Session 2: *Low water*", "Low water"),
        ("## Session 9: End", "End"),
        ("Session 5: Low water", "Low water"),
        ("## Sessione 2", ""),
    ],
)
def test_a_play_session_opens_in_markdown_or_as_in_a_notebook(line, title):
    assert pieces(line) == [(SessionHeading, title, "")]


@pytest.mark.parametrize(
    "line",
    [
        "**Session 1 End**",
        "=== Session 1: End ===",
        "## Session notes",
        "## Sessions",
        "#session",
        "Session 2 was a long one",
        "**Session 2:** we met the hag",
        "S3 was where it went wrong.",
        "Some of us rowed.",
    ],
)
def test_a_line_about_a_session_or_a_scene_opens_none(line):
    assert pieces(f"## Session 1\n\n{line}")[1:] == [(Passage, line)]


@pytest.mark.parametrize(
    ("line", "title", "rest"),
    [
        ("### S1 *The mill*", "The mill", None),
        ("S5a *Flashback: the flood*", "Flashback: the flood", None),
        ("S7.2 _Day 3_", "Day 3", None),
        ("T1+T2-S5 *Both banks*", "Both banks", None),
        ("### S2 *Aboard the *Heron* again*", "Aboard the *Heron* again", None),
        ("**S2** *The mill*", "The mill", None),
        ("## Scene 4: The mill", "The mill", None),
        ("S4", "S4", None),
        ("S1 [L:Mill] *The loft*", "The loft", "[L:Mill]"),
        ("S1 *In the [L:Mill|damp]*", "In the Mill", "In the [L:Mill|damp]"),
        ("S9 *The ford* [COMBAT]", "The ford", "[COMBAT]"),
        ("S2 @Row d:6≥4 S => across", "S2", "@Row d:6≥4 S => across"),
    ],
)
def test_a_scene_has_a_title_and_what_shares_its_line_is_a_note(line, title, rest):
    assert pieces(line) == [(SceneHeading, title), *([(Passage, rest)] if rest else [])]


@pytest.mark.parametrize(
    "line",
    [
        "*Date: 2025-03-14 | Duration: 2h*",
        "[Date]   2025-03-14",
        "**Date:** 14 March 2025",
        "Date: Mar 14th, 2025",
        "*Duration: 2h | Date: 14/03/2025*",
        "Date: 3/14/2025",
        "*2025-03-14*",
    ],
)
def test_a_session_has_its_date_and_no_time(line):
    assert read_log(f"## Session 1\n{line}").pieces[0].started == "2025-03-14"


@pytest.mark.parametrize("written", ["03/04/2025", "2025-02-30", "1492-03-04", "Midwinter"])
def test_a_doubtful_date_is_reported_and_kept_as_text(written):
    log = read_log(f"## Session 1\nDate: {written}")
    assert log.pieces == [SessionHeading(1, ""), Passage(2, f"Date: {written}")]
    assert written in log.assumed[0].text


@pytest.mark.parametrize("header", ["---\nstart_date: 2025-03-14\n---", "[Start Date]  2025-03-14"])
def test_an_undated_first_session_takes_the_campaigns_start_date(header):
    log = read_log(f"{header}\n## Session 1\n## Session 2")
    assert [piece.started for piece in log.pieces[-2:]] == ["2025-03-14", ""]


def test_a_document_within_the_story_has_no_headings():
    document = "\\---\nSession 2\nS3 *The vault*\n---\\"
    assert pieces(f"{document}\nS1") == [(Passage, document), (SceneHeading, "S1")]


@pytest.mark.parametrize(
    "line",
    [
        "--- COMBAT ---",
        "[BATTLE]",
        "Rd1",
        "@Row d:6≥4 ->S",
        'N (Hag): "Begone."',
        "[Deck:Main|×52]",
    ],
)
def test_any_of_the_notations_marks_makes_a_log(line):
    assert pieces(line) == [(Passage, line)]


SHAPES = [
    "{}", "@ {}", "> {} {}", "=> {} [N:{}|{}]", "[Clock:{}", "  | {}]", "", "---", "```\n{}\n```",
    "```{}\n```", "## Session 1: {}", "=== Session 2 ===", "Date: {}", "*Date: 2025-03-14 | {}*",
    "### S1 *{}* [{}]", "S2 {}", "S3 *{} [L:{}|{}]*", "S4 @{} *{}*", "# {}", "**S5** {}",
]  # fmt: skip


@given(st.lists(st.sampled_from(SHAPES), max_size=20))
def test_every_word_is_kept_in_order_or_reported(shapes):
    template = "\n".join(["@ Row", *shapes, "[N:End]"])
    words = [f"w{number}w" for number in range(template.count("{}"))]
    log = read_log(template.format(*words))
    kept = re.findall(r"w\d+w", " ".join(piece[1] for piece in log.pieces))
    reported = re.findall(r"w\d+w", str(log.left_out))
    assert list(dict.fromkeys(kept)) == [word for word in words if word not in reported]


@given(st.lists(st.sampled_from([*SHAPES, "```", "[Inv:", "]", "\n"]) | st.text(max_size=5)))
def test_any_text_gives_a_log_or_a_refusal(parts):
    with suppress(Refusal):
        assert read_log("".join(parts)).pieces


def test_a_bracket_before_a_very_long_run_of_spaces_opens_no_tag():
    (passage,) = read_log(f"@ Wade in [{' ' * 99_000}x] [N:Hag]").pieces
    assert [tag.body for tag in find_tags(passage.text)] == ["Hag"]
