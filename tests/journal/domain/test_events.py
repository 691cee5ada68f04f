"""A fact is its class, a row in the table of events, and its sentence."""

import pytest
from tarry.journal.application import Tarry, reading
from tarry.journal.domain.events import BY_TOPIC, KINDS
from tarry.journal.narration.facts import SENTENCES
from tarry.journal.projections.notes import Notes
from tarry.rules.characters.facts import Rested
from tarry.rules.dice.facts import Seal, SealLost
from tarry.rules.facts import FACTS

from tests.support.game import BRANN, ROOT


def test_every_fact_has_its_row_and_its_sentence():
    names = {kind.__name__ for kind in FACTS}
    assert names == {kind.fact.__name__ for kind in KINDS}, "see journal/domain/events.py"
    told = {kind.__name__ for kind in SENTENCES} - {"Withheld"}  # which is shown, and never stored
    assert names == told, "see journal/narration"
    assert len(BY_TOPIC) == len(KINDS) == len(FACTS)


def test_facts_of_different_types_are_not_equal():
    assert Seal("a") == Seal("a")
    assert Seal("a") != SealLost("a")
    assert [Seal("a")] != [("a",)]


@pytest.mark.parametrize("stream", ["character-1", "diary", "encounter-0"])
def test_an_event_on_a_stream_of_another_kind_is_damage(goblins, stream):
    goblins("note x")
    goblins.sql(
        "UPDATE stored_events SET originator_id = ?, originator_version = 9 WHERE n = 5", stream
    )
    goblins.rechain()
    assert [(one["n"], one["check"]) for one in goblins.problems()] == [(5, "damaged")]


def test_a_loaded_event_keeps_the_revision_that_decided_it():
    with reading(ROOT / "tests" / "fixtures" / "format-1" / "journal.tarry") as journal:
        assert {event.revision for event in Tarry(journal.store).events.get("encounter-1")} == {1}


def test_a_kind_that_the_screens_have_no_place_for_is_told_by_its_sentence(game, monkeypatch):
    for module in ("queries.situation", "service.text.recap", "queries.recap"):
        monkeypatch.setattr(f"tarry.journal.{module}.HEADLINES", {Rested})
    kinds = (*Notes.FOLLOWS, Rested)
    monkeypatch.setattr("tarry.journal.projections.notes._KINDS", kinds)
    monkeypatch.setattr(Notes, "FOLLOWS", kinds)
    game.play(BRANN, "rest long")
    assert all("Brann takes a long rest" in game.text(line) for line in ("resume", "recap"))
