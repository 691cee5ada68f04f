"""The SHA-256 chain over the stored bytes of every event, and the receipts cut from it."""

import re
from typing import NamedTuple

from tarry.journal.digest import sha256
from tarry.rules.refusal import Refusal
from tarry.rules.typed import plain
from tarry.rules.wording import brief

FACT, VEIL = ',"fact":', ',"veil":"'  # as they begin in a state
_DIGEST = re.compile(r'[0-9a-f]{64}"}')


class Row(NamedTuple):
    n: int
    stream: str
    version: int
    type: str
    state: str
    hash: str


class Head(NamedTuple):
    """Stored beside the chain, which alone would not miss a deleted tail."""

    id: str
    n: int
    hash: str


def empty_head(journal_id: str) -> Head:
    return Head(journal_id, 0, sha256(f"tarry:{journal_id}"))


def withheld(state: str) -> str:
    """A state with its salt and fact replaced by their digest. One with no veil stays as it is."""
    opening, veil, rest = state.partition(VEIL)
    if not veil or FACT in opening or _DIGEST.fullmatch(rest):
        return state
    return f'{opening}{VEIL}{sha256(rest)}"}}'


def is_withheld(state: str) -> bool:
    return FACT not in state and VEIL in state


def link(previous: str, stream: str, version: int, topic: str, state: str) -> str:
    """An event's hash.

    It is over the withheld form, so that a copy which has only that has the same chain.
    """
    state = withheld(state) if VEIL in state else state
    return sha256(f"{previous}\n{stream}\n{version}\n{topic}\n{state}")


def follows(row: Row, previous: str) -> bool:
    return row.hash == link(previous, *row[1:5])


def receipt(step: int, chain: str) -> str:
    """A step's number and 80 bits of the chain at its last event."""
    return f"{step}-{chain[:20]}"


def is_a_receipt(text: str) -> bool:
    """Whether it is a receipt, or near enough to one that it is no date."""
    return bool(
        re.match(
            r"receipt|\d+ ?- ?(?!dec|feb)(?:[0-9a-f]{9}|(?=\d*[a-f])[0-9a-f]{5})",
            plain(text).lower(),
        )
    )


def read_receipt(code: str) -> tuple[int, str]:
    text = re.sub(r"^receipt:?|\s", "", plain(code).lower()).rstrip(".")
    if not (found := re.fullmatch(r"([0-9]{1,9})-([0-9a-f]{20})", text)):
        message = f'"{brief(code)}" is not a receipt: a step, a hyphen and 20 hex digits.'
        raise Refusal("bad_receipt", message)
    return int(found[1]), found[2]
