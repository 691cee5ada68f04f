"""What streams are called: a kind, and for most kinds a hyphen and which one."""

import os
import re
from functools import lru_cache

CAMPAIGN, CHARACTER, ENCOUNTER = "campaign", "character", "encounter"
CARD, SCENE, HIDDEN, MERGES = "card", "scene", "hidden", "merges"
_NUMBER = "-[1-9][0-9]{0,8}"
_RANDOM = "-[0-9a-f]{16}"  # so that two devices never make the same one
_WHICH = {
    CAMPAIGN: "",
    HIDDEN: "",
    MERGES: "",
    CHARACTER: _NUMBER,
    ENCOUNTER: _NUMBER,
    CARD: _RANDOM,
    SCENE: _RANDOM,
}
STREAM = re.compile("|".join(kind + which for kind, which in _WHICH.items()))


def stream_of(kind: str, which: int | str) -> str:
    return f"{kind}-{which}"


def new_stream(kind: str) -> str:
    return stream_of(kind, os.urandom(8).hex())


def kind_of(stream: str) -> str:
    return stream.partition("-")[0]


@lru_cache(maxsize=64)
def number_of(stream: str, kind: str) -> int | None:
    found, _, digits = stream.partition("-")
    return int(digits) if found == kind and re.fullmatch(_NUMBER, f"-{digits}") else None
