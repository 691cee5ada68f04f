"""What is added to the bestiary."""

from typing import NamedTuple

from tarry.rules.creatures.creature import Creature
from tarry.rules.facts import fact


@fact
class Monsters(NamedTuple):
    creatures: tuple[Creature, ...]
    afresh: bool = False  # they take nothing from earlier additions of the same names
