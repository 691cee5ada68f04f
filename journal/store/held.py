"""The rows of other copies that a merge keeps beside its event, with their exact bytes."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from tarry.journal.digest import sha256
from tarry.journal.domain.entry import Damaged
from tarry.journal.store.chain import Row, follows
from tarry.journal.store.codec import encode, from_text
from tarry.journal.store.entries import read_entry
from tarry.journal.store.rows import Store
from tarry.rules.facts import Merged


class Held(NamedTuple):
    previous: str  # the hash that it is linked to
    row: Row


def digest_of(held: Iterable[Held]) -> str:
    return sha256("".join(f"{one.row.n} {one.row.hash}\n" for one in held))


def hold(store: Store, n: int, held: list[Held]) -> None:
    store.attach(n, json.dumps(encode(tuple(held))))


def held_at(store: Store, n: int, merged: Merged) -> tuple[Held, ...]:
    with suppress(ValueError, RecursionError):
        held = from_text(tuple[Held, ...], store.attached(n) or "")
        if digest_of(held) == merged.digest and all(follows(h.row, h.previous) for h in held):
            return held
    raise Damaged(n, "is a merge, and the other copy's events beside it are missing or altered")


def steps_in(held: Iterable[Held]) -> Iterator[list[Held]]:
    """Rows of several chains, in which two steps may have the same number."""
    step: list[Held] = []
    number = 0
    for one in held:
        another = number != (number := read_entry(one.row).step)
        if step and (another or one.previous != step[-1].row.hash):
            yield step
            step = []
        step.append(one)
    yield from [step] if step else ()
