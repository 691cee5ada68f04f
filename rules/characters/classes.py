"""What a class is worth in a battle, in a skirmish and at death's door."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from tarry.rules.typed import fold


class Role(StrEnum):
    COMBATANT = "combatant"
    HALF = "half-combatant"
    NON_COMBATANT = "non-combatant"


class CharacterClass(NamedTuple):
    role: Role
    levels_per_hd: int | None  # None for those who have 1 HD at any level
    saves: tuple[tuple[int, int], ...]  # (from this level, the death save)

    def save(self, level: int) -> int:
        return [save for first, save in self.saves if first <= level][-1]

    def skirmish_hd(self, level: int) -> int:
        return max(1, -(-level // self.levels_per_hd)) if self.levels_per_hd else 1


FIGHTER = CharacterClass(
    Role.COMBATANT, 1, ((0, 14), (1, 12), (4, 10), (7, 8), (10, 6), (13, 4), (16, 2))
)
_DWARF = CharacterClass(Role.COMBATANT, 1, ((0, 8), (4, 6), (7, 4), (10, 2)))
_CLERIC = CharacterClass(Role.HALF, 2, ((0, 11), (5, 9), (9, 6), (13, 3)))
_THIEF = CharacterClass(Role.NON_COMBATANT, 2, ((0, 13), (5, 12), (9, 10), (13, 8)))
_MAGIC_USER = CharacterClass(Role.NON_COMBATANT, 3, ((0, 13), (6, 11), (11, 8)))

CLASSES = {
    **dict.fromkeys(("fighter", "barbarian", "paladin", "ranger"), FIGHTER),
    **dict.fromkeys(("dwarf", "halfling"), _DWARF),
    "soldier": CharacterClass(Role.COMBATANT, None, ((0, 14),)),
    **dict.fromkeys(("cleric", "druid"), _CLERIC),
    "elf": CharacterClass(Role.HALF, 2, FIGHTER.saves),
    **dict.fromkeys(("thief", "rogue", "bard", "monk"), _THIEF),
    **dict.fromkeys(("magic-user", "wizard", "sorcerer", "warlock"), _MAGIC_USER),
    "commoner": CharacterClass(Role.NON_COMBATANT, None, ((0, 14),)),
}


_NO_SPELLS = (
    "fighter", "barbarian", "dwarf", "halfling", "soldier", "thief", "rogue", "monk", "commoner",
)  # fmt: skip


def class_key(name: str) -> str:
    """A class's name as the tables have it, however it was spelt."""
    key = fold(name)
    return "magic-user" if re.fullmatch(r"magic[-_ ]?user|m[-_ ]?u", key) else key


@lru_cache(maxsize=64)
def class_called(name: str) -> CharacterClass | None:
    return CLASSES.get(class_key(name))


def spell_dice(name: str, level: int) -> int:
    """The most dice that the audit expects of a spell. Play itself sets no limit."""
    key = fold(name)
    if key in ("paladin", "ranger"):
        return level // 2
    return 0 if key in _NO_SPELLS else max(1, level)
