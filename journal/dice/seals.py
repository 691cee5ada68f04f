"""Sealed dice: the arithmetic, and the secrets, which are kept outside the journal."""

import os
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tarry.journal.digest import sha256
from tarry.journal.store.local import Local
from tarry.journal.store.locations import data_folder
from tarry.rules import limits
from tarry.rules.refusal import Refusal
from tarry.rules.wording import brief

NOT_HERE = "The secret behind this seal is not on this device."


_CARRIED = "secret of "


def posted_key(encounter: int | str) -> str:
    """The key of the seal that was last posted for an encounter, or for a check."""
    return f"seal posted for {encounter}"


def posted(local: Local) -> set[str]:
    return set(local.under(posted_key("")).values())


def new_secret() -> str:
    return os.urandom(16).hex()


def seal_of(secret: str) -> str:
    return sha256(secret)[:32]


def as_word(text: str) -> str:
    limits.at_most(len(text), limits.NAME, "characters in a word")
    word = "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).lower()))
    if not word:
        raise Refusal("bad_word", f'The word "{brief(text)}" has no letters or digits.')
    return word


def sealed_face(secret: str, word: str, k: int, sides: int) -> int:
    return int(sha256(f"{secret}:{word}:{k}")[:12], 16) % sides + 1


def _path(seal: str) -> Path:
    return data_folder() / "secrets" / seal


def keep(secret: str) -> None:
    path = _path(seal_of(secret))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(secret.encode())
        file.flush()
        os.fsync(file.fileno())


def find(seal: str, local: Local | None = None) -> str | None:
    """The secret behind a seal: on this device, or carried in a copy from another."""
    secret = local and local.recall(_CARRIED + seal)
    if not secret and re.fullmatch(r"[0-9a-f]{32}", seal) and _path(seal).is_file():
        secret = _path(seal).read_text(encoding="ascii", errors="replace").strip()
    return secret if secret and seal_of(secret) == seal else None


def carry(local: Local, secrets: Iterable[str]) -> None:
    """Put secrets in a copy of the journal that is going to another of the holder's devices."""
    for secret in secrets:
        local.remember(_CARRIED + seal_of(secret), secret)


def discard(seal: str) -> None:
    with suppress(OSError):  # the step is saved, and an unused secret harms nobody
        if find(seal):
            _path(seal).unlink()


def carried(local: Local) -> list[str]:
    return [
        secret for secret in local.under(_CARRIED).values() if re.fullmatch(r"[0-9a-f]{32}", secret)
    ]
