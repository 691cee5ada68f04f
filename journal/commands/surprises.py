"""Letting the game play back: a scene's test, an event, and a card from the tables."""

from itertools import count
from typing import NamedTuple

from tarry.journal.commands.cards import Written, card_in_hand, is_free, require_free
from tarry.journal.commands.places import place_of
from tarry.journal.commands.story import OpenScene
from tarry.journal.queries.library import TableLibrary
from tarry.journal.record.own import own_in
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.drawing import Find
from tarry.rules.story import surprises
from tarry.rules.story.surprises import Own
from tarry.rules.typed import as_name


def sources(work: UnitOfWork, library: TableLibrary | None = None) -> tuple[Find, Own]:
    own = own_in(work.views, work.journal.public_counts())
    return surprises.with_own((library or TableLibrary(work.journal)).find, own), own


class SceneWithATest(NamedTuple):
    title: str | None  # None for the scene that is open

    def handle(self, work: UnitOfWork) -> None:
        if self.title is not None:
            OpenScene(self.title).handle(work)
        elif not work.views.scenes.newest(1):
            raise Refusal(
                "not_found", "No scene is open.", action=request("scene", "TITLE", test=True)
            )
        campaign = work.streams.campaign()
        tension = campaign.state.tension or surprises.USUAL_TENSION
        campaign.record(*surprises.tested_scene(tension, *sources(work), work.dice(campaign.id)))


class RollEvent(NamedTuple):
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> None:
        place = place_of(work, self.encounter)
        place.record(*surprises.an_event(*sources(work), work.dice(place.id)))


class RollCard(NamedTuple):
    kind: str
    name: str | None = None  # in place of the one that is rolled

    def handle(self, work: UnitOfWork) -> Written:
        campaign = work.streams.campaign()
        facts, card = surprises.a_new_card(self.kind, sources(work)[0], work.dice(campaign.id))
        campaign.record(*facts)
        others = [one.card for one in work.views.cards.all(self.kind)]
        numbered = (f"{card.name} {n}" if n > 1 else card.name for n in count(1))
        free = (one for one in numbered if is_free(one, others))
        require_free(name := next(free) if self.name is None else as_name(self.name), others)
        card_in_hand(work, None).write(card._replace(name=name))
        return Written(card._replace(name=name), [])
