"""Reading dice notation. Whatever is not understood is refused, never dropped."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.typed import THOUSANDS, plain
from tarry.rules.wording import brief


class Pool(NamedTuple):
    text: str
    dice: int
    sides: int
    lowest: int = 1
    keep: int | None = None  # how many are kept or, if negative, dropped
    high: bool = True  # whether those kept are the highest
    explode: range = range(0)
    reroll: range = range(0)
    once: bool = False


class Operation(NamedTuple):
    sign: str
    left: "Node"
    right: "Node"


Node: TypeAlias = int | Pool | Operation

_POOL = re.compile(r"(\d*) ?d ?(\d+|%|f(?![a-z]{3}))", re.I)
_EDGE = r"(adv|dis)(?:advantage|antage|adv)?"
_COMPARISON = r" ?([<>] ?=|<|>|=)? ?(\d+)"
_RULE = re.compile(
    rf" ?(?:(?P<edge>{_EDGE})|(?P<keep>[kd] ?[hl]|k|d(?= ?\d))(?: ?(?P<n>\d+))?"
    rf"|(?P<explode>!)(?:{_COMPARISON})?|(?P<reroll>r ?[or]|r){_COMPARISON})",
    re.I,
)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[str, Node]:
    """The expression in tidy form, and its tree."""
    limits.at_most(len(text), limits.EXPRESSION, "characters in a dice expression")
    tidy = re.sub(r"^[/!.](roll|r)\b ?", "", plain(text), flags=re.I)
    tidy = re.sub(r"(?<![\w\[])d66\b", "(d6*10+d6)", tidy, flags=re.I)  # 1d66 has 66 sides
    # This is the form that is stored, and that `verify` must be able to read.
    limits.at_most(len(tidy), limits.EXPRESSION, "characters in a dice expression")
    reader = _Reader(_edge_to_die(tidy))
    tree = reader.sum(0)
    if reader.rest():
        raise reader.stuck()
    limits.at_most(reader.dice, limits.DICE, "dice in an expression")
    return tidy, tree


def _edge_to_die(text: str) -> str:
    """`adv+3` and `d20+3 adv` both mean `d20adv+3`."""
    if found := re.match(rf"{_EDGE}\b(?! ?\d*d)", text, re.I):
        return f"d20{found[1]}{text[found.end() :]}"
    found = re.search(rf" {_EDGE}$", text, re.I) or re.match(rf"{_EDGE} ", text, re.I)
    if found:
        rest = text[: found.start()] + text[found.end() :]
        d20s = list(re.finditer(r"d20(?!\d)(?![^\[]*\])", rest, re.I))
        if len(d20s) == 1:
            # The rolls on record hold the pool's text, so the edge stays next to the die.
            return rest[: d20s[0].end()] + found[1] + rest[d20s[0].end() :]
    return text


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.dice = 0

    def rest(self) -> str:
        return self.text[self.at :].strip()

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        start = self.at + self.text.startswith(" ", self.at)
        found = re.compile(pattern).match(self.text, start)
        if found:
            self.at = found.end()
        return found

    def stuck(self) -> Refusal:
        rest = self.rest()
        where = f'"{brief(rest)}" is not understood' if rest else "it ends too soon"
        return Refusal(
            "bad_dice",
            f'Cannot roll "{brief(self.text)}": {where}.',
            "Dice look like 2d6+1, 4d6kh3, d20 adv or 3d6x10. A label is a second argument.",
        )

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.take(r"[+-]"):
            node = Operation(sign[0], node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.signed(depth)
        while sign := self.take(r"[*xX×/÷]"):
            node = Operation("/" if sign[0] in "/÷" else "*", node, self.signed(depth))
        return node

    def signed(self, depth: int) -> Node:
        negative = False
        while sign := self.take(r"[+-]"):
            negative ^= sign[0] == "-"
        node = self.atom(depth)
        while tag := self.take(r"\[[^\[\]]*\]"):
            if isinstance(node, Pool):
                node = node._replace(text=node.text + tag[0])
        return Operation("-", 0, node) if negative else node

    def atom(self, depth: int) -> Node:
        if self.take(r"\("):
            limits.at_most(depth + 1, limits.BRACKETS, "levels of brackets")
            node = self.sum(depth + 1)
            if not self.take(r"\)"):
                raise self.stuck()
            return node
        if found := self.take(_POOL):
            return self.pool(found)
        if found := self.take(rf"{THOUSANDS}|\d+"):
            number = int(found[0].replace(",", ""))
            limits.at_most(number, limits.NUMBER, "for a number")
            return number
        raise self.stuck()

    def pool(self, found: re.Match[str]) -> Pool:
        kind = found[2].lower()
        sides = {"%": 100, "f": 3}.get(kind) or int(kind)
        limits.at_most(sides, limits.SIDES, "sides on a die")
        if not sides:
            raise Refusal("bad_dice", "A die needs at least one side.")
        pool = Pool("", int(found[1] or 1), sides, -1 if kind == "f" else 1)
        while rule := self.take(_RULE):
            pool = _ruled(pool, rule)
        self.dice += pool.dice
        return pool._replace(text=self.text[found.start() : self.at].strip())


def _ruled(pool: Pool, rule: re.Match[str]) -> Pool:
    text = rule[0].replace(" ", "").lower()
    if rule["explode"] or rule["reroll"]:
        faces = _faces(pool, text)
        once = text.startswith("ro")
        if pool.explode if rule["explode"] else pool.reroll:
            raise Refusal("bad_dice", f'"{text}" repeats a rule. Give one range, as in r<3.')
        if not faces:
            raise Refusal("bad_dice", f'"{text}" fits no face of that die.')
        if len(faces) == pool.sides and not once:
            raise Refusal("bad_dice", f'"{text}" fits every face, so the roll would never end.')
        if rule["explode"]:
            return pool._replace(explode=faces)
        return pool._replace(reroll=faces, once=once)
    if pool.keep is not None:
        raise Refusal("bad_dice", "Dice take only one of kh, kl, dh, dl, adv and dis.")
    if rule["edge"]:
        if pool.dice != 1:
            raise Refusal("bad_dice", "Advantage and disadvantage go on one die, as in d20 adv.")
        return pool._replace(dice=2, keep=1, high=text.startswith("adv"))
    kind, number = rule["keep"].replace(" ", "").lower(), int(rule["n"] or 1)
    if kind == "d" and (number in _USUAL_SIDES or number >= pool.dice):
        hint = f"Write dl{number} to drop the lowest, or +d{number} to add a die."
        raise Refusal("bad_dice", f'"{text}" could be dice to drop, or another die.', hint)
    if not 1 <= number <= pool.dice:
        raise Refusal(
            "bad_dice", f'"{text}" needs a number from 1 to {pool.dice}, the dice rolled.'
        )
    return pool._replace(keep=-number if kind[0] == "d" else number, high=kind not in ("kl", "dh"))


def _faces(pool: Pool, text: str) -> range:
    low, high = pool.lowest, pool.lowest + pool.sides - 1
    found = re.search(_COMPARISON, text)
    sign, n = (found[1] or "=", int(found[2])) if found else ("=", high)
    bounds = {"=": (n, n), "<": (low, n - 1), "<=": (low, n), ">": (n + 1, high), ">=": (n, high)}
    first, last = bounds[sign]
    return range(max(first, low), min(last, high) + 1)
