"""The totals that a dice expression can show."""

from typing import NamedTuple

from tarry.rules.dice.notation import Node, Operation, Pool, parse
from tarry.rules.refusal import Refusal


class Reach(NamedTuple):
    low: int
    high: int


def reach(dice: str) -> Reach:
    """The lowest and highest totals, leaving explosions aside."""
    return _reach(parse(dice)[1])


def explodes(dice: str) -> bool:
    """Whether a total may lie beyond `reach`."""
    return _explodes(parse(dice)[1])


def _reach(node: Node) -> Reach:
    if isinstance(node, int):
        return Reach(node, node)
    if isinstance(node, Pool):
        keep = node.dice if node.keep is None else node.keep
        kept = keep if keep >= 0 else node.dice + keep
        return Reach(kept * node.lowest, kept * (node.lowest + node.sides - 1))
    lefts, rights = _reach(node.left), _reach(node.right)
    if node.sign == "/" and rights.low <= 0 <= rights.high:
        raise Refusal("bad_dice", "That divides by zero.")
    work = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__, "/": int.__floordiv__}[node.sign]
    totals = [work(left, right) for left in lefts for right in rights]
    return Reach(min(totals), max(totals))


def _explodes(node: Node) -> bool:
    if isinstance(node, Operation):
        return _explodes(node.left) or _explodes(node.right)
    return isinstance(node, Pool) and bool(node.explode)
