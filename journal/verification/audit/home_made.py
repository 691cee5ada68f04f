"""A home-made foe: what its name promises, and what its figures come to."""

import re
from collections.abc import Iterator

from tarry.journal.content.bestiary import Bestiary
from tarry.rules.combat.experience import xp_for
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import Creature, Side
from tarry.rules.typed import fold

# The least HD to be expected. Any other noun promises what the bundled monsters so called have.
_MIGHTY = {
    **dict.fromkeys(("wyrm", "dragon", "drake", "demon", "devil", "giant", "archmage"), 8),
    **dict.fromkeys(("lich", "archdemon", "archdevil", "demigod", "behemoth", "colossus"), 12),
    **dict.fromkeys(("titan", "god", "goddess", "kraken", "leviathan", "tarrasque"), 16),
}
_TITLES = {"king", "queen", "lord", "lady", "chief", "prince", "emperor", "empress", "mother"}
_LESS = re.compile(
    r"\b(baby|young|tiny|small|little|lesser|minor|toy|false|fake|faerie|illusory|wounded|dying)\b"
)
_HP_A_DIE = 2  # fewer than this for each HD, and the hit points are what counts


def home_made(fight: AnyFight, bundled: Bestiary) -> Iterator[Creature]:
    kinds = dict.fromkeys(f.creature for f in fight.fighters if f.side is Side.FOES)
    return (one for one in kinds if one and not bundled.exactly(one.name))


def promised_hd(name: str, bundled: Bestiary) -> float:
    """The HD that a name promises.

    Its chief noun decides: a dragon cultist is a cultist, and a troll king a troll.
    """
    if _LESS.search(name := fold(name)):
        return 0
    parts = [re.findall(r"[^\W\d]+", part) for part in re.split(r",| the | of ", name)]
    nouns = [next((word for word in reversed(part) if word not in _TITLES), "") for part in parts]
    return max(_of_a_noun(noun, bundled) for noun in (nouns[:1] if " of " in name else nouns))


def _of_a_noun(noun: str, bundled: Bestiary) -> float:
    forms = (noun, noun.removesuffix("s"))
    if mighty := max(_MIGHTY.get(form, 0) for form in forms):
        return mighty
    kin = {key: c.hd for key, c in bundled.creatures.items() if key.rpartition(" ")[2] in forms}
    is_a_kind = len(kin) > 2 or not kin.keys().isdisjoint(forms)  # a hound need not be a hell hound
    return min(filter(None, kin.values()), default=0) * is_a_kind


def as_fought(creature: Creature, fight: AnyFight) -> Creature:
    """The creature, with only the figures that this fight goes by, which in two moves is any CR."""
    if fight.terms.system == "moves" and creature.cr:
        return creature
    hd = creature.hd or 0
    hd = min(hd, creature.hp / _HP_A_DIE) if creature.hp else hd
    return creature._replace(cr=None, hd=max(0.5, hd))


def worth_in(fight: AnyFight, creature: Creature, bundled: Bestiary) -> int:
    """A creature's worth in experience, by its figures and not by its name."""
    usual = bundled.exactly(creature.name) == creature
    return xp_for(creature if usual else as_fought(creature, fight))
