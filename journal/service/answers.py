"""Values as JSON. `shapes` has the keys, and here is whatever a value has under another name."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tarry.journal.dice.seals import NOT_HERE
from tarry.journal.domain.entry import Entry
from tarry.journal.domain.sessions import Session
from tarry.journal.narration import sentence
from tarry.journal.projections.encounters import Listing
from tarry.journal.projections.story import Heading
from tarry.journal.queries.encounter import EncounterView
from tarry.journal.queries.situation import Situation
from tarry.journal.queries.story import OwnedCount, Story
from tarry.journal.service import shapes
from tarry.journal.service.actions import Action, on_offer
from tarry.journal.service.offers import Offer, between_moves
from tarry.journal.store.codec import encode
from tarry.rules.characters.levels import level_is_due, next_level_at, xp_of
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.characters.spells import slots_left
from tarry.rules.combat.experience import xp_won
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.system import Odds
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.facts import SealLost
from tarry.rules.dice.rolls import Roll
from tarry.rules.request import Request
from tarry.rules.seats import Seat
from tarry.rules.story.cards import Card
from tarry.rules.story.counts import Counts

if TYPE_CHECKING:
    from tarry.journal.posts import Post

Shape = TypeVar("Shape")
Spell = Callable[[Request], str]


def as_json(value: Any) -> Any:
    return encode(value, defaults=True)


def _shaped(shape: type[Shape], source: object, /, **others: object) -> Shape:
    """Each key that the shape must have, from `others` or else from the source's attribute."""
    keys: Any = shape
    wanted = (key for key in keys.__annotations__ if key in keys.__required_keys__)
    data: Any = {
        key: others[key] if key in others else as_json(getattr(source, key)) for key in wanted
    }
    return cast(Shape, data)


def event(entry: Entry) -> shapes.Event:
    data = _shaped(
        shapes.Event, entry, text=sentence(entry), hidden=entry.secret, by=entry.by or None
    )
    if isinstance(roll := entry.fact, Roll):
        keys = (key for key in shapes.Event.__annotations__ if key not in data)
        more = {
            key: as_json(getattr(roll if key in Roll._fields else roll.origin, key)) for key in keys
        }
        data.update(cast(shapes.Event, more))
    return data


def events(entries: Iterable[Entry]) -> Iterator[shapes.Event]:
    return (event(entry) for entry in entries if not entry.echo)


def encounter(view: EncounterView) -> shapes.Encounter:
    terms, ended, outcome = view.fight.terms, view.fight.ended, view.fight.outcome
    return _shaped(
        shapes.Encounter,
        view,
        title=terms.title,
        system=terms.system,
        xp=xp_won(view.fight),
        ended=ended is not None,
        abandoned=bool(ended and ended.abandoned),
        winner=outcome.winner if outcome else None,
    )


def standing(
    view: EncounterView | None, entries: Iterable[Entry], receipt: str | None, spell: Spell
) -> shapes.Standing:
    """What every step gives, and `resume` and `replay` too."""
    entries, offered = list(entries), _options(on_offer(view), spell) if view else []
    data: shapes.Standing = {
        "encounter": encounter(view) if view else None,
        "participants": list(map(_participant, view.fight.fighters)) if view else [],
        "options": offered if view and view.options else [],
        "sequels": offered if view and view.sequels else [],
        "events": list(events(entries)),
        "receipt": receipt,
        "waiting_for": view.waiting_for() if view else [],
        "warnings": list(_warnings(view, entries)),
    }
    if view and view.fight.terms.system == "battle":
        targets, outcome = view.fight.targets, view.fight.outcome
        figures = {key: getattr(outcome, key, None) for key in shapes.Battle.__annotations__}
        strength = {side.value: targets.strength(side) for side in Side}
        figures["strength"] = strength if targets.strengths else None
        data["battle"] = _shaped(shapes.Battle, None, **figures)
    return data


def _warnings(view: EncounterView | None, entries: list[Entry]) -> Iterator[shapes.Problem]:
    for entry in entries:
        if isinstance(entry.fact, SealLost):
            yield {"n": entry.n, "check": "seal", "message": f"{NOT_HERE} The seal was dropped."}
    if view and view.seal_is_lost:
        yield {"n": None, "check": "seal", "message": f"{NOT_HERE} The next roll would drop it."}


