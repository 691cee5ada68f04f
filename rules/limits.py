"""The stated limits. Input past one is refused before any work is done."""

from tarry.rules.refusal import Refusal

DICE = 1_000
SIDES = 1_000_000
EXPRESSION = 500
BRACKETS = 20
PARTICIPANTS = 500
HIT_DICE = 100
NAME = 200
TEXT = 100_000
FILE_BYTES = 50_000_000
PICTURE_BYTES = 30_000_000
PIXELS = 65_000_000
NUMBER = 10**12


def at_most(amount: float, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal("limit", f"That is over the limit of {limit:,} {what}.")
