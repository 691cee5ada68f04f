"""Clocks, gear, the day, and anything else that is counted."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from tarry.journal.commands.counts import ChangeCount
from tarry.journal.domain.campaign import THE_DAY
from tarry.journal.queries import finding, story
from tarry.journal.queries.story import OwnedCount
from tarry.journal.record.journal import Journal
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import HIDE, POST, New, Why, argument, flag, option
from tarry.journal.service.steps import take_aside
from tarry.journal.service.text import counts as screens
from tarry.rules.names import pick
from tarry.rules.refusal import Refusal, the_option
from tarry.rules.request import request
from tarry.rules.story.facts import CLOCK, DAY, GEAR, TRACK
from tarry.rules.typed import plain, whole

Whose = Annotated[str | None, option("pc", "NAME", "Whose; by default the party's.")]
Drop = Annotated[bool, flag("drop", "Stop keeping it.")]
Amount = Annotated[str | None, argument("[N]", "+N adds, -N takes away, N sets.")]


def counted_as_typed(kind: str, name: str, amount: str | None, drop: bool, why: str) -> ChangeCount:
    if drop and amount is not None:
        raise Refusal("usage", f"Give an amount or {the_option('drop')}, not both.")
    typed = plain(amount or "")
    text, of, size = typed.partition("/") if kind == CLOCK else (typed, "", "")
    change = None if drop else whole(text.removeprefix("="), "The amount")
    segments = whole(size, "A clock's size", 1) if of else None
    return ChangeCount(kind, name, change, text.startswith(("+", "-")), segments, why=why)


def require_a_name_to_drop(name: object, drop: bool) -> None:
    if drop and not name:
        raise Refusal("usage", f"Say which to {the_option('drop')}.")


def _data(kind: str, journal: Journal) -> Mapping[str, object]:
    return _as_json(kind, story.counts(journal, kind))


def _as_json(kind: str, kept: list[OwnedCount]) -> Mapping[str, object]:
    if kind == CLOCK:
        return {"clocks": list(map(answers.clock, kept))}
    return {"tracks" if kind == TRACK else kind: list(map(answers.track, kept))}


def _listed(call: Call, kind: str, nothing: str, *example: str, who: str | None = None) -> Reply:
    journal = call.read()
    kept = story.counts(journal, kind)
    if who is not None:
        kept = story.counts_of(journal, finding.character(journal, who).sheet, kind)
    rows = screens.clocks(kept) if kind == CLOCK else screens.by_owner(kept)
    empty = call.suggest(nothing, request(kind, *example))
    return Reply(lambda: _as_json(kind, kept), lambda: rows if kept else [empty])


@command("clock", "Ritual 0/6", *HIDE, *POST)
def clock(
    call: Call,
    name: Annotated[str | None, argument("[NAME]", "What is coming.")] = None,
    amount: Annotated[str | None, argument("[N]", "0/6 sets it; +1 and -1 tick it.")] = None,
    why: Why = "",
    drop: Drop = False,
    only_new: New = False,
) -> Reply:
    """Set or tick a clock, or show the clocks."""
    require_a_name_to_drop(name, drop)
    if name is None or (amount is None and not drop):
        if name is not None:
            known = [one.kept.name for one in story.counts(call.read(), CLOCK)]
            pick(name, known, "clock", request("clock", name, "0/6"))
        return _listed(call, CLOCK, "Nothing is ticking.", "Ritual", "0/6")
    change = counted_as_typed(CLOCK, name, amount, drop, why)._replace(only_new=only_new)
    return take_aside(call, change, shown=partial(_data, CLOCK))


@command("gear", "Torch +3 --pc Brann", *POST)
def gear(
    call: Call,
    name: Annotated[str | None, argument("[NAME]", "The thing; alone, one more of it.")] = None,
    amount: Amount = None,
    who: Whose = None,
    why: Why = "",
    drop: Drop = False,
) -> Reply:
    """Gain or use up gear, or show what is carried."""
    require_a_name_to_drop(name, drop)
    if name is None:
        return _listed(call, GEAR, "Nothing is carried.", "Torch", "+3", who=who)
    change = counted_as_typed(GEAR, name, amount if drop else amount or "+1", drop, why)
    return take_aside(call, change._replace(who=who), shown=partial(_data, GEAR))


@command("day", "+1", *POST)
def day(call: Call, amount: Amount = None, why: Why = "", drop: Drop = False) -> Reply:
    """Set the day in the game, move it on, or show it.

    Once it is set, a night's rest or a long one adds 1, and `rest days N` adds N.
    """
    if amount is None and not drop:
        today = story.day(call.read())
        unset = call.suggest("No day is set.", request("day", 1))
        said = unset if today is None else say(f"Day {today:,}.")
        return Reply(lambda: {"day": today}, lambda: [said])
    change = counted_as_typed(DAY, THE_DAY.name, amount, drop, why)
    return take_aside(call, change, shown=lambda journal: {"day": story.day(journal)})


@command("track", 'gold +120 --why "the crypt"', *POST)
def track(
    call: Call,
    name: Annotated[str | None, argument("[NAME]", "Gold, XP or anything.")] = None,
    amount: Amount = None,
    who: Whose = None,
    why: Why = "",
    drop: Drop = False,
) -> Reply:
    """Keep count of something, or show the counts."""
    require_a_name_to_drop(name, drop)
    if name is None or (amount is None and not drop):
        return _listed(call, TRACK, "Nothing is tracked yet.", "gold", "+120", who=who)
    return take_aside(call, counted_as_typed(TRACK, name, amount, drop, why)._replace(who=who))
