"""The links that let people in to the table. Only their hashes are kept, and in no journal."""

import json
import os
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tarry.journal.digest import sha256
from tarry.journal.store.locations import data_folder
from tarry.journal.store.saving import replacing
from tarry.rules.typed import fold

MOST_ALIKE = 20  # of the holder's, or of one seat's. The longest unused then lapses


class Link(NamedTuple):
    journal: str | None = None  # its path. With none, it is for all those in the data folder
    seat: str | None = None  # with none, it is the holder's
    id: str = ""  # the journal's, so that it is no link to another that takes its name

    def is_like(self, other: "Link") -> bool:
        return (self.journal, fold(self.seat or "")) == (other.journal, fold(other.seat or ""))


def _folder() -> Path:
    return data_folder() / "links"


def _keep(path: Path, text: str) -> None:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path, sweep=False) as draft:
        draft.write_text(text, encoding="utf-8")


def issue(link: Link) -> str:
    """Make a link, and give its token: 128 random bits."""
    token = urlsafe_b64encode(os.urandom(16)).decode().rstrip("=")
    alike = sorted(_alike(link), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    for old in alike[MOST_ALIKE - 1 :]:
        old.unlink(missing_ok=True)
    _keep(_file_of(token), json.dumps(link._asdict()))
    return token


def find(token: str) -> Link | None:
    return _read(_file_of(token)) if token.isascii() else None


def note_use(token: str) -> None:
    """Every start of the server makes a link, and those must not crowd out the one on a phone."""
    with suppress(OSError):
        os.utime(_file_of(token))


def _file_of(token: str) -> Path:
    return _folder() / f"{sha256(token)}.json"


def _read(path: Path) -> Link | None:
    with suppress(OSError, ValueError, TypeError):
        return Link(**json.loads(path.read_bytes()))
    return None


def _alike(link: Link) -> Iterator[Path]:
    return (path for path in _folder().glob("*.json") if (one := _read(path)) and one.is_like(link))


def revoke(link: Link) -> int:
    """All that are like it. Gives how many there were."""
    found = list(_alike(link))
    for path in found:
        path.unlink(missing_ok=True)
    return len(found)


def last_address() -> str | None:
    path = _folder() / "address"
    return path.read_text(encoding="utf-8") if path.is_file() else None


def note_address(url: str) -> None:
    _keep(_folder() / "address", url)
