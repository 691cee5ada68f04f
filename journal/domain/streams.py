"""The table of streams, and the aggregates that one step has in hand."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Any, Protocol, cast

from tarry.journal.domain.aggregate import Aggregate, Bookkeeping, Place, SealedRolls, Triggered
from tarry.journal.domain.campaign import Campaign
from tarry.journal.domain.character import Character
from tarry.journal.domain.encounter import Encounter
from tarry.journal.domain.ids import (
    CAMPAIGN,
    CARD,
    CHARACTER,
    ENCOUNTER,
    HIDDEN,
    MERGES,
    SCENE,
    kind_of,
    stream_of,
)
from tarry.journal.domain.story import IndexCard, StoryScene

AGGREGATES: dict[str, type[Aggregate[Any]]] = {
    CAMPAIGN: Campaign,
    CHARACTER: Character,
    ENCOUNTER: Encounter,
    CARD: IndexCard,
    SCENE: StoryScene,
    HIDDEN: Bookkeeping,
    MERGES: Bookkeeping,
}


@lru_cache(maxsize=64)
def aggregate_of(stream: str) -> type[Aggregate[Any]]:
    return AGGREGATES[kind_of(stream)]


class Streams:
    """Each aggregate is loaded once. One that has no events yet is blank."""

    def __init__(self, load: Callable[[str], Aggregate[Any]]) -> None:
        self._load = load
        self.loaded: dict[str, Aggregate[Any]] = {}

    def __getitem__(self, stream: str) -> Aggregate[Any]:
        if (aggregate := self.loaded.get(stream)) is None:
            aggregate = self.loaded[stream] = self._load(stream)
        return aggregate

    def place(self, stream: str) -> Place[Any]:
        return cast("Place[Any]", self[stream])

    def campaign(self) -> Campaign:
        return cast(Campaign, self[CAMPAIGN])

    def character(self, number: int) -> Character:
        return cast(Character, self[stream_of(CHARACTER, number)])

    def encounter(self, number: int) -> Encounter:
        return cast(Encounter, self[stream_of(ENCOUNTER, number)])

    def card(self, stream: str) -> IndexCard:
        return cast(IndexCard, self[stream])

    def scene(self, stream: str) -> StoryScene:
        return cast(StoryScene, self[stream])

    def collect(self) -> list[Triggered]:
        """The new events, in the order they were triggered and not aggregate by aggregate."""
        events = [event for one in self.loaded.values() for event in one.collect_events()]
        return sorted(cast(list[Triggered], events), key=attrgetter("order"))


class Step(SealedRolls, Protocol):
    """What a step is taken with. Play supplies it afresh, and `verify` from the record."""

    streams: Streams
    revision: int

    def new_seal(self) -> str: ...

    def next_encounter(self) -> Encounter: ...
