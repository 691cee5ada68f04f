"""The notation, as the reader takes it."""

import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tarry.journal.content.lonelog.log import Passage, SceneHeading, SessionHeading
from tarry.journal.content.lonelog.reader import read_log
from tarry.journal.content.lonelog.tags import find_tags
from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import Card
from tarry.rules.story.tags import ClockTag, GearTag


def pieces(text):
    return [(type(piece), *piece[1:]) for piece in read_log(text).pieces]


def tags(text):
    return [found.read() for found in find_tags(Passage(1, text))]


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
def test_a_session_begins_at_noon_on_its_date(line):
    assert read_log(f"## Session 1\n{line}").pieces[0].started == "2025-03-14T12:00:00.000Z"


@pytest.mark.parametrize("written", ["03/04/2025", "2025-02-30", "1492-03-04", "Midwinter"])
def test_a_doubtful_date_is_reported_and_kept_as_text(written):
    log = read_log(f"## Session 1\nDate: {written}")
    assert log.pieces == [SessionHeading(1, ""), Passage(2, f"Date: {written}")]
    assert written in log.assumed[0].text


def test_an_undated_first_session_takes_the_campaigns_start_date():
    log = read_log("---\nstart_date: 2025-03-14\n---\n## Session 1\n## Session 2")
    assert [piece.started[:10] for piece in log.pieces] == ["2025-03-14", ""]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[N:A|wary|HP 8] [N:A|wary→calm|HP-3]", ("calm", "HP 5")),
        ("[N:A|HP 8] [N:A HP-3]", ("HP 5",)),
        ("[N:A|HP 8/9] [N:A|HP 8->2]", ("HP 2",)),
        ("[N:A|mood:wary,sly] [N:A|-sly|mood:wary→calm]", ("mood:calm",)),
        ("[N:A\n  | mood: wary, sly\n  | wet\n]", ("mood: wary", "mood: sly", "wet")),
        ("[N:A\n  wary | sly\n  wet]", ("wary", "sly", "wet")),
        ("[N:[[A]]|owes us\na crossing]", ("owes us a crossing",)),
        (r"| [N:A\|wary] |", ("wary",)),
    ],
)
def test_a_cards_tags_persist_and_change(text, expected):
    card = Card("npc", "A")
    for tag in tags(text):
        assert tag.name == "A"
        card = tag.onto(card)
    assert card.tags == expected


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("[E:Flood 2/6]", ClockTag("Flood", 2, 6)),
        ("[Clock:Cell 9|2/6|slow]", ClockTag("Cell 9", 2, 6)),
        ("[Track:Flood 2/6→3/6|rising]", ClockTag("Flood", 3, 6)),
        ("[Timer:Dawn 3→2]", ClockTag("Dawn", 2, timer=True)),
        ("[Timer:Dawn-1]", ClockTag("Dawn", -1, relative=True, timer=True)),
        ("[Clock:Cell 9|Opened]", ClockTag("Cell 9", None, why="Opened")),
        ("[Inv:Rope|2|50ft]", GearTag("Rope", 2)),
        ("[Inv:Torch|3→2]", GearTag("Torch", 2)),
        ("[Inv:Torch-1]", GearTag("Torch", -1, relative=True)),
        ("[Inv:Torch|+2]", GearTag("Torch", 2, relative=True)),
        ("[Inv:Arrow×20]", GearTag("Arrow", 20)),
        ("[Inv:Box 3]", GearTag("Box", 3)),
        ("[Inv:Oil|depleted]", GearTag("Oil", 0)),
        ("[Inv:Mark-4|1]", GearTag("Mark-4", 1)),
        ("[Inv:Slot 3|Torch×3]", GearTag("Torch", 3)),
        ("[Inv:Slot 4-6|empty]", None),
        ("[Inv:Iron key|unique]", GearTag("Iron key", None)),
    ],
)
def test_a_count_is_set_changed_or_ended(text, tag):
    assert tags(text) == [tag]


def test_mentions_links_and_other_brackets_are_no_tags():
    assert (
        tags("[#N:Hag] [Date] [Close->Far] [[N:Hag]] [L:Weir](weir.md) d: 2d6 [power: sly]") == []
    )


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
    assert [tag.body for tag in find_tags(passage)] == ["Hag"]
