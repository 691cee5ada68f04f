"""The HTML page has the audit's findings, out of the story's way."""

import re
from html import escape

import pytest

from tests.support.game import GOBLINS


def page(game, flags="--all"):
    return game.text(f"export --format html {flags}")


@pytest.fixture
def bent(goblins):
    goblins.play("flee --mod 12 --dice 2 --say '<b>smoke</b>'", "slay weak --dice 2", "undo")
    goblins.play("abandon", "track gold +5000", GOBLINS, "parley --advantage --dice 3,19")
    return goblins


@pytest.mark.parametrize("flags", ["--all", "--all --no-undone", "--session 1"])
def test_each_finding_is_linked_to_its_event_in_a_closed_section(bent, flags):
    html, found = page(bent, flags), bent("audit")["irregularities"]
    section = html[html.index('<details id="audit">') :]
    assert re.findall(r'href="#e(\d+)"', section) == [str(one["n"]) for one in found]
    for one in found:
        assert escape(one["text"]) in section
        assert html.count(f'id="e{one["n"]}"') == 1
    assert "<b>smoke" not in html


def test_an_undo_links_to_the_step_that_it_struck_through(bent):
    html = page(bent)
    (undo,) = (one for one in bent("audit")["irregularities"] if one["kind"] == "undo")
    assert re.search(rf'id="e{undo["n"]}"></span>(<span id="e\d+"></span>)*<del>', html)


def test_findings_are_marked_on_the_chart(bent):
    chart = re.search("<svg.*</svg>", page(bent))[0]
    first = next(one for one in bent("audit")["irregularities"] if one["kind"] == "modifier")
    assert f'<a href="#e{first["n"]}"><title>' in chart


def test_one_fight_has_its_own_findings_though_they_turn_on_earlier_play(bent):
    html = page(bent, "-e 2")
    assert "started again" in html and "5,000" not in html and "the sheet says" not in html


def test_an_honest_journal_shows_none(goblins):
    goblins("finish")
    html = page(goblins)
    assert 'id="audit"' not in html and 'class="mark"' not in html
