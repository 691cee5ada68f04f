"""An entry's stored bytes, and back. Nothing in the data picks code but the table of events."""

import json
import os
import re
from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.events import BY_TOPIC, kinds_on
from tarry.journal.domain.ids import STREAM, kind_of
from tarry.journal.store.chain import FACT, VEIL, Row, is_withheld
from tarry.journal.store.codec import PARSER, decode, encode
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import SYSTEMS
from tarry.rules.facts import Fact, Withheld
from tarry.rules.solo.facts import Note
from tarry.rules.wording import brief

LONG_READ = 5_000  # events; no everyday command reads more, and so none loads `msgspec`
_ALWAYS, _SOMETIMES = {"step", "at", "rules"}, {"from", "aside", "zone", "by", "redoes"}
_MINUTES_A_DAY = 24 * 60
_STUB, _LONGEST_KEPT = ',"stub":', 200
_INCOMPLETE = "it does not hold a step, a time, a rules revision and a fact"
_MALFORMED = "its time, stream or step is malformed"
_TIME = r"(?:19[7-9]\d|2\d{3})-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z"
_COUNT = r"([1-9]\d{0,16})"
_USUAL_STAMP = re.compile(
    rf'{{"step":{_COUNT},"at":"({_TIME})","rules":{_COUNT}(?:,"zone":(-?[1-9]\d\d?))?', re.ASCII
)


class _Stamp(NamedTuple):
    step: int
    at: str
    rules: int
    origin: str = ""
    aside: bool = False
    zone: int = 0
    by: str = ""
    redoes: int = 0


def state_of(entry: Entry, stub: Fact) -> str:
    """ASCII, so that no editor or mail program can change the bytes that are hashed."""
    state: dict[str, object] = {"step": entry.step, "at": entry.at, "rules": entry.revision}
    sometimes = {"zone": entry.zone, "by": entry.by, "redoes": entry.redoes}
    sometimes |= {"from": entry.origin, "aside": entry.aside}
    state |= {key: value for key, value in sometimes.items() if value}
    if stub != entry.fact or type(stub) is Note:
        state |= {
            "stub": None if type(stub) is Withheld else encode(stub),
            "veil": os.urandom(16).hex(),
        }
    return json.dumps(state | {"fact": encode(entry.fact)}, separators=(",", ":"))


def read_entry(row: Row) -> Entry:
    n, stream, version, topic, state, _ = row
    if topic not in BY_TOPIC:
        what = f'is of an unknown kind, "{brief(topic)}", perhaps from a newer Tarry'
        raise Damaged(n, what, "unknown_event")
    try:
        try:
            parts = _parts if len(state) > _LONGEST_LATELY_READ else _parts_lately_read
            stamp, fact = (_stub if (withheld := is_withheld(state)) else parts)(topic, state)
        except json.JSONDecodeError:
            withheld, (stamp, fact) = False, _parts(topic, _as_written(state))
        step, at, rules, origin, aside, zone, by, redoes = stamp
        if not 0 <= redoes < step <= n:
            raise ValueError(_MALFORMED)
        if topic not in _topics_on(stream):
            raise ValueError(f"it does not belong on {stream}")
    except json.JSONDecodeError:
        raise Damaged(n, "is damaged: it is not JSON") from None
    except (ValueError, RecursionError) as error:
        raise Damaged(n, f"is damaged, or from a newer Tarry: {error}") from None
    return Entry(
        n,
        stream,
        version,
        step,
        at,
        rules,
        fact,
        undone=aside,
        origin=origin,
        aside=aside,
        zone=zone,
        by=by,
        redoes=redoes,
        withheld=withheld,
    )


def reader_for(events: int) -> Callable[[Row], Entry]:
    """`read_entry`, or for many events a quicker way to the same."""
    return _in_bulk() if events > LONG_READ else read_entry


