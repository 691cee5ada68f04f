"""The post's numbers for a battle: bonuses to Combat Strength, and the margins of victory."""

from typing import NamedTuple

MOST_HD = 9
SURPRISE = 4
MISSILES = 4
MAGIC_WEAPON = 1
NON_COMBATANT_FLIGHT = 2
MONSTER_DEX = 10
AC_BONUSES = ((2, 4), (3, 3), (5, 2), (7, 1))  # (this AC or better, the bonus)


class Victory(NamedTuple):
    name: str
    margin: int  # the least that earns it
    percent: int  # of the defeated side's HD, taken as d6s; a rout costs points instead
    flight_dice: int


NARROW = Victory("narrow", 1, 75, 1)
SOUND = Victory("sound", 5, 50, 2)
TRIUMPHANT = Victory("triumphant", 11, 25, 3)
ROUT = Victory("rout", 16, 0, 4)
VICTORIES = (NARROW, SOUND, TRIUMPHANT, ROUT)


def victory_margin(margin: int) -> Victory:
    return [victory for victory in VICTORIES if victory.margin <= margin][-1]


def ac_bonus(ac: int) -> int:
    return next((bonus for worst, bonus in AC_BONUSES if ac <= worst), 0)


def damage_to_victor(victory: Victory, defeated_hd: int, rout_cap: bool) -> tuple[int, int]:
    """Dice, and points."""
    if victory is not ROUT:
        return defeated_hd * victory.percent // 100, 0
    return 0, defeated_hd * TRIUMPHANT.percent // 100 if rout_cap else defeated_hd
