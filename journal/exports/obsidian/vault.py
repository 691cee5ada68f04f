"""Putting pages in a folder, and never over a file that is not still as Tarry wrote it."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tarry.journal.exports.obsidian.pages import CONTENTS, SESSIONS, Piece
from tarry.journal.exports.tale.cast import CHARACTERS, GROUPS
from tarry.journal.store.saving import replacing
from tarry.rules.names import some
from tarry.rules.refusal import Refusal

MANIFEST = ".tarry-manifest.json"

_FOLDERS = "|".join([SESSIONS, CHARACTERS, *GROUPS.values()])
# A manifest may come with someone else's folder, so it is trusted with no other paths.
_A_PAGE = re.compile(rf"(?:(?:{_FOLDERS})/[^./\\:\x00]+|{CONTENTS})\.md")


class Draft(NamedTuple):
    file: Path
    hash: str


@contextmanager
def drafted(pieces: Iterable[Piece]) -> Iterator[dict[str, Draft]]:
    """Every page is made before any is put in place."""
    try:
        with TemporaryDirectory(prefix="tarry-") as scratch:
            drafts: dict[str, Draft] = {}
            for path, page in groupby(pieces, attrgetter("path")):
                file = Path(scratch, str(len(drafts)))
                with file.open("w", encoding="utf-8", newline="") as out:
                    out.writelines(piece.text for piece in page)
                drafts[path] = Draft(file, _hash(file))
            yield drafts
    except OSError as error:
        where = error.filename or "the pages"
        raise Refusal("file", f"Cannot write {where}: {error.strerror}.") from None


def save(drafts: dict[str, Draft], folder: Path, journal: str, *, prune: bool) -> None:
    """To `prune` is to remove the unedited pages of what has since been renamed or undone."""
    for place in sorted({folder, *((folder / path).parent for path in drafts)}):
        if (place.exists() or place.is_symlink()) and not place.is_dir():
            raise Refusal("file", f"{place} is not a folder.", "Choose another folder.")
    wrote = _manifest(folder, journal)
    found = {path: _hash(folder / path) for path in {*drafts, *wrote}}
    # An edited page is in nobody's way while the journal has nothing new to put there.
    due = {
        path
        for path, draft in drafts.items()
        if found[path] != draft.hash and not (found[path] and wrote.get(path) == draft.hash)
    }
    ours = {(path.casefold(), written) for path, written in wrote.items()}
    if theirs := sorted(p for p in due if found[p] and (p.casefold(), found[p]) not in ours):
        message = f"Tarry did not write, or you have since edited, {some(theirs, 'and')}."
        hint = f"Nothing was changed in {folder}. Move what is yours, or choose another folder."
        raise Refusal("exists", message, hint)
    folder.mkdir(exist_ok=True)
    try:
        for path in wrote.keys() - drafts.keys() if prune else ():
            if found[path] == wrote.pop(path):
                (folder / path).unlink()
        for path in drafts:
            if path in due or not (folder / path).exists():
                (folder / path).parent.mkdir(exist_ok=True)
                with replacing(folder / path) as file:
                    shutil.copyfile(drafts[path].file, file)
            wrote[path] = drafts[path].hash
    finally:
        with replacing(folder / MANIFEST) as file:
            manifest = {"journal": journal, "pages": wrote}
            file.write_text(json.dumps(manifest, indent=1, sort_keys=True), encoding="ascii")


def _hash(path: Path) -> str:
    """Empty if nothing is there. A link or a folder matches no page."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        return "not a file"
    if not path.exists():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _manifest(folder: Path, journal: str) -> dict[str, str]:
    if not _hash(path := folder / MANIFEST):
        return {}
    try:
        held = json.loads(path.read_bytes()) if path.is_file() and not path.is_symlink() else {}
        owner, pages = held["journal"], dict(held["pages"].items())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = f"{path} is not the list of pages that Tarry keeps there."
        raise Refusal("exists", message, "Move it, or choose another folder.") from None
    if owner != journal:
        message = f"{folder} holds the pages of another journal."
        raise Refusal("exists", message, "Choose another folder.")
    return {
        page: written
        for page, written in pages.items()
        if _A_PAGE.fullmatch(page) and re.fullmatch("[0-9a-f]{64}", str(written))
    }
