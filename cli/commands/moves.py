"""Two-move encounters."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from tarry.cli.call import Call, Reply
from tarry.cli.parsing.declare import (
    DICE,
    FIGHT,
    POST,
    ROLLS,
    argument,
    command,
    flag,
    number,
    option,
)
from tarry.cli.parsing.forces import DialectName, Foes, Forces, Later, Pcs, Sealed, started
from tarry.cli.parsing.wording import pairs
from tarry.cli.screens.layout import BLANK, Row, columns, heading, say
from tarry.cli.stepping import fought
from tarry.journal.commands.fights import MakeMove, MakeNamedMove
from tarry.rules.combat.facts import DC, Move, Terms
from tarry.rules.combat.moveset import Author, MoveRule, MoveSet
from tarry.rules.creatures.creature import Need
from tarry.rules.refusal import Refusal
from tarry.rules.typed import listed

SYSTEM = "moves"
MOVE = ("total", *ROLLS)
Way = Annotated[list[str] | None, argument("[WAY]", "A power, or an attack on the sheet.")]


class Manner(NamedTuple):
    modifier: Annotated[int | None, number("--mod", "In place of the sheet's modifier.")] = None
    advantage: Annotated[bool, flag("--advantage", "Roll two dice, and keep the higher.")] = False
    disadvantage: Annotated[bool, flag("--disadvantage", "Keep the lower.")] = False
    declared: Annotated[bool, flag("--declare", "Record the choice; `next` rolls it.")] = False


class Blow(NamedTuple):
    power: Annotated[str, option("--power", "POWER", "strong, moderate or weak.")] = ""
    attack: Annotated[str, option("--attack", "NAME", "An attack on the sheet.")] = ""
    knock_out: Annotated[bool, flag("--knock-out", "Spare them; needs a martial weapon.")] = False
    martial: Annotated[bool, flag("--martial", "The weapon is a martial one.")] = False


def _move_set(call: Call, query: str | None) -> MoveSet:
    from tarry.journal.content.move_sets import move_set

    if call.embedded and query and not query.isalpha():
        raise Refusal("usage", "A program may name a set of moves, and not a file.")
    return move_set(query)


@command(
    "start", '"Two angry goblins" --pc Thrip --foe "2 goblins" --slay 19 --flee 17', *DICE, *POST
)
def start(
    call: Call,
    title: Annotated[str, argument("TITLE", "What to call it.")],
    pcs: Pcs = None,
    foes: Foes = None,
    slay: Annotated[int | None, number("--slay", "The DC to Slay.", 1)] = None,
    disarm: Annotated[int | None, number("--disarm", "The DC to Disarm.", 1)] = None,
    flee: Annotated[int | None, number("--flee", "The DC to Flee.", 1)] = None,
    parley: Annotated[int | None, number("--parley", "The DC to Parley.", 1)] = None,
    moves: Annotated[
        str | None, option("--moves", "SET", "sneak, loot, explore, or a TOML file of your own.")
    ] = None,
    others: Annotated[list[str] | None, option("--dc", "NAME=N", "The DC of any move.")] = None,
    dialect: DialectName = None,
    sealed: Sealed = False,
    later: Later = False,
) -> Reply:
    """Start a two-move encounter.

    With no DCs given, Tarry suggests them from the foes' figures. Once any is given, a move
    without one is unavailable.
    """
    given = [("slay", slay), ("disarm", disarm), ("flee", flee), ("parley", parley)]
    given += pairs(others, "--dc", 1, 99)
    dcs = tuple(DC(name, dc) for name, dc in given if dc is not None)
    chosen = _move_set(call, moves)
    terms = Terms(title, SYSTEM, moves=chosen, dcs=dcs)
    forces = Forces(pcs=pcs, foes=foes, dialect=dialect, sealed=sealed, later=later)
    suggested = not dcs and chosen.author is Author.POST
    return started(call, terms, forces, Need.RATING if suggested else Need.NOTHING)


def _made(
    call: Call,
    name: str,
    manner: Manner,
    blow: Blow = Blow(),  # noqa: B008
    way: Way = None,
    *,
    shortened: bool = False,
) -> Reply:
    move = Move(name, say=call.say, **manner._asdict(), **blow._asdict())
    return fought(call, MakeNamedMove(move, " ".join(way or ()), call.encounter, shortened))


@command("slay", "strong --dice 17", *MOVE)
def slay(call: Call, blow: Blow, manner: Manner, way: Way = None) -> Reply:
    """Kill the foes or knock them out, at a price in hp."""
    return _made(call, "slay", manner, blow, way)


@command("disarm", '--say "I kick the knife away"', *MOVE)
def disarm(call: Call, manner: Manner) -> Reply:
    """Make a single foe harmless."""
    return _made(call, "disarm", manner)


@command("flee", "--advantage", *MOVE)
def flee(call: Call, manner: Manner) -> Reply:
    """Get away."""
    return _made(call, "flee", manner)


@command("parley", '--total 6 --say "Stay back!"', *MOVE)
def parley(call: Call, manner: Manner) -> Reply:
    """Talk them round."""
    return _made(call, "parley", manner)


@command("move", "creep", *MOVE)
def move(
    call: Call,
    name: Annotated[str, argument("NAME", "A move of this encounter's set.")],
    blow: Blow,
    manner: Manner,
    way: Way = None,
) -> Reply:
    """Make a move of any set, by name."""

    return _made(call, name, manner, blow, way, shortened=True)


@command("boon", "2", *FIGHT)
def boon(call: Call, choice: Annotated[str, argument("N", "The boon's number.")]) -> Reply:
    """Choose the boon for a natural 20."""
    return fought(call, MakeMove(Move("boon", choice=choice, say=call.say), call.encounter, SYSTEM))


@command("surrender", '--say "I yield"', *FIGHT)
def surrender(call: Call) -> Reply:
    """Lose without a roll."""
    return _made(call, "surrender", Manner())


@command("give-up", '--say "too many guards"', *FIGHT)
def give_up(call: Call) -> Reply:
    """Stop trying, where there is no fight to surrender."""
    return _made(call, "surrender", Manner())


@command("moves", "sneak")
def move_sets(
    call: Call, name: Annotated[str | None, argument("[SET]", "A name, or a TOML file.")] = None
) -> Reply:
    """Show the sets of moves: combat, sneak, loot and explore."""
    from tarry.journal.content.move_sets import OURS
    from tarry.journal.queries import answers

    sets = [_move_set(call, one) for one in ([name] if name else ["combat", *OURS])]

    def screen() -> Iterator[Row]:
        for position, one in enumerate(sets):
            if position:
                yield BLANK
            yield heading(one.name)
            if one.about:
                yield say(one.about, dim=True)
            yield from columns([[rule.name, _described(rule)] for rule in one.moves])

    return Reply(lambda: {"sets": list(map(answers.whole, sets))}, screen)


def _described(rule: MoveRule) -> str:
    then = [*rule.follow_ups, *(f"{name} at disadvantage" for name in rule.at_disadvantage)]
    costs = [f"{power} {a}%/{b}%".strip() for power, (a, b) in rule.damage.items()]
    parts = [(f"DC {rule.dc}: " if rule.dc else "") + rule.success]
    if costs:
        parts.append(f"costs {listed(costs, 'or')} of hp on a success/failure")
    return "; ".join([*parts, f"if it fails, {listed(then, 'or') if then else 'you lose'}"])
