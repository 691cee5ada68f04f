"""Skills and saves, as SRD 5.1 has them."""

import re

from tarry.rules.characters.sheet import ABILITIES, Sheet
from tarry.rules.typed import fold, one_of

_BY_ABILITY = {
    "STR": "Athletics",
    "DEX": "Acrobatics, Sleight of Hand, Stealth",
    "INT": "Arcana, History, Investigation, Nature, Religion",
    "WIS": "Animal Handling, Insight, Medicine, Perception, Survival",
    "CHA": "Deception, Intimidation, Performance, Persuasion",
}
SKILLS = {name: ability for ability, names in _BY_ABILITY.items() for name in names.split(", ")}
SAVE = " save"
FULL_NAMES = {
    "STR": "strength", "DEX": "dexterity", "CON": "constitution",
    "INT": "intelligence", "WIS": "wisdom", "CHA": "charisma",
}  # fmt: skip
_ABILITIES = {name: short for short, full in FULL_NAMES.items() for name in (full, short.lower())}


def read_ability(text: str) -> str:
    return one_of(_ABILITIES.get(fold(text), text), ABILITIES, "The ability")


def bonus_named(text: str) -> str:
    """The skill, or the save as `DEX save`, that the text names and no more. Or nothing."""
    key = re.sub(r"[-_ ]+", " ", fold(text))
    if found := re.fullmatch(r"(\w+) sav(?:e|ing throw)|save (\w+)", key):
        ability = _ABILITIES.get(found[1] or found[2])
        return ability + SAVE if ability else ""
    return next((name for name in SKILLS if name.lower() == key.removesuffix(" check")), "")


def ability_for(bonus: str) -> str:
    return SKILLS.get(bonus) or bonus.removesuffix(SAVE)


def listed_bonus(sheet: Sheet, bonus: str) -> int | None:
    return (
        sheet.skills.get(bonus.lower()) if bonus in SKILLS else sheet.saves.get(ability_for(bonus))
    )
