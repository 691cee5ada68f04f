"""A Foundry actor's classes, scores, hit points and languages."""

import re

from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.armour import armour_class
from tarry.journal.content.characters.foundry.attacks import attacks
from tarry.journal.content.characters.foundry.effects import ActorOrItem
from tarry.journal.content.characters.foundry.references import learn_levels, learn_scores
from tarry.journal.content.characters.foundry.skills import save, skill
from tarry.journal.content.characters.foundry.unapplied import unapplied
from tarry.journal.content.characters.hero import (
    SCORES,
    Addend,
    Career,
    Figure,
    Hero,
    amount_of,
    level_of,
    total,
)
from tarry.rules.characters.levels import average_of
from tarry.rules.characters.skills import SKILLS
from tarry.rules.characters.spells import CASTERS

_USUAL_HIT_DIE = 6  # Foundry's default
_LANGUAGES = {"cant": "Thieves' Cant", "deep": "Deep Speech", "sign": "Common Sign Language"}


def read_foundry(root: Node, system: Node) -> Hero:
    actor = Actor(root, system)
    classes = [(item, _career(actor, item)) for item in actor.classes]
    careers = tuple(career for _, career in classes)
    if not careers and system.at("attributes.hp.max").whole():
        actor.assumed.append("The actor has no class, so they are a level 1 adventurer.")
        careers = (Career("Adventurer", 1, 0, first=True),)
    level = level_of(careers)
    learn_levels(actor, level)
    stored = {name: system.at(f"abilities.{name.lower()}.value").required() for name in SCORES}
    # An effect on one score may refer to another, which it then sees as stored.
    learn_scores(actor, {name: Figure(score, "") for name, score in stored.items()})
    scores = {
        name: total(
            actor.changed([Addend("base", n)], actor.own, f"abilities.{name.lower()}.value")
        )
        for name, n in stored.items()
    }
    learn_scores(actor, scores)
    most, now = _max_hp(actor, classes, level), system.at("attributes.hp.value").maybe()
    actor.known["attributes.hp.max"] = most.value
    if now is None:
        actor.assumed.append("The file has no current hp, so it is taken as full.")
    skills = {name: skill(actor, name) for name in SKILLS}
    saves = {name: save(actor, name) for name in SCORES}
    spells = {at: system.at(f"spells.{f'spell{at}' if at else 'pact'}") for at in range(10)}
    actor.assumed += unapplied(actor)
    return Hero(
        "Foundry",
        root.at("name").text(),
        careers,
        scores,
        most,
        0 if now is None else most.value - now,
        armour_class(actor),
        tuple(attacks(actor)),
        skills,
        _languages(actor),
        tuple(actor.assumed),
        saves,
        slots_left=_given(spells, "value"),
        slots_set=_given(spells, "override"),
    )


def _career(actor: Actor, item: ActorOrItem) -> Career:
    die = re.fullmatch(r"1?d([0-9]{1,3})", item.word("hd.denomination") or item.word("hitDice"))
    if not die:
        actor.assumed.append(f"{item.name} has no hit die, so it is a d{_USUAL_HIT_DIE}.")
    return Career(
        item.name,
        item.system.at("levels").required(),
        int(die[1]) if die else _USUAL_HIT_DIE,
        item.node.at("_id").text() == actor.own.word("details.originalClass"),
        Node(item.identifier).label(),
        _caster(actor, item),
    )


def _given(spells: dict[int, Node], key: str) -> dict[int, int]:
    return {at: n for at, node in spells.items() if (n := node.at(key).maybe()) is not None}


def _caster(actor: Actor, item: ActorOrItem) -> str:
    subclasses = (
        s for s in actor.of_kind("subclass") if s.word("classIdentifier") == item.identifier
    )
    for one in (*subclasses, item):
        if (kind := one.word("spellcasting.progression")) in CASTERS.values():
            return kind
        if kind not in ("", "none"):
            actor.assumed.append(
                f"{one.name} casts in a way that Tarry does not know, so it gives no slots."
            )
    return "" if item.system.has("spellcasting") else CASTERS.get(item.identifier, "")


def _max_hp(actor: Actor, classes: list[tuple[ActorOrItem, Career]], level: int) -> Figure:
    own, con = actor.own, actor.abilities["CON"].amount
    if passing := amount_of(actor.bonuses("attributes.hp.tempmax")):
        actor.assumed.append(f"Left out a temporary {passing:+} to maximum hp.")
    if override := own.system.at("attributes.hp.max").whole():
        terms = [Addend("set in the file to", override)]
    else:
        start = max((career for _, career in classes), key=lambda career: career.first)
        rolls = [n for item, one in classes for n in _rolls(actor, item, one, start=one is start)]
        each_level = actor.bonuses("attributes.hp.bonuses.level")
        terms = [
            Addend("hit dice", sum(rolls)),
            Addend("CON", sum(max(1, roll + con) - roll for roll in rolls)),
            *(Addend(source, amount * level) for source, amount in each_level),
            *actor.bonuses("attributes.hp.bonuses.overall"),
        ]
    return total(actor.changed(terms, own, "attributes.hp.max"))


def _rolls(actor: Actor, item: ActorOrItem, career: Career, *, start: bool) -> list[int]:
    taken = next(iter(item.advancements("HitPoints")), Node(None)).at("value")
    words = {"max": career.hit_die, "avg": average_of(career.hit_die)}
    rolls = []
    for level in range(1, career.level + 1):
        roll = taken.at(str(level))
        if roll.text():
            rolls.append(words.get(roll.text()) or roll.whole())
        else:
            rolls.append(words["max" if start and level == 1 else "avg"])
            actor.assumed.append(f"Some {career.name} levels have no hp: took the fixed amount.")
    return rolls


def _languages(actor: Actor) -> tuple[str, ...]:
    own, custom = actor.own, "traits.languages.custom"
    keys = own.words("traits.languages.value")
    typed = [own.system.at(custom), *(change.value for change in own.changes.get(custom, ()))]
    names = [_LANGUAGES.get(key, key.title()) for key in keys]
    names += [name for text in typed for name in re.split("[;,]", text.text()[:1000])]
    return tuple(Node(name).label() for name in names)
