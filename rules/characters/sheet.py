"""The character sheet, which carries between fights in all three systems."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from tarry.rules.characters.classes import Role, class_called
from tarry.rules.facts import often_changed
from tarry.rules.refusal import Refusal
from tarry.rules.request import request

ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")  # in the order of the injury's d6
LOWEST_INJURED_SCORE = 3
STRONG = "strong"
POWERS = (STRONG, "moderate", "weak")


class Status(StrEnum):
    ACTIVE = "active"
    CAPTURED = "captured"
    DEAD = "dead"
    RETIRED = "retired"


GONE = (Status.DEAD, Status.RETIRED)  # out of play


class Rest(StrEnum):
    SHORT = "short"
    NIGHT = "night"
    LONG = "long"
    DAYS = "days"


class Attack(NamedTuple):
    name: str
    power: str
    modifier: int | None = None
    martial: bool = False
    uses: int | None = None
    rest: Rest = Rest.LONG

    def __str__(self) -> str:
        modifier = "" if self.modifier is None else f" {self.modifier:+}"
        uses = "" if self.uses is None else f", {self.uses} per {self.rest} rest"
        return f"{self.name}: {self.power}{modifier}{', martial' if self.martial else ''}{uses}"


class Slots(NamedTuple):
    """How many are spent is a count of the campaign's, so that two copies' spells add up."""

    level: int
    most: int
    pact: bool = False  # they come back after a short rest


class Condition(NamedTuple):
    name: str
    until: Rest | None = None  # SHORT for any rest, and LONG for any but a short one

    def __str__(self) -> str:
        return self.name + {Rest.SHORT: " until a rest", Rest.LONG: " until a long rest"}.get(
            self.until or Rest.DAYS, ""
        )


@often_changed
class Sheet(NamedTuple):
    number: int
    name: str
    max_hp: int
    hp: int
    class_name: str = ""
    level: int = 1
    modifiers: Mapping[str, int] = {}  # by move
    scores: Mapping[str, int] = {}
    languages: tuple[str, ...] = ("Common",)
    attacks: tuple[Attack, ...] = ()
    strong_uses: int = 1
    strong_rest: Rest = Rest.LONG
    spent: Mapping[str, int] = {}  # by attack, and under STRONG
    ac: int | None = None  # descending
    to_hit: int = 0
    magic_weapon: bool = False
    role: Role | None = None  # this and the next two override the class
    hd: int | None = None
    save: int | None = None
    hd_lost: int = 0
    hireling: bool = False
    injuries: Mapping[str, int] = {}  # how often each was taken, so a sheet stays small for years
    status: Status = Status.ACTIVE
    skills: Mapping[str, int] = {}  # by name, in lower case
    saves: Mapping[str, int] = {}  # by ability
    slots: tuple[Slots, ...] = ()
    conditions: tuple[Condition, ...] = ()

    @property
    def max_hd(self) -> int | None:
        known = class_called(self.class_name)
        return self.hd or (known.skirmish_hd(self.level) if known else None)

    @property
    def current_hd(self) -> int | None:
        most = self.max_hd
        return None if most is None else max(0, most - self.hd_lost)

    @property
    def death_save(self) -> int | None:
        known = class_called(self.class_name)
        return self.save or (known.save(self.level) if known else None)

    @property
    def battle_role(self) -> Role | None:
        known = class_called(self.class_name)
        return self.role or (known.role if known else None)

    @property
    def scars(self) -> str:
        return "; ".join(text + (f" (x{n})" if n > 1 else "") for text, n in self.injuries.items())

    def uses_left(self, attack: Attack | None = None) -> int:
        """The uses that are left of one limited attack, or else of strong attacks."""
        if attack is None:
            return max(0, self.strong_uses - self.spent.get(STRONG, 0))
        return max(0, (attack.uses or 0) - self.spent.get(attack.name, 0))


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency_at(level: int) -> int:
    return 2 + max(0, level - 1) // 4


def unfit(sheet: Sheet) -> Refusal | None:
    """Why this character cannot start a fight, if so."""
    name = sheet.name
    if sheet.status is Status.CAPTURED:
        return Refusal("unfit", f"{name} is a captive.", action=request("pc set", name, free=True))
    if sheet.status is not Status.ACTIVE:
        revive = request("pc set", name, revive=True)
        return Refusal("unfit", f"{name} is {sheet.status}.", action=revive)
    if not sheet.hp:
        message = f"{name} has 0 hp, and nobody starts a fight at 0 hp."
        return Refusal("unfit", message, "Rest or heal first.", request("heal", name, "1"))
    if sheet.current_hd == 0:
        message = f"{name} has 0 HD, and cannot fight before a night's rest."
        return Refusal("unfit", message, action=request("rest", "night"))
    return None


_MAPPINGS = [Sheet._fields.index(name) for name, v in Sheet._field_defaults.items() if v == {}]


class Change(NamedTuple):
    field: str
    before: str
    after: str


def figures(sheet: Sheet) -> dict[str, str]:
    """Each figure on the sheet under the name a player knows it by."""
    shown = {
        "name": sheet.name,
        "class": sheet.class_name,
        "level": sheet.level,
        "max hp": sheet.max_hp,
        "hp": sheet.hp,
        "HD": sheet.current_hd,
        "max HD": sheet.max_hd,
        "AC": sheet.ac,
        "to hit": f"{sheet.to_hit:+}",
        "magic weapon": "yes" if sheet.magic_weapon else "no",
        "role": sheet.battle_role,
        "death save": sheet.death_save,
        **sheet.scores,
        **{move: f"{modifier:+}" for move, modifier in sheet.modifiers.items()},
        "strong attacks": f"{sheet.strong_uses} per {sheet.strong_rest} rest",
        "strong attacks left": sheet.uses_left(),
        "attacks": "; ".join(map(str, sheet.attacks)),
        **{f"{a.name} uses left": sheet.uses_left(a) for a in sheet.attacks if a.uses},
        "languages": ", ".join(sheet.languages),
        "hireling": "yes" if sheet.hireling else "no",
        "injuries": sheet.scars,
        "status": sheet.status,
        **{f"{skill} skill": f"{bonus:+}" for skill, bonus in sheet.skills.items()},
        **{f"{ability} save": f"{bonus:+}" for ability, bonus in sheet.saves.items()},
        "slots": " ".join(f"{'pact ' * one.pact}{one.level}={one.most}" for one in sheet.slots),
        "conditions": ", ".join(map(str, sheet.conditions)),
    }
    return {field: str(value) for field, value in shown.items() if value not in (None, "")}


def changes(old: Sheet, new: Sheet) -> tuple[Change, ...]:
    return () if old == new else _changes(_frozen(old), _frozen(new))


def _frozen(sheet: Sheet) -> tuple[Any, ...]:
    values: list[Any] = [*sheet]
    for at in _MAPPINGS:
        values[at] = (*values[at].items(),)
    return tuple(values)


@lru_cache(maxsize=1_024)
def _changes(*sheets: tuple[Any, ...]) -> tuple[Change, ...]:
    """Over the years, the same wounds and rests come round again."""
    before, after = (
        figures(Sheet._make(dict(v) if at in _MAPPINGS else v for at, v in enumerate(sheet)))
        for sheet in sheets
    )
    return tuple(
        Change(field, before.get(field, ""), after.get(field, ""))
        for field in before | after
        if before.get(field) != after.get(field)
    )


def level_gained(changed: tuple[Change, ...]) -> Change | None:
    levels = (c for c in changed if c.field == "level" and (c.before + c.after).isdecimal())
    return next((c for c in levels if int(c.after or 0) > int(c.before or 0)), None)


def require_alive(sheet: Sheet) -> None:
    if sheet.status is Status.DEAD:
        action = request("pc set", sheet.name, revive=True)
        raise Refusal("dead", f"{sheet.name} is dead.", action=action)
