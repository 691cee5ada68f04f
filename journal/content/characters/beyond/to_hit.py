"""What every kind of attack shares: the best of its abilities, and the player's own numbers."""

import re
from collections.abc import Iterable

from tarry.journal.content.characters.beyond.build import Build
from tarry.journal.content.characters.beyond.by_hand import Setting
from tarry.journal.content.characters.beyond.modifiers import FULL_NAMES
from tarry.journal.content.characters.document import Node
from tarry.journal.content.characters.hero import Figure, Term, amount_of, total

_RANGED = 2


def reach_of(attack_type: Node) -> str:
    return "ranged" if attack_type.whole() == _RANGED else "melee"


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def strongest(build: Build, abilities: Iterable[str]) -> list[Term]:
    """The best ability, with any bonus to attacks that use it."""
    choices = (
        [build.abilities[name], *build.bonuses(f"{FULL_NAMES[name]}-attacks")] for name in abilities
    )
    return max(choices, key=amount_of)


def to_hit(build: Build, name: str, entry: Node, terms: list[Term]) -> Figure:
    """The sum, with what the player set by hand for that item, action or spell."""
    number = entry.at("id").text() or "none"
    custom = Term("custom", build.by_hand.value(Setting.HIT_BONUS, number).whole())
    if (override := build.by_hand.value(Setting.HIT_OVERRIDE, number).maybe()) is not None:
        return Figure(override, f"{name}: overridden in the file")
    return total([*terms, custom], name)
