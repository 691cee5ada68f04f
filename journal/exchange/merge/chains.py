"""Two copies as rows: where they part, and which of the other's each one holds."""

from bisect import bisect_left
from collections.abc import Iterator

from tarry.journal.domain.ids import MERGES
from tarry.journal.record.journal import Journal
from tarry.journal.store.chain import empty_head, is_withheld
from tarry.journal.store.codec import from_text
from tarry.journal.store.entries import read_entry
from tarry.journal.store.held import Held, held_at, steps_in
from tarry.rules.creatures.facts import Monsters
from tarry.rules.facts import Merged
from tarry.rules.refusal import Refusal
from tarry.rules.solo.facts import TableSaved


def fork_of(one: Journal, other: Journal) -> int:
    """How many events the two have in common. Two steps that only begin alike are not the same."""
    both = range(1, min(one.head.n, other.head.n) + 1)
    same = bisect_left(both, True, key=lambda n: _hash(one, n) != _hash(other, n))
    parted = (read_entry(row) for copy in (one, other) if (row := copy.store.row(same + 1)))
    step = min((entry.step for entry in parted), default=None)
    return same if step is None else one.store.first_of(step, same + 1) - 1


def _hash(journal: Journal, n: int) -> str | None:
    row = journal.store.row(n)
    return row and row.hash


def fill_in(ours: Journal, theirs: Journal, fork: int) -> int:
    """Take the rows that both have, and that only their copy has whole. Gives how many."""
    store = ours.store
    rows = (theirs.store.row(n) for n in store.withheld() if n <= fork)
    whole = [row for row in rows if row and not is_withheld(row.state)]
    for row in whole:
        store.fill_in(row)
    for row in (row for row in store.stream(MERGES) if row.n <= fork):
        if len(held := theirs.store.attached(row.n) or "") and _stubs(held) < _stubs(
            store.attached(row.n) or ""
        ):
            store.attach(row.n, held)
            whole.append(row)
    return len(whole)


def _stubs(held: str) -> int:
    return sum(is_withheld(one.row.state) for one in from_text(tuple[Held, ...], held))


def require_nothing_lost(ours: Journal, theirs: Journal, fork: int) -> None:
    """Refuse their chain in place of ours if it lacks something, as a player's copy does."""
    if max(theirs.store.withheld(), default=0) <= fork:
        return
    for entry in map(read_entry, ours.store.rows(fork, ours.head.n)):
        if entry.secret or isinstance(entry.fact, TableSaved | Monsters):
            raise from_a_seat()


def from_a_seat() -> Refusal:
    message = "That is a seat's copy, and it lacks some of what would have to be joined."
    return Refusal("withheld", message, "Nothing was written. Merge in the GM's journal instead.")


def holds(one: Journal, other: Journal, fork: int) -> bool:
    """Whether it has the other's last step, on its chain or in a merge."""
    if other.head.n == fork:
        return True
    merged_since = one.store.version(MERGES) > one.store.version(MERGES, fork)
    return merged_since and any(hash == other.head.hash for hash, _ in _since(one, fork))


def unheld(keeper: Journal, other: Journal, fork: int) -> list[Held]:
    new = dict(_since(other, fork))
    for hash, _ in _since(keeper, fork):
        new.pop(hash, None)
    return [held for step in new.values() for held in step]


def adopt(ours: Journal, theirs: Journal, fork: int) -> None:
    store = ours.store
    if not ours.head.n:
        store.set_head(empty_head(theirs.head.id))
    store.cut(fork)
    store.extend(theirs.store.rows(fork, theirs.head.n))
    for row in store.stream(MERGES, store.version(MERGES, fork)):
        store.attach(row.n, theirs.store.attached(row.n) or "")


def _since(journal: Journal, fork: int) -> Iterator[tuple[str, list[Held]]]:
    """Every step that a copy has come by, on its chain or beside it, with its last hash."""
    return ((step[-1].row.hash, step) for step in steps_in(_rows_since(journal, fork)))


def _rows_since(journal: Journal, fork: int) -> Iterator[Held]:
    store = journal.store
    previous = (store.row(fork) or empty_head(journal.head.id)).hash
    for row in store.rows(fork, journal.head.n):
        if row.stream == MERGES and isinstance(merged := read_entry(row).fact, Merged):
            yield from held_at(store, row.n, merged)
        yield Held(previous, row)
        previous = row.hash
