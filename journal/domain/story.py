"""A card and a scene. Each has a stream of its own."""

from tarry.journal.domain.aggregate import Aggregate
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import Card, difference
from tarry.rules.story.facts import CARD_KINDS, CardChanged, SceneOpened


class IndexCard(Aggregate[Card]):
    BLANK = Card()

    @staticmethod
    def evolve(state: Card, fact: Fact, version: int) -> Card:
        return state.after(fact) if isinstance(fact, CardChanged) else state

    def write(self, new: Card, *, adding: bool = False) -> None:
        old = self.state
        if new.kind not in CARD_KINDS or old.kind not in ("", new.kind):
            raise Refusal("illegal", "A card is an npc, a place or a thread, and stays so.")
        change = difference(old, new, adding=adding)
        if old.after(change) == old:
            raise Refusal("no_change", f"That changes nothing on the card for {old.name}.")
        self.record(change)

    def write_if_changed(self, new: Card) -> None:
        if self.state.after(difference(self.state, new)) != self.state:
            self.write(new)


class StoryScene(Aggregate[str]):
    """Whatever follows it belongs to it, until the next."""

    BLANK = ""

    @staticmethod
    def evolve(state: str, fact: Fact, version: int) -> str:
        return fact.title if isinstance(fact, SceneOpened) else state

    @staticmethod
    def finished(state: str) -> bool:
        return True

    def open(self, title: str) -> None:
        if self.state:
            raise Refusal("conflict", f'The scene "{self.state}" is opened twice.')
        self.record(SceneOpened(title))
