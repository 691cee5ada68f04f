"""Copying a journal's file."""

from pathlib import Path

from tarry.journal.application import reading
from tarry.journal.store import file
from tarry.journal.store.saving import check_target, replacing
from tarry.rules.refusal import Refusal


def backup(path: Path, target: Path, *, force: bool) -> str | None:
    """SQLite copies one consistent state, whatever is being written. Gives its receipt."""
    check_target(target, path, force=force)
    with reading(path) as journal:
        if not journal.head.n:
            raise Refusal("empty", "The journal is empty, so there is nothing to back up.")
        with replacing(target) as draft:
            file.copy(journal.store, draft, target)
            file.make_way(target)
    with reading(target) as copied:
        return copied.receipt()
