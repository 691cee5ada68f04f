"""A name for each table that no other has, that a row can refer to, and that is easy to type."""

from collections import Counter
from collections.abc import Sequence

from tarry.journal.domain.campaign import DEATH
from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.solo.references import is_dice, split_count
from tarry.rules.typed import as_name, fold, inert, plain

_ROOM = limits.NAME - 12  # for a word or a number after it


def usable(name: str) -> str:
    """A name that a table can safely have.

    In braces, a name could pass for dice or a count; and "death" would change how fights end.
    """
    try:
        name = as_name(plain(inert(name)).replace("{", "(").replace("}", ")")[:_ROOM])
    except Refusal:
        return "Table"
    if not fold(name):
        return "Table"
    if split_count(name)[0] and not is_dice(name):
        return f"Table {name}"
    return f"{name} table" if is_dice(name) or fold(name) == DEATH else name


def distinct(paths: Sequence[Sequence[str]], assumed: list[str]) -> list[str]:
    """A path ends in a table's own name. Namesakes take on what is before it, or else a number."""
    own = [" ".join(path[-1].split()) for path in paths]
    names = [usable(name) for name in own]
    for depth in range(2, max(map(len, paths), default=0) + 1):
        uses = Counter(map(fold, names))
        names = [
            usable(_joined(path[-depth:])) if uses[fold(name)] > 1 else name
            for name, path in zip(names, paths, strict=True)
        ]
    taken, seen = set(map(fold, names)), Counter[str]()
    for at, name in enumerate(names):
        seen[key := fold(name)] += 1
        if seen[key] > 1:
            while f"{key} {seen[key]}" in taken:
                seen[key] += 1
            names[at] = f"{name} {seen[key]}"
            taken.add(fold(names[at]))
    assumed += [
        f'"{old}" is called "{new}"'
        for old, new in zip(own, names, strict=True)
        if plain(old) != new
    ]
    return names


def _joined(path: Sequence[str]) -> str:
    name = ""
    for part in reversed(path):
        if not fold(name).startswith(fold(part)):
            name = f"{part} {name}"
    return name
