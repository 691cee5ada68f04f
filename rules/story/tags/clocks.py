"""The tags of clocks, tracks, timers and counted events, which Tarry keeps alike as clocks."""

import re
from decimal import Decimal
from typing import NamedTuple

from tarry.rules.refusal import Refusal
from tarry.rules.story.tags.amounts import Amount, final_amount
from tarry.rules.story.tags.cards import ENDED
from tarry.rules.typed import as_name, fold
from tarry.rules.wording import brief

_ENDINGS = (*ENDED, "dropped", "destroyed", "ended", "expired", "stopped", "cancelled", "failed")
_FILL_WORDS = ("", "progress", "filled", "segments", "left", "remaining")
_UNIT = re.compile(
    r"(?<=\d) (?:(?:segment|step|round|turn|minute|hour|day|week|scene)s?|boxes)?"
    r" ?(?:left|remaining|filled)?$",
    re.I,
)


class ClockTag(NamedTuple):
    name: str
    amount: Decimal | None  # None when it has ended
    size: int | None = None
    relative: bool = False
    timer: bool = False  # the amount is what is left
    why: str = ""
    words: tuple[str, ...] = ()  # its other parts, for which a clock has no place
    doubtful: bool = False  # it has ended only because it has a word in place of a count


def read_clock(label: str, name: str, parts: list[str]) -> ClockTag:
    """The count may follow the name, or be a part: `2/6`, `Progress 2/6`."""
    timer = label.lower() == "timer"
    counted = {part: found for part in parts if (found := _amount(as_name(part, "tag")))}

    def filled(name: str, fill: Amount, part: str = "") -> ClockTag:
        words = tuple(other for other in parts if other != part)
        return ClockTag(as_name(name), fill.value, fill.size, fill.relative, timer, "", words)

    for part, fill in counted.items():
        if fold(fill.name) in _FILL_WORDS:
            return filled(name, fill, part)
    sized = [part for part, fill in counted.items() if fill.size is not None]
    if (named := _amount(name)) and named.name:
        # `B12` is all name, and so is `Cell 9` in `[Clock:Cell 9|Opened]`.
        bare = named.name != named.lead and (not parts or (timer and not sized))
        if named.size is not None or named.relative or named.restated or bare:
            return filled(named.name, named)
    if len(sized) == 1:
        return filled(name, counted[sized[0]], sized[0])
    why, plainly = ", ".join(parts), any(fold(part) in _ENDINGS for part in parts)
    if parts and (plainly or not re.search(r"\d", why)):
        return ClockTag(name, None, why=why, doubtful=not plainly)
    message = f'The tag "[{label}:{brief("|".join([name, *parts]))}]" does not say how full it is.'
    raise Refusal("bad_tag", message, "Write it as [Clock:Ritual 2/6], or [Clock:Ritual +1].")


def _amount(text: str) -> Amount | None:
    return final_amount(_UNIT.sub("", text))
