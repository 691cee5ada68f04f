"""Features that let a weapon use another ability, which Foundry leaves the player to set."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tarry.journal.content.characters.foundry.actor import Actor
from tarry.journal.content.characters.foundry.effects import Subject


class Swap(NamedTuple):
    feature: str
    ability: str
    suits: Callable[[Subject], bool]  # whether it is for that weapon


def weapon_type(item: Subject) -> str:
    return item.word("type.value") or item.word("weaponType")


def swaps(actor: Actor, *, martial_arts: bool) -> Iterator[Swap]:
    """Those that the actor has, and can use."""
    for key, feat in {item.identifier: item for item in actor.of_kind("feat")}.items():
        if key == "battle-ready":
            yield Swap(feat.name, "INT", lambda item: "mgc" in item.words("properties"))
        elif key == "hex-warrior":
            yield Swap(feat.name, "CHA", lambda item: "two" not in item.words("properties"))
        elif key == "pact-of-the-blade" and feat.is_modern:
            yield Swap(feat.name, "CHA", lambda item: weapon_type(item).endswith("M"))
        elif key == "martial-arts" and martial_arts:
            yield Swap(feat.name, "DEX", _suits_a_monk)


def _suits_a_monk(item: Subject) -> bool:
    kind = weapon_type(item)
    return kind == "simpleM" or (kind == "martialM" and "lgt" in item.words("properties"))
