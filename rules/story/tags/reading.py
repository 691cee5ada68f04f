"""Reading a tag of any kind into the change that it asks for."""

from collections.abc import Iterator
from typing import TypeAlias

from tarry.rules.refusal import Refusal
from tarry.rules.story.facts import CLOCK, GEAR
from tarry.rules.story.tags.cards import CardTag, read_card
from tarry.rules.story.tags.clocks import ClockTag, read_clock
from tarry.rules.story.tags.finding import Found, fields, find_tags
from tarry.rules.story.tags.gear import GearTag, read_gear

Tag: TypeAlias = CardTag | ClockTag | GearTag


def read_tag(found: Found) -> Tag | None:
    """What it says, or None if it is of a kind that changes nothing. A faulty one is refused."""
    if found.kind is None:
        return None
    if found.body is None:
        raise Refusal("bad_tag", "It is not a whole tag.")
    name, *parts = fields(found.body)
    if found.kind == GEAR:
        return read_gear(name, parts)
    if found.kind != CLOCK:
        return read_card(found.kind, name, parts)
    try:
        return read_clock(found.label, name, parts)
    except Refusal:
        if is_an_event(found):
            return None
        raise


def is_an_event(found: Found) -> bool:
    """Whether a tag marks an event.

    Since Lonelog 1.7, `[E:]` with no count marks something that happened.
    """
    return found.label.lower() in ("e", "event")


def read_tags(text: str) -> Iterator[Tag]:
    """The whole tags in a text that would change something."""
    return filter(None, (read_tag(found) for found in find_tags(text) if found.body is not None))


def read_if_sound(found: Found) -> Tag | None:
    """As `read_tag`, but a faulty tag says nothing."""
    try:
        return read_tag(found)
    except Refusal:
        return None
