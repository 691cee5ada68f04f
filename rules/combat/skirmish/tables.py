"""The post's numbers, and who fights whom. Play and odds both ask here."""

from tarry.rules.combat.facts import Targets, ToHit
from tarry.rules.combat.fight import label, require_sides
from tarry.rules.combat.fighter import Fighter
from tarry.rules.combat.muster import require
from tarry.rules.combat.skirmish.state import Skirmish
from tarry.rules.creatures.creature import Side

THAC0 = 19
MOST_DICE = 10  # under the attack-dice house rule
TURNS = {
    "simultaneous": ((Side.PARTY, Side.FOES),),
    "party-first": ((Side.PARTY,), (Side.FOES,)),
    "foes-first": ((Side.FOES,), (Side.PARTY,)),
}


def equip(fighter: Fighter) -> Fighter:
    figures: dict[str, object] = {"hd": fighter.max_hd, "ac": fighter.ac}
    require(fighter, "skirmish", figures | {"save": fighter.death_save})
    return fighter._replace(hd=fighter.sheet.current_hd if fighter.sheet else fighter.max_hd)


def needs(ac: int | None) -> int:
    return THAC0 - (ac or 0)


def hits(face: int, modifier: int, needed: int) -> bool:
    return face == 20 or (face != 1 and face + modifier >= needed)


def attack_dice(fight: Skirmish, hd: int) -> int:
    return min(hd, MOST_DICE) if fight.terms.house.attack_dice == "roll-10" else hd


def dice_kept(fight: Skirmish, dice: int) -> int:
    return min(dice, MOST_DICE) if fight.terms.house.attack_dice == "best-10" else dice


def groups(fight: Skirmish, side: Side) -> list[list[Fighter]]:
    """Everyone standing, by AC, in marching order. A group keeps its place as its members fall."""
    by_ac: dict[int | None, list[Fighter]] = {}
    for fighter in fight.side(side):
        by_ac.setdefault(fighter.ac, []).extend([fighter] if fighter.standing else [])
    return [group for group in by_ac.values() if group]


def weakest_first(group: list[Fighter]) -> list[Fighter]:
    return sorted(group, key=lambda fighter: fighter.hd or 0)


def group_name(fight: Skirmish, group: list[Fighter]) -> str:
    names = label(group, fight.standing(group[0].side))
    return " and ".join(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"


def targets(fight: Skirmish) -> Targets:
    require_sides(fight.fighters)
    rows = []
    for side in Side:
        members = fight.side(side)
        for ac in dict.fromkeys(fighter.ac or 0 for fighter in members):
            names = label((fighter for fighter in members if fighter.ac == ac), members)
            rows.append(ToHit(", ".join(names), side, ac, needs(ac)))
    return Targets(to_hit=tuple(rows))
