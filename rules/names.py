"""Finding things by name, and the singular and plural of a creature's."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from tarry.rules.refusal import Refusal
from tarry.rules.request import Request
from tarry.rules.typed import fold
from tarry.rules.wording import brief, listed

_IRREGULAR = {
    "wolves": "wolf", "dwarves": "dwarf", "elves": "elf", "thieves": "thief", "knives": "knife",
    "mice": "mouse", "geese": "goose", "oxen": "ox", "children": "child", "fungi": "fungus",
    "cyclopes": "cyclops", "men": "man", "zombies": "zombie", "pixies": "pixie",
    "nixies": "nixie", "brownies": "brownie", "faeries": "faerie", "genies": "genie",
    "kelpies": "kelpie", "valkyries": "valkyrie", "octopuses": "octopus", "octopi": "octopus",
}  # fmt: skip


def pick(query: str, names: Iterable[str], what: str, action: Request | None = None) -> str:
    """The name meant: an exact match beats a prefix, which beats the start of a later word."""
    known = list(dict.fromkeys(names))
    if query in known:
        return query
    key = fold(query)
    folded = {name: fold(name) for name in known} if key else {}
    for found in (
        [name for name, form in folded.items() if form == key],
        [name for name, form in folded.items() if form.startswith(key)],
        [name for name, form in folded.items() if f" {key}" in form],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(
                "ambiguous", f'"{query}" could be {listed_briefly(found)}.', "Type more of it."
            )
    raise unknown(query, known, what, action)


def misspelt(query: str, names: Iterable[str], likeness: float = 0.7) -> list[str]:
    """The names that it may be a slip for."""
    folded = {fold(name): name for name in names}
    return [folded[form] for form in get_close_matches(fold(brief(query)), folded, 3, likeness)]


def unknown(query: str, names: list[str], what: str, action: Request | None = None) -> Refusal:
    key = fold(brief(query))
    near = misspelt(query, names) + [name for name in names if key in fold(name)][:5]
    hint = f"Choose from {listed_briefly(names)}." if 0 < len(names) <= 12 else ""
    if near:
        hint = f"Did you mean {listed_briefly(list(dict.fromkeys(near)))}?"
    return Refusal("not_found", f'There is no {what} called "{brief(query)}".', hint, action)


def name_taken(what: str, name: str, action: Request | None = None) -> Refusal:
    hint = "" if action else "Change that one, or choose another name."
    return Refusal("name_taken", f"There is already a {what} called {name}.", hint, action)


def listed_briefly(names: list[str], joiner: str = "or") -> str:
    return listed([*names[:12], f"{len(names) - 12} more"] if len(names) > 12 else names, joiner)


@lru_cache(maxsize=256)
def singular(name: str) -> str:
    head, of, tail = name.partition(" of ")
    lower = head.lower()
    for many, one in _IRREGULAR.items():
        if lower.endswith(many) and lower not in ("omen", "specimen"):
            return head[: 1 - len(many)] + one[1:] + of + tail
    if lower.endswith("ies"):
        head = head[:-3] + "y"
    elif re.search(r"(ch|sh|ss|[^a]x)es$", lower):
        head = head[:-2]
    elif re.search(r"[^su]s$", lower) and not lower.endswith("cyclops"):
        head = head[:-1]
    return head + of + tail


@lru_cache(maxsize=256)
def plural(name: str) -> str:
    head, of, tail = name.partition(" of ")
    lower = head.lower()
    if singular(name) != name or lower.endswith(("folk", "people")):
        return name
    for many, one in _IRREGULAR.items():
        if lower.endswith(one) and not lower.endswith(("human", "shaman", "fox")):
            return head[: 1 - len(one)] + many[1:] + of + tail
    if re.search(r"[^aeiou]y$", lower):
        return head[:-1] + "ies" + of + tail
    ending = "es" if lower.endswith(("s", "x", "ch", "sh")) else "s"
    return head + (ending if lower[-1:].isascii() and lower[-1:].isalpha() else "") + of + tail
