"""When a name in someone's words is a mention of a card or a character."""

import re
from collections.abc import Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from tarry.rules.story.everyday_words import EVERYDAY
from tarry.rules.typed import fold

Owner = TypeVar("Owner", bound=Hashable)
FOR_EVER = 2**62
_ASKING = ("will", "may", "can", "might", "must", "do", "did")
_SUBJECT = r" (I|you|he|she|it|we|they|the|this|that|there)\b"


class Tenure(NamedTuple, Generic[Owner]):
    """The places in the story at which a name means one owner."""

    name: str
    owner: Owner
    since: int = 0
    until: int = FOR_EVER

    def covers(self, place: int) -> bool:
        return self.since <= place < self.until


def tenures(namings: Iterable[tuple[int, Owner, str]]) -> list[Tenure[Owner]]:
    """From each place at which an owner took a name, in order.

    A name that is given up goes on meaning its owner until another takes it.
    """
    found: list[Tenure[Owner]] = []
    now: dict[Owner, str] = {}
    lasting: dict[str, list[int]] = {}  # by name, the tenures that have not ended
    for place, owner, name in namings:
        now[owner], key = fold(name), fold(name)
        holders = lasting.setdefault(key, [])
        if any(found[at].owner == owner for at in holders):
            continue
        ended = [at for at in holders if now[found[at].owner] != key]
        for at in ended:
            found[at] = found[at]._replace(until=place)
            holders.remove(at)
        holders.append(len(found))
        found.append(Tenure(name, owner, place if ended else 0))
    return found


def is_meant(name: str, text: str, start: int, end: int, *, person: bool) -> bool:
    """Whether the part of a text that spells a name, but for its case, is that name.

    A name may be an everyday word too: "we will" and "Will you?" are not Will. A place or a
    thread is still meant after "the", as in "the well".
    """
    if fold(name) not in EVERYDAY or name.islower():
        return True
    if not text[start:end].islower():
        return fold(name) not in _ASKING or not re.match(_SUBJECT, text[end : end + 8])
    return not person and text[max(0, start - 5) : start].lower().split()[-1:] == ["the"]


def is_named_in(text: str, name: str, *, person: bool) -> bool:
    """Whether a text that has the words of a name, in some case, mentions it."""
    if fold(name) not in EVERYDAY:
        return True
    spelt = (word for word in re.finditer(r"[^\W_]+", text) if fold(word[0]) == fold(name))
    return any(is_meant(name, text, *word.span(), person=person) for word in spelt)
