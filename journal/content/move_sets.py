"""Sets of moves: the post's, ours, and a user's own from TOML."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from tarry.journal.content.files import naming_the_place, read_text
from tarry.rules.combat.moves.tables import COMBAT
from tarry.rules.combat.moveset import Author, Cost, MoveRule, MoveSet
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.typed import as_name, fold, within
from tarry.rules.wording import listed

OURS = ("sneak", "loot", "explore")
MOST_IN_A_SET = 12
_RESERVED = ("next", "boon", "surrender", "fate")
_SET = {"name": str, "about": str, "fate": bool, "moves": dict}
_MOVE = {
    "success": str, "dc": int, "follow_ups": list, "at_disadvantage": list, "boons": list,
    "damage": dict, "foes": str, "attack": bool, "escape": bool, "single_foe": bool,
}  # fmt: skip


def names_a_file(query: str | None) -> bool:
    return bool(re.search(r"[./\\]", query or ""))


def move_set(query: str | None) -> MoveSet:
    """A set of moves, by name, or by the path of a TOML file."""
    if query and names_a_file(query):
        return _read(Path(query))
    stem = re.sub("ing$", "", fold(query or COMBAT.name))
    name = pick(stem, (COMBAT.name, *OURS), "set of moves", request("moves"))
    return COMBAT if name == COMBAT.name else _ours(name)


@cache
def _ours(name: str) -> MoveSet:
    return _read(Path(__file__).with_name(f"{name}.toml"))._replace(author=Author.TARRY)


def _read(path: Path) -> MoveSet:
    text = read_text(path)
    with naming_the_place(path.name):
        return read_move_set(text, path.stem)


def read_move_set(text: str, name: str) -> MoveSet:
    try:
        fields = _fields(tomllib.loads(text), _SET, "the set")
    except (ValueError, RecursionError) as error:
        curly = "TOML needs straight quotes, not curly ones." if re.search("[“”‘’]", text) else ""
        raise Refusal("bad_moves", f"That is not valid TOML: {error}.", curly) from None
    moves = tuple(_move(key, value) for key, value in fields.get("moves", {}).items())
    names = [move.name for move in moves]
    if not 0 < len(set(names)) == len(names) <= MOST_IN_A_SET:
        message = f"A set has 1 to {MOST_IN_A_SET} moves, each under its own [moves.NAME]."
        raise Refusal("bad_moves", message)
    for move in moves:
        follow = move.follow_ups + move.at_disadvantage
        if strange := [other for other in follow if other not in names]:
            message = f'{move.title} is followed by "{strange[0]}", which is no move of the set.'
            raise Refusal("bad_moves", message)
        if len(set(follow)) < len(follow):
            raise Refusal("bad_moves", f"{move.title} lists a follow-up twice.")
    name = as_name(fields.get("name", name))
    return MoveSet(name, moves, fields.get("about", "").strip(), fields.get("fate", True))


def _fields(table: Any, kinds: dict[str, type], what: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise Refusal("bad_moves", f"{what.capitalize()} must be a table of keys.")
    fields = {re.sub("[- ]", "_", fold(key)): value for key, value in table.items()}
    if len(fields) < len(table):
        raise Refusal("bad_moves", f"{what.capitalize()} has a key twice.")
    for key, value in fields.items():
        if key not in kinds:
            message = f'There is no key "{key}" in {what}.'
            raise Refusal("bad_moves", message, f"The keys are {listed(kinds)}.")
        texts = not isinstance(value, list) or all(isinstance(item, str) for item in value)
        if type(value) is not kinds[key] or not texts:
            kind = {str: "text", int: "a whole number", bool: "true or false", dict: "a table"}
            wanted = kind.get(kinds[key], "a list of texts")
            raise Refusal("bad_moves", f'"{key}" in {what} must be {wanted}.')
    return fields


def _word(text: str, what: str) -> str:
    word = " ".join(as_name(text, what).lower().split())
    if re.search(r"[=:]|^-", word):
        raise Refusal("bad_moves", f'The {what} "{word}" may not hold = or : or begin with -.')
    return word


def _move(key: str, table: Any) -> MoveRule:
    name = _word(key, "move")
    if name in _RESERVED:
        raise Refusal("bad_moves", f'A move may not be called "{name}", which is a command.')
    fields = _fields(table, _MOVE, f"the move {name}")
    for follow in ("follow_ups", "at_disadvantage"):
        fields[follow] = tuple(_word(other, "move") for other in fields.get(follow, ()))
    fields["boons"] = tuple(as_name(boon, "boon") for boon in fields.get("boons", ()))
    fields["success"] = as_name(fields.get("success", "succeed"), "success")
    if "foes" in fields:
        fields["foes"] = as_name(fields["foes"], "fate of the foes")
    if "dc" in fields:
        within(fields["dc"], f"The DC of {name}", 1, 99)
    damage = fields.get("damage", {})
    if damage and all(isinstance(cost, dict) for cost in damage.values()):
        within(len(damage), f"The number of powers of {name}", 1, MOST_IN_A_SET)
        fields["damage"] = {_word(p, "power"): _cost(cost, name) for p, cost in damage.items()}
    elif damage:
        fields["damage"] = {"": _cost(damage, name)}
    return MoveRule(name, **fields)


def _cost(table: Any, name: str) -> Cost:
    fields = _fields(table, dict.fromkeys(Cost._fields, int), f"the damage of {name}")
    shares = [fields.get(key, 0) for key in Cost._fields]
    return Cost(*(within(share, "Damage, as a percentage of hp,", 0, 100) for share in shares))
