"""A fact is something that happened. It is stored as one event, and can be told by itself.

Field names and defaults are the file format: a field that holds its default is not stored. So
fields may be added, with a default, and never renamed, removed or given another default.
"""

from typing import Any, NamedTuple, TypeAlias, TypeVar

Fact: TypeAlias = tuple[Any, ...]
FactType = TypeVar("FactType", bound=type[Fact])
FACTS: list[type[Fact]] = []


def fact(kind: FactType) -> FactType:
    """Marks a named tuple as a fact, which equals no tuple of another type."""
    for name, method in (("__eq__", _same), ("__ne__", _differs)):
        setattr(kind, name, method)
    FACTS.append(kind)
    return kind


def _same(one: Fact, other: Any) -> bool:
    return type(one) is type(other) and tuple.__eq__(one, other)


def _differs(one: Fact, other: Any) -> bool:
    return type(one) is not type(other) or tuple.__ne__(one, other)


def often_changed(kind: FactType) -> FactType:
    """Give a named tuple a `_replace` that takes half the time, for replaying years of play."""
    places = {field: at for at, field in enumerate(kind._fields)}  # type: ignore[attr-defined]

    def replace(old: Fact, /, **changes: object) -> Fact:
        values = [*old]
        for field in changes:
            values[places[field]] = changes[field]
        return tuple.__new__(kind, values)

    kind._replace = replace  # type: ignore[attr-defined]
    return kind


@fact
class Undo(NamedTuple):
    step: int
    echo: bool = False  # the same undo, repeated on a further stream that the step touched
    why: str = ""


@fact
class Hidden(NamedTuple):
    """All that the chain holds of something hidden: the SHA-256 of a salt and its facts."""

    digest: str


@fact
class Revealed(NamedTuple):
    """The facts follow it again, as events of their own."""

    event: int
    at: str  # when it was hidden
    salt: str
    facts: str
    digest: str = ""  # in place of those two, if it is closed unopened, as later words replaced it


class Withheld(NamedTuple):
    """What a reader gets for an event that they may not see at all. It is never stored."""

    topic: str


@fact
class Merged(NamedTuple):
    """The end of a merge.

    It follows the steps that were joined from another copy, whose rows are kept beside it.
    """

    fork: int  # the last event that the two copies had in common
    receipt: str  # the other copy's
    digest: str  # of the rows that are kept
    joined: int = 0  # steps that count from now on
    aside: int = 0  # steps of a line that lost a clash
    kept: str = ""  # "mine" or "theirs", if there was one
