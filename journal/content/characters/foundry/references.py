"""The `@` references that Foundry works out and does not store, such as `@attributes.spell.mod`."""

import re
from functools import partial

from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.armour import armour_class
from tarry.journal.content.characters.foundry.skills import USUAL_ABILITIES, save, skill_terms
from tarry.journal.content.characters.hero import Addend, Figure, amount_of, modifiers_of
from tarry.rules.characters.sheet import proficiency_at

_BASE_DC, _PASSIVE = 8, 10
_SPENT_HIT_DICE = ("hd.spent", "hitDiceUsed")  # by version
_TIERS = (1, 5, 11, 17)  # the level at which each starts


def learn_levels(actor: Actor, level: int) -> None:
    levels = {one.identifier: one.system.at("levels").whole() for one in actor.classes}
    actor.known |= {f"classes.{name}.levels": n for name, n in levels.items()}
    for one in actor.of_kind("subclass"):
        reached = levels.get(one.word("classIdentifier"), level)
        actor.known[f"subclasses.{one.identifier}.levels"] = reached
    spent = sum(actor.amount(one, path) or 0 for one in actor.classes for path in _SPENT_HIT_DICE)
    actor.known |= {
        "details.level": level,
        "details.tier": sum(start <= level for start in _TIERS),
        "attributes.hd": level - spent,
        "attributes.hd.value": level - spent,
        "attributes.hd.max": level,
        "attributes.attunement.value": sum(one.is_attuned for one in actor.items),
    }
    _learn_scales(actor, levels, level)
    usual = [Addend("proficiency", proficiency_at(level))]
    actor.proficiency = amount_of(actor.changed(usual, actor.own, "attributes.prof"))
    names = ("prof", "prof.flat", "prof.term", "attributes.prof")
    actor.known |= dict.fromkeys(names, actor.proficiency)


def _learn_scales(actor: Actor, levels: dict[str, int], level: int) -> None:
    for item in actor.items:
        reached = levels.get(item.word("classIdentifier") or item.identifier, level)
        for scale in item.advancements("ScaleValue"):
            name = scale.at("configuration.identifier").text()
            name = name or "-".join(scale.at("title").label().lower().split())
            key, steps = f"scale.{item.identifier}.{name}", scale.at("configuration.scale").named()
            passed = [n for n in steps if re.fullmatch("[0-9]{1,3}", n) and int(n) <= reached]
            if not passed:
                actor.known[f"{key}.value"] = 0
            # A scale of dice has a number and faces in place of a value.
            for step in sorted(passed, key=int):
                for field in ("value", "number", "faces"):
                    if isinstance(value := steps[step].at(field).value, int | float):
                        actor.known[f"{key}.{field}"] = value
            if f"{key}.value" in actor.known:
                actor.known[key] = actor.known[f"{key}.value"]


def learn_scores(actor: Actor, scores: dict[str, Figure]) -> None:
    """The scores, and all that follows from them."""
    actor.set_abilities(modifiers_of(scores))
    for name, score in scores.items():
        path = f"abilities.{name.lower()}"
        actor.known[f"{path}.value"] = score.value
        _learn_ability(actor, name, f"{path}.mod", f"{path}.attack", f"{path}.dc")
        actor.derived |= dict.fromkeys(
            (f"{path}.save", f"{path}.save.value"), partial(_save, actor, name)
        )
        checks = f"{path}.bonuses.check", "bonuses.abilities.check"
        actor.derived[f"{path}.checkBonus"] = partial(_sum, actor, 0, *checks)
    spell = "attributes.spell"
    _learn_ability(actor, actor.casting, f"{spell}.mod", f"{spell}.attack", f"{spell}.dc")
    _learn_ability(actor, actor.casting, f"{spell}mod", f"{spell}.attack", f"{spell}dc")
    for item, ability in actor.casters():
        path = (
            f"{'classes' if item.kind == 'class' else 'subclasses'}.{item.identifier}.spellcasting"
        )
        _learn_ability(actor, ability, f"{path}.mod", f"{path}.attack", f"{path}.save")
    for key in USUAL_ABILITIES:
        for part in ("mod", "prof", "bonus", "total", "passive"):
            actor.derived[f"skills.{key}.{part}"] = partial(_of_skill, actor, key, part)
    initiative = actor.own.word("attributes.init.ability").upper()
    actor.known["attributes.init.mod"] = actor.abilities.get(
        initiative, actor.abilities["DEX"]
    ).amount
    for part in ("value", "armor", "dex", "base", "shield"):
        actor.derived[f"attributes.ac.{part}"] = partial(_of_armour, actor, part)


def _learn_ability(actor: Actor, ability: str, mod: str, attack: str, dc: str) -> None:
    """Under those three names: its modifier, its bonus to hit and its save DC."""
    modifier = actor.abilities[ability].amount if ability in actor.abilities else 0
    trained = modifier + actor.proficiency
    actor.known |= {mod: modifier, attack: trained, f"{attack}.value": trained}
    actor.derived[dc] = partial(_sum, actor, _BASE_DC + trained, "bonuses.spell.dc")


def _sum(actor: Actor, base: float, *bonuses: str) -> float:
    return base + amount_of(actor.bonuses(*bonuses))


def _save(actor: Actor, ability: str) -> float:
    return save(actor, ability).value


def _of_skill(actor: Actor, key: str, part: str) -> float:
    terms = skill_terms(actor, key)
    if part == "passive":
        return _sum(actor, _PASSIVE + amount_of(terms), f"skills.{key}.bonuses.passive")
    return amount_of({"mod": terms[:1], "prof": terms[1:2], "bonus": terms[2:]}.get(part, terms))


def _of_armour(actor: Actor, part: str) -> float | None:
    """Working out AC makes its parts known."""
    value = armour_class(actor).value
    return value if part == "value" else actor.known.get(f"attributes.ac.{part}")
