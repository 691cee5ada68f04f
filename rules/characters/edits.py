"""Writing and changing a sheet by hand."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from tarry.rules import limits
from tarry.rules.characters.classes import Role, class_called
from tarry.rules.characters.facts import Damage, Healing
from tarry.rules.characters.sheet import GONE, POWERS, Attack, Rest, Sheet, Status, require_alive
from tarry.rules.characters.spells import read_slots
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.typed import as_name, fold, plain, within
from tarry.rules.wording import brief


class Edit(NamedTuple):
    """Whatever is None or empty stays as it is."""

    name: str | None = None
    class_name: str | None = None
    level: int | None = None
    max_hp: int | None = None
    hp: int | None = None
    strong_uses: int | None = None
    strong_rest: Rest | None = None
    ac: int | None = None
    to_hit: int | None = None
    magic_weapon: bool | None = None
    role: Role | None = None
    hd: int | None = None
    save: int | None = None
    hireling: bool | None = None
    modifiers: Mapping[str, int] = {}
    scores: Mapping[str, int] = {}
    languages: tuple[str, ...] = ()
    attacks: tuple[Attack, ...] = ()
    drop_attacks: tuple[str, ...] = ()
    skills: Mapping[str, int] = {}
    saves: Mapping[str, int] = {}
    slots: str | None = None  # as typed
    free: bool = False
    revive: bool = False


_PLAIN_FIELDS = Edit._fields[: Edit._fields.index("modifiers")]


def new_sheet(number: int, name: str, edit: Edit) -> Sheet:
    if edit.max_hp is None:
        action = request("pc add", name, class_="fighter", level="1", hp="8")
        message = f"{name} needs hit points: give {the_option('hp')}."
        raise Refusal("needs_figure", message, action=action)
    known = class_called(edit.class_name or "")
    level = 0 if known and known.levels_per_hd is None else 1
    return edited(Sheet(number, name, edit.max_hp, edit.max_hp, level=level), edit)


def edited(sheet: Sheet, edit: Edit) -> Sheet:
    given: dict[str, Any] = {field: getattr(edit, field) for field in _PLAIN_FIELDS}
    new = sheet._replace(**{field: value for field, value in given.items() if value is not None})
    if edit.hp is None and sheet.hp:
        # A new level brings its hit points with it, and wounds stay wounds.
        new = new._replace(hp=min(new.max_hp, sheet.hp + max(0, new.max_hp - sheet.max_hp)))
    within(new.hp, "Current hp", 0, new.max_hp)
    limits.at_most(new.max_hd or 0, limits.HIT_DICE, "HD on one participant")
    names = [attack.name for attack in sheet.attacks]
    gone = {fold(pick(name, names, "attack")) for name in edit.drop_attacks}
    kept = {fold(a.name): a for a in sheet.attacks if fold(a.name) not in gone}
    new = new._replace(
        modifiers={**sheet.modifiers, **edit.modifiers},
        scores={**sheet.scores, **edit.scores},
        skills={**sheet.skills, **edit.skills},
        saves={**sheet.saves, **edit.saves},
        slots=sheet.slots if edit.slots is None else read_slots(edit.slots, new.class_name),
        languages=edit.languages or sheet.languages,
        attacks=tuple((kept | {fold(a.name): a for a in edit.attacks}).values()),
    )
    return _restored(new, edit)


def _restored(sheet: Sheet, edit: Edit) -> Sheet:
    if edit.free and sheet.status is not Status.CAPTURED:
        raise Refusal("illegal", f"{sheet.name} is not a captive.")
    if edit.revive and sheet.status not in GONE:
        raise Refusal("illegal", f"{sheet.name} is neither dead nor retired.")
    if edit.free or edit.revive:
        return sheet._replace(status=Status.ACTIVE, hp=max(sheet.hp, 1))
    if sheet.hp:
        require_alive(sheet)
    return sheet


def hp_change(sheet: Sheet, amount: int, why: str, *, heal: bool) -> Damage | Healing:
    """Healing or harm by hand. Hit points stay between 0 and the maximum."""
    require_alive(sheet)
    within(amount, "The amount", 1, limits.NUMBER)
    name, hp, most = sheet.name, sheet.hp, sheet.max_hp
    if heal:
        return Healing(name, amount, hp, min(most, hp + amount), most, why, by_hand=True)
    return Damage(name, amount, hp, max(0, hp - amount), most, why, by_hand=True)


def read_attack(text: str) -> Attack:
    """Read `Longsword: moderate, +5, martial` or `Hellish Rebuke: strong, 2 per short rest`."""
    name, _, rest = text.rpartition(":")
    rest = fold(plain(rest))
    found: dict[str, re.Match[str] | None] = {}
    for part, pattern in {
        "uses": r"(\d{1,3}) ?(?:uses? )?(?:/|per) ?(short|long|day)(?: rest)?",
        "modifier": r"[+-]\d{1,2}\b",
        "power": rf"\b({'|'.join(POWERS)})\b",
        "martial": r"\bmartial\b",
    }.items():
        found[part] = re.search(pattern, rest)
        rest = re.sub(pattern, "", rest, count=1)
    power, modifier, uses = found["power"], found["modifier"], found["uses"]
    if not name.strip() or not power or rest.strip(" ,;") or fold(name) in POWERS:
        raise Refusal(
            "bad_attack",
            f'Cannot read the attack "{brief(text)}".',
            "Give a name, a colon, its power (strong, moderate or weak), and any modifier, uses "
            'or "martial": "Longsword: moderate +5 martial", "Smite: strong, 2 per short rest".',
        )
    return Attack(
        as_name(name),
        power[0],
        int(modifier[0]) if modifier else None,
        found["martial"] is not None,
        int(uses[1]) if uses else None,
        Rest.SHORT if uses and uses[2] == "short" else Rest.LONG,
    )
