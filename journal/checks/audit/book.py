"""A fight's counterparts: the same start, with one thing as the book has it."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from tarry.journal.content.bestiary import bundled
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Started, Terms
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import ANY_LANGUAGE, Creature
from tarry.rules.names import singular
from tarry.rules.typed import fold

# Nothing earns lower DCs, so it stands in for a foe who has no CR.
FEEBLEST = Creature("", cr="0", dexterity=1, languages=(ANY_LANGUAGE,))


class Book:
    """The bundled monsters, and the journal's own as they were first written."""

    @cached_property
    def _creatures(self) -> dict[str, Creature]:
        return {fold(creature.name): creature for creature in bundled()}

    def add(self, creatures: Iterable[Creature]) -> None:
        for creature in creatures:
            key = fold(creature.name)
            self._creatures[key] = self._creatures.get(key, creature).over(creature)

    def creature(self, name: str) -> Creature | None:
        whole, one = _keys(name)
        return self._creatures.get(whole) or self._creatures.get(one)


@lru_cache(maxsize=256)
def _keys(name: str) -> tuple[str, str]:
    return fold(name), fold(singular(name))


def restarted(
    fight: AnyFight, terms: Terms | None = None, fighters: Iterable[Fighter] | None = None
) -> AnyFight:
    """On other terms, or with other participants, by the same rules as a real start."""
    system, terms = referee.system(fight), terms or fight.terms
    cast = fight.fighters if fighters is None else tuple(map(system.equip, fighters))
    other = referee.begin(Started(terms, cast))
    return other._replace(targets=system.targets(other))
