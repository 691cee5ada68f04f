"""Values in the shapes of the JSON. `journal` is the one that -j named, for commands offered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, cast

from tarry.journal.dice.seals import NOT_HERE
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.sessions import Session
from tarry.journal.narration import sentence
from tarry.journal.projections.encounters import Listing
from tarry.journal.projections.story import Heading
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.hints import command_for
from tarry.journal.queries.situation import Situation
from tarry.journal.queries.story import OwnedCount, Story
from tarry.journal.store.codec import encode
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.system import Odds, Option
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import Roll
from tarry.rules.story.cards import Card

if TYPE_CHECKING:
    from tarry.journal.queries import shapes

_ROLL = ("who", "purpose", "faces", "dropped", "sides", "modifier", "total", "target", "success")


def whole(value: Any) -> Any:
    return encode(value, defaults=True)


def _picked(value: object, *keys: str) -> Any:
    return {key: whole(getattr(value, key, None)) for key in keys}


def event(entry: Entry) -> shapes.Event:
    data: shapes.Event = _picked(entry, "n", "type", "at", "step", "encounter", "undone", "hidden")
    data["text"] = sentence(entry)
    if isinstance(roll := entry.fact, Roll):
        data |= _picked(roll, *_ROLL) | _picked(roll.origin, "source", "secret", "word")
    data["fact"] = whole(entry.fact)
    return data


def events(entries: Iterable[Entry]) -> Iterator[shapes.Event]:
    return (event(entry) for entry in entries if not entry.echo)


def encounter(view: EncounterView) -> shapes.Encounter:
    fight, outcome = view.fight, view.fight.outcome
    return {
        "number": view.number,
        "title": fight.terms.title,
        "system": fight.terms.system,
        "ended": fight.ended is not None,
        "abandoned": bool(fight.ended and fight.ended.abandoned),
        "winner": outcome.winner if outcome else None,
        "stage": view.stage,
        "seal": view.seal,
    }


def standing(
    view: EncounterView | None, entries: Iterable[Entry], receipt: str | None, journal: str | None
) -> shapes.Standing:
    """What every step gives, and `resume` and `replay` too."""
    entries = list(entries)
    data: shapes.Standing = {
        "encounter": encounter(view) if view else None,
        "participants": list(map(_participant, view.fight.fighters)) if view else [],
        "options": _options(view.options, view, journal) if view else [],
        "sequels": _options(view.sequels, view, journal) if view else [],
        "events": list(events(entries)),
        "receipt": receipt,
        "waiting_for": view.waiting_for() if view else [],
        "warnings": list(_warnings(view, entries)),
    }
    if view and view.fight.terms.system == "battle":
        targets = view.fight.targets
        strength = {side.value: targets.strength(side) for side in Side}
        figures = _picked(view.fight.outcome, "margin", "victory", "damage_dice", "damage_points")
        data["battle"] = {"strength": strength if targets.strengths else None} | figures
    return data


def _warnings(view: EncounterView | None, entries: list[Entry]) -> Iterator[shapes.Problem]:
    for entry in entries:
        if isinstance(entry.fact, SealLost):
            yield {"n": entry.n, "check": "seal", "message": f"{NOT_HERE} The seal was dropped."}
    if view and view.seal_is_lost:
        yield {"n": None, "check": "seal", "message": f"{NOT_HERE} The next roll would drop it."}


def situation(now: Situation, journal: str | None) -> shapes.Situation:
    data = standing(now.encounter, now.recent, now.receipt, journal)
    if not now.encounter:
        data["participants"] = [_participant(_at_rest(member)) for member in now.party]
    checks = [check.who for check in now.story.checks] if now.story else []
    data["waiting_for"] = list(dict.fromkeys(data["waiting_for"] + checks))
    if now.ended:
        data["sequels"] = _options(now.ended.sequels, now.ended, journal)
    return {
        **data,
        "last_played": now.at,
        "party": list(map(sheet, now.party)),
        "others": list(map(listing, now.others)),
        "tracks": list(map(track, now.tracks)),
        **story(now.story or Story(None, None, None, [], frozenset(), [], [], None, None)),
    }


def odds(view: EncounterView, figures: Odds) -> shapes.Odds:
    data: shapes.Odds = {"encounter": encounter(view)} | whole(figures)
    return data


def post(messages: list[str], others: list[Listing]) -> shapes.Post:
    return {"messages": messages, "still_to_post": list(map(listing, others))}


def story(now: Story) -> shapes.Story:
    return {
        "session": session(now.session) if now.session else None,
        "scene": scene(now.scene) if now.scene else None,
        "day": now.day,
        "cards": [card(one.card, one.hidden) for one in now.cards],
        "clocks": list(map(clock, now.clocks)),
        "gear": list(map(track, now.gear)),
        "oracle": event(now.oracle) if now.oracle else None,
        "table": event(now.table) if now.table else None,
        "prepared": list(now.prepared),
    }


def session(one: Session) -> shapes.Session:
    return {"number": one.number, "title": one.title, "started": one.started, "date": one.date}


def scene(one: Heading) -> shapes.Scene:
    return {"number": one.number, "title": one.title}


def card(one: Card, hidden: bool) -> shapes.Card:
    return cast("shapes.Card", whole(one) | {"hidden": hidden})


def clock(one: OwnedCount) -> shapes.Clock:
    kept = one.kept
    return {"name": kept.name, "filled": kept.amount, "size": kept.size or 0, "hidden": one.hidden}


def track(one: OwnedCount) -> shapes.Track:
    return {"name": one.kept.name, "amount": one.kept.amount, "character": one.who or None}


def _at_rest(member: Sheet) -> Fighter:
    states = {Status.CAPTURED: State.CAPTURED, Status.DEAD: State.DEAD}
    state = states.get(member.status, State.STANDING if member.hp else State.DOWN)
    return Fighter(member.name, Side.PARTY, state=state).with_sheet(member)


def _participant(fighter: Fighter) -> shapes.Participant:
    data: shapes.Participant = _picked(fighter, "name", "side", "hp", "max_hp", "hd", "ac", "state")
    data["fate"] = fighter.fate or None
    return data


def _options(
    options: Iterable[Option], view: EncounterView, journal: str | None
) -> list[shapes.Option]:
    return [
        _picked(option, "name", "label", "dc", "disadvantage", "chance", "stakes")
        | {
            "command": command_for(option.move, view, journal, rolls=option.rolls),
            "variants": _options(option.variants, view, journal),
        }
        for option in options
    ]


def sheet(one: Sheet) -> shapes.Sheet:
    data = whole(one)
    data["class"] = data.pop("class_name")
    data |= {"hd": one.current_hd, "max_hd": one.max_hd, "save": one.death_save}
    return cast("shapes.Sheet", data | {"role": one.battle_role, "strong_left": one.uses_left()})


def listing(one: Listing) -> shapes.Listing:
    data: shapes.Listing = _picked(one, "number", "title", "system", "ended", "abandoned", "winner")
    data["last_played"] = one.last_at
    return data
