"""The aggregates refuse for themselves, with no store and no command."""

import pytest
from tarry.journal.domain.streams import Streams, aggregate_of
from tarry.rules.characters.sheet import Rest
from tarry.rules.combat.facts import Terms
from tarry.rules.creatures.statline import read_troop
from tarry.rules.refusal import Refusal

from tests.support.table import Scripted, pc

ANN = pc("Ann", level=3, number=1)
TERMS = Terms("Den", "skirmish", (read_troop("Orc: AC 6, HD 1"),))


@pytest.fixture
def streams():
    """Ann is in encounter 1."""
    streams = Streams(lambda stream: aggregate_of(stream).at(stream, aggregate_of(stream).BLANK))
    streams.character(1).create(ANN)
    streams.encounter(1).start(TERMS, [ANN], Scripted())
    streams.character(1).carry(streams.encounter(1))
    return streams


@pytest.mark.parametrize(
    ("act", "code"),
    [
        (lambda ann, den: den.start(TERMS, [ANN], Scripted()), "conflict"),
        (lambda ann, den: den.require_system("battle"), "not_now"),
        (lambda ann, den: den.reseal("a"), "not_sealed"),
        (
            lambda ann, den: den.by_hand(ann.edited(ANN._replace(name="orc"), ""), None),
            "name_taken",
        ),
        (lambda ann, den: den.by_hand(ann.edited(ANN._replace(ac=None), ""), None), "needs_figure"),
        (lambda ann, den: ann.create(ANN), "conflict"),
        (lambda ann, den: ann.retire(), "in_a_fight"),
        (lambda ann, den: ann.rest(Rest.LONG, 0, Scripted(), alone=True), "in_a_fight"),
    ],
)
def test_an_aggregate_holds_its_own_invariants(streams, act, code):
    streams.collect()
    with pytest.raises(Refusal) as refused:
        act(streams.character(1), streams.encounter(1))
    assert (refused.value.code, streams.collect()) == (code, [])


def test_a_steps_events_keep_the_order_they_were_triggered_in(streams):
    order = [event.originator_id for event in streams.collect()]
    assert order == ["character-1", "encounter-1", "encounter-1", "character-1"]
