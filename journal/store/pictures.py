"""Pictures, which are kept beside the chain. An event holds only the SHA-256 of one."""

from binascii import b2a_base64
from typing import NamedTuple

from tarry.journal.store.rows import Store

_KINDS = {b"\xff\xd8\xff": ("image/jpeg", ".jpg"), b"\x89PN": ("image/png", ".png")}


class Picture(NamedTuple):
    data: bytes
    media_type: str
    suffix: str

    @property
    def base64(self) -> str:
        return b2a_base64(self.data, newline=False).decode()

    @property
    def data_uri(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"


def hash_of(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()


def keep_picture(store: Store, data: bytes, image: str = "") -> str:
    """Store a picture under its hash, unless a file that is still to be verified gives another."""
    image = image or hash_of(data)
    store.db.execute("CREATE TABLE IF NOT EXISTS pictures (hash TEXT PRIMARY KEY, data NOT NULL)")
    store.db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?)", (image, data))
    return image


def pictures_in(store: Store) -> list[str]:
    if not store.has("pictures"):
        return []
    return [image for (image,) in store.db.execute("SELECT CAST(hash AS TEXT) FROM pictures")]


def picture_at(store: Store, image: str) -> Picture | None:
    """The picture with that hash.

    None if it is missing, is not what its hash says, or is of no kind that Tarry keeps.
    """
    query = "SELECT CAST(data AS BLOB) FROM pictures WHERE hash = ?"
    for (data,) in store.db.execute(query, (image,)) if store.has("pictures") else ():
        if data[:3] in _KINDS and hash_of(data) == image:
            return Picture(data, *_KINDS[data[:3]])
    return None


def copy_pictures(source: Store, target: Store) -> int:
    """Those that the target lacks. Gives how many."""
    lacking = sorted(set(pictures_in(source)) - set(pictures_in(target)))
    found = (picture_at(source, image) for image in lacking)
    return len([keep_picture(target, one.data) for one in found if one])


class Redrawn(bytes):
    """A picture that a front end has already made fit to keep. No guest can send one."""
