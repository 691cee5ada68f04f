"""Making and changing cards and clocks from Lonelog's tags, as part of a step."""

from collections.abc import Iterable

from tarry.journal.commands.story import card_in_hand
from tarry.journal.domain.story import IndexCard
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import Card
from tarry.rules.story.counts import Count
from tarry.rules.story.facts import CLOCK
from tarry.rules.story.tags import CardTag, ClockTag
from tarry.rules.typed import fold


class Tagging:
    """A tag gives a whole name. One that changes nothing is only a mention."""

    def __init__(self, work: UnitOfWork) -> None:
        self.work = work
        self._filed = {(f.card.kind, fold(f.card.name)): f for f in work.views.cards.all()}
        self._in_hand: dict[tuple[str, str], IndexCard] = {}

    def apply(self, tags: Iterable[CardTag | ClockTag]) -> None:
        for tag in tags:
            try:
                self._card(tag) if isinstance(tag, CardTag) else self._clock(tag)
            except Refusal as refusal:
                if refusal.code != "no_change":
                    raise

    def card(self, kind: str, name: str) -> IndexCard:
        key = (kind, fold(name))
        if key not in self._in_hand:
            self._in_hand[key] = card_in_hand(self.work, self._filed.get(key))
        return self._in_hand[key]

    def _card(self, tag: CardTag) -> None:
        card = self.card(tag.kind, tag.name)
        card.write(tag.onto(card.state if card.state.kind else Card(tag.kind, tag.name)))

    def _clock(self, tag: ClockTag) -> None:
        clock, amount = Count(CLOCK, tag.name, 0, tag.size), tag.amount
        campaign = self.work.streams.campaign()
        if tag.timer and tag.relative:
            amount = -amount
        elif tag.timer:  # it counts down what a clock has still to fill
            size = max(1, amount, campaign.state.counts.get(clock.key, clock).size or 0)
            clock, amount = clock._replace(size=size), size - amount
        campaign.count(clock, amount, relative=tag.relative)
