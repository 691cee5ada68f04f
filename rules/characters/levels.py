"""Experience and levels, by SRD 5.1's table."""

from bisect import bisect_right

from tarry.rules import limits
from tarry.rules.characters.classes import class_key
from tarry.rules.characters.sheet import (
    GONE,
    Sheet,
    ability_modifier,
    proficiency_at,
    require_alive,
)
from tarry.rules.characters.skills import SKILLS
from tarry.rules.characters.spells import usual_slots
from tarry.rules.dice.rolls import Ask, Dice, Roll, summed
from tarry.rules.story.counts import Count, Counts
from tarry.rules.story.facts import TRACK

XP = "xp"  # the name of the track
XP_FOR_LEVEL = (
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000,
    140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
)  # fmt: skip
_HIT_DICE = {
    "barbarian": 12,
    **dict.fromkeys(("fighter", "paladin", "ranger", "dwarf"), 10),
    **dict.fromkeys(("wizard", "sorcerer", "magic-user"), 6),
}
_USUAL_HIT_DIE = 8
A_LEVEL = "a new level"  # the purpose of its roll


def xp_of(sheet: Sheet, counts: Counts) -> int:
    """A character's own experience, and the party's, which counts in full for each."""
    tracks = (Count(TRACK, XP, character=owner) for owner in (sheet.number, None))
    return sum(counts.get(track.key, track).amount for track in tracks)


def level_at(xp: int) -> int:
    return max(1, bisect_right(XP_FOR_LEVEL, xp))


def next_level_at(sheet: Sheet) -> int | None:
    return XP_FOR_LEVEL[sheet.level] if 0 < sheet.level < len(XP_FOR_LEVEL) else None


def level_is_due(sheet: Sheet, counts: Counts) -> bool:
    return sheet.status not in GONE and 0 < sheet.level < level_at(xp_of(sheet, counts))


def hit_die(sheet: Sheet) -> int:
    return _HIT_DICE.get(class_key(sheet.class_name), _USUAL_HIT_DIE)


def average_of(hit_die: int) -> int:
    """What may be taken in place of rolling it."""
    return hit_die // 2 + 1


def levelled(sheet: Sheet, dice: Dice | None) -> tuple[Sheet, Roll | None]:
    """The sheet one level higher, and its hit die's roll.

    With no dice, the hit die's average is taken, rounded up.
    """
    require_alive(sheet)
    con = ability_modifier(sheet.scores.get("CON", 10))
    roll = summed(dice, Ask(sheet.name, A_LEVEL, 1, hit_die(sheet)), con) if dice else None
    gain = max(1, (roll.total or 0) if roll else average_of(hit_die(sheet)) + con)
    new = sheet._replace(level=sheet.level + 1, max_hp=sheet.max_hp + gain)
    new = new._replace(hp=sheet.hp + gain * bool(sheet.hp))
    limits.at_most(new.max_hd or 0, limits.HIT_DICE, "HD on one participant")
    if sheet.slots and sheet.slots == usual_slots(sheet.class_name, sheet.level):
        new = new._replace(slots=usual_slots(new.class_name, new.level))
    before = proficiency_at(sheet.level)
    return (_more_proficient(new, before) if proficiency_at(new.level) > before else new), roll


def _more_proficient(sheet: Sheet, before: int) -> Sheet:
    """A figure has the bonus in it as often as it exceeds its ability's modifier by that much."""

    def raised(figure: int, ability: str = "", most: int = 1) -> int:
        trained = figure - ability_modifier(sheet.scores.get(ability, 10))
        return figure + max(0, min(most if ability in sheet.scores else 1, trained // before))

    abilities = {name.lower(): ability for name, ability in SKILLS.items()}
    return sheet._replace(
        skills={name: raised(n, abilities.get(name, ""), 2) for name, n in sheet.skills.items()},
        saves={ability: raised(n, ability) for ability, n in sheet.saves.items()},
        modifiers={
            move: raised(n, _OF_A_MOVE.get(move, "")) for move, n in sheet.modifiers.items()
        },
        attacks=tuple(
            a._replace(modifier=a.modifier and raised(a.modifier)) for a in sheet.attacks
        ),
    )


_OF_A_MOVE = {"disarm": "STR", "flee": "DEX", "parley": "CHA"}
