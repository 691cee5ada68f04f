"""A fifth-edition character in the game's own terms, whichever program saved them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.characters.sheet import ability_modifier
from tarry.rules.refusal import Refusal
from tarry.rules.typed import within

SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")  # in the order of D&D Beyond's ids
MODIFIERS = 2_000
ATTACKS = 500


class Addend(NamedTuple):
    source: str
    amount: int


class Figure(NamedTuple):
    value: int
    how: str


class Career(NamedTuple):
    """The levels taken in one class."""

    name: str
    level: int
    hit_die: int
    first: bool
    key: str = ""  # the English name, where the file may show another
    caster: str = ""  # what kind, if any


class Hero(NamedTuple):
    source: str
    name: str
    careers: tuple[Career, ...]
    scores: Mapping[str, Figure]
    max_hp: Figure
    hp_lost: int
    ac: Figure  # ascending
    attacks: tuple[Figure, ...]
    skills: Mapping[str, Figure]
    languages: tuple[str, ...]
    assumed: tuple[str, ...]
    saves: Mapping[str, Figure] = {}
    slots_used: Mapping[int, int] = {}  # by level, and under 0 for pact magic
    slots_left: Mapping[int, int] = {}  # likewise, where the file gives that instead
    slots_set: Mapping[int, int] = {}  # by hand, in place of the class's


def total(terms: Iterable[Addend], of: str = "") -> Figure:
    """The sum, shown as `Plate 18 + Shield 2`. Terms of 0 are shown only in first place."""
    amounts: dict[str, int] = {}
    for source, amount in terms:
        amounts[source] = amounts.get(source, 0) + amount
    (first, start), *rest = list(amounts.items()) or [("nothing", 0)]
    how = _shown(first, start) + "".join(
        f" {'-' if n < 0 else '+'} {_shown(source, abs(n))}" for source, n in rest if n
    )
    return Figure(sum(amounts.values()), f"{of}: {how}" if of else how)


def _shown(source: str, amount: int) -> str:
    return f"{source} ({amount})" if source[-1:].isdigit() else f"{source} {amount}"


def amount_of(terms: Iterable[Addend]) -> int:
    return sum(term.amount for term in terms)


def best(figures: Iterable[Figure]) -> Figure:
    return max(figures, key=lambda figure: figure.value)


def modifiers_of(scores: Mapping[str, Figure]) -> dict[str, Addend]:
    return {name: Addend(name, ability_modifier(score.value)) for name, score in scores.items()}


def level_of(careers: Iterable[Career]) -> int:
    levels = [within(one.level, f"The level of {one.name}", 1, limits.HIT_DICE) for one in careers]
    if not levels:
        raise Refusal(
            "bad_file", "The character has no class yet.", "Give them one, and save again."
        )
    return within(sum(levels), "The level", 1, limits.HIT_DICE)


def training(times: float, proficiency: int, *, round_up: bool = False) -> Addend:
    """What a skill gains from half proficiency, proficiency or expertise."""
    if 0 < times < 1:
        return Addend("half proficiency", (proficiency + round_up) // 2)
    return Addend("expertise" if times > 1 else "proficiency", int(times * proficiency))
