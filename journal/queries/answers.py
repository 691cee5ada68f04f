"""The JSON. Keys may be added, and are never removed or changed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tarry.cli.call import Call
from tarry.journal.aggregates import Track
from tarry.journal.entries import Entry
from tarry.journal.narration import sentence
from tarry.journal.queries.hints import command_for
from tarry.journal.queries.situation import Scene, Situation
from tarry.journal.store.codec import encode
from tarry.journal.store.views import Listing
from tarry.rules.characters.sheet import Sheet, Status
from tarry.rules.combat.fighter import Fighter, State
from tarry.rules.combat.system import Option
from tarry.rules.creatures.creature import Side
from tarry.rules.dice.rolls import Roll

if TYPE_CHECKING:
    from tarry.journal.posts import Post

Data = dict[str, Any]

_ROLL = ("who", "purpose", "faces", "dropped", "sides", "modifier", "total", "target", "success")


def whole(value: Any) -> Any:
    return encode(value, defaults=True)


def event(entry: Entry) -> Data:
    data = {
        "n": entry.n,
        "type": entry.type,
        "at": entry.at,
        "step": entry.step,
        "encounter": entry.encounter,
        "undone": entry.undone,
        "text": sentence(entry),
    }
    if isinstance(roll := entry.fact, Roll):
        data |= {key: getattr(roll, key) for key in _ROLL}
        data |= {key: getattr(roll.origin, key) for key in ("source", "secret", "word")}
    return data | {"fact": whole(entry.fact)}


def encounter(scene: Scene) -> Data:
    fight, outcome = scene.fight, scene.fight.outcome
    return {
        "number": scene.number,
        "title": fight.terms.title,
        "system": fight.terms.system,
        "ended": fight.ended is not None,
        "abandoned": bool(fight.ended and fight.ended.abandoned),
        "winner": outcome and outcome.winner,
        "stage": scene.stage,
        "seal": scene.seal,
    }


def standing(
    scene: Scene | None, entries: Iterable[Entry], receipt: str | None, call: Call
) -> Data:
    """What every step gives, and `resume` and `replay` too."""
    data: Data = {"encounter": None, "participants": [], "options": [], "sequels": []}
    if scene:
        fight, outcome = scene.fight, scene.fight.outcome
        data["encounter"] = encounter(scene)
        data["participants"] = list(map(_participant, fight.fighters))
        data["options"] = [_option(option, scene, call) for option in scene.options]
        data["sequels"] = [_option(option, scene, call) for option in scene.sequels]
        if fight.terms.system == "battle":
            figures = ("margin", "victory", "damage_dice", "damage_points")
            strength = {side: fight.targets.strength(side) for side in Side}
            data["battle"] = {"strength": strength if fight.targets.strengths else None}
            data["battle"] |= {key: getattr(outcome, key, None) for key in figures}
    events = (event(entry) for entry in entries if not entry.echo)
    return data | {"events": events, "receipt": receipt}


def situation(now: Situation, entries: Iterable[Entry], receipt: str | None, call: Call) -> Data:
    data = standing(now.scene, entries, receipt, call)
    if not now.scene:
        data["participants"] = [_participant(_at_rest(member)) for member in now.party]
    if now.ended:
        data["sequels"] = [_option(option, now.ended, call) for option in now.ended.sequels]
    return data | {
        "last_played": now.at,
        "party": list(map(sheet, now.party)),
        "others": list(map(listing, now.others)),
        "tracks": [track(*owned) for owned in now.tracks],
    }


def track(who: str, kept: Track) -> Data:
    return {"name": kept.name, "amount": kept.amount, "character": who or None}


def _at_rest(member: Sheet) -> Fighter:
    states = {Status.CAPTURED: State.CAPTURED, Status.DEAD: State.DEAD}
    state = states.get(member.status, State.STANDING if member.hp else State.DOWN)
    return Fighter(member.name, Side.PARTY, state=state).with_sheet(member)


def _participant(fighter: Fighter) -> Data:
    keys = ("name", "side", "hp", "max_hp", "hd", "ac", "state")
    return {key: getattr(fighter, key) for key in keys} | {"fate": fighter.fate or None}


def _option(option: Option, scene: Scene, call: Call) -> Data:
    keys = ("name", "label", "dc", "disadvantage", "chance", "stakes")
    return {key: getattr(option, key) for key in keys} | {
        "command": command_for(option.move, scene, call, rolls=option.rolls),
        "variants": [_option(way, scene, call) for way in option.variants],
    }


def sheet(one: Sheet) -> Data:
    data: Data = whole(one)
    data["class"] = data.pop("class_name")
    return data | {
        "hd": one.current_hd,
        "max_hd": one.max_hd,
        "save": one.death_save,
        "role": one.battle_role,
        "strong_left": one.uses_left(),
    }


def listing(one: Listing) -> Data:
    keys = ("number", "title", "system", "ended", "abandoned", "winner")
    return {key: getattr(one, key) for key in keys} | {"last_played": one.last_at}


def post(made: "Post") -> Data:
    return {"messages": made.messages, "still_to_post": list(map(listing, made.others))}
