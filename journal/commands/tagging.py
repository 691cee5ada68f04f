"""Making and changing cards, clocks and gear from Lonelog's tags, as part of a step."""

from collections.abc import Iterable

from tarry.journal.commands.story import card_in_hand
from tarry.journal.domain.story import IndexCard
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.names import singular
from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import Card, difference
from tarry.rules.story.counts import Count
from tarry.rules.story.facts import CLOCK, GEAR
from tarry.rules.story.tags import CardTag, ClockTag, GearTag, Tag
from tarry.rules.typed import fold


class Tagging:
    """A tag gives a whole name. One that changes nothing is only a mention."""

    def __init__(self, work: UnitOfWork) -> None:
        self.work = work
        self._filed = {(f.card.kind, fold(f.card.name)): f for f in work.views.cards.all()}
        self._had = {filed.stream for filed in self._filed.values()}
        self._in_hand: dict[tuple[str, str], IndexCard] = {}
        self._gear_by_name = {
            fold(singular(count.name)): count
            for count in work.streams.campaign().state.counts.values()
            if count.kind == GEAR and count.character is None
        }

    def apply(self, tags: Iterable[Tag]) -> None:
        for tag in tags:
            try:
                match tag:
                    case CardTag():
                        self._card(tag)
                    case ClockTag():
                        self._clock(tag)
                    case GearTag():
                        self._gear(tag)
            except Refusal as refusal:
                if refusal.code != "no_change":
                    raise

    def card(self, kind: str, name: str) -> IndexCard:
        key = (kind, fold(name))
        if key not in self._in_hand:
            self._in_hand[key] = card_in_hand(self.work, self._filed.get(key))
        return self._in_hand[key]

    def has(self, kind: str, name: str) -> bool:
        return bool(self.card(kind, name).state.kind)

    def rewrite(self, was: str, new: Card) -> None:
        """If that renames it, its old name is free."""
        card = self.card(new.kind, was)
        if card.state.after(difference(card.state, new)) != card.state:
            card.write(new)
        self._filed.pop((new.kind, fold(was)), None)
        self._in_hand[new.kind, fold(new.name)] = self._in_hand.pop((new.kind, fold(was)))

    def cards_made(self) -> int:
        return sum(1 for c in self._in_hand.values() if c.state.kind and c.id not in self._had)

    def _card(self, tag: CardTag) -> None:
        card = self.card(tag.kind, tag.name)
        card.write(tag.onto(card.state if card.state.kind else Card(tag.kind, tag.name)))

    def _clock(self, tag: ClockTag) -> None:
        clock, amount = Count(CLOCK, tag.name, 0, tag.size), tag.amount
        campaign = self.work.streams.campaign()
        if amount is not None and tag.timer and tag.relative:
            amount = -amount
        elif amount is not None and tag.timer:  # it counts down what a clock has still to fill
            size = tag.size or max(1, amount, campaign.state.counts.get(clock.key, clock).size or 0)
            clock, amount = clock._replace(size=size), size - amount
        campaign.count(clock, amount, why=tag.why, relative=tag.relative)

    def _gear(self, tag: GearTag) -> None:
        gear, campaign = Count(GEAR, tag.name), self.work.streams.campaign()
        carried = campaign.state.counts
        if gear.key not in carried:  # `Torches|3` may be followed by `Torch-1`
            gear = self._gear_by_name.setdefault(fold(singular(tag.name)), gear)
        if tag.amount is not None:
            campaign.count(gear, tag.amount, relative=tag.relative)
        elif gear.key not in carried:
            campaign.count(gear, 1)
