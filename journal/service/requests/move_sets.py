"""The sets of moves, and starting a two-move encounter with one."""

from collections.abc import Iterator
from typing import Annotated

from tarry.journal.content.move_sets import OURS, move_set, names_a_file
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import BLANK, Row, columns, heading, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, POST, argument, number, option
from tarry.journal.service.requests.forces import (
    DialectName,
    Foes,
    Forces,
    Later,
    Pcs,
    Sealed,
    started,
)
from tarry.journal.service.requests.grammar import pairs
from tarry.rules.combat.facts import DC, Terms
from tarry.rules.combat.moveset import Author, MoveRule, MoveSet
from tarry.rules.creatures.creature import Need
from tarry.rules.wording import listed


def _move_set(call: Call, query: str | None) -> MoveSet:
    if names_a_file(query):
        call.require_files()
    return move_set(query)


@command(
    "start", '"Two angry goblins" --pc Thrip --foe "2 goblins" --slay 19 --flee 17', *DICE, *POST
)
def start(
    call: Call,
    title: Annotated[str, argument("TITLE", "What to call it.")],
    pcs: Pcs = None,
    foes: Foes = None,
    slay: Annotated[int | None, number("slay", "The DC to Slay.", 1)] = None,
    disarm: Annotated[int | None, number("disarm", "The DC to Disarm.", 1)] = None,
    flee: Annotated[int | None, number("flee", "The DC to Flee.", 1)] = None,
    parley: Annotated[int | None, number("parley", "The DC to Parley.", 1)] = None,
    moves: Annotated[
        str | None, option("moves", "SET", "sneak, loot, explore, or a TOML file of your own.")
    ] = None,
    others: Annotated[list[str] | None, option("dc", "NAME=N", "The DC of any move.")] = None,
    dialect: DialectName = None,
    sealed: Sealed = False,
    later: Later = False,
) -> Reply:
    """Start a two-move encounter.

    With no DCs given, Tarry suggests them from the foes' figures. Once any is given, a move
    without one is unavailable.
    """
    given = [("slay", slay), ("disarm", disarm), ("flee", flee), ("parley", parley)]
    given += pairs(others, "dc", 1, 99)
    dcs = tuple(DC(name, dc) for name, dc in given if dc is not None)
    chosen = _move_set(call, moves)
    terms = Terms(title, "moves", moves=chosen, dcs=dcs)
    forces = Forces(pcs=pcs, foes=foes, dialect=dialect, sealed=sealed, later=later)
    suggested = not dcs and chosen.author is Author.POST
    return started(call, terms, forces, Need.RATING if suggested else Need.NOTHING)


@command("moves", "sneak")
def move_sets(
    call: Call, name: Annotated[str | None, argument("[SET]", "A name, or a TOML file.")] = None
) -> Reply:
    """Show the sets of moves: combat, sneak, loot and explore."""
    sets = [_move_set(call, one) for one in ([name] if name else ["combat", *OURS])]

    def rows() -> Iterator[Row]:
        for position, one in enumerate(sets):
            if position:
                yield BLANK
            yield heading(one.name)
            if one.about:
                yield say(one.about, dim=True)
            yield from columns([[rule.name, _described(rule)] for rule in one.moves])

    return Reply(lambda: {"sets": list(map(answers.as_json, sets))}, rows)


def _described(rule: MoveRule) -> str:
    then = [*rule.follow_ups, *(f"{name} at disadvantage" for name in rule.at_disadvantage)]
    costs = [f"{power} {a}%/{b}%".strip() for power, (a, b) in rule.damage.items()]
    parts = [(f"DC {rule.dc}: " if rule.dc else "") + rule.success]
    if costs:
        parts.append(f"costs {listed(costs, 'or')} of hp on a success/failure")
    return "; ".join([*parts, f"if it fails, {listed(then, 'or') if then else 'you lose'}"])
