"""Turning a fifth-edition character into a sheet, new or already played."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tarry.journal.content.characters.hero import Career, Figure, Hero, best, level_of
from tarry.rules.characters.classes import CLASSES, CharacterClass, class_called
from tarry.rules.characters.edits import Edit, edited
from tarry.rules.characters.sheet import LOWEST_INJURED_SCORE, Sheet, Slots
from tarry.rules.characters.skills import SAVE
from tarry.rules.characters.spells import slots_for
from tarry.rules.combat.death import read_row
from tarry.rules.creatures.armour import other_scale
from tarry.rules.typed import fold, within
from tarry.rules.wording import listed

_MOVES = {
    "disarm": ("Athletics",),
    "flee": ("Athletics", "Acrobatics"),
    "parley": ("Persuasion", "Intimidation", "Deception"),
}
_STAND_INS = ((10, "fighter"), (8, "cleric"), (0, "wizard"))  # (from this hit die, the class)


class Converted(NamedTuple):
    """The sheet that a file describes, and the account of it."""

    sheet: Sheet
    derived: Mapping[str, str]
    assumed: tuple[str, ...]


def converted(hero: Hero, old: Sheet) -> Converted:
    """The hero as a sheet. `old` keeps its wounds and all that the file cannot know."""
    level, main = level_of(hero.careers), max(hero.careers, key=lambda c: (c.level, c.first))
    moves = {"slay": best(hero.attacks)}
    moves |= {move: best(hero.skills[name] for name in names) for move, names in _MOVES.items()}
    scores = {name: _injured(name, score, old) for name, score in hero.scores.items()}
    most, lost = within(hero.max_hp.value, "Maximum hp", 1, 99_999), old.max_hp - old.hp
    hp = max(1, most - lost) if old.hp else 0
    edit = Edit(
        class_name=_class_name(main),
        level=level,
        max_hp=most,
        hp=hp,
        ac=other_scale(within(hero.ac.value, "AC", 0, 40)),
        modifiers={move: within(n.value, move.title(), -99, 99) for move, n in moves.items()},
        scores={name: score.value for name, score in scores.items()},
        languages=tuple({fold(name): name for name in hero.languages if fold(name)}.values()),
    )
    sheet = edited(_standing_in(old, main, level), edit)._replace(
        skills={name.lower(): within(n.value, name, -99, 99) for name, n in hero.skills.items()},
        saves={
            name: within(n.value, f"The {name} save", -99, 99) for name, n in hero.saves.items()
        },
        slots=_slots(hero) or old.slots,
    )
    derived = {
        "class": "the class with most levels" if len(hero.careers) > 1 else "in the file",
        "level": " + ".join(f"{one.name} {one.level}" for one in hero.careers),
        "max_hp": hero.max_hp.how,
        "hp": _wounds(hp, most),
        "ac": hero.ac.how,
        **{name: figure.how for name, figure in (scores | moves).items()},
        **{name.lower(): figure.how for name, figure in hero.skills.items()},
        **{name + SAVE: figure.how for name, figure in hero.saves.items()},
        "languages": "in the file" if edit.languages else "none in the file",
    }
    assumed = [*hero.assumed, *_about_classes(hero, main, level)]
    if not edit.languages:
        assumed.append(f"The file names no language, so they speak {listed(sheet.languages)}.")
    return Converted(sheet, derived, tuple(dict.fromkeys(assumed)))


def _slots(hero: Hero) -> tuple[Slots, ...]:
    usual = slots_for((career.caster, career.level) for career in hero.careers)
    slots = {0 if one.pact else one.level: one for one in usual}
    for key, most in hero.slots_set.items():
        slots[key] = slots.get(key, Slots(key or 1, 0, not key))._replace(
            most=within(most, "Slots", 0, 99)
        )
    return tuple(
        sorted((one for one in slots.values() if one.most), key=lambda one: (one.pact, one.level))
    )


def slots_spent(hero: Hero, sheet: Sheet) -> Iterator[tuple[Slots, int]]:
    """The spell slots that are used up, as the file has them."""
    for slots in sheet.slots:
        key = 0 if slots.pact else slots.level
        used = hero.slots_used.get(key, slots.most - hero.slots_left.get(key, slots.most))
        yield from [(slots, min(used, slots.most))] if used > 0 else ()


def newcomer(hero: Hero, number: int, name: str) -> Sheet:
    """A blank sheet that bears the wounds in the file."""
    most = hero.max_hp.value
    return Sheet(number, name, most, max(0, most - max(0, hero.hp_lost)))


def _wounds(hp: int, most: int) -> str:
    if not hp:
        return "all lost, and nobody starts a fight at 0 hp"
    return f"{most - hp} lost" if hp < most else "unhurt"


def _injured(ability: str, score: Figure, old: Sheet) -> Figure:
    within(score.value, ability, 1, 30)
    injuries = ((read_row(text), times) for text, times in old.injuries.items())
    loss = sum(one.loss * times for one, times in injuries if one and one.ability == ability)
    loss = min(loss, max(0, score.value - LOWEST_INJURED_SCORE))
    return Figure(score.value - loss, f"{score.how} - injuries {loss}") if loss else score


def _class_name(career: Career) -> str:
    return (career.key if class_called(career.key) else career.name).lower()


def _stand_in(career: Career) -> str:
    return next(name for die, name in _STAND_INS if max(0, career.hit_die) >= die)


def _standing_in(old: Sheet, main: Career, level: int) -> Sheet:
    """Give an unknown class a known one's figures, but leave those that were set by hand."""
    name, like = _class_name(main), CLASSES[_stand_in(main)]
    if old.class_name and not class_called(old.class_name):
        same = fold(old.class_name) == fold(name)
        earlier = [CLASSES[one] for _, one in _STAND_INS if CLASSES[one].role is old.role]
        for one in [like] if same else earlier:
            old = _without(old, one)
    if class_called(name):
        return old
    hd, save = old.hd or like.skirmish_hd(level), old.save or like.save(level)
    return old._replace(role=old.role or like.role, hd=hd, save=save)


def _without(sheet: Sheet, like: CharacterClass) -> Sheet:
    return sheet._replace(
        role=None if sheet.role is like.role else sheet.role,
        hd=None if sheet.hd == like.skirmish_hd(sheet.level) else sheet.hd,
        save=None if sheet.save == like.save(sheet.level) else sheet.save,
    )


def _about_classes(hero: Hero, main: Career, level: int) -> list[str]:
    notes = []
    if len(hero.careers) > 1:
        careers = listed(f"{one.name} {one.level}" for one in hero.careers)
        notes.append(f"A sheet has one class, so {careers} make a level {level} {main.name}.")
    if not class_called(_class_name(main)):
        die = f"its d{main.hit_die} hit die" if main.hit_die else "default"
        notes.append(
            f"Tarry has no {main.name} class. By {die}, it takes a {_stand_in(main)}'s role, "
            "HD and death save."
        )
    return notes
