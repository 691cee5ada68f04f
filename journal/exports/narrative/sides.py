"""Naming those who are in a fight, as a storyteller would."""

from functools import cache, lru_cache

from tarry.journal.content.bestiary import bundled
from tarry.rules.combat.fighter import Fighter
from tarry.rules.names import plural, singular
from tarry.rules.typed import NUMBER_WORDS
from tarry.rules.wording import listed


def introduced(fighters: list[Fighter]) -> str:
    """Fighters at their first mention: `Brann, a guard and two orcs`."""
    return listed(_called(kind, number, None) for kind, number in _count(fighters).items())


def recalled(fighters: list[Fighter], everyone: list[Fighter]) -> str:
    """Fighters who have been met already: `Brann, the guard and one of the orcs`."""
    whole = _count(everyone)
    return listed(_called(kind, n, whole.get(kind, n)) for kind, n in _count(fighters).items())


def capitalised(text: str, first: Fighter) -> str:
    """The text with a capital, unless it begins with a name, which is as its owner spells it."""
    return text if text.startswith(first.name) else text[:1].upper() + text[1:]


def _kind(fighter: Fighter) -> tuple[str, bool]:
    """Only the bestiary's names are known to be common nouns."""
    return (fighter.name, False) if fighter.sheet else _creature(fighter.group or fighter.name)


@lru_cache(1024)
def _creature(name: str) -> tuple[str, bool]:
    return (singular(name), True) if singular(name) in _common_nouns() else (name, False)


def _count(fighters: list[Fighter]) -> dict[tuple[str, bool], int]:
    kinds: dict[tuple[str, bool], int] = {}
    for kind in map(_kind, fighters):
        kinds[kind] = kinds.get(kind, 0) + 1
    return kinds


@cache
def _common_nouns() -> frozenset[str]:
    return frozenset(creature.name for creature in bundled())


@lru_cache(1024)
def _called(kind: tuple[str, bool], number: int, out_of: int | None) -> str:
    name, common = kind
    one, many = (name.lower(), plural(name).lower()) if common else (name, plural(name))
    figure = NUMBER_WORDS[number - 1] if number <= 10 else str(number)
    if out_of is not None and number < out_of:
        return f"{figure} of the {many}"
    if number > 1:
        return f"{'the' if out_of else figure} {many}"
    article = "the" if out_of else "an" if one[0] in "aeiou" else "a"
    return f"{article} {one}" if common else one
