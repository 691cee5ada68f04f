"""Copying a journal's file."""

from contextlib import suppress
from pathlib import Path

from tarry.journal.application import reading, writing
from tarry.journal.dice import seals
from tarry.journal.exchange.secrets import seal_secrets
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
            _add_secrets(draft)
            file.make_way(target)
    with reading(target) as copied:
        return copied.receipt()


def _add_secrets(copy: Path) -> None:
    """So that sealed dice go on wherever the copy does. A damaged journal is copied as it is."""
    with suppress(Refusal):
        with reading(copy) as journal:
            secrets = seal_secrets(journal)
        if secrets:
            with writing(copy) as journal:
                seals.carry(journal.local, secrets.values())
