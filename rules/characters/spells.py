"""Spell slots: how many SRD 5.1 gives, and which one a spell spends."""

import re
from collections.abc import Iterable

from tarry.rules.characters.sheet import Sheet, Slots
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.story.counts import Count, Counts
from tarry.rules.story.facts import SLOT
from tarry.rules.typed import fold
from tarry.rules.wording import brief, listed

# For each level of a full caster, the slots of each spell level.
_FULL = [
    "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332",
    "433321", "433321", "4333211", "4333211", "43332111", "43332111",
    "433321111", "433331111", "433332111", "433332211",
]  # fmt: skip
FULL, HALF, THIRD, PACT, ARTIFICER = "full", "half", "third", "pact", "artificer"
_SHARE = {FULL: 1, HALF: 2, ARTIFICER: 2, THIRD: 3}
CASTERS = {
    **dict.fromkeys(("bard", "cleric", "druid", "sorcerer", "wizard"), FULL),
    **dict.fromkeys(("paladin", "ranger"), HALF),
    **dict.fromkeys(("eldritch knight", "arcane trickster"), THIRD),
    "warlock": PACT,
    "artificer": ARTIFICER,
}


def slots_for(careers: Iterable[tuple[str, int]]) -> tuple[Slots, ...]:
    """The spell slots, from each class's kind of caster and its level.

    Pact magic is counted by itself.
    """
    careers = list(careers)
    casting = [(k, n) for k, n in careers if k in _SHARE and (k == ARTIFICER or n >= _SHARE[k])]
    level = sum(
        -(-n // _SHARE[kind]) if kind == ARTIFICER or len(casting) == 1 else n // _SHARE[kind]
        for kind, n in casting
    )
    row = _FULL[min(level, len(_FULL)) - 1] if level else ""
    slots = [Slots(at, int(number)) for at, number in enumerate(row, 1)]
    if pact := sum(n for kind, n in careers if kind == PACT):
        number = 1 + (pact >= 2) + (pact >= 11) + (pact >= 17)
        slots.append(Slots(min(5, (pact + 1) // 2), number, pact=True))
    return tuple(slots)


def usual_slots(class_name: str, level: int) -> tuple[Slots, ...]:
    return slots_for([(CASTERS.get(fold(class_name), ""), level)])


def read_slots(text: str, class_name: str) -> tuple[Slots, ...]:
    """Read `1=4,2=3`, with `pact 3=2` for pact magic, which all of a warlock's are. Or `none`."""
    words, slots = fold(text), {}
    form = r"(pact ?)?([1-9]) ?[=:] ?(\d\d?)"
    if words != "none" and (not words or re.sub(form, "", words).strip(" ,;")):
        raise Refusal("usage", f'Cannot read the slots "{brief(text)}".', "Write them as 1=4,2=3.")
    found = re.findall(form, words)
    all_pact = CASTERS.get(fold(class_name)) == PACT and not any(pact for pact, *_ in found)
    for pact, level, most in found:
        slots[bool(pact) or all_pact, int(level)] = int(most)
    return tuple(Slots(level, most, pact) for (pact, level), most in sorted(slots.items()) if most)


def spent_count(sheet: Sheet, slots: Slots) -> Count:
    name = "pact" if slots.pact else f"level {slots.level}"
    return Count(SLOT, name, size=slots.most, character=sheet.number)


def slots_left(sheet: Sheet, slots: Slots, counts: Counts) -> int:
    count = spent_count(sheet, slots)
    return max(0, slots.most - counts.get(count.key, count).amount)


def slot_for(sheet: Sheet, level: int | None, counts: Counts) -> Slots:
    """One of that level; or with none, the lowest that is left. Pact slots go first, and serve for
    a spell of any lower level."""
    free = [one for one in sheet.slots if slots_left(sheet, one, counts)]
    fit = [s for s in free if level in (None, s.level) or (s.pact and s.level > (level or 0))]
    if not sheet.slots:
        usual = (f"{one.level}={one.most}" for one in usual_slots(sheet.class_name, sheet.level))
        action = request("pc set", sheet.name, slots=",".join(usual) or "1=2")
        raise Refusal("needs_figure", f"{sheet.name} has no spell slots.", action=action)
    if not fit:
        others = listed(dict.fromkeys(str(one.level) for one in free), "or")
        message = f"{sheet.name} has no {f'level {level} ' if level else ''}spell slot left."
        raise Refusal("no_uses", message, f"There is one of level {others}." if free else "")
    return min(fit, key=lambda one: (one.level, not one.pact))