def _in_bulk() -> Callable[[Row], Entry]:
    """A step's events share their stamp, and short facts recur, so each is decoded once."""
    from tarry.journal.store.bulk import reader

    def fact_of(topic: str, closing: str) -> Fact:
        return _of_a_known_system(reader(BY_TOPIC[topic].fact)(closing[:-1]))

    recurring, new = lru_cache(maxsize=4_096)(fact_of), tuple.__new__
    seen, stamp = "", _Stamp(0, "", 0)

    def read(row: Row) -> Entry:
        nonlocal seen, stamp
        n, stream, version, topic, state, _ = row
        opening, _, closing = state.partition(FACT)
        try:
            if opening[-1] == '"':
                opening = _without_its_stub(opening)
            if opening != seen:
                stamp, seen = _stamp(opening), opening
            step, at, rules, origin, aside, zone, by, redoes = stamp
            fact = (recurring if len(closing) < _LONGEST_KEPT else fact_of)(topic, closing)
            usual = closing[-1] == "}" and 0 <= redoes < step <= n and topic in _topics_on(stream)
        except (ValueError, LookupError, RecursionError):
            usual = False
        if not usual:
            return read_entry(row)
        return new(
            Entry,
            (n, stream, version, step, at, rules, fact, aside, False, 0, origin, aside, zone, by,
             redoes, False, False),
        )  # fmt: skip

    return read


def _parts(topic: str, state: str) -> tuple[_Stamp, Fact]:
    opening, _, closing = state.partition(FACT)
    stamp, (data, end) = _stamp(_without_its_stub(opening)), PARSER.raw_decode(closing)
    if closing[end:] != "}":
        raise json.JSONDecodeError("more follows the fact", closing, end)
    return stamp, _of_a_known_system(decode(BY_TOPIC[topic].fact, data))


def _without_its_stub(opening: str) -> str:
    return opening.partition(_STUB)[0] if VEIL in opening else opening


def _stub(topic: str, state: str) -> tuple[_Stamp, Fact]:
    """Of a row whose fact is withheld."""
    opening, _, closing = state.partition(_STUB)
    data, end = PARSER.raw_decode(closing)
    if not re.fullmatch(VEIL + r'[0-9a-f]{64}"}', closing[end:]):
        raise ValueError(_INCOMPLETE)
    if data is None:
        return _stamp(opening), Withheld(topic)
    return _stamp(opening), _of_a_known_system(decode(BY_TOPIC[topic].fact, data))


def _of_a_known_system(fact: Fact) -> Fact:
    if type(fact) is Started and fact.terms.system not in SYSTEMS:
        raise ValueError(f'it names an unknown system, "{brief(fact.terms.system)}"')
    return fact


def _as_written(state: str) -> str:
    """The same JSON as Tarry spells it, with the fact last."""
    if type(data := json.loads(state)) is not dict or len(data) < 2 or "fact" not in data:
        raise ValueError(_INCOMPLETE)
    data["fact"] = data.pop("fact")
    return json.dumps(data, separators=(",", ":"))


def _stamp(opening: str) -> _Stamp:
    if usual := _USUAL_STAMP.fullmatch(opening):
        datetime.fromisoformat(usual[2])
        step, at, rules, zone = usual.groups(0)
        return tuple.__new__(_Stamp, (int(step), at, int(rules), "", False, int(zone), "", 0))
    data = PARSER.decode(opening + "}")
    if data.keys() - _SOMETIMES != _ALWAYS:
        raise ValueError(_INCOMPLETE)
    if "from" in data or "aside" in data:
        data["origin"] = data.pop("from", None)
    stamp = decode(_Stamp, data)
    if not re.fullmatch(_TIME, stamp.at) or abs(stamp.zone) >= _MINUTES_A_DAY:
        raise ValueError(_MALFORMED)
    datetime.fromisoformat(stamp.at)
    return stamp


@lru_cache(maxsize=64)
def _topics_on(stream: str) -> frozenset[str]:
    if not STREAM.fullmatch(stream):
        raise ValueError(_MALFORMED)
    return _topics_on_any(kind_of(stream))


@cache
def _topics_on_any(kind: str) -> frozenset[str]:
    return frozenset(one.topic for one in kinds_on(kind))


# A server reads the same few rows for every page. The text itself is the key, so none goes stale.
_LONGEST_LATELY_READ = 1_500
_parts_lately_read = lru_cache(maxsize=6_000)(_parts)
