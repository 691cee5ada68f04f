"""Play sessions, scenes and cards."""

from typing import NamedTuple

from tarry.journal.commands.places import place_of
from tarry.journal.domain.ids import CARD, SCENE, new_stream
from tarry.journal.domain.story import IndexCard
from tarry.journal.projections.cards import FiledCard
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.names import misspelt, pick
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.cards import Card
from tarry.rules.story.facts import SessionOpened
from tarry.rules.typed import as_name, as_text, fold


class OpenSession(NamedTuple):
    title: str = ""

    def handle(self, work: UnitOfWork) -> None:
        work.streams.campaign().record(SessionOpened(self.title and as_name(self.title, "title")))


class OpenScene(NamedTuple):
    title: str

    def handle(self, work: UnitOfWork) -> None:
        work.streams.scene(new_stream(SCENE)).open(as_name(self.title, "title"))


_A_SLIP = 0.8  # how alike two names are with one letter in five wrong


class Written(NamedTuple):
    card: Card
    alike: list[str]  # of a new card: the names that its own is the start of, or a slip for


class WriteCard(NamedTuple):
    kind: str
    name: str
    text: str | None = None
    tags: tuple[str, ...] = ()
    untags: tuple[str, ...] = ()
    new_name: str | None = None
    closed: bool | None = None

    def handle(self, work: UnitOfWork) -> Written:
        name = as_name(self.name)
        filed = {one.card.name: one for one in work.views.cards.all(self.kind)}
        alike = [other for other in filed if fold(other).startswith(fold(name))]
        found = self._meant(name, filed, alike)
        card = card_in_hand(work, found)
        old = card.state if found else Card(self.kind, name)
        new_name = old.name if self.new_name is None else as_name(self.new_name)
        others = (other for other, one in filed.items() if one != found)
        if any(fold(other) == fold(new_name) != fold(old.name) for other in others):
            message = f"There is already a card called {new_name}."
            raise Refusal("name_taken", message, action=request("show", new_name))
        gone = {pick(tag, old.tags, f"tag on {old.name}") for tag in self.untags}
        tags = [tag for tag in old.tags if tag not in gone] + [as_name(t, "tag") for t in self.tags]
        text = old.text if self.text is None else as_text(self.text)
        closed = old.closed if self.closed is None else self.closed
        card.write(Card(self.kind, new_name, text, tuple(tags), closed))
        return Written(card.state, [] if found else alike or misspelt(name, filed, _A_SLIP))

    def _meant(self, name: str, filed: dict[str, FiledCard], alike: list[str]) -> FiledCard | None:
        """Dan is a new card beside Daniel. But dan is short for him, and so is any Dan to close."""
        exact = any(fold(other) == fold(name) for other in alike)
        must_exist = self.untags or self.new_name is not None or self.closed is not None
        shortened = name.islower() and any(not other.islower() for other in alike)
        if exact or must_exist or shortened:
            return filed[pick(name, filed, self.kind, request(self.kind))]
        return None


def card_in_hand(work: UnitOfWork, filed: FiledCard | None) -> IndexCard:
    return work.streams.card(filed.stream if filed else new_stream(CARD))


class PickCard(NamedTuple):
    """A roll among the open cards of a kind, in the order that they are listed."""

    kind: str
    encounter: str | None = None

    def handle(self, work: UnitOfWork) -> Written:
        cards = [one.card for one in work.views.cards.to_pick(self.kind)]
        if not cards:
            raise Refusal(
                "empty", f"There is no open {self.kind} to pick.", action=request(self.kind)
            )
        place = place_of(work, self.encounter)
        return Written(place.pick(cards, work.dice(place.id)), [])
