"""Putting pages in a folder, and never over a file that is not still as Tarry wrote it."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from tarry.journal.exports.narrative.cast import CHARACTERS, GROUPS
from tarry.journal.exports.obsidian.pages import CONTENTS, PICTURES, SESSIONS, Piece
from tarry.journal.store.saving import replacing, sweep_drafts
from tarry.rules.refusal import Refusal

Hashes = dict[str, str]  # by page
MANIFEST = ".tarry-manifest.json"

_FOLDERS = "|".join([SESSIONS, CHARACTERS, *GROUPS.values()])
# A manifest may come with someone else's folder, so it is trusted with no other paths.
_A_PAGE = re.compile(
    rf"(?:(?:{_FOLDERS})/[^./\\:\x00]+|{CONTENTS})\.md|{PICTURES}/\w+\.(?:jpg|png)"
)


class PageDraft(NamedTuple):
    start: int  # in the scratch file
    size: int
    hash: str


class Saved(NamedTuple):
    pages: int
    left_alone: list[str]  # those that Tarry did not write, or that have since been edited


def save(pieces: Iterable[Piece], folder: Path, journal: str, prune: Callable[[], bool]) -> Saved:
    """Write the pages into the folder, and leave edited ones alone.

    To `prune` is to remove the unedited pages of what has since been renamed or undone. It is asked
    once the pages are made, when any damage to the journal is known.
    """
    try:
        with TemporaryFile() as scratch:  # it has no name, so a kill leaves nothing
            return _put_in_place(_drafted(pieces, scratch), scratch, folder, journal, prune())
    except OSError as error:
        where = error.filename or "the pages"
        raise Refusal("file", f"Cannot write {where}: {error.strerror}.") from None


def _drafted(pieces: Iterable[Piece], scratch: IO[bytes]) -> dict[str, PageDraft]:
    """Every page is made before any is put in place."""
    drafts = {}
    for path, page in groupby(pieces, attrgetter("path")):
        start, digest = scratch.tell(), hashlib.sha256()
        for text in (p.text.encode() if isinstance(p.text, str) else p.text for p in page):
            scratch.write(text)
            digest.update(text)
        drafts[path] = PageDraft(start, scratch.tell() - start, digest.hexdigest())
    return drafts


def _put_in_place(
    drafts: dict[str, PageDraft], scratch: IO[bytes], folder: Path, journal: str, prune: bool
) -> Saved:
    places = sorted({folder, *((folder / path).parent for path in drafts)})
    for place in places:
        if (place.exists() or place.is_symlink()) and not place.is_dir():
            raise Refusal("file", f"{place} is not a folder.", "Choose another folder.")
    wrote, writing = _manifest(folder, journal)
    found = {path: _hash(folder / path) for path in {*drafts, *wrote, *writing}}
    wrote |= {path: hash for path, hash in writing.items() if found[path] == hash}
    # An edited page is in nobody's way while the journal has nothing new to put there.
    due = {
        path
        for path, draft in drafts.items()
        if found[path] != draft.hash and not (found[path] and wrote.get(path) == draft.hash)
    }
    ours = {(path.casefold(), written) for path, written in wrote.items()}
    theirs = {path for path in due if found[path] and (path.casefold(), found[path]) not in ours}
    mine = {path: draft for path, draft in drafts.items() if path not in theirs}
    folder.mkdir(exist_ok=True)
    for place in {*places, *((folder / path).parent for path in writing)}:
        sweep_drafts(place)
    # First, so that whatever a kill leaves is known for Tarry's own.
    _keep_manifest(folder, journal, wrote, {path: mine[path].hash for path in due - theirs})
    for path in wrote.keys() - drafts.keys() if prune else ():
        if found[path] == wrote.pop(path):
            (folder / path).unlink()
    for path, draft in mine.items():
        if path in due or not (folder / path).exists():
            (folder / path).parent.mkdir(exist_ok=True)
            scratch.seek(draft.start)
            with replacing(folder / path, sweep=False) as file:
                file.write_bytes(scratch.read(draft.size))
        wrote[path] = draft.hash
    _keep_manifest(folder, journal, wrote, {})
    return Saved(len(mine), sorted(theirs))


def _keep_manifest(folder: Path, journal: str, wrote: Hashes, writing: Hashes) -> None:
    manifest = {"journal": journal, "pages": wrote} | ({"writing": writing} if writing else {})
    with replacing(folder / MANIFEST, sweep=False) as file:
        file.write_text(json.dumps(manifest, indent=1, sort_keys=True), encoding="ascii")


def _hash(path: Path) -> str:
    """Empty if nothing is there. A link or a folder matches no page."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        return "not a file"
    if not path.exists():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _manifest(folder: Path, journal: str) -> tuple[Hashes, Hashes]:
    """The pages that Tarry wrote, and any that it was writing when it was stopped."""
    if not _hash(path := folder / MANIFEST):
        return {}, {}
    try:
        held = json.loads(path.read_bytes()) if path.is_file() and not path.is_symlink() else {}
        owner, pages = held["journal"], dict(held["pages"].items())
        writing = dict(held.get("writing", {}).items())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        message = f"{path} is not the list of pages that Tarry keeps there."
        raise Refusal("exists", message, "Move it, or choose another folder.") from None
    if owner != journal:
        message = f"{folder} holds the pages of another journal."
        raise Refusal("exists", message, "Choose another folder.")
    return _trusted(pages), _trusted(writing)


def _trusted(pages: Hashes) -> Hashes:
    return {
        page: written
        for page, written in pages.items()
        if _A_PAGE.fullmatch(page) and re.fullmatch("[0-9a-f]{64}", str(written))
    }
