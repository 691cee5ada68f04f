"""What an edit gives a character, beyond what a level brings."""

from collections.abc import Iterator
from typing import NamedTuple

from tarry.rules.characters.classes import Role, spell_dice
from tarry.rules.characters.sheet import POWERS, STRONG, Attack, Rest, Sheet, Status, proficiency_at
from tarry.rules.characters.spells import slots_for
from tarry.rules.typed import fold
from tarry.rules.wording import counted, listed


class Allowance(NamedTuple):
    """How far each figure may improve without a question."""

    max_hp: int = 0
    modifier: int = 0  # to a move, an attack or the roll to hit
    scores: int = 0  # in all
    ac: int = 0
    hd: int = 0
    save: int = 0
    uses: int = 0


A_LEVEL = Allowance(max_hp=17, modifier=2, scores=2, ac=1, hd=1, save=3, uses=1)  # 17 is d12+5
HIGHEST_ROLLED_SCORE = 18
HIGHEST_BONUS = 8  # a score of 20 and a +3 item, before proficiency and expertise
_ROLES = (Role.NON_COMBATANT, Role.HALF, Role.COMBATANT)


def gains(old: Sheet, new: Sheet, levels: int) -> list[str]:
    """What an edit made better on a sheet.

    `levels` are those that pass as earned. A figure that was blank is only being filled in.
    """
    may = Allowance(*(levels * figure for figure in A_LEVEL))
    found = [*_numbers(old, new, levels, may), *_attacks(old, new, may), *_standing(old, new)]
    return [*found, *_training(old, new, may), *_slots(old, new)]


def is_small(old: Sheet, new: Sheet) -> bool:
    """What a feat, a lesson or a lucky find may bring: less than a level does."""
    found = old._replace(magic_weapon=new.magic_weapon, languages=new.languages, hp=new.hp)
    hardier = new.max_hp - old.max_hp > 2 * new.level
    return new.level <= old.level and not hardier and not gains(found, new, 1)


def _training(old: Sheet, new: Sheet, may: Allowance) -> Iterator[str]:
    most = HIGHEST_BONUS + 2 * proficiency_at(new.level)
    for had, has in ((old.skills, new.skills), (old.saves, new.saves)):
        for name, bonus in has.items():
            if bonus > (had[name] + 2 * may.modifier if name in had else most):
                yield f"{name} {f'{had[name]:+}' if name in had else 'none'} → {bonus:+}"


def _slots(old: Sheet, new: Sheet) -> Iterator[str]:
    """More than they had, and than any caster of their level has."""
    best = (*slots_for([("full", new.level)]), *slots_for([("pact", new.level)]))
    for slots in new.slots:
        alike = (s for s in (*old.slots, *best) if s.pact == slots.pact and s.level >= slots.level)
        if slots.most > max((s.most for s in alike), default=0):
            yield f"{counted(slots.most, 'slot')} of level {slots.level}"


def head_start(sheet: Sheet) -> list[str]:
    """What a new character has over their class, or over the best that their level allows."""
    most = HIGHEST_BONUS + 2 * proficiency_at(sheet.level)
    plain = sheet._replace(
        max_hp=min(sheet.max_hp, (sheet.level + 2) * A_LEVEL.max_hp),
        skills={},
        saves={},
        slots=(),
        role=None,
        hd=None,
        save=None,
        to_hit=min(most, sheet.to_hit),
        modifiers={move: min(most, modifier) for move, modifier in sheet.modifiers.items()},
        attacks=tuple(
            a._replace(modifier=a.modifier and min(most, a.modifier)) for a in sheet.attacks
        ),
    )
    return gains(plain, sheet, 0)


def _numbers(old: Sheet, new: Sheet, levels: int, may: Allowance) -> Iterator[str]:
    grown = max(0, new.max_hp - old.max_hp)
    rising = [
        ("level", old.level, new.level, levels),
        ("max hp", old.max_hp, new.max_hp, may.max_hp + levels * old.level * _hardier(old, new)),
        ("hp", old.hp, new.hp, grown if old.status == new.status else max(1, grown)),
        ("HD", old.max_hd, new.max_hd, may.hd),
        ("strong attacks", old.strong_uses, new.strong_uses, may.uses),
    ]
    for name, before, after, allowed in rising:
        if before is not None and after is not None and after - before > allowed:
            yield f"{name} {before} → {after}"
    falling = [("AC", old.ac, new.ac, may.ac), ("save", old.death_save, new.death_save, may.save)]
    for name, before, after, allowed in falling:
        if before is not None and after is not None and before - after > allowed:
            yield f"{name} {before} → {after}"
    signed = [(move, old.modifiers.get(move, 0), n) for move, n in new.modifiers.items()]
    for name, was, now in (*signed, ("to hit", old.to_hit, new.to_hit)):
        if now - was > may.modifier:
            yield f"{name} {was:+} → {now:+}"
    rises = {a: n - old.scores.get(a, HIGHEST_ROLLED_SCORE) for a, n in new.scores.items()}
    if sum(rise for rise in rises.values() if rise > 0) > may.scores:
        raised = (ability for ability, rise in rises.items() if rise > 0)
        yield from (f"{a} {old.scores.get(a, 'none')} → {new.scores[a]}" for a in raised)


def _hardier(old: Sheet, new: Sheet) -> bool:
    """A better CON gives a hit point for each earlier level too."""
    return new.scores.get("CON", 0) > old.scores.get("CON", 99)


def _attacks(old: Sheet, new: Sheet, may: Allowance) -> Iterator[str]:
    had, slay = {fold(attack.name): attack for attack in old.attacks}, old.modifiers.get("slay", 0)
    for attack in new.attacks:
        before = had.get(fold(attack.name))
        if attack == before:
            continue
        usual = slay if before is None or before.modifier is None else before.modifier
        keener = attack.modifier is not None and attack.modifier - usual > may.modifier
        stronger = _free_strong_uses(attack) - _free_strong_uses(before) > 2 * may.uses
        if keener or stronger or (before and not may.uses and _improved(before, attack)):
            yield f"the attack {attack}"


def _free_strong_uses(attack: Attack | None) -> int:
    """Any other attack is no better than a power that every character has."""
    return (attack.uses or 0) if attack and attack.power == STRONG else 0


def _improved(before: Attack, after: Attack) -> bool:
    oftener = before.uses is not None and (
        after.uses is None
        or after.uses > before.uses
        or (before.rest, after.rest) == (Rest.LONG, Rest.SHORT)
    )
    return oftener or POWERS.index(after.power) < POWERS.index(before.power)


def _standing(old: Sheet, new: Sheet) -> Iterator[str]:
    if old.status is not Status.ACTIVE and new.status is Status.ACTIVE:
        yield f"no longer {old.status}"
    if new.magic_weapon and not old.magic_weapon:
        yield "a magic weapon"
    if (old.strong_rest, new.strong_rest) == (Rest.LONG, Rest.SHORT):
        yield "strong attacks back after a short rest"
    was, now = old.battle_role, new.battle_role
    if was and now and _ROLES.index(now) > _ROLES.index(was):
        yield f"{was} → {now}"
    if spell_dice(new.class_name, old.level) > spell_dice(old.class_name, old.level):
        yield f"{old.class_name} → {new.class_name}"
    if learnt := [one for one in new.languages if fold(one) not in map(fold, old.languages)]:
        yield f"speaks {listed(learnt)}"
