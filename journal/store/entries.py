"""An entry's stored bytes, and back. Nothing in the data picks code but the table of events."""

import json
import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.events import BY_TOPIC
from tarry.journal.domain.ids import STREAM, kind_of
from tarry.journal.store.chain import Row
from tarry.journal.store.codec import decode, encode, parser_for
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import SYSTEMS
from tarry.rules.facts import Fact
from tarry.rules.typed import brief

_ALWAYS, _OF_A_MERGE = {"step", "at", "rules"}, {"from", "aside"}
_FACT, _LONGEST_KEPT = ',"fact":', 1_000
_INCOMPLETE = "it does not hold a step, a time, a rules revision and a fact"
_MALFORMED = "its time, stream or step is malformed"
_new = tuple.__new__  # for a named tuple, at half the cost of calling it

_TIME = r"(?:19[7-9]\d|2\d{3})-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z"
_USUAL_STAMP = re.compile(rf'{{"step":([1-9]\d*),"at":"({_TIME})","rules":([1-9]\d*)', re.ASCII)


class _Stamp(NamedTuple):
    step: int
    at: str
    rules: int
    origin: str = ""
    aside: bool = False


def state_of(entry: Entry) -> str:
    """ASCII, so that no editor or mail program can change the bytes that are hashed."""
    state = {"step": entry.step, "at": entry.at, "rules": entry.revision}
    state |= {"from": entry.origin} if entry.origin else {}
    state |= {"aside": True} if entry.aside else {}
    return json.dumps(state | {"fact": encode(entry.fact)}, separators=(",", ":"))


def read_entry(row: Row) -> Entry:
    n, stream, version, topic, state, _ = row
    if topic not in BY_TOPIC:
        what = f'is of an unknown kind, "{brief(topic)}", perhaps from a newer Tarry'
        raise Damaged(n, what, "unknown_event")
    try:
        try:
            (step, at, revision, origin, aside), fact = _parts(topic, state)
        except json.JSONDecodeError:
            (step, at, revision, origin, aside), fact = _parts(topic, _as_written(state))
        if not 0 < step <= n:
            raise ValueError(_MALFORMED)
        _check_stream(stream, topic)
    except json.JSONDecodeError:
        raise Damaged(n, "is damaged: it is not JSON") from None
    except (ValueError, RecursionError) as error:
        raise Damaged(n, f"is damaged, or from a newer Tarry: {error}") from None
    return _new(
        Entry, (n, stream, version, step, at, revision, fact, aside, False, 0, origin, aside)
    )


def _parts(topic: str, state: str) -> tuple[_Stamp, Fact]:
    """A step's events share their stamp, and most facts recur, so each is decoded once."""
    stamp, _, fact = state.partition(_FACT)
    return _stamp(stamp), (_recurring if len(fact) < _LONGEST_KEPT else _fact)(topic, fact)


def _as_written(state: str) -> str:
    """The same JSON as Tarry spells it, with the fact last."""
    if type(data := json.loads(state)) is not dict or len(data) < 2 or "fact" not in data:
        raise ValueError(_INCOMPLETE)
    data["fact"] = data.pop("fact")
    return json.dumps(data, separators=(",", ":"))


@lru_cache(maxsize=4)
def _stamp(opening: str) -> _Stamp:
    if usual := _USUAL_STAMP.fullmatch(opening):
        datetime.fromisoformat(usual[2])
        return _Stamp(int(usual[1]), usual[2], int(usual[3]))
    data = json.loads(opening + "}")
    if data.keys() - _OF_A_MERGE != _ALWAYS:
        raise ValueError(_INCOMPLETE)
    if len(data) > len(_ALWAYS):
        data["origin"] = data.pop("from", None)
    stamp = decode(_Stamp, data)
    if not re.fullmatch(_TIME, stamp.at):
        raise ValueError(_MALFORMED)
    datetime.fromisoformat(stamp.at)
    return stamp


def _fact(topic: str, closing: str) -> Fact:
    data, end = parser_for(closing).raw_decode(closing)
    if closing[end:] != "}":
        raise json.JSONDecodeError("more follows the fact", closing, end)
    fact = decode(BY_TOPIC[topic].fact, data)
    if isinstance(fact, Started) and fact.terms.system not in SYSTEMS:
        raise ValueError(f'it names an unknown system, "{brief(fact.terms.system)}"')
    return fact


_recurring = lru_cache(maxsize=8_192)(_fact)


@lru_cache(maxsize=256)
def _check_stream(stream: str, topic: str) -> None:
    if not STREAM.fullmatch(stream):
        raise ValueError(_MALFORMED)
    if (kinds := BY_TOPIC[topic].streams) and kind_of(stream) not in kinds:
        raise ValueError(f"it does not belong on {stream}")
