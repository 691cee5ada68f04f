"""A fight's panel: who stands where, and what may be done."""

from collections.abc import Iterator
from itertools import groupby

from tarry.journal.dice import seals
from tarry.journal.narration import Mark, Span, Spans
from tarry.journal.narration.spans import runs, spans
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.service import actions
from tarry.journal.service.call import Call
from tarry.journal.service.layout import BLANK, Cell, Row, bar, columns, heading, say, to_type
from tarry.journal.service.offers import experience
from tarry.rules.combat import referee
from tarry.rules.combat.experience import xp_won
from tarry.rules.combat.fight import result_of
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.referee import AnyFight
from tarry.rules.combat.system import Option
from tarry.rules.request import request
from tarry.rules.wording import listed, percent


def health(hp: int, most: int) -> Span:
    return Span(bar(hp / max(1, most)), Mark.GOOD if 2 * hp >= most else Mark.BAD)


def in_play(fight: AnyFight) -> list[Fighter]:
    """The fighters, without the hit points of creatures, where the system makes no use of them."""
    counted = referee.system(fight).NEEDS_HP
    return [f if f.sheet or counted else f._replace(hp=None) for f in fight.fighters]


def participants(fight: AnyFight) -> Iterator[Row]:
    table: list[list[Cell]] = []
    for (_, name), same in groupby(in_play(fight), lambda f: (f.side, f.group or f.name)):
        members = list(same)
        if members[0].sheet or len(members) == 1:
            table += [[member.name, _one(member)] for member in members]
        else:
            table.append([f"{len(members)} {name}", _group(members)])
    yield from columns(table)


def _one(fighter: Fighter) -> Spans:
    facts = []
    hp, most = fighter.hp, fighter.max_hp
    if fighter.hd is not None:
        facts.append(f"{fighter.hd}/{fighter.max_hd} HD")
    if hp is not None and most and (fighter.sheet or fighter.hd is None):
        facts.append(f"{hp}/{most} hp")
    if fighter.hd is not None:
        hp, most = fighter.hd, fighter.max_hd
    facts += [one.name for one in fighter.sheet.conditions] if fighter.sheet else []
    if not fighter.standing or not facts:
        facts.append(_state(fighter))
    gauge: Spans = spans(health(hp, most), " ") if hp is not None and most else ()
    return spans(*gauge, ", ".join(facts))


def _state(fighter: Fighter) -> str:
    if fighter.fate == "alive":
        return fighter.state.value if fighter.sheet else "survived"
    return fighter.fate or fighter.state.value


def _group(members: list[Fighter]) -> str:
    states: dict[str, list[str]] = {}
    for member in members:
        left = f"{member.hd} HD" if member.hd else f"{member.hp} hp" if member.hp else ""
        state = f"at {left}" if member.standing and left and not member.fate else _state(member)
        states.setdefault(state, []).append(member.name)
    if len(states) == 1:
        (state,) = states
        return f"each {state}" if state.startswith("at ") else state
    parts = []
    for state, names in states.items():
        numbers = [
            f"{first}" + (f"-{last}" if last > first else "") for _, first, last in runs(names)
        ]
        parts.append(f"#{', '.join(numbers)} {state}")
    return "; ".join(parts)


def stakes(option: Option, view: EncounterView) -> Spans:
    if option.dc is None:
        danger = view.danger(option)
        return spans(option.stakes, ". " * bool(danger and option.stakes), Span(danger, Mark.BAD))
    dc = f"DC {option.dc}" + (" at disadvantage" if option.disadvantage else "")
    words = Span(option.stakes, Mark.BAD if option.fatal else Mark.PLAIN)
    return spans(Span(dc, Mark.STRONG), f", {percent(option.chance or 0)}: ", words)


def choices(view: EncounterView, call: Call) -> Iterator[Row]:
    table: list[list[Cell]] = [
        [to_type(call.spell(way.to_type)), stakes(way.option, view)] for way in actions.ways(view)
    ]
    if view.options and view.fight.terms.system != "moves" and call.sees_everything:
        finish = request("finish", word="WORD" if view.seal else None)
        about = "play on to the end with the defaults"
        table.append([to_type(call.spell(actions.to_type(finish, view))), about])
    yield from columns(table)


def standing(view: EncounterView) -> Iterator[Row]:
    fight = view.fight
    yield from participants(fight)
    yield BLANK
    if not fight.ended:
        yield heading(view.stage)
        return
    winner = fight.outcome and fight.outcome.winner
    result = result_of(winner, True, fight.ended.abandoned, fight.terms.peaceful)
    yield heading(f'"{fight.terms.title}" is {result}.')
    yield from losses(fight)


def losses(fight: AnyFight) -> Iterator[Row]:
    """What became of characters, which the result alone does not say."""
    for state, befell in ((State.DEAD, "Died there"), (State.CAPTURED, "Taken captive there")):
        if names := [f.name for f in fight.fighters if f.sheet and f.state is state]:
            yield say(Span(f"{befell}: {listed(names)}.", Mark.BAD))


def panel(view: EncounterView, call: Call) -> Iterator[Row]:
    yield from standing(view)
    if offer := experience(view):
        worth, shared_by = xp_won(view.fight) or 0, len(view.fight.sheets())
        each = f", or {worth // shared_by:,} each" if shared_by > 1 else ""
        yield call.suggest(f"The foes were worth {worth:,} XP{each}.", offer.request)
    yield from choices(view, call)
    if (
        view.options
        and getattr(view.fight.progress, "ordered", None) is not None
        and view.options[0].awaited
    ):
        yield say(f"Waiting for {listed(view.waiting_for())}.")
    if (call.sees_everything or actions.ways(view)) and (odds := view.odds_in_brief()):
        yield say(odds, dim=True)
    if view.options and view.owes_dice:
        yield say("An undone roll gets the same faces again. The odds leave that out.", dim=True)
    if view.seal_is_lost:
        yield say(Span(f"{seals.NOT_HERE} The next roll would drop the seal.", Mark.BAD))
    elif view.seal and call.sees_everything:
        post = to_type(call.spell(actions.to_type(request("post"), view)))
        yield say("The dice are sealed: send ", post, " before each roll.", dim=True)
