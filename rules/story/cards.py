"""People, places and threads, which are all cards."""

from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.story.facts import CardChanged
from tarry.rules.typed import fold

MOST_TAGS = 50


class Card(NamedTuple):
    kind: str = ""
    name: str = ""
    text: str = ""
    tags: tuple[str, ...] = ()
    closed: bool = False

    def after(self, change: CardChanged) -> "Card":
        old = self if self.kind and not change.new else Card(change.kind, change.name)
        gone = set(map(fold, change.untags + change.tags))
        return Card(
            old.kind,
            change.name if change.was else old.name,
            old.text if change.text is None else change.text,
            (*(tag for tag in old.tags if fold(tag) not in gone), *change.tags),
            old.closed if change.closed is None else change.closed,
        )

    def bears_out(self, change: CardChanged) -> bool:
        """Whether an earlier change says nothing that has since been written over."""
        same = change.name == self.name and change.text in (None, self.text)
        tags = set(map(fold, change.tags)) <= set(map(fold, self.tags))
        return (
            same
            and tags
            and not (change.was or change.untags)
            and change.closed in (None, self.closed)
        )


def difference(old: Card, new: Card) -> CardChanged:
    had, has = set(map(fold, old.tags)), {fold(tag): tag for tag in new.tags}
    limits.at_most(len(has), MOST_TAGS, "tags on a card")
    return CardChanged(
        new.kind,
        new.name,
        not old.kind,
        old.name if old.name != new.name else "",
        new.text if new.text != old.text else None,
        tuple(tag for key, tag in has.items() if key not in had),
        tuple(tag for tag in old.tags if fold(tag) not in has),
        new.closed if new.closed != old.closed else None,
    )
