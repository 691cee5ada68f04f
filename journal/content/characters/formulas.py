"""The arithmetic of Foundry's formulas, such as `floor(@classes.monk.levels / 2) + 1`."""

import math
import re
from collections.abc import Callable

from tarry.rules import limits

_TOKEN = re.compile(r"[0-9]*\.?[0-9]+|@[\w.]+(?:-[a-zA-Z][\w.]*)*|[a-zA-Z.]+|\S")
_OF_ONE: dict[str, Callable[[float], float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "abs": abs,
    "round": lambda number: math.floor(number + 0.5),  # JavaScript rounds a half upwards
}
_OF_MANY: dict[str, Callable[[list[float]], float]] = {"min": min, "max": max}


class Unreadable(Exception):
    """The formula needs something that this arithmetic lacks."""


def evaluate(formula: str, look_up: Callable[[str], float | None]) -> float:
    """A formula's value. `look_up` gives the value of a reference, named without its `@`."""
    if len(formula) > limits.EXPRESSION:
        raise Unreadable
    parser = _Parser(_TOKEN.findall(formula)[::-1], look_up)
    value = parser.sum(0)
    if parser.tokens:
        raise Unreadable
    return value


class _Parser:
    def __init__(self, tokens: list[str], look_up: Callable[[str], float | None]) -> None:
        self.tokens, self.look_up = tokens, look_up

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def sum(self, depth: int) -> float:
        value = self.product(depth)
        while self.tokens and self.tokens[-1] in ("+", "-"):
            value += self.product(depth)
        return _bounded(value)

    def product(self, depth: int) -> float:
        value = self.signed(depth)
        while operator := self.take("*", "/"):
            other = self.signed(depth)
            if operator == "/" and not other:
                raise Unreadable
            value = _bounded(value * other if operator == "*" else value / other)
        return value

    def signed(self, depth: int) -> float:
        sign = 1
        while operator := self.take("+", "-"):
            sign *= -1 if operator == "-" else 1
        return sign * _bounded(self.atom(depth))

    def atom(self, depth: int) -> float:
        token = self.tokens.pop() if self.tokens else ""
        if re.fullmatch(r"[0-9]*\.?[0-9]+", token):
            return float(token)
        if token.startswith("@") and (value := self.look_up(token[1:])) is not None:
            return value
        name = token.removeprefix("Math.")
        if token != "(" and not self.take("("):
            raise Unreadable
        values = self.arguments(depth + 1)
        if name in _OF_MANY:
            return _OF_MANY[name](values)
        if len(values) > 1 or (token != "(" and name not in _OF_ONE):
            raise Unreadable
        return values[0] if token == "(" else _OF_ONE[name](values[0])

    def arguments(self, depth: int) -> list[float]:
        if depth > limits.BRACKETS:
            raise Unreadable
        values = [self.sum(depth)]
        while self.take(","):
            values.append(self.sum(depth))
        if not self.take(")"):
            raise Unreadable
        return values


def _bounded(value: float) -> float:
    if not abs(value) <= limits.NUMBER:
        raise Unreadable
    return value
