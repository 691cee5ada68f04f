"""An entry's stored bytes, and back. Nothing in the data picks code but the table of events."""

import json
import re
from datetime import datetime
from typing import Any

from tarry.journal.domain.entry import Damaged, Entry
from tarry.journal.domain.events import BY_TOPIC, Kind
from tarry.journal.domain.ids import STREAM, kind_of
from tarry.journal.store.chain import Row
from tarry.journal.store.codec import decode, encode
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import SYSTEMS
from tarry.rules.typed import brief

_OF_A_MERGE = {"from", "aside"}
_TIME = re.compile(r"(19[7-9]\d|2\d{3})-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


def state_of(entry: Entry) -> str:
    """ASCII, so that no editor or mail program can change the bytes that are hashed."""
    state = {"step": entry.step, "at": entry.at, "rules": entry.revision}
    state |= {"from": entry.origin} if entry.origin else {}
    state |= {"aside": True} if entry.aside else {}
    return json.dumps(state | {"fact": encode(entry.fact)}, separators=(",", ":"))


def read_entry(row: Row) -> Entry:
    if row.type not in BY_TOPIC:
        what = f'is of an unknown kind, "{brief(row.type)}", perhaps from a newer Tarry'
        raise Damaged(row.n, what, "unknown_event")
    try:
        return _entry(row, BY_TOPIC[row.type], json.loads(row.state))
    except json.JSONDecodeError:
        raise Damaged(row.n, "is damaged: it is not JSON") from None
    except (ValueError, RecursionError) as error:
        raise Damaged(row.n, f"is damaged, or from a newer Tarry: {error}") from None


def _entry(row: Row, kind: Kind, state: Any) -> Entry:
    if type(state) is not dict or state.keys() - _OF_A_MERGE != {"step", "at", "rules", "fact"}:
        raise ValueError("it does not hold a step, a time, a rules revision and a fact")
    at, step = decode(str, state["at"]), decode(int, state["step"])
    if not _TIME.fullmatch(at) or not STREAM.fullmatch(row.stream) or not 0 < step <= row.n:
        raise ValueError("its time, stream or step is malformed")
    if kind.streams and kind_of(row.stream) not in kind.streams:
        raise ValueError(f"it does not belong on {row.stream}")
    datetime.fromisoformat(at)
    fact = decode(kind.fact, state["fact"])
    if isinstance(fact, Started) and fact.terms.system not in SYSTEMS:
        raise ValueError(f'it names an unknown system, "{brief(fact.terms.system)}"')
    entry = Entry(row.n, row.stream, row.version, step, at, decode(int, state["rules"]), fact)
    if len(state) == 4:
        return entry
    origin, aside = decode(str, state.get("from")), decode(bool, state.get("aside", False))
    return entry._replace(origin=origin, aside=aside, undone=aside)