def situation(now: Situation, spell: Spell, seat: Seat | None = None) -> shapes.Situation:
    data = standing(now.encounter, now.recent, now.receipt, spell)
    if not now.encounter:
        data["participants"] = [_participant(_at_rest(member)) for member in now.party]
    checks = [check.who for check in now.story.checks] if now.story else []
    data["waiting_for"] = list(dict.fromkeys(data["waiting_for"] + checks))
    if now.ended:
        data["sequels"] = _options(on_offer(now.ended), spell)
    return {
        **data,
        "last_played": now.at,
        "party": [sheet(one, now.counts) for one in now.party],
        "offers": offers(between_moves(now, seat), spell),
        "others": list(map(listing, now.others)),
        "tracks": list(map(track, now.tracks)),
        **story(now.story or Story(None, None, None, [], frozenset(), [], [], None, None)),
    }


def odds(view: EncounterView, figures: Odds) -> shapes.Odds:
    data: shapes.Odds = {"encounter": encounter(view)} | as_json(figures)
    return data


def post(made: "Post") -> shapes.Post:
    others = list(map(listing, made.others))
    return {"messages": made.messages, "still_to_post": others, "pictures": list(made.pictures)}


def seat(one: Seat, characters: Iterable[str]) -> shapes.Seat:
    return _shaped(shapes.Seat, one, characters=list(characters))


def story(now: Story) -> shapes.Story:
    return _shaped(
        shapes.Story,
        now,
        session=now.session and session(now.session),
        scene=now.scene and scene(now.scene),
        cards=[card(one.card, one.hidden, one.secret) for one in now.cards],
        clocks=list(map(clock, now.clocks)),
        gear=list(map(track, now.gear)),
        oracle=now.oracle and event(now.oracle),
        table=now.table and event(now.table),
    )


def session(one: Session) -> shapes.Session:
    return _shaped(shapes.Session, one)


def scene(one: Heading) -> shapes.Scene:
    return _shaped(shapes.Scene, one)


def card(one: Card, hidden: bool, secret: str) -> shapes.Card:
    return _shaped(shapes.Card, one, hidden=hidden, secret=secret or None, image=one.image or None)


def clock(one: OwnedCount) -> shapes.Clock:
    kept = one.kept
    return _shaped(shapes.Clock, kept, filled=kept.amount, size=kept.size or 0, hidden=one.hidden)


def track(one: OwnedCount) -> shapes.Track:
    return _shaped(shapes.Track, one.kept, character=one.who or None)


def listing(one: Listing) -> shapes.Listing:
    return _shaped(shapes.Listing, one, last_played=one.last_at)


def offers(offered: Iterable[Offer], spell: Spell) -> list[shapes.Offer]:
    return [
        _shaped(
            shapes.Offer,
            one,
            command=spell(one.to_type),
            action=_shaped(shapes.Action, one.request),
        )
        for one in offered
    ]


def sheet(one: Sheet, counts: Counts) -> shapes.Sheet:
    derived = {
        "class": one.class_name,
        "hd": one.current_hd,
        "save": one.death_save,
        "slots": [
            {"level": s.level, "left": slots_left(one, s, counts), "max": s.most, "pact": s.pact}
            for s in one.slots
        ],
        "conditions": [condition.name for condition in one.conditions],
        "xp": xp_of(one, counts),
        "next_level": next_level_at(one),
        "level_due": level_is_due(one, counts),
    }
    return _shaped(shapes.Sheet, one, **derived, role=one.battle_role, strong_left=one.uses_left())


def _at_rest(member: Sheet) -> Fighter:
    states = {Status.CAPTURED: State.CAPTURED, Status.DEAD: State.DEAD}
    state = states.get(member.status, State.STANDING if member.hp else State.DOWN)
    return Fighter(member.name, Side.PARTY, state=state).with_sheet(member)


def _participant(fighter: Fighter) -> shapes.Participant:
    return _shaped(shapes.Participant, fighter, fate=fighter.fate or None)


def _options(offered: Iterable[Action], spell: Spell) -> list[shapes.Option]:
    return [
        _shaped(
            shapes.Option,
            action.option,
            command=spell(action.to_type),
            action=_shaped(shapes.Action, action.request),
            needs_word=action.needs_word,
            variants=_options(action.variants, spell),
        )
        for action in offered
    ]
