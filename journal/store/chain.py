"""The SHA-256 chain over the stored bytes of every event, and the receipts cut from it."""

from hashlib import sha256
from typing import NamedTuple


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
    return Head(journal_id, 0, sha256(f"tarry:{journal_id}".encode()).hexdigest())


def link(previous: str, stream: str, version: int, topic: str, state: str) -> str:
    return sha256(f"{previous}\n{stream}\n{version}\n{topic}\n{state}".encode()).hexdigest()


def follows(row: Row, previous: str) -> bool:
    return row.hash == link(previous, row.stream, row.version, row.type, row.state)


def receipt(step: int, chain: str) -> str:
    """A step's number and 80 bits of the chain at its last event."""
    return f"{step}-{chain[:20]}"
