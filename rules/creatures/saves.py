"""The save against death, which a stat line gives as a figure or as a class and level."""

import re

from tarry.rules.characters.classes import CLASSES, FIGHTER
from tarry.rules.refusal import Refusal
from tarry.rules.typed import whole

_SAVES_AS = {
    "f": "fighter", "c": "cleric", "cl": "cleric", "t": "thief", "th": "thief", "e": "elf",
    "m": "magic-user", "mu": "magic-user", "d": "dwarf", "h": "halfling",
} | {name: name for name in CLASSES}  # fmt: skip
_LEVEL = re.compile(
    r"\bsv (?:level|lvl?|l|\()[ :]*(\d\d?)\b(?:(?:st|nd|rd|th)?[ -]level)?(?: ([a-z-]+))?"
    r"|\bsv (?:level[ :]*)?(\d\d?)(?:st|nd|rd|th)?[ -](?:level|lvl)(?: ([a-z-]+))?"
)
_MIGHTY = 8  # from these HD on, a real save is as low as a level


def read_save(line: str, hd: float | None, bonus: int) -> int | None:
    """A stat line's save against death.

    `line` is in lower case, and says `sv` for every name of a save.
    """
    if lone := re.search(r"\bsv d ?(\d\d?)\b(?!,? w ?\d)", line):
        # Old-School Essentials means the save against death, and other games a dwarf's level.
        if int(lone[1]) > 12 or re.search(r"\bthac0\b|\[\d+\]", line):
            return whole(lone[1], "The save", 1, 20) if int(lone[1]) > 1 else _as("d", "1")
        if int(lone[1]) > 7:
            hint = f'Write "Save {lone[1]}+" or "Save Dwarf {lone[1]}".'
            raise Refusal("bad_statline", f"D{lone[1]} could be a death save or a level.", hint)
    certain = r"\bd ?(\d\d?),? w ?\d|(?:\bdeath sv |\bsv (?=\d\d?(?:\+|(?:[ ,/]+\d+){4})))(\d\d?)"
    if found := re.search(certain, line):
        return whole(found[1] or found[2], "The save", 1, 20)
    if found := _LEVEL.search(line):
        return _as(found[2] or found[4] or "", found[1] or found[3])
    if found := re.search(r"\bsv (\d\d?)\b", line):
        return _bare(int(found[1]), hd, bonus)
    if re.search(r"\bsv (normal (hu)?man|nh|f ?0)\b|\bnm\b", line):
        return CLASSES["commoner"].save(0)
    # With no label, a save is a class letter and level standing alone: "1d6 F2 MV 12".
    found = re.search(r"\bsv ([a-z-]+):? ?(\d\d?)\b", line) or re.search(
        r"(?<= )(mu|[fcmteh]|d(?=\d+ mv))(\d\d?)(?=[ ,;]|$)", line
    )
    return _as(found[1], found[2]) if found and found[1] in _SAVES_AS else None


def _as(class_name: str, level: str) -> int:
    """A monster with no class saves as a fighter."""
    return CLASSES[_SAVES_AS.get(class_name, "fighter")].save(int(level))


def _bare(figure: int, hd: float | None, bonus: int) -> int:
    """A figure far too good to be the save of such a creature is the level that it saves at."""
    if figure <= 1 or (hd and hd < _MIGHTY and figure <= max(3, hd + (bonus > 0))):
        return FIGHTER.save(figure)
    # Swords & Wizardry's saves are the best in print: about 15 less the HD.
    if figure < (14 - hd if hd and hd >= _MIGHTY else 0 if hd else 4):
        hint = f'Write "Save {figure}+" or "Save F{figure}".'
        raise Refusal("bad_statline", f"Save {figure} could be a death save or a level.", hint)
    return whole(str(figure), "The save", 1, 20)
