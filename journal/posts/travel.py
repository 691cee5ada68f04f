"""What has been posted, as it travels with a journal to another device."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from tarry.journal.dice import seals
from tarry.journal.store.local import Local
from tarry.rules.typed import fold

_LAST, _APART, _BESIDES = "posted to", "posted apart", "posted besides"


_CHANNEL = "channel "


class Posted(NamedTuple):
    """What has been posted. Its fields are in the header of a JSONL export."""

    last: int = 0  # the last event
    apart: Mapping[str, int] = {}  # the same, for each encounter whose players are behind
    besides: tuple[int, ...] = ()  # later steps, which another copy posted
    seals: tuple[str, ...] = ()

    def since(self, encounter: int | None) -> int:
        """What is outside every fight is posted once it has reached them all."""
        if encounter is None:
            return min([self.last, *self.apart.values()])
        return self.apart.get(str(encounter), self.last)


def marks_in(local: Local) -> Posted:
    apart, besides = (json.loads(local.recall(key) or "{}") for key in (_APART, _BESIDES))
    return Posted(int(local.recall(_LAST) or 0), apart, tuple(besides))


def posted_in(local: Local) -> Posted:
    return marks_in(local)._replace(seals=tuple(sorted(seals.posted(local))))


def remember(local: Local, posted: Posted) -> None:
    local.remember(_LAST, str(posted.last))
    local.remember(_APART, json.dumps(posted.apart))
    local.remember(_BESIDES, json.dumps(posted.besides))
    for seal in posted.seals:
        local.remember(seals.posted_key(seal), seal)


def channel(local: Local, name: str, seat: str) -> Local:
    """Where a channel or a seat keeps a cursor of its own. These stay on the device."""
    return (
        local.within(f"{_CHANNEL}{json.dumps([fold(name), fold(seat)])} ")
        if name or seat
        else local
    )


def rewind_channels(local: Local, fork: int) -> None:
    """The events after that one are getting other numbers, so they are sent again, and not lost."""
    for key, value in local.under(_CHANNEL).items():
        if key.endswith(_LAST):
            local.remember(key, str(min(int(value), fork)))
        elif key.endswith(_APART):
            local.remember(key, json.dumps({k: min(n, fork) for k, n in json.loads(value).items()}))
