"""Refusing a draw before any die is thrown, as a refusal after one would be a free second try."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tarry.rules import limits
from tarry.rules.dice.reach import Reach, explodes, reach
from tarry.rules.names import listed_briefly
from tarry.rules.refusal import Refusal
from tarry.rules.solo.drawing import MOST_ROLLS, Find
from tarry.rules.solo.random_table import RandomTable
from tarry.rules.solo.references import Kind, Part, is_dice, parts
from tarry.rules.typed import fold

_TOO_MANY = MOST_ROLLS + 1


class _Call(NamedTuple):
    """A table that a row rolls, and how many times it may."""

    key: str
    times: Reach


class _Outcome(NamedTuple):
    """What one total of a table's dice leads to."""

    rolls: int  # the table's own, and the dice in the rows
    calls: tuple[_Call, ...]

    def can_end(self, ending: Mapping[str, int]) -> bool:
        return all(key in ending or not times.low for key, times in self.calls)

    def at_best(self, costs: Mapping[str, int]) -> int:
        inner = sum(times.low * costs[key] for key, times in self.calls if times.low)
        return min(_TOO_MANY, self.rolls + inner)

    def at_worst(self, costs: Mapping[str, int]) -> int:
        inner = sum(times.high * costs[key] for key, times in self.calls)
        return min(_TOO_MANY, self.rolls + inner)


_Web = dict[str, set[_Outcome]]


def check_it_ends(names: Sequence[str], find: Find) -> None:
    """A row may roll its own table again, so long as some other row does not."""
    limits.at_most(len(names), MOST_ROLLS, "rolls in one step")
    keys = [fold(name) for name in names]
    web = _reached(keys, find)
    fewest = _fewest(web)
    if endless := [found.table.name for key in web if key not in fewest and (found := find(key))]:
        message = f"That is a loop: a roll on {listed_briefly(endless)} would never end."
        raise Refusal("loop", message, "Give one of its tables a row that does not lead back.")
    most: dict[str, int] = {}
    if sum(_most(key, web, fewest, most, 1) for key in keys) > MOST_ROLLS:
        message = f"That could go over the limit of {MOST_ROLLS} rolls in one step."
        raise Refusal("limit", message, "The dice and tables in a row count too.")


def results_of(count: str) -> Reach:
    """The fewest and the most results that a count gives. Exploding dice can pass any limit."""
    low, high = reach(count or "1")
    return Reach(max(0, low), _TOO_MANY if count and explodes(count) else max(0, high))


def _reached(keys: list[str], find: Find) -> _Web:
    web: _Web = {}
    waiting = list(keys)
    for key in waiting:
        if key not in web and (source := find(key)):
            web[key] = _outcomes(source.table, find)
            waiting += _called_by(key, web)
    return web


def _called_by(key: str, web: _Web) -> list[str]:
    return sorted({call.key for outcome in web[key] for call in outcome.calls})


def _of_row(found: list[Part], find: Find) -> _Outcome:
    dice = sum(part.kind is Kind.DICE or is_dice(part.times) for part in found)
    tables = [(part.text, results_of(part.times)) for part in found if part.kind is Kind.TABLE]
    calls = (_Call(fold(name), times) for name, times in tables if times.high and find(name))
    return _Outcome(dice, tuple(calls))


def _outcomes(table: RandomTable, find: Find) -> set[_Outcome]:
    if not table.nested:
        return {_Outcome(1, ())}
    # Rows overlap, so walk along the totals, taking each row up where it starts.
    edges: dict[int, list[tuple[int, _Outcome | None]]] = {}
    for at, row in enumerate(table.rows):
        edges.setdefault(row.low, []).append((at, _of_row(parts(table, row), find)))
        edges.setdefault(row.high + 1, []).append((at, None))
    outcomes, drawn = set(), {}
    for total in sorted(edges):
        for at, outcome in edges[total]:
            if outcome:
                drawn[at] = outcome
            else:
                drawn.pop(at, None)
        if drawn:
            calls = tuple(call for row in drawn.values() for call in row.calls)[:_TOO_MANY]
            outcomes.add(_Outcome(1 + sum(row.rolls for row in drawn.values()), calls))
    return outcomes


def _fewest(web: _Web) -> dict[str, int]:
    """The rolls that each table takes at best. One that cannot end is not among them."""
    fewest: dict[str, int] = {}
    before = None
    while fewest != before:
        before = dict(fewest)
        for key in reversed(web):
            if ending := [outcome for outcome in web[key] if outcome.can_end(fewest)]:
                fewest[key] = min(outcome.at_best(fewest) for outcome in ending)
    return fewest


def _most(key: str, web: _Web, fewest: dict[str, int], most: dict[str, int], depth: int) -> int:
    """The rolls that a table takes at worst. Met again inside itself, it counts at its best."""
    if depth > MOST_ROLLS:
        return _TOO_MANY
    if key not in most:
        most[key] = fewest[key]
        tables = _called_by(key, web)
        costs = {inner: _most(inner, web, fewest, most, depth + 1) for inner in tables}
        most[key] = max(outcome.at_worst(costs) for outcome in web[key])
    return most[key]
