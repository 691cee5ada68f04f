"""Starting a fight again with one thing as the book has it, to compare the two."""

from collections.abc import Iterable
from functools import cached_property

from tarry.journal.content.bestiary import Bestiary
from tarry.rules.combat import referee
from tarry.rules.combat.facts import Started, Terms
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.referee import AnyFight
from tarry.rules.creatures.creature import ANY_LANGUAGE, Creature
from tarry.rules.typed import fold

# Nothing earns lower DCs, so it stands in for a foe who has no CR.
FEEBLEST = Creature("", cr="0", dexterity=1, languages=(ANY_LANGUAGE,))


class BookMonsters:
    """The bundled monsters, and the journal's own as they were first written."""

    @cached_property
    def _bestiary(self) -> Bestiary:
        return Bestiary(())

    @cached_property
    def bundled(self) -> Bestiary:
        return Bestiary(())

    def add(self, creatures: Iterable[Creature]) -> None:
        known = self._bestiary.creatures
        for creature in creatures:
            key = fold(creature.name)
            known[key] = known.get(key, creature).over(creature)

    def creature(self, name: str) -> Creature | None:
        return self._bestiary.exactly(name)


def restarted(
    fight: AnyFight, terms: Terms | None = None, fighters: Iterable[Fighter] | None = None
) -> AnyFight:
    """The fight on other terms, or with other participants, by the same rules as a real start."""
    system, terms = referee.system(fight), terms or fight.terms
    cast = fight.fighters if fighters is None else tuple(map(system.equip, fighters))
    other = referee.begin(Started(terms, cast))
    return other._replace(targets=system.targets(other))
