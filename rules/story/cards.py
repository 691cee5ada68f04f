"""People, places and threads, which are all cards."""

from collections.abc import Iterable
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.story.facts import PLACE, THREAD, CardChanged
from tarry.rules.story.mentions import EVERYDAY
from tarry.rules.typed import fold

MOST_TAGS = 50  # and as many other names


class Card(NamedTuple):
    kind: str = ""
    name: str = ""
    text: str = ""
    tags: tuple[str, ...] = ()
    closed: bool = False
    aliases: tuple[str, ...] = ()
    image: str = ""

    def after(self, change: CardChanged) -> "Card":
        old = self if self.kind and not change.new else Card(change.kind, change.name)
        text = old.text if change.text is None else change.text
        return Card(
            old.kind,
            change.name if change.was else old.name,
            "\n\n".join(filter(None, (text, change.added))),
            _changed(old.tags, change.tags, change.untags),
            old.closed if change.closed is None else change.closed,
            _changed(old.aliases, change.aliases, change.unaliases),
            old.image if change.image is None else change.image,
        )

    def is_mentioned_as(self, other_name: str) -> bool:
        """A thread's first word, or a place's everyday one, would be found all over a story."""
        plain = self.kind == THREAD or (self.kind == PLACE and fold(other_name) in EVERYDAY)
        return other_name in self.aliases or not plain

    def bears_out(self, change: CardChanged) -> bool:
        """Whether an earlier change says nothing that has since been written over."""
        text = change.text in (None, self.text) or self.text.startswith(f"{change.text}\n\n")
        return (
            change.name == self.name
            and text
            and change.added in self.text
            and not _lacking(change.tags, self.tags)
            and not _lacking(change.aliases, self.aliases)
            and not (change.was or change.untags or change.unaliases)
            and change.closed in (None, self.closed)
            and change.image in (None, self.image)
        )


def _changed(old: tuple[str, ...], new: tuple[str, ...], gone: tuple[str, ...]) -> tuple[str, ...]:
    return (*_lacking(old, new + gone), *new) if new or gone else old


def _lacking(words: Iterable[str], among: Iterable[str]) -> tuple[str, ...]:
    """Each once, however it is spelt."""
    there = set(map(fold, among))
    return tuple({fold(word): word for word in words if fold(word) not in there}.values())


def difference(old: Card, new: Card, *, adding: bool = False) -> CardChanged:
    """The change from one card to another.

    With `adding`, the new text is the old and a further paragraph, and is stored as that.
    """
    limits.at_most(len(_lacking(new.tags, ())), MOST_TAGS, "tags on a card")
    limits.at_most(len(_lacking(new.aliases, ())), MOST_TAGS, "other names for a card")
    return CardChanged(
        new.kind,
        new.name,
        not old.kind,
        old.name if old.name != new.name else "",
        new.text if new.text != old.text and not adding else None,
        _lacking(new.tags, old.tags),
        _lacking(old.tags, new.tags),
        new.closed if new.closed != old.closed else None,
        new.text.removeprefix(old.text).removeprefix("\n\n") if adding else "",
        _lacking(new.aliases, old.aliases),
        _lacking(old.aliases, new.aliases),
        new.image if new.image != old.image else None,
    )
