"""Writing a file whole or not at all, and never over something precious."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tarry.journal.digest import sha256
from tarry.journal.store.file import is_journal
from tarry.rules.refusal import Refusal, the_option

_DRAFT = ".tarry-"
_DENIED_OR_IN_USE = (5, 32)  # ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION


@contextmanager
def replacing(target: Path, *, sweep: bool = True) -> Iterator[Path]:
    """A draft beside the target, which takes its place only once it is complete."""
    target = target.resolve()
    which = sha256(target.name)[:8]
    if sweep:
        sweep_drafts(target.parent, which)
    draft = target.with_name(f"{_DRAFT}{which}{os.urandom(6).hex()}")
    try:
        yield draft
        with draft.open("rb+") as file:  # or a power cut could leave an empty file in its place
            os.fsync(file.fileno())
        draft.replace(target)
        sync_folder(target.parent)
    except OSError as error:
        # Windows never replaces an open file, and says only that access is denied.
        held = getattr(error, "winerror", None) in _DENIED_OR_IN_USE and error.filename2
        hint = "If another program has it open, close it there and try again." if held else ""
        raise Refusal("file", f"Cannot write {target}: {error.strerror}.", hint) from None
    finally:
        if draft.exists():
            draft.unlink()


def sweep_drafts(folder: Path, which: str = "") -> None:
    """Remove what a killed write left: the drafts of one file, or of them all."""
    with suppress(OSError):
        for path in folder.glob(f"{_DRAFT}{which}*"):
            if re.fullmatch(r"[0-9a-f]{12,20}(-journal)?", path.name.removeprefix(_DRAFT)):
                path.unlink()


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some shares cannot
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def check_target(target: Path, journal: Path, *, force: bool) -> None:
    if not target.exists() and target.resolve() != journal.resolve():
        return
    if not target.exists() or (journal.exists() and target.samefile(journal)):
        raise Refusal("is_journal", f"{target} is the journal itself.", "Choose another name.")
    if not target.is_file():
        raise Refusal("file", f"{target} is not a file.", "Give a file's name.")
    if not force:
        hint = f"Add {the_option('force')} to replace it."
        raise Refusal("exists", f"{target} already exists.", hint)


def save_text(target: Path, parts: Iterable[str], journal: Path, *, force: bool) -> None:
    _require_replaceable(target, journal, force)
    with replacing(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(parts)


def save_bytes(target: Path, data: bytes, journal: Path, *, force: bool) -> None:
    _require_replaceable(target, journal, force)
    with replacing(target) as draft:
        draft.write_bytes(data)


def _require_replaceable(target: Path, journal: Path, force: bool) -> None:
    if target.is_file() and is_journal(target):
        message = f"{target} is a journal, and an export never replaces one."
        raise Refusal("is_journal", message, "Choose another name.")
    check_target(target, journal, force=force)
