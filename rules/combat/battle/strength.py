"""Working out each participant's Combat Strength, and each side's edges."""

from tarry.rules.characters.classes import Role
from tarry.rules.combat.battle.state import Battle
from tarry.rules.combat.battle.tables import MAGIC_WEAPON, MISSILES, MOST_HD, SURPRISE, ac_bonus
from tarry.rules.combat.facts import Edge, Strength, Targets
from tarry.rules.combat.fight import require_sides
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.muster import require
from tarry.rules.creatures.creature import Side


def equip(fighter: Fighter) -> Fighter:
    figures: dict[str, object] = {"hd": fighter.max_hd, "ac": fighter.ac}
    if sheet := fighter.sheet:
        figures = {"ac": sheet.ac, "role": sheet.battle_role, "save": sheet.death_save}
    require(fighter, "battle", figures)
    return fighter


def hit_dice(fighter: Fighter) -> float:
    if fighter.sheet:
        return min(max(fighter.sheet.level, 1), MOST_HD)
    return (fighter.creature.hd or 1) if fighter.creature else 1


def role(fight: Battle, fighter: Fighter) -> Role:
    if not fighter.sheet:
        return Role.COMBATANT
    by_class = fighter.sheet.role is None and fighter.sheet.battle_role is Role.HALF
    if by_class and fight.terms.house.half_combatants == "off":
        return Role.NON_COMBATANT
    return fighter.sheet.battle_role or Role.NON_COMBATANT


def cap(fight: Battle, fighter: Fighter) -> int:
    """The HD that a combatant adds to its side, which is also the most damage it may declare."""
    hd = int(hit_dice(fighter))
    return max(1, hd // 2 if role(fight, fighter) is Role.HALF else hd)


def combat_strength(fight: Battle, fighter: Fighter) -> Strength:
    part = role(fight, fighter)
    base = 1 if part is Role.NON_COMBATANT else cap(fight, fighter)
    wounded = 2 * (fighter.hp or 0) < (fighter.max_hp or 0)
    return Strength(
        fighter.name,
        fighter.side,
        part.value,
        max(1, base // 2) if wounded else base,
        ac_bonus(9 if fighter.ac is None else fighter.ac),
        MAGIC_WEAPON if fighter.magic_weapon else 0,
        wounded,
    )


def defeated_hd(fight: Battle, side: Side) -> int:
    return int(sum(map(hit_dice, fight.side(side))))


def targets(fight: Battle) -> Targets:
    require_sides(fight.fighters)
    terms = fight.terms
    surprise = set(terms.surprise)
    edges = [Edge(side, "surprise", SURPRISE) for side in Side if surprise == {side}]
    edges += [Edge(side, "missiles", MISSILES) for side in Side if side in terms.missiles]
    strengths = [combat_strength(fight, fighter) for fighter in fight.fighters if fighter.standing]
    return Targets(strengths=tuple(strengths), edges=(*edges, *terms.tactics))
