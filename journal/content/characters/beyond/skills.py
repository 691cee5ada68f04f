"""Bonuses to the skills that moves are made with."""

from tarry.journal.content.characters.beyond.build import Build
from tarry.journal.content.characters.beyond.by_hand import Setting
from tarry.journal.content.characters.beyond.modifiers import FULL_NAMES, ability_of
from tarry.journal.content.characters.hero import SKILLS, Figure, Term, total, training

_SKILL_IDS = {
    "Athletics": 2,
    "Acrobatics": 3,
    "Deception": 16,
    "Intimidation": 17,
    "Persuasion": 19,
}
_TRAINING = {1: 0, 2: 0.5, 3: 1, 4: 2}


def skill(build: Build, name: str) -> Figure:
    number, by_hand = _SKILL_IDS[name], build.by_hand
    ability = ability_of(by_hand.value(Setting.SKILL_ABILITY, number)) or SKILLS[name]
    subjects = (name.lower(), "ability-checks", f"{FULL_NAMES[ability]}-ability-checks")
    round_up = bool(build.find("half-proficiency-round-up", *subjects))
    times = max(
        0.5 * bool(build.find("half-proficiency", *subjects) or round_up),
        1 * bool(build.find("proficiency", name.lower())),
        2 * bool(build.find("expertise", name.lower())),
    )
    times = _TRAINING.get(by_hand.value(Setting.SKILL_TRAINING, number).whole(), times)
    typed = (Setting.SKILL_BONUS, Setting.SKILL_MAGIC_BONUS)
    terms = [
        build.abilities[ability],
        training(times, build.proficiency, round_up=round_up),
        *build.bonuses(*subjects),
        *(Term("custom", by_hand.value(kind, number).whole()) for kind in typed),
    ]
    if (override := by_hand.value(Setting.SKILL_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{name}: overridden in the file")
    return total(terms, name)
