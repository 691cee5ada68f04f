"""Working out a Foundry actor's bonus to each skill."""

from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.hero import Figure, Term, total, training

SKILL_KEYS = {
    "Athletics": "ath", "Acrobatics": "acr",
    "Persuasion": "per", "Intimidation": "itm", "Deception": "dec",
}  # fmt: skip
USUAL_ABILITIES = {
    "ath": "STR", "acr": "DEX", "slt": "DEX", "ste": "DEX",
    "arc": "INT", "his": "INT", "inv": "INT", "nat": "INT", "rel": "INT",
    "ani": "WIS", "ins": "WIS", "med": "WIS", "prc": "WIS", "sur": "WIS",
    "dec": "CHA", "itm": "CHA", "per": "CHA", "prf": "CHA",
}  # fmt: skip


def skill(actor: Actor, name: str) -> Figure:
    return total(skill_terms(actor, SKILL_KEYS[name]), name)


def skill_terms(actor: Actor, key: str) -> list[Term]:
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
