"""How far a two-move encounter has got."""

from typing import NamedTuple, TypeAlias

from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Move
from tarry.rules.combat.fight import Fight
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.combat.moveset import MoveSet
from tarry.rules.dice.rolls import Roll
from tarry.rules.facts import Fact

BOON, NEXT, SURRENDER = "boon", "next", "surrender"


class Progress(NamedTuple):
    failed: tuple[str, ...] = ()
    unrolled: Move | None = None
    boons: tuple[str, ...] = ()  # on offer


Encounter: TypeAlias = Fight[Progress]


def move_set(fight: Encounter) -> MoveSet:
    return fight.terms.moves or COMBAT


def hero(fight: Encounter) -> Sheet:
    return fight.sheets()[0]


def begin(fighters: tuple[Fighter, ...]) -> Progress:
    return Progress()


def evolve(fight: Encounter, fact: Fact) -> Progress:
    progress = fight.progress
    if isinstance(fact, Move):
        is_move = any(rule.name == fact.move for rule in move_set(fight).moves)
        return Progress(progress.failed, fact if is_move else None)
    if isinstance(fact, Roll) and progress.unrolled and not (fact.expression or fact.check):
        rule = move_set(fight).rule(progress.unrolled.move)
        if not fact.success:
            return Progress((*progress.failed, rule.name))
        return Progress(progress.failed, boons=rule.boons if kept_face(fact) == 20 else ())
    return progress


def kept_face(roll: Roll) -> int | None:
    return next(iter(roll.kept_faces()), None)
