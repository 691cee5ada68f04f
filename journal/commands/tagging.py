"""Making and changing cards, clocks and gear from Lonelog's tags, as part of a step."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from math import floor

from tarry.journal.commands.cards import card_in_hand
from tarry.journal.content.lonelog.log import AsText, Remarks
from tarry.journal.domain.story import IndexCard
from tarry.journal.record.concealment import hidden_clocks
from tarry.journal.unit_of_work import UnitOfWork
from tarry.rules.refusal import Refusal
from tarry.rules.story.cards import Card
from tarry.rules.story.counts import Count
from tarry.rules.story.facts import CLOCK, GEAR
from tarry.rules.story.tags.cards import CardTag
from tarry.rules.story.tags.clocks import ClockTag
from tarry.rules.story.tags.finding import Found, find_tags
from tarry.rules.story.tags.gear import GearTag
from tarry.rules.story.tags.items import Item
from tarry.rules.story.tags.packs import GearChange, Packs, gear_key
from tarry.rules.story.tags.reading import Tag, is_an_event, read_if_sound, read_tag
from tarry.rules.typed import fold
from tarry.rules.wording import brief


class Tagging:
    """Applies one step's tags, and keeps `remarks` on whatever in them it could not apply.

    A tag gives a whole name. One that says how things stand already is only a mention.
    """

    def __init__(self, work: UnitOfWork) -> None:
        self.work, self.remarks, self.packs = work, Remarks(), Packs()
        self._filed = {(f.card.kind, fold(f.card.name)): f for f in work.views.cards.all()}
        self._aliases = {
            (f.card.kind, fold(alias)): fold(f.card.name)
            for f in self._filed.values()
            for alias in f.card.aliases
        }
        self._had = {filed.stream for filed in self._filed.values()}
        self._in_hand: dict[tuple[str, str], IndexCard] = {}
        self._fractions: dict[str, Decimal] = {}  # of a segment, that each clock has had so far
        self._campaign = work.streams.campaign()
        self._gear_by_name = {
            gear_key(count.name): count
            for count in self._campaign.state.counts.values()
            if count.kind == GEAR and count.character is None
        }

    def apply(self, found: Found, tag: Tag | None = None) -> None:
        """Do what the tag says, or refuse. `tag` is what it says, if that has been read."""
        match tag := tag or read_tag(found):
            case CardTag():
                self._card(found, tag)
            case ClockTag():
                self._clock(found, tag)
            case GearTag():
                self._gear(found, tag)
            case _ if found.mention:
                self.remarks.as_text(found.line, AsText.MENTIONS, found.written)
            case _ if found.kind:
                self.remarks.as_text(found.line, AsText.EVENTS, found.written)
            case _:
                self.remarks.as_text(found.line, AsText.KINDS, f"[{found.label}:]")

    @contextmanager
    def forgiving(self, found: Found, part: str = "") -> Iterator[None]:
        """Turn the refusal of a tag, or a part of one, into a remark. Its note keeps the text."""
        try:
            yield
        except Refusal as fault:
            what = f'"{part}" in {brief(found.written)}' if part else brief(found.written)
            self.remarks.add(found.line, f"{what} stays as text. {fault.message}")

    def card(self, kind: str, name: str) -> IndexCard:
        key = (kind, fold(name))
        if key not in self._in_hand:
            self._in_hand[key] = card_in_hand(self.work, self._filed.get(key))
        return self._in_hand[key]

    def has(self, kind: str, name: str) -> bool:
        return bool(self.card(kind, name).state.kind)

    def rewrite(self, was: str, new: Card) -> None:
        """Write the card that had that name, if it differs. If it is renamed, the name is free."""
        card = self.card(new.kind, was)
        card.write_if_changed(new)
        self._filed.pop((new.kind, fold(was)), None)
        self._in_hand[new.kind, fold(new.name)] = self._in_hand.pop((new.kind, fold(was)))

    def cards_made(self) -> int:
        return sum(1 for c in self._in_hand.values() if c.state.kind and c.id not in self._had)

    def _card(self, found: Found, tag: CardTag) -> None:
        if name := self._aliases.get((tag.kind, fold(tag.name))):
            tag = tag._replace(name=self.card(tag.kind, name).state.name or tag.name)
        old = self.card(tag.kind, tag.name).state
        new, misses = tag.onto(old if old.kind else Card(tag.kind, tag.name))
        self.rewrite(tag.name, new)
        for miss in misses:
            self.remarks.add(found.line, miss)

    def _clock(self, found: Found, tag: ClockTag) -> None:
        clock = Count(CLOCK, tag.name, 0, tag.size)
        old = self._campaign.state.counts.get(clock.key)
        if is_an_event(found) and not (old or tag.size is not None or tag.relative):
            self.remarks.as_text(found.line, AsText.EVENTS, found.written)
            return
        if tag.amount is None:
            self._campaign.count(clock, None, why=tag.why)
            if tag.doubtful:
                said = f"{brief(found.written)} has a word and no count, so the clock is dropped."
                self.remarks.add(found.line, said)
            return
        exact = -tag.amount if tag.timer else tag.amount
        exact += self._fractions.get(clock.key, 0) if tag.relative else 0
        amount = floor(exact)
        fraction = exact - amount
        if tag.timer:  # it counts down what a clock has still to fill, and grows to hold more
            filled, size = (old.amount, old.size or 0) if old else (0, 0)
            if not tag.relative:
                clock = clock._replace(size=tag.size or max(1, -amount, size))
                amount += clock.size or 0
            elif filled + amount < 0:
                clock, amount = clock._replace(size=size - filled - amount), -filled
        self._count(found, clock, amount, tag.why, relative=tag.relative)
        self._fractions[clock.key] = fraction
        self._left_over(found, tag.words, [tag.amount])

    def _gear(self, found: Found, tag: GearTag) -> None:
        tag = tag._replace(items=tuple(map(self._as_carried, tag.items)))
        if tag.slot and not tag.items and not (tag.clears and self.packs.knows(tag.slot)):
            self.remarks.as_text(found.line, AsText.SLOTS, found.written)
        changes = self.packs.follow(tag)
        for change in changes:
            with self.forgiving(found, change.item.name if len(changes) > 1 else ""):
                self._change_gear(found, change, tag.slot)
        self._left_over(found, tag.words, [item.amount for item in tag.items])

    def _as_carried(self, item: Item) -> Item:
        """`Arrow +2` is a name, and no change, if the party has gear of that name."""
        if not item.written or not self._carried(item.written).amount:
            return item
        return Item(item.written, Decimal(0) if item.amount == 0 else None)

    def _carried(self, name: str) -> Count:
        """The party's count of it, which is at nothing if it has none."""
        counts, gear = self._campaign.state.counts, Count(GEAR, name)
        if gear.key not in counts:
            gear = self._gear_by_name.get(gear_key(name), gear)._replace(amount=0)
        return counts.get(gear.key, gear)

    def _change_gear(self, found: Found, change: GearChange, slot: str) -> None:
        (item, amount, relative), gear = change, self._carried(change.item.name)
        if amount is None and gear.amount:
            return
        if amount == 0 and not (relative or gear.amount):
            raise Refusal("not_found", f'The party has no "{item.name}".')
        if amount or not relative:
            self._count(found, gear, 1 if amount is None else amount, relative=relative)
        self._gear_by_name.setdefault(gear_key(gear.name), gear)
        if item.doubtful and not gear.amount:
            said = f'{brief(found.written)} is read as {amount or 1:,} of "{item.name}".'
            self.remarks.add(found.line, said)
        elif slot and amount and gear.amount and not relative:
            said = f'{brief(found.written)} is read as all of the party\'s "{gear.name}",'
            self.remarks.add(found.line, f"{said} as no slot was known for the {gear.amount:,}.")

    def _count(
        self, found: Found, count: Count, amount: int, why: str = "", *, relative: bool
    ) -> None:
        try:
            self._campaign.count(count, amount, why=why, relative=relative)
        except Refusal as refusal:
            if refusal.code != "no_change":
                raise
            if relative and amount:
                said = f"{brief(found.written)} changes nothing. {refusal.message}"
                self.remarks.add(found.line, said)

    def _left_over(
        self, found: Found, words: tuple[str, ...], amounts: list[Decimal | None]
    ) -> None:
        for word in words:
            self.remarks.as_text(found.line, AsText.PROPERTIES, f'"{word}"')
        if any(amount and amount != floor(amount) for amount in amounts):
            self.remarks.as_text(found.line, AsText.FRACTIONS, found.written)


