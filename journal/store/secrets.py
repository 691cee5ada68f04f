"""Hidden facts as bytes, and back."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tarry.journal.domain.entry import NONSENSE, Damaged, Entry
from tarry.journal.domain.events import BY_FACT, BY_TOPIC
from tarry.journal.domain.hiding import Secret, Told, concealed
from tarry.journal.domain.ids import STREAM
from tarry.journal.store.codec import PARSER, decode, encode, from_text
from tarry.journal.store.rows import Store
from tarry.rules.facts import Hidden
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import Note


def secret_from(told: list[Told]) -> Secret:
    amends = next((fact.amends for _, fact in told if isinstance(fact, Note)), None)
    facts = [
        {
            "stream": stream,
            "type": BY_FACT[type(fact)].topic,
            "fact": encode(fact._replace(amends=None) if isinstance(fact, Note) else fact),
        }
        for stream, fact in told
    ]
    return Secret(os.urandom(16).hex(), json.dumps(facts, separators=(",", ":")), amends)


def facts_of(secret: Secret, n: int) -> list[Told]:
    try:
        told = [
            (one["stream"], decode(BY_TOPIC[one["type"]].fact, one["fact"]))
            for one in PARSER.decode(secret.facts)
        ]
        (same,) = concealed(told, lambda subject: False)
        if same != told or not all(STREAM.fullmatch(stream) for stream, _ in told):
            raise ValueError
    except (*NONSENSE, RecursionError, Refusal):
        raise Damaged(n, "hides something that cannot be read, or cannot be hidden") from None
    return told


def attach_secret(store: Store, n: int, secret: Secret) -> None:
    store.attach(n, json.dumps(encode(secret)))


def secret_at(entry: Entry, store: Store) -> Secret | None:
    """What a hidden event holds, if this copy of the journal has it."""
    if not isinstance(entry.fact, Hidden) or (text := store.attached(entry.n)) is None:
        return None
    with suppress(ValueError, RecursionError):
        if (secret := from_text(Secret, text)).digest == entry.fact.digest:
            return secret
    raise Damaged(entry.n, "has hidden facts beside it that are not those it fixed", "hidden")


def with_hidden_facts(entries: Iterable[Entry], store: Store) -> Iterator[Entry]:
    """The entries, with each hidden step followed by what it holds.

    Only a journal's holder may see these.
    """
    for entry in entries:
        if type(entry.fact) is not Hidden or not (secret := secret_at(entry, store)):
            yield entry
            continue
        yield (entry := entry._replace(hidden=True))
        for stream, fact in facts_of(secret, entry.n):
            whole = fact._replace(amends=secret.amends) if isinstance(fact, Note) else fact
            yield entry._replace(stream=stream, version=0, fact=whole)
