"""Working out a Foundry actor's bonus to each skill and save."""

from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.hero import Addend, Figure, total, training
from tarry.rules.characters.skills import SAVE, SKILLS

_IRREGULAR = {
    "Intimidation": "itm",
    "Perception": "prc",
    "Performance": "prf",
    "Sleight of Hand": "slt",
}
SKILL_KEYS = {name: _IRREGULAR.get(name, name[:3].lower()) for name in SKILLS}
USUAL_ABILITIES = {SKILL_KEYS[name]: ability for name, ability in SKILLS.items()}


def save(actor: Actor, ability: str) -> Figure:
    own, path = actor.own, f"abilities.{ability.lower()}"
    times = max(actor.amount(own, f"{path}.proficient") or 0, own.flag("diamondSoul"))
    with actor.rolling(actor.abilities[ability]):
        bonuses = actor.bonuses(
            *(f"{path}.bonuses.save", "bonuses.abilities.save"),
            *(f"{path}.save.roll.bonus", "rolls.ability.save.bonus"),
        )
    trained = training(min(times, 2), actor.proficiency)
    return total([actor.abilities[ability], trained, *bonuses], ability + SAVE)


def skill(actor: Actor, name: str) -> Figure:
    return total(skill_terms(actor, SKILL_KEYS[name]), name)


def skill_terms(actor: Actor, key: str) -> list[Addend]:
    """The ability, the training, and then each bonus."""
    own, path = actor.own, f"skills.{key}"
    ability = own.word(f"{path}.ability").upper()
    ability = ability if ability in actor.abilities else USUAL_ABILITIES[key]
    times = actor.amount(own, f"{path}.value") or 0
    # The flag has another meaning under the 2024 rules.
    modern = any(item.is_modern for item in actor.classes)
    athlete = own.flag("remarkableAthlete") and not modern and ability in ("STR", "DEX", "CON")
    if athlete or own.flag("jackOfAllTrades"):
        times = max(times, 0.5)
    scored = f"abilities.{ability.lower()}"
    with actor.rolling(actor.abilities[ability]):
        bonuses = actor.bonuses(
            *(f"{path}.bonuses.check", f"{scored}.bonuses.check"),
            *("bonuses.abilities.check", "bonuses.abilities.skill"),
            *(f"{path}.roll.bonus", f"{scored}.check.roll.bonus"),
            *("rolls.ability.check.bonus", "rolls.ability.skill.bonus"),
        )
    trained = training(min(times, 2), actor.proficiency, round_up=athlete)
    return [actor.abilities[ability], trained, *bonuses]
