"""Which event a receipt stands for."""

from contextlib import suppress

from tarry.journal.domain.entry import Damaged
from tarry.journal.domain.ids import MERGES
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import read_receipt
from tarry.journal.store.entries import read_entry
from tarry.journal.store.rows import Store
from tarry.rules.facts import Merged
from tarry.rules.refusal import Refusal
from tarry.rules.request import request
from tarry.rules.typed import fold
from tarry.rules.wording import brief


def event_of(store: Store, code: str) -> int | None:
    """The last event that a receipt pins, if it is this chain's. Before the first step, "none"."""
    if fold(code) == "none":
        return 0
    step, chain = read_receipt(code)
    row = store.row(store.last_of_step(step, store.head().n))
    own = row and row.hash.startswith(chain) and store.first_of(step, row.n + 1) <= row.n
    return row.n if row and own else None


def pinned_by(journal: Journal, code: str) -> int:
    """The last event that the holder of a receipt knows of, even if it is a merged copy's."""
    after = event_of(journal.store, code)
    if (after := last_shared(journal, code) if after is None else after) is None:
        message = f'"{brief(code)}" is not a receipt of this journal.'
        raise Refusal("not_found", message, action=request("receipt"))
    return after


def last_shared(journal: Journal, code: str) -> int | None:
    """The last event shared with a copy that has been merged in, by that copy's receipt."""
    from tarry.journal.store.held import held_at

    with suppress(Damaged):  # `verify` names it
        for entry in map(read_entry, journal.store.stream(MERGES)):
            if isinstance(merged := entry.fact, Merged):
                held = held_at(journal.store, entry.n, merged)
                if any(one.row.hash.startswith(read_receipt(code)[1]) for one in held):
                    return merged.fork
    return None
