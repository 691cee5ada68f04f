"""Bonuses to hit: what every kind of attack shares, and what each weapon adds."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tarry.journal.content.characters.beyond.build import Build
from tarry.journal.content.characters.beyond.by_hand import NOT_PROFICIENT, Setting
from tarry.journal.content.characters.beyond.modifiers import (
    Modifier,
    as_weapon,
    granted_by,
)
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import Addend, Figure, amount_of, total
from tarry.rules.characters.skills import FULL_NAMES

_RANGED = 2

_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}
_A_CATEGORY = "660121713"  # the type of what a proficiency is in, if not one kind of weapon


def reach_of(attack_type: Node) -> str:
    return "ranged" if attack_type.whole() == _RANGED else "melee"


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def strongest(build: Build, abilities: Iterable[str]) -> list[Addend]:
    """The best ability, with any bonus to attacks that use it."""
    choices = (
        [build.abilities[name], *build.bonuses(f"{FULL_NAMES[name]}-attacks")] for name in abilities
    )
    return max(choices, key=amount_of)


def to_hit(build: Build, name: str, entry: Node, terms: list[Addend]) -> Figure:
    """The sum, with what the player set by hand for that item, action or spell."""
    number = entry.at("id").text() or "none"
    custom = Addend("custom", build.by_hand.value(Setting.HIT_BONUS, number).whole())
    if (override := build.by_hand.value(Setting.HIT_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{name}: overridden in the file")
    return total([*terms, custom], name)


class Weapon(NamedTuple):
    item: Node
    stats: Node  # the item's definition or, for a staff, how it behaves as a weapon
    own: list[Modifier]  # which work even while it is stowed

    @property
    def number(self) -> str:
        return self.item.at("id").text() or "none"

    @property
    def name(self) -> str:
        return self.item.at("definition.name").label("Weapon")

    @property
    def kinds(self) -> list[str]:
        """The subjects by which a modifier names it: its category, and its kind."""
        kinds = (
            _CATEGORIES.get(self.stats.at("categoryId").whole()),
            self.stats.at("type").label(),
        )
        return [slug(kind) for kind in kinds if kind]

    @property
    def properties(self) -> set[str]:
        stated = {one.at("name").keyword() for one in self.stats.at("properties").each()}
        return stated | {one.key[1] for one in self.own if one.key[0] == "weapon-property"}


def carried(build: Build) -> Iterator[Weapon]:
    for item in build.inventory:
        if (stats := as_weapon(item)) and item.at("quantity").maybe() != 0:
            yield Weapon(item, stats, list(granted_by(item)))


class Wielder:
    """What a character's features do for their weapons."""

    def __init__(self, build: Build, *, martial_arts: bool) -> None:
        self.build, self.martial_arts = build, martial_arts
        options = build.root.at("options.class").each() + build.root.at("options.feat").each()
        names = {one.at("definition.name").keyword() for one in options}
        self.improved_pact = "improved pact weapon" in names
        # Gear that is no weapon does not say which attacks its magic is for.
        magic = build.find("bonus", "magic")
        self.magic = build.terms([one for one in magic if not one.item])
        build.assumed += [f'Left out "magic", from {one.source}.' for one in magic if one.item]
        self.bonding = {
            one.component
            for one in build.find("enable-feature", "enable-pact-weapon", "enable-hex-weapon")
        }
        self.replacing = [
            (ability, one)
            for ability, full in FULL_NAMES.items()
            for one in build.find("replace-weapon-ability", f"{full}-score")
        ]
        self.idle = {one.source: ability for ability, one in self.replacing}

    def attack(self, weapon: Weapon) -> Figure:
        build, reach = self.build, reach_of(weapon.stats.at("attackType"))
        pact = build.by_hand.value(Setting.PACT_WEAPON, weapon.number).flag()
        own = [one for one in weapon.own if one.key == ("bonus", "magic")]
        magic = amount_of(build.terms(own)) or int(pact and self.improved_pact)
        holds = ["two-handed" if "two-handed" in weapon.properties else "one-handed"]
        holds += ["thrown"] * ("thrown" in weapon.properties)
        subjects = ["weapon", reach, f"{reach}-weapon"]
        subjects += [f"{hold}-{what}" for hold in holds for what in ("weapon", reach)]
        terms = [
            *strongest(build, self._abilities(weapon, reach, pact=pact)),
            Addend("proficiency", build.proficiency if self._trained(weapon) or pact else 0),
            Addend("its magic", magic),
            *self.magic,
            *build.bonuses(*(f"{subject}-attacks" for subject in subjects), *weapon.kinds),
        ]
        return to_hit(build, weapon.name, weapon.item, terms)

    def report(self) -> list[str]:
        return [
            f"{source} can make a weapon use {ability}, but the file gives that to no weapon."
            for source, ability in self.idle.items()
        ]

    def _abilities(self, weapon: Weapon, reach: str, *, pact: bool) -> list[str]:
        build = self.build
        hexed = build.by_hand.value(Setting.HEX_WEAPON, weapon.number).flag()
        magical = weapon.item.at("definition.magic").flag()
        abilities = ["DEX" if reach == "ranged" else "STR"]
        abilities += ["STR", "DEX"] * ("finesse" in weapon.properties)
        abilities += ["DEX"] * (self._suits_a_monk(weapon) and self.martial_arts)
        abilities += ["CHA"] * hexed
        for ability, full in FULL_NAMES.items():
            its_own = ("replace-weapon-ability", f"{full}-score") in (m.key for m in weapon.own)
            if its_own or (magical and build.find("bonus", f"magic-item-attack-with-{full}")):
                abilities.append(ability)
        for ability, one in self.replacing:
            # A warlock's feature is for the weapon that the player has marked. Battle Ready, which
            # newer files write in the same way, is for any magic weapon.
            battle_ready = ability == "INT" and one.component not in self.bonding
            if magical if battle_ready else pact or hexed:
                abilities.append(ability)
                self.idle.pop(one.source, None)
        return abilities

    def _suits_a_monk(self, weapon: Weapon) -> bool:
        return bool(
            self.build.by_hand.value(Setting.DEDICATED_WEAPON, weapon.number).flag()
            or weapon.stats.at("isMonkWeapon").flag()
            or self.build.find("monk-weapon", *weapon.kinds)
            or self.build.find("kensei", *weapon.kinds)
        )

    def _trained(self, weapon: Weapon) -> bool:
        by_hand, definition = self.build.by_hand, weapon.item.at("definition")
        ids = weapon.stats.at("baseItemId"), definition.at("baseItemId"), definition.at("id")
        kind = next(filter(None, (one.text() for one in ids)), weapon.number)
        given = [
            entry.at("value").value not in (None, NOT_PROFICIENT, str(NOT_PROFICIENT))
            for number, is_category in ((kind, False), (weapon.stats.at("categoryId").text(), True))
            for entry in [by_hand.entry(Setting.WEAPON_TRAINING, number)]
            if (entry.at("valueTypeId").text() == _A_CATEGORY) == is_category
        ]
        return bool(
            by_hand.value(Setting.PROFICIENT, weapon.number).flag()
            or any(given)
            or any(one.key == ("proficiency", "self") for one in weapon.own)
            or self.build.find("proficiency", *weapon.kinds)
        )
