"""The death save, and the death and dismemberment table that may stand in for it."""

import re
from functools import lru_cache
from typing import Any, cast

from tarry.rules.characters.sheet import ABILITIES, Sheet, require_alive
from tarry.rules.combat.facts import Fate, Injury, Terms
from tarry.rules.combat.fight import Fight, evolve_shared
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.system import Ruling
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Ask, Dice, summed
from tarry.rules.facts import Fact
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.solo.random_table import RandomTable, Row
from tarry.rules.typed import plain
from tarry.rules.wording import brief

DEATH_TABLE = RandomTable(
    "death",
    "2d6",
    (
        Row(2, 3, "Dead before hitting the ground."),
        Row(4, 5, "Dead within the hour, with time for last words."),
        Row(6, 6, "A hand is lost: DEX -2"),
        Row(7, 7, "A punctured lung: CON -1"),
        Row(8, 8, "A shoulder that never sets right: STR -1"),
        Row(9, 9, "A cracked skull: INT -1"),
        Row(10, 10, "An eye is lost: WIS -1"),
        Row(11, 11, "A ruined face: CHA -1"),
        Row(12, 12, "A scar, and a story to go with it"),
    ),
)

_DEATH = r"(dead|death|die|dies|died|killed|slain)\b"
_ABILITY = rf"\b({'|'.join(ABILITIES)})(?:ength|elligence|dom|terity|stitution|risma)?\b"


def death_save(ruling: Ruling[Any], who: str, words: str = "") -> None:
    fighter = ruling.fight.fighter(who)
    table = ruling.fight.terms.death_table
    if table and fighter.sheet:
        roll, row = table.roll(who, ruling.dice)
        ruling.record(roll)
        injury = read_row(row.text)
        if injury is None:
            ruling.record(Fate(who, "dead", State.DEAD, 0, words=words or row.text))
        else:
            ruling.record(Fate(who, "alive", State.INJURED, 1, injury, words))
        return
    roll = summed(ruling.dice, Ask(who, "a death save", 1, 20))
    target = fighter.death_save or 20
    ruling.record(roll._replace(target=target, success=roll.faces[0] >= target))
    if roll.faces[0] < target:
        ruling.record(Fate(who, "dead", State.DEAD, 0, words=words))
    elif not fighter.sheet:
        ruling.record(Fate(who, "alive", State.IGNORED, 1, words=words))
    else:
        roll = summed(ruling.dice, Ask(who, "an injury", 1, 6))
        ruling.record(roll)
        ability = ABILITIES[roll.faces[0] - 1]
        injury = Injury(f"{ability} -1", ability, 1)
        ruling.record(Fate(who, "alive", State.INJURED, 1, injury, words))


def save_alone(
    sheet: Sheet, table: RandomTable | None, dice: Dice
) -> tuple[list[Fact], Sheet, str]:
    """Roll the death save outside a fight. Give the rolls, the sheet after them, and any words."""
    require_alive(sheet)
    if sheet.hp:
        raise Refusal("illegal", f"{sheet.name} has {sheet.hp} hp, and only one at 0 saves.")
    if not (table or sheet.death_save):
        action = request("pc set", sheet.name, save="12")
        raise Refusal("needs_figure", f"{sheet.name} has no class or death save.", action=action)
    fallen = Fighter(sheet.name, Side.PARTY, state=State.DOWN).with_sheet(sheet)
    ruling = Ruling(Fight(Terms("", "", death_table=table), (fallen,), None), dice, evolve_shared)
    death_save(ruling, sheet.name)
    *rolls, fate = ruling.facts
    return rolls, ruling.fight.sheets()[0], cast(Fate, fate).words


def read_row(text: str) -> Injury | None:
    """The injury that a row of a death table gives, or None if it kills."""
    row = plain(text)
    if re.match(rf"\W*(instant |you are |you )?{_DEATH}(?!')", row, re.I):
        return None
    if re.search(rf"\b{_DEATH}", row, re.I) and not re.match(r"\W*alive\b", row, re.I):
        raise Refusal(
            "bad_table",
            f'It is unclear whether the death table\'s row "{brief(text)}" kills.',
            'Begin it with "Dead" or with "Alive".',
        )
    if loss := re.search(rf"{_ABILITY} ?-(\d\d?)\b", row, re.I):
        return Injury(text, loss[1].upper(), int(loss[2]))
    if loss := re.search(rf"(?:-|\blose )(\d\d?) (?:to )?{_ABILITY}", row, re.I):
        return Injury(text, loss[2].upper(), int(loss[1]))
    return Injury(text)


@lru_cache(maxsize=4_096)
def chance_to_bear(d6s: int, hp: int) -> float:
    """The chance that so many d6 of damage leave some hit points."""
    if hp <= d6s or hp > 6 * d6s:
        return float(hp > d6s)
    return sum(chance_to_bear(d6s - 1, hp - face) for face in range(1, 7)) / 6
