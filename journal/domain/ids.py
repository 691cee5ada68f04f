"""What streams are called: a kind, and for most kinds a hyphen and which one."""

import re

CAMPAIGN, CHARACTER, ENCOUNTER = "campaign", "character", "encounter"
_NUMBER = "-[1-9][0-9]{0,8}"
_WHICH = {CAMPAIGN: "", CHARACTER: _NUMBER, ENCOUNTER: _NUMBER}
STREAM = re.compile("|".join(kind + which for kind, which in _WHICH.items()))


def stream_of(kind: str, which: int | str) -> str:
    return f"{kind}-{which}"


def kind_of(stream: str) -> str:
    return stream.partition("-")[0]


def number_of(stream: str, kind: str) -> int | None:
    found, _, digits = stream.partition("-")
    return int(digits) if found == kind and digits.isdecimal() else None
