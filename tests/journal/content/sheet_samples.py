"""Small character files in each format, and the parts to vary them with."""

import json
from pathlib import Path

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 12, "cha": 8}


def saved(data):
    path = Path("sheet.json")
    path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
    return path


def imported(game, data, *words):
    return game("pc import", saved(data), *words)


def ascending(sheet):
    return 19 - sheet["ac"]


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "restriction": "", **more}


def career(name="Fighter", level=3, die=10, *, first=True, features=(), **more):
    return {
        "level": level,
        "isStartingClass": first,
        "definition": {"name": name, "hitDice": die, **more},
        "classFeatures": [
            {"definition": {"id": number, "name": f"Feature {number}", "requiredLevel": needs}}
            for number, needs in features
        ],
    }


def gear(name, *modifiers, equipped=True, attuned=False, **more):
    definition = {"name": name, "canEquip": True, "grantedModifiers": list(modifiers), **more}
    return {"id": 7, "equipped": equipped, "isAttuned": attuned, "definition": definition}


def blade(name="Longsword", *modifiers, **more):
    kind = {"filterType": "Weapon", "type": name, "attackType": 1, "categoryId": 2}
    return gear(name, *modifiers, **kind | more)


def beyond(*of_class, race=(), feat=(), **more):
    """Ilse, a level 3 fighter: 28 hp, AC 12."""
    return {
        "name": "Ilse",
        "baseHitPoints": 22,
        "removedHitPoints": 0,
        "stats": [{"id": n, "value": score} for n, score in enumerate(SCORES.values(), 1)],
        "classes": [career()],
        "inventory": [],
        "modifiers": {
            "race": [modifier("language", "common"), *race],
            "class": [modifier("proficiency", "martial-weapons"), *of_class],
            "feat": list(feat),
        },
        **more,
    }


def effect(path, mode, value, **more):
    change = {"key": path if path.startswith("flags") else f"system.{path}", "mode": mode}
    return {"name": "Boon", "transfer": True, "changes": [change | {"value": value}], **more}


def item(name, kind, *effects, **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def suit(name, kind, value, *effects, dex=None, **more):
    armour = {"type": {"value": kind}, "armor": {"value": value, "dex": dex}, "equipped": True}
    return item(name, "equipment", *effects, **armour | more)


def weapon(name, kind, *effects, **more):
    strike = {"a": {"type": "attack", "attack": {"ability": "", "bonus": ""}}}
    return item(name, "weapon", *effects, **{"type": {"value": kind}, "activities": strike} | more)


def vocation(name="Fighter", rolls=("max", "avg", 6), die="d10", **more):
    advancement = [{"type": "HitPoints", "value": {str(n): r for n, r in enumerate(rolls, 1)}}]
    system = {"levels": len(rolls), "hd": {"denomination": die}, "advancement": advancement}
    return item(name, "class", **system | more)


def foundry(*items, classes=None, effects=(), hp=None, ac=None, **system):
    """Ilse again."""
    return {
        "name": "Ilse",
        "type": "character",
        "system": {
            "abilities": {name: {"value": score} for name, score in SCORES.items()},
            "attributes": {"hp": {"value": 28, **(hp or {})}, "ac": ac or {"calc": "default"}},
            "traits": {"languages": {"value": ["common"]}, "weaponProf": {"value": ["mar"]}},
            **system,
        },
        "items": [*([vocation()] if classes is None else classes), *items],
        "effects": list(effects),
    }


def full_beyond():
    return beyond(
        modifier("proficiency", "athletics"),
        modifier("bonus", "armored-armor-class", 1, componentId=5),
        race=[modifier("bonus", "strength-score", 2), modifier("language", "elvish")],
        classes=[career(features=[(5, 1)])],
        inventory=[
            gear("Scale Mail", armorTypeId=2, armorClass=14),
            blade("Longsword", modifier("bonus", "magic", 1)),
        ],
        characterValues=[{"typeId": 24, "valueId": "19", "value": 2}],
        removedHitPoints=5,
        name="Ilse Brontë",
    )


def full_foundry():
    return foundry(
        suit("Scale Mail", "medium", 14, dex=2),
        weapon("Longsword", "martialM", magicalBonus=1, properties=["mgc"]),
        item("Ring", "equipment", effect("attributes.ac.bonus", 2, "+1"), equipped=True),
        effects=[effect("abilities.str.value", 2, "2")],
        hp={"value": 23, "bonuses": {"level": "floor(@prof / 2)"}},
        skills={"ath": {"value": 1, "ability": "str"}},
    ) | {"name": "Ilse Brontë"}