def apply_tags(text: str, work: UnitOfWork) -> list[str]:
    """Those of a note. A faulty tag of a card or a clock refuses it, so that it can be mended."""
    tagging = Tagging(work)
    for found in find_tags(text):
        strict = found.body is not None and found.kind != GEAR
        with nullcontext() if strict else tagging.forgiving(found):
            tagging.apply(found)
    return [remark.text for remark in tagging.remarks.all()]


class HiddenNames:
    """The hidden cards and clocks, as a tag may name them."""

    def __init__(self, work: UnitOfWork) -> None:
        cards = (one.card for one in work.views.cards.all() if one.hidden)
        self._cards = {(c.kind, fold(name)) for c in cards for name in (c.name, *c.aliases)}
        self._clocks = hidden_clocks(work.journal)
        self.any = bool(self._cards or self._clocks)

    def has_card(self, tag: object) -> bool:
        return isinstance(tag, CardTag) and (tag.kind, fold(tag.name)) in self._cards

    def has_clock(self, tag: object) -> bool:
        return isinstance(tag, ClockTag) and Count(CLOCK, tag.name).key in self._clocks


def without_hidden_ticks(text: str, work: UnitOfWork) -> str | None:
    """A note as the players may read it, if its only secrets are the tags of hidden clocks."""
    if work.concealment.asked:
        return None
    hidden, public = HiddenNames(work), text
    for found in reversed(list(find_tags(text))):
        if hidden.has_card(tag := read_if_sound(found)):
            return None
        if hidden.has_clock(tag):
            before, after = public[: found.start].rstrip(" "), public[found.end :]
            public = before + (after.lstrip(" ") if before.endswith("\n") else after)
    return public.strip() if public != text and re.search(r"\w", public) else None
