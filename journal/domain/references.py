"""The numbers by which a fact points at other things. They differ from copy to copy."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from tarry.journal.domain.ids import CHARACTER, ENCOUNTER
from tarry.rules.characters.facts import SheetChanged, SpellCast
from tarry.rules.characters.sheet import Sheet
from tarry.rules.combat.facts import Terms
from tarry.rules.facts import Revealed, Undo
from tarry.rules.seats import Seat
from tarry.rules.solo.facts import Note, Tracked
from tarry.rules.story.facts import Counted, Retitled

EVENT, STEP = "event", "step"
Value = TypeVar("Value")
REFERENCES: dict[type, tuple[str, str]] = {
    Note: ("amends", EVENT),
    Revealed: ("event", EVENT),
    Retitled: ("event", EVENT),
    Undo: ("step", STEP),
    Sheet: ("number", CHARACTER),
    Counted: ("character", CHARACTER),
    SpellCast: ("character", CHARACTER),
    Tracked: ("character", CHARACTER),
    SheetChanged: ("encounter", ENCOUNTER),
    Terms: ("pursues", ENCOUNTER),
    Seat: ("characters", CHARACTER),
}


def renumbered(value: Value, number: Callable[[str, int], int]) -> Value:
    """The value, with other numbers for what it points at.

    `number` is given the kind of thing that is pointed at, and its old number.
    """
    if not isinstance(value, tuple):
        return value
    kind: Any = type(value)
    new: Any = getattr(kind, "_make", tuple)(renumbered(item, number) for item in value)
    field, what = REFERENCES.get(kind, ("", ""))
    if field and (old := getattr(new, field)):
        many = isinstance(old, tuple)
        new = new._replace(
            **{field: tuple(number(what, n) for n in old) if many else number(what, old)}
        )
    return cast(Value, new)


def referred_to(value: object, what: str) -> list[int]:
    """The numbers of one kind of thing that a fact points at."""
    found: list[int] = []

    def noted(kind: str, number: int) -> int:
        found.extend([number] if kind == what else [])
        return number

    renumbered(value, noted)
    return found
