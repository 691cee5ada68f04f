"""An event as it is read: its place in the journal, and its fact."""

import json
import re
from datetime import datetime
from typing import Any, NamedTuple

from tarry.journal import clock
from tarry.journal.events import BY_TOPIC, Event
from tarry.journal.store.chain import Row
from tarry.journal.store.codec import decode, encode
from tarry.rules.characters.facts import Cause, SheetChanged
from tarry.rules.combat.facts import Started
from tarry.rules.combat.referee import SYSTEMS
from tarry.rules.facts import Fact, Undo
from tarry.rules.refusal import Refusal
from tarry.rules.typed import brief

CAMPAIGN, CHARACTER, ENCOUNTER = "campaign", "character-", "encounter-"

_STREAM = re.compile(rf"{CAMPAIGN}|({CHARACTER}|{ENCOUNTER})[1-9][0-9]{{0,8}}")
_TIME = re.compile(r"(19[7-9]\d|2\d{3})-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")


class Entry(NamedTuple):
    n: int
    stream: str
    type: str
    step: int
    at: str
    revision: int
    fact: Fact
    undone: bool = False
    cancels: int = 0  # for an undo, the first event of the step that it takes back

    @property
    def encounter(self) -> int | None:
        return number_of(self.stream, ENCOUNTER)

    @property
    def stands(self) -> bool:
        """Whether it is neither undone nor an undo."""
        return not self.undone and not isinstance(self.fact, Undo)

    @property
    def echo(self) -> bool:
        """Whether it only repeats, on another stream, what the step has already said."""
        if isinstance(self.fact, SheetChanged):
            return self.fact.cause is Cause.FIGHT
        return isinstance(self.fact, Undo) and self.fact.echo


class Damaged(Refusal):
    def __init__(self, n: int, what: str, code: str = "damaged") -> None:
        hint = "Nothing was changed. `tarry export --all` saves the encounters that are whole."
        super().__init__(code, f"Event {n} {what}.", hint)
        self.n = n


def number_of(stream: str, kind: str) -> int | None:
    digits = stream[len(kind) :]
    return int(digits) if stream.startswith(kind) and digits.isdecimal() else None


def state_of(event: Event) -> str:
    """ASCII, so that no editor or mail program can change the bytes that are hashed."""
    state = {
        "step": event.step,
        "at": clock.stamp(event.timestamp),
        "rules": event.revision,
        "fact": encode(event.fact),
    }
    return json.dumps(state, separators=(",", ":"))


def read_entry(row: Row) -> Entry:
    if row.type not in BY_TOPIC:
        what = f'is of an unknown kind, "{brief(row.type)}", perhaps from a newer Tarry'
        raise Damaged(row.n, what, "unknown_event")
    try:
        return _entry(row, json.loads(row.state))
    except json.JSONDecodeError:
        raise Damaged(row.n, "is damaged: it is not JSON") from None
    except (ValueError, RecursionError) as error:
        raise Damaged(row.n, f"is damaged, or from a newer Tarry: {error}") from None


def _entry(row: Row, state: Any) -> Entry:
    if type(state) is not dict or state.keys() != {"step", "at", "rules", "fact"}:
        raise ValueError("it does not hold a step, a time, a rules revision and a fact")
    at, step = decode(str, state["at"]), decode(int, state["step"])
    if not _TIME.fullmatch(at) or not _STREAM.fullmatch(row.stream) or not 0 < step <= row.n:
        raise ValueError("its time, stream or step is malformed")
    datetime.fromisoformat(at)
    fact = decode(BY_TOPIC[row.type].FACT, state["fact"])
    if isinstance(fact, Started) and fact.terms.system not in SYSTEMS:
        raise ValueError(f'it names an unknown system, "{brief(fact.terms.system)}"')
    return Entry(row.n, row.stream, row.type, step, at, decode(int, state["rules"]), fact)
