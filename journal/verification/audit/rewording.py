"""Whether two checks are tries at the same thing, in other words. It knows only English."""

import re

from tarry.rules.characters.skills import SAVE, bonus_named
from tarry.rules.story.facts import Check
from tarry.rules.typed import fold

_LINKS = {"with", "from", "into", "over", "past", "through", "check", "this", "that", "some"}
_AGAIN = re.compile(r"\b(again|another|retry|instead|second try|more time|once more|one more)\b")
_DOINGS = (
    "pick lock unlock tumblers jimmy force door open pry latch gate barge bash shoulder kick",
    "climb scale clamber wall cliff rope ascend",
    "leap jump vault gap chasm",
    "swim wade dive ford",
    "sneak hide creep slip tiptoe skulk",
    "spot search look listen notice examine inspect scan find",
    "track follow trail forage navigate",
    "persuade convince talk bribe haggle bargain plead charm bluff threaten intimidate lie",
    "read decipher recall remember study identify translate",
    "calm tame soothe ride",
    "lift push drag heave bend",
    "steal pilfer palm swipe",
    "heal bandage treat stabilise stabilize",
)
_DOING = {word: at for at, words in enumerate(_DOINGS) for word in words.split()}


def rewords(old: Check, new: Check, *, straight_after: bool) -> bool:
    """Another skill is another approach. If the words tell nothing, the same DC decides."""
    ways = {one.skill or bonus_named(one.what) or one.ability for one in (old, new)} - {""}
    if len(ways) > 1 or any(way.endswith(SAVE) for way in ways):
        return False
    was, now = (re.findall(r"\w+", fold(one.what)) for one in (old, new))
    if _stems(was) & _stems(now) or _AGAIN.search(fold(new.what)):
        return True
    before, after = ({_DOING[word] for word in words if word in _DOING} for words in (was, now))
    if before and after:
        return not before.isdisjoint(after)
    return straight_after and (old.dc, old.modifier) == (new.dc, new.modifier)


def _stems(words: list[str]) -> set[str]:
    return {word[:4] for word in words if len(word) > 3 and word not in _LINKS}
